// Reads a world's agents in bulk, a cache-sized piece at a time.
#pragma once

#include "wend/wend.h"

enum { READER_ROWS = 512 };

typedef struct agent_row {
    double id, x, y, radius, key, heading;
} agent_row;

typedef struct reader {
    const wend_world *world;
    wend_field key;
    bool exact;   ///< As at the last tick, not between ticks.
    bool heading; ///< It costs more than the rest, and dots have none.
    wend_agent_id after;
    size_t stride;
    double values[READER_ROWS * 6];
} reader;

/// Returns how many rows are now in hand: 0 at the end.
static inline size_t read_more(reader *agents)
{
    const wend_field fields[] = {WEND_FIELD_ID,     WEND_FIELD_X, WEND_FIELD_Y,
                                 WEND_FIELD_RADIUS, agents->key,  WEND_FIELD_HEADING};
    agents->stride = agents->heading ? 6 : 5;
    return wend_world_read(agents->world, fields, agents->stride, NULL, &agents->after, agents->values, READER_ROWS);
}

static inline agent_row row_at(const reader *agents, size_t index)
{
    const double *values = agents->values + index * agents->stride;
    agent_row row = {values[0], values[1], values[2], values[3], values[4], agents->heading ? values[5] : 0};
    if (agents->exact) {
        wend_point position;
        wend_agent_position(agents->world, (wend_agent_id)row.id, &position);
        row.x = position.x, row.y = position.y;
    }
    return row;
}

/// Works whether or not headings were read in bulk.
static inline double heading_of(const reader *agents, const agent_row *row)
{
    wend_pose pose = {.heading = row->heading};
    if (agents->exact)
        wend_agent_get(agents->world, (wend_agent_id)row->id, WEND_HEADING, &pose.heading);
    else if (!agents->heading)
        wend_agent_render_pose(agents->world, (wend_agent_id)row->id, &pose);
    return pose.heading;
}
