// Formats 1 and 2 were the structs of their day, as they lay in memory. This file is frozen: it knows nothing of
// today's structs, and only gives the old bytes the names that format 3 has for them. The walk then reads those as it
// reads any table of another schema, and checks them.
#include "state/legacy.h"

#include "base/random.h"
#include "state/walk.h"

#include <stdio.h>

bool wd_open_first_format(wd_reader *sections)
{
    const char *checksum = sections->at, *bytes = sections->at += sizeof(uint64_t);
    size_t size = sections->left;
    enum { LANES = 8 };
    uint64_t lanes[LANES] = {1, 2, 3, 4, 5, 6, 7, 8}, word;
    for (size_t i = 0; i < size / sizeof word; i++) {
        memcpy(&word, bytes + i * sizeof word, sizeof word);
        word ^= lanes[i % LANES];
        lanes[i % LANES] = (word << 29 | word >> 35) * WD_GOLDEN;
    }
    return memcmp(checksum, &(uint64_t){wd_digest(size, lanes, sizeof lanes)}, sizeof word) == 0;
}

// Opens a table whose fields are given as NAME:COUNT and a letter for the type. The name _ skips bytes.
static size_t open_as(wd_walk *walk, const char *table, const char *layout)
{
    char names[WD_MOST_FIELDS][WD_NAME_BYTES], type; // The walk copies them.
    wd_field fields[WD_MOST_FIELDS];
    wd_schema schema = {fields, 0, 0};
    for (int used; sscanf(layout, " %23[a-z_]:%n", names[schema.count], &used) == 1; layout++) {
        uint32_t count = 0;
        for (layout += used; (type = *layout) <= '9'; layout++) count = 10 * count + (uint32_t)(type - '0');
        wd_scalar scalar = type == 'b'   ? WD_U8
                           : type == 'u' ? WD_U32
                           : type == 'q' ? WD_U64
                           : type == 'f' ? WD_F32
                                         : WD_F64;
        uint32_t size = count * wd_scalar_size(scalar);
        fields[schema.count] =
            (wd_field){.name = names[schema.count], .offset = schema.size, .size = size, .scalar = scalar};
        schema.size += size;
        schema.count += names[schema.count][0] != '_';
    }
    wd_open_table(walk, table, &schema);
    return schema.size;
}

static void put(wd_walk *walk, const void *rows, size_t count) { wd_walk_rows(walk, (void *)rows, count); }

// Passes on the next rows of a section, and returns them.
static const char *pass(wd_walk *walk, wd_reader *section, uint64_t count, const char *table, const char *layout)
{
    const char *rows = wd_take(section, count, open_as(walk, table, layout));
    if (wd_walk_on(walk, wd_sound_if(rows != NULL))) put(walk, rows, (size_t)count);
    return rows;
}

// ---- The world

typedef struct old_world {
    uint64_t tick, next_id, next_order_id, last_track_set, random, search_budget;
    double tick_rate;
    uint32_t slots;
    uint8_t flags[4];
} old_world;

typedef struct old_planner {
    uint32_t question[4];
    vec start;
    uint64_t work, sharers, requests;
} old_planner;

static wend_status upgrade_planner(wd_walk *walk, wd_reader section, uint64_t budget)
{
    old_planner head = {.work = 0};
    if (section.at) WD_TRY(wd_get(&section, &head, sizeof head));
    open_as(walk, "planner", "budget:1q"); // A search that was under way starts again.
    put(walk, &budget, 1);
    if (head.requests > 0) pass(walk, &section, head.requests, "planner.request", "agent:1q");
    return WEND_OK;
}

static wend_status upgrade_tags(wd_walk *walk, wd_reader section)
{
    open_as(walk, "tag", "letter:1b");
    while (section.left > 0) {
        const char *end = memchr(section.at, 0, section.left);
        if (!end) return WEND_UNSOUND_SNAPSHOT;
        size_t size = (size_t)(end - section.at) + 1;
        put(walk, wd_take(&section, size, 1), size);
    }
    return WEND_OK;
}

static wend_status upgrade_zones(wd_walk *walk, wd_reader section)
{
    uint64_t head[3]; // The last id, and the numbers of zones and of occupants.
    if (!section.at) return WEND_OK;
    WD_TRY(wd_get(&section, head, sizeof head));
    open_as(walk, "zones", "last_id:1u");
    put(walk, head, 1);
    pass(walk, &section, head[1], "zone", "zone:1q low:2d high:2d radius:1d tags:1q");
    pass(walk, &section, head[2], "zone.occupant", "zone:1q agent:1q");
    return wd_sound_if(head[0] <= UINT32_MAX);
}

// ---- The agents

enum { IDLE, STOP, STEER, MOVE_TO, FOLLOW, MIRROR, GO_TO, CHASE, FLEE, WANDER, FLOCK };
enum { OLD_PARKED = 3, OLD_UNPLANNED, OLD_BY_STICK, OLD_BY_POINT }; // After the three of wend_path_mode.
enum { REST, BRAKE, STICK, PLACED, UNPLANNED, POINT, ONCE };

typedef struct old_order {
    union {
        vec target;
        struct {
            uint64_t other; // Of a pursuit that has not started.
            double gap;
        };
        struct {
            uint64_t track_set, track;
        };
        struct {
            uint64_t path;
            uint32_t cursor, last;
        };
    };
    float within, corner;
    uint32_t has_extra;
    uint8_t kind, mode, listeners, unused;
} old_order;

typedef struct old_errand {
    vec goal;
    double mark;
    float within, waited;
    uint32_t cursor;
    uint8_t has_mark, stalls, is_listed, searching_and_dated; // Four bits each.
} old_errand;

typedef struct old_intent {
    uint64_t other;
    double within;
    uint64_t random;
    vec home;
    double range;
    char roaming[48];
    uint8_t is_fresh, unused[7];
} old_intent;

typedef struct old_extra {
    vec shove;
    double shove_seconds;
    uint64_t queued; // That many follow, each an order and its id.
} old_extra;

typedef struct new_order {
    uint64_t agent;
    uint64_t id;
    uint8_t kind, is_fresh, padding[6];
    vec point;
    double distance;
    uint64_t other, track_set;
    uint64_t to[2];
    uint32_t cursor;
    float within, corner;
    uint8_t mode, is_routed, has_moving_goal, listeners;
} new_order;

static const struct {
    const char *active, *queued, *layout;
    size_t offset;
} ORDER_PARTS[] = {
    {NULL, "queue.agent", "agent:1q", offsetof(new_order, agent)},
    {NULL, "queue.order_id", "order_id:1q", offsetof(new_order, id)},
    {"agent.task", "queue.task", "kind:1b is_fresh:1b", offsetof(new_order, kind)},
    {"agent.goal", "queue.goal", "point:2d distance:1d other:1q track_set:1q", offsetof(new_order, point)},
    {"agent.course", "queue.course",
     "to:2d cursor:1u within:1f corner:1f mode:1b is_routed:1b has_moving_goal:1b listeners:1b",
     offsetof(new_order, to)},
};

static uint8_t mode_of(const old_order *old)
{
    if (old->kind <= MOVE_TO) return old->kind == MOVE_TO ? POINT : old->kind;
    if (old->kind == MIRROR) return PLACED;
    if (old->mode <= OLD_PARKED) return (uint8_t)(ONCE + old->mode);
    return old->mode == OLD_UNPLANNED ? UNPLANNED : old->mode == OLD_BY_STICK ? STICK : POINT;
}

// `errand` and `intent` are NULL for an order that waits.
static new_order split(const old_order *old, const old_errand *errand, const old_intent *intent)
{
    new_order order = {.kind = old->kind, .mode = mode_of(old), .within = old->within, .corner = old->corner};
    bool is_pursuit = old->kind == CHASE || old->kind == FLEE;
    if (order.mode >= ONCE) {
        order.to[0] = old->path;
        order.cursor = old->cursor;
    } else if (old->kind != MIRROR && (intent || !is_pursuit)) {
        memcpy(order.to, &old->target, sizeof order.to);
    }
    order.is_routed = old->kind != FOLLOW && (order.mode == UNPLANNED || order.mode >= ONCE);
    order.has_moving_goal = is_pursuit;
    order.listeners = old->kind == FOLLOW && (old->listeners & 1);
    order.is_fresh = old->kind >= CHASE && intent && intent->is_fresh;
    if (old->kind == MIRROR) {
        order.track_set = old->track_set;
        order.other = old->track;
    } else if (old->kind == GO_TO) {
        order.point = errand ? errand->goal : old->target;
        order.distance = errand ? errand->within : old->within;
    } else if (is_pursuit) {
        order.other = intent ? intent->other : old->other;
        order.distance = intent ? intent->within : old->gap;
    } else if (old->kind > FLEE && intent) {
        order.point = intent->home;
        order.distance = intent->range;
    }
    return order;
}

typedef struct old_agents {
    uint32_t slots;
    const char *ids, *orders, *errands, *intents; // The last two may be NULL.
    wd_reader extras;
} old_agents;

#define LOAD(record, column, slot)                                                                                     \
    ((column) ? memcpy(&(record), (column) + (slot) * sizeof(record), sizeof(record)) : NULL)

static void put_active(wd_walk *walk, const old_agents *agents, size_t offset)
{
    for (uint32_t slot = 0; slot < agents->slots; slot++) {
        old_order old = {.kind = IDLE};
        old_errand errand = {.mark = 0};
        old_intent intent = {.other = 0};
        LOAD(old, agents->orders, slot);
        LOAD(errand, agents->errands, slot);
        LOAD(intent, agents->intents, slot);
        new_order order = split(&old, &errand, &intent);

        put(walk, (const char *)&order + offset, 1);
    }
}

// Puts a part of each queued order, or for an offset of SIZE_MAX the shove of each agent.
static wend_status put_extras(wd_walk *walk, const old_agents *agents, size_t offset)
{
    wd_reader section = agents->extras;
    for (uint32_t slot = 0; slot < agents->slots; slot++) {
        old_order old = {.kind = IDLE};
        old_extra extra = {.queued = 0};
        LOAD(old, agents->orders, slot);
        if (old.has_extra) WD_TRY(wd_get(&section, &extra, sizeof extra));
        if (offset == SIZE_MAX) put(walk, &extra, 1);
        for (uint64_t i = 0; i < extra.queued; i++) {
            WD_TRY(wd_get(&section, &old, sizeof old));
            new_order order = split(&old, NULL, NULL);
            LOAD(order.agent, agents->ids, slot);
            WD_TRY(wd_get(&section, &order.id, sizeof order.id));
            if (offset != SIZE_MAX) put(walk, (const char *)&order + offset, 1);
        }
    }
    return wd_sound_if(section.left == 0);
}

static void put_routes(wd_walk *walk, const old_agents *agents)
{
    open_as(walk, "agent.route", "goal:2d within:1f is_listed:1b is_searching:1b is_dated:1b _:1b");
    for (uint32_t slot = 0; slot < agents->slots; slot++) {
        old_errand errand = {.mark = 0};
        LOAD(errand, agents->errands, slot);
        uint8_t bits = errand.searching_and_dated;
        struct {
            vec goal;
            float within;
            uint8_t flags[4];
        } route = {errand.goal, errand.within, {errand.is_listed, (bits & 15) != 0, bits > 15, 0}};
        put(walk, &route, 1);
    }
}

static wend_status put_paths(wd_walk *walk, wd_reader section, bool puts_points)
{
    for (uint64_t count; section.left > 0;) {
        WD_TRY(wd_get(&section, &count, sizeof count));
        const char *points = wd_take(&section, count, sizeof(vec));
        WD_REQUIRE(points && count <= UINT32_MAX);
        put(walk, puts_points ? (const void *)points : &count, puts_points ? (size_t)count : 1);
    }
    return WEND_OK;
}

// Returns a column's rows, or NULL if it is missing.
static const char *column(wd_walk *walk, wd_reader sections, uint32_t slots, const char *name, size_t size)
{
    wd_reader section = wd_find_section(sections, name);
    const char *rows = wd_take(&section, slots, size);
    if (section.at) wd_walk_on(walk, wd_sound_if(rows && section.left == 0));
    return rows;
}

static wend_status upgrade_agents(wd_walk *walk, wd_reader sections, uint32_t slots)
{
    static const struct {
        const char *section, *table, *layout;
        bool is_needed;
    } COLUMNS[] = {
        {"agent.id", "agent.id", "id:1q", true},
        {"agent.piece", "agent.piece", "origin:2d velocity:2d acceleration:2d burn:1d span:1d", true},
        {"agent.drive", "agent.drive",
         "speed:1d accel:1d direction:2f since:1u phase:1b posed:1b despawned:1b hindered:1b", true},
        {"agent.order_id", "agent.order_id", "order_id:1q", true},
        {"agent.heading", "agent.heading", "heading:1d", true},
        {"agent.radius", "agent.radius", "radius:1d", true},
        {"agent.wake", "agent.wake", "wake:1u", true},
        {"agent.look", "agent.look", "step:2f direction_before:2f", true},
        {"agent.time_scale", "agent.time_scale", "time_scale:1d", false},
        {"agent.tags", "agent.tags", "tags:1q", false},
        {"agent.cost", "agent.cost", "cost:1f", false},
        {"agent.errand", "agent.progress", "_:16b mark:1d _:4b waited:1f cursor:1u has_mark:1b stalls:1b _:2b", false},
        {"agent.member", "agent.avoider",
         "aim:2d exit_braking:1f within:1f ignores:1q priority:1d place:1u goal:1u checked:1u progressed:1u _:4b "
         "avoids:1b is_driven:1b is_arriving:1b is_watched:1b",
         false},
        {"agent.intent", "agent.roam",
         "_:16b random:1q _:24b stick:2f turn:1f sight:1f mates:1q feared:1q separation:1f alignment:1f "
         "cohesion:1f attention:1f _:8b",
         false},
    };
    for (size_t i = 0; i < sizeof COLUMNS / sizeof *COLUMNS; i++) {
        wd_reader section = wd_find_section(sections, COLUMNS[i].section);
        if (section.at || COLUMNS[i].is_needed) pass(walk, &section, slots, COLUMNS[i].table, COLUMNS[i].layout);
    }
    old_agents agents = {slots,
                         column(walk, sections, slots, "agent.id", sizeof(uint64_t)),
                         column(walk, sections, slots, "agent.order", sizeof(old_order)),

                         column(walk, sections, slots, "agent.errand", sizeof(old_errand)),
                         column(walk, sections, slots, "agent.intent", sizeof(old_intent)),
                         wd_find_section(sections, "extras")};
    WD_REQUIRE(walk->status == WEND_OK && agents.orders);
    for (size_t i = 0; i < sizeof ORDER_PARTS / sizeof *ORDER_PARTS; i++) {
        open_as(walk, ORDER_PARTS[i].queued, ORDER_PARTS[i].layout);
        WD_TRY(put_extras(walk, &agents, ORDER_PARTS[i].offset));
        if (!ORDER_PARTS[i].active) continue;
        open_as(walk, ORDER_PARTS[i].active, ORDER_PARTS[i].layout);
        put_active(walk, &agents, ORDER_PARTS[i].offset);
    }
    if (agents.extras.left > 0) {
        open_as(walk, "agent.shove", "by:2d seconds:1d");
        WD_TRY(put_extras(walk, &agents, SIZE_MAX));
    }
    if (agents.errands) put_routes(walk, &agents);
    open_as(walk, "path", "points:1u");
    WD_TRY(put_paths(walk, wd_find_section(sections, "paths"), false));
    open_as(walk, "path.point", "point:2d");
    return put_paths(walk, wd_find_section(sections, "paths"), true);
}

// ---- The crowd

typedef struct old_crowd {
    uint32_t head_size, pack_size, choice_size, avoider_size, lanes, goal_bins;
    double numbers[4];
    uint32_t period, age, packs;
    uint8_t flags[4];
    vec origin; // From the section of the packs.
} old_crowd;

// Format 1 has packs of another layout, at the end of the crowd's section. Without them, the crowd is packed afresh.
static wend_status upgrade_crowd(wd_walk *walk, wd_reader section, wd_reader packs)
{
    old_crowd head = {.packs = 0};
    uint64_t layout = 0;
    WD_TRY(wd_get(&section, &head, offsetof(old_crowd, origin)));
    WD_REQUIRE(head.head_size == 48 && head.choice_size == 96 && head.lanes == 8);
    if (packs.at) WD_TRY(wd_get(&packs, &layout, sizeof layout));
    if (layout == 1) WD_TRY(wd_get(&packs, &head.origin, sizeof head.origin));
    open_as(walk, "crowd",
            "_:24b range:1d usual_radius:1d longest_step:1d candidates:1d period:1u age:1u _:4b has_filters:1b "
            "is_awake:1b is_hurried:1b _:1b origin:2d");
    put(walk, &head, 1);
    pass(walk, &section, head.packs, "pack.choice", "x:8f y:8f blocked:8f");
    if (layout != 1) return WEND_OK;
    uint64_t places = 8 * (uint64_t)head.packs;
    pass(walk, &packs, 509, "crowd.gathered", "area:1d");
    pass(walk, &packs, head.packs, "pack.gait",
         "direction_x:8f direction_y:8f before_x:8f before_y:8f step_x:8f step_y:8f");
    pass(walk, &packs, head.packs, "pack",
         "accel:8f full_step:8f radius:8f is_watched:8b first:1u count:1u driven:1u _:12b");
    pass(walk, &packs, places, "lane.base", "base:2d");
    pass(walk, &packs, places, "lane.offset", "offset:2f");
    pass(walk, &packs, places, "lane.step", "step:2f");
    pass(walk, &packs, places, "lane",
         "slot:1u radius:1f lightness:1f goal:1u progressed:1u next_lightness:1f next_goal:1u next_progressed:1u");
    wd_take(&packs, head.packs, head.choice_size);
    pass(walk, &packs, head.packs, "pack.aims", "aim_x:8f aim_y:8f exit_braking:8f within:8f per_unit:8f");
    pass(walk, &packs, places, "lane.state", "state:1b");
    return WEND_OK;
}

// ---- The tracks

typedef struct old_set {
    uint64_t counters[4];
    uint32_t dims, mode, flags[4];
    uint64_t count;
    double settings[6], sender[24];
} old_set;

enum {
    SET,
    SENDER,
    IDS,
    HISTORIES,
    SAMPLES,
    FIRST_COLUMN,
    FIRST_DIM_COLUMN = FIRST_COLUMN + 3,
    TRACK_TABLES = FIRST_DIM_COLUMN + 6
};
enum { HISTORY_BYTES = 96 };

static wend_status put_tracks(wd_walk *walk, wd_reader section, int table)
{
    static const size_t MOST_SAMPLES[] = {6, 16, 1};
    for (old_set set; section.left > 0;) {
        WD_TRY(wd_get(&section, &set, sizeof set));
        if (set.dims < 1 || set.dims > 4 || set.mode > 2 || set.count > UINT32_MAX) return WEND_UNSOUND_SNAPSHOT;
        size_t count = (size_t)set.count, numbers = MOST_SAMPLES[set.mode] * (set.dims + 1),
               size = HISTORY_BYTES + 8 * numbers;
        const char *ids = wd_take(&section, count, 8), *histories = wd_take(&section, count, size);
        const char *columns = wd_take(&section, count, 8 * (3 + 6 * (size_t)set.dims));
        if (!ids || !histories || !columns) return WEND_UNSOUND_SNAPSHOT;
        if (table <= SENDER) put(walk, table == SET ? (const void *)&set : set.sender, 1);
        if (table == IDS) put(walk, ids, count);
        for (size_t slot = 0; table == HISTORIES && slot < count; slot++) put(walk, histories + slot * size, 1);
        for (size_t slot = 0; table == SAMPLES && slot < count; slot++)
            put(walk, histories + slot * size + HISTORY_BYTES, numbers);
        for (size_t dim = 0; table >= FIRST_COLUMN && dim < (table < FIRST_DIM_COLUMN ? 1 : set.dims); dim++)
            put(walk, columns + ((size_t)(table - FIRST_COLUMN) + 6 * dim) * count * 8, count);
    }
    return WEND_OK;
}

static wend_status upgrade_tracks(wd_walk *walk, wd_reader section)
{
    static const char *const TABLES[TRACK_TABLES][2] = {
        {"track_set", "serial:1q next_id:1q accepted:1q rejected:1q dims:1u mode:1u angles:1u from_zero:1u bounded:1u "
                      "delay_adapts:1b _:3b count:1u _:4b horizon:1d snap:1d delay:1d radius:1d previous:2d"},
        {"track_set.sender",
         "now:1d last_dt:1d epoch:1d lead:1d frames:1d weight:1d mean_time:1d mean_lead:1d time_square:1d "
         "time_lead:1d variance:1d outliers:1d run_lead:1d run:1d frame_sum:1d frame_count:1d furthest:1d "
         "rival_epoch:1d rival_since:1d rival_newest:1d rival_count:1d interval:1d intervals:1d loss:1d"},
        {"track.id", "id:1q"},
        {"track.history",
         "newest:1d forgotten:1d jumped_at:1d before:4d fit:1d fit_scale:1d kinds:16b count:1b overwritten:1b "
         "held:1b removed:1b doubts:1b _:3b"},
        {"track.sample", "number:1d"},
        {"track.stamp", "stamp:1d"},
        {"track.blend_start", "blend_start:1d"},
        {"track.blend_rate", "blend_rate:1d"},
        {"track.base", "base:1d"},
        {"track.velocity", "velocity:1d"},
        {"track.error", "error:1d"},
        {"track.error_rate", "error_rate:1d"},
        {"track.low", "low:1d"},
        {"track.high", "high:1d"},
    };
    for (int table = 0; table < TRACK_TABLES && section.at; table++) {
        open_as(walk, TABLES[table][0], TABLES[table][1]);
        WD_TRY(put_tracks(walk, section, table));
    }
    return WEND_OK;
}

// ---- The grid

typedef struct old_grid {
    uint32_t width, height;
    double cell;
    vec origin;
    uint32_t is_reshaped, is_touched;
    uint32_t x0, y0, x1, y1; // The rows of this box follow the costs, a bit for each cell of the grid's width.
} old_grid;

static wend_status upgrade_grid(wd_walk *walk, wd_reader section)
{
    old_grid head;
    if (!section.at) return WEND_OK;
    WD_TRY(wd_get(&section, &head, sizeof head));
    WD_REQUIRE(head.x1 < head.width && head.y1 < head.height);
    open_as(walk, "grid", "width:1u height:1u cell:1d origin:2d is_reshaped:1b _:7b");
    put(walk, &head, 1);
    pass(walk, &section, (uint64_t)head.width * head.height, "grid.cost", "cost:1f");
    open_as(walk, "grid.edit", "x:1u y:1u"); // Their costs before were not kept.
    for (uint32_t y = head.y0; head.is_touched && y <= head.y1; y++) {
        const char *row = wd_take(&section, ((uint64_t)head.width + 63) / 64, sizeof(uint64_t));
        if (!row) return WEND_UNSOUND_SNAPSHOT;
        for (uint32_t x = head.x0; x <= head.x1; x++)
            if (row[x / 8] >> x % 8 & 1) put(walk, (const uint32_t[]){x, y}, 1);
    }
    return WEND_OK;
}

static wend_status upgrade_all(wd_walk *walk, wd_reader sections)
{
    wd_reader section = wd_find_section(sections, "world"), events = wd_find_section(sections, "events");
    old_world world;
    WD_TRY(wd_get(&section, &world, sizeof world));
    open_as(walk, "world",
            "tick:1q next_id:1q next_order_id:1q _:8b random:1q _:8b tick_rate:1d count:1u zones_are_stale:1b "
            "crowd_is_stale:1b crowd_is_stirred:1b _:1b");
    put(walk, &world, 1);
    open_as(walk, "track_sets", "last_serial:1q");
    put(walk, &world.last_track_set, 1);
    if (events.at) pass(walk, &events, events.left / 24, "event", "agent:1q order:1q kind:1u detail:1u");
    WD_TRY(upgrade_tags(walk, wd_find_section(sections, "tags")));
    WD_TRY(upgrade_planner(walk, wd_find_section(sections, "planner"), world.search_budget));
    WD_TRY(upgrade_zones(walk, wd_find_section(sections, "zones")));
    WD_TRY(upgrade_agents(walk, sections, world.slots));
    if (wd_find_section(sections, "agent.member").at)
        WD_TRY(upgrade_crowd(walk, wd_find_section(sections, "crowd"), wd_find_section(sections, "crowd.packs")));
    WD_TRY(upgrade_tracks(walk, wd_find_section(sections, "tracks")));
    WD_TRY(upgrade_grid(walk, wd_find_section(sections, "grid")));
    wd_end_section(&walk->writer);
    return walk->status;
}

// The first pass only measures.
wend_status wd_upgrade(wd_heap *heap, wd_reader *sections, wd_array *bytes)
{
    wd_walk walk = {.mode = WD_WRITING, .writer = wd_begin_snapshot(NULL, 0)};
    size_t head = walk.writer.size;
    WD_TRY(upgrade_all(&walk, *sections));
    WD_TRY(wd_array_reserve(heap, bytes, 1, walk.writer.size));
    walk.writer = wd_begin_snapshot(bytes->items, bytes->capacity);
    WD_TRY(upgrade_all(&walk, *sections));
    *sections = (wd_reader){walk.writer.bytes + head, walk.writer.size - head};
    return WEND_OK;
}
