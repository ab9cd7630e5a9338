// One agent's motion: reading it at any tick from its closed form, and writing down a tick that was worked out.
#pragma once

#include "agents/position.h"
#include "motion/classes.h"
#include "wend/maths.h"

/// A view of one slot. It dies when slots move.
typedef struct wd_body {
    wd_piece *piece;
    wd_drive *drive;
    wd_course *course;
    wd_look *look;
    double *heading;
    const double *radius;
    float *cost;               ///< Of its ground; NULL while all ground costs 1.
    const wd_cells *cells;     ///< As its class sees them; NULL without a grid.
    const wd_avoider *avoider; ///< NULL until any agent avoids.
    const wd_store *store;
    uint32_t slot;
    double speed; ///< As wd_pace.
    double dt;    ///< The agent's own seconds in a tick.
    uint32_t now;
    bool is_driven; ///< By the crowd, so it keeps off rails. Set only in a tick.
} wd_body;

/// What its ground leaves of a speed.
static inline double wd_pace(const wd_store *store, uint32_t slot, double speed)
{
    return store->cost ? speed / store->cost[slot] : speed;
}

static inline wd_body wd_body_at(const wd_store *store, uint32_t slot)
{
    float *cost = store->cost ? &store->cost[slot] : NULL;
    return (wd_body){.piece = &store->piece[slot],
                     .drive = &store->drive[slot],
                     .course = &store->course[slot],
                     .look = &store->look[slot],
                     .heading = &store->heading[slot],
                     .radius = &store->radius[slot],
                     .cost = cost,
                     .cells = wd_cells_of(store, slot),
                     .avoider = store->avoider ? &store->avoider[slot] : NULL,
                     .store = store,
                     .slot = slot,
                     .speed = wd_pace(store, slot, store->drive[slot].speed),
                     .dt = store->tick_seconds * wd_time_scale(store, slot),
                     .now = (uint32_t)store->tick};
}

/// Then its origin, direction, age and look are out of date until wd_catch_up, but the readers below know that.
static inline bool wd_is_in_lane(const wd_body *body)
{
    return body->avoider && wd_lane_is_ahead(&body->store->lanes, body->avoider);
}
static inline uint32_t wd_place_of(const wd_body *body) { return body->avoider ? body->avoider->place : 0; }
static inline uint32_t wd_age(const wd_body *body) { return body->now - body->drive->since; }
/// So slow that no tick could move it.
#define WD_STANDSTILL 1e-30
static inline bool wd_is_frozen(const wd_body *body) { return body->dt < WD_STANDSTILL; }
static inline bool wd_is_immobile(const wd_body *body) { return body->drive->speed < WD_STANDSTILL; }

static inline double wd_turn_rate(const wd_body *body)
{
    return body->store->helm ? body->store->helm[body->slot].turn_rate : INFINITY;
}

/// Radians a second by which it turned on the spot in the last tick.
static inline double wd_spin(const wd_body *body)
{
    const wd_helm *helm = body->store->helm ? &body->store->helm[body->slot] : NULL;
    return helm && helm->since == body->drive->since && (wd_age(body) == 0 || wd_on_rail(body->drive)) ? helm->spin : 0;
}

/// Whether it has somewhere to go, and can.
static inline bool wd_is_under_way(const wd_body *body)
{
    return body->course->mode >= WD_POINT && !wd_is_immobile(body);
}

/// Moves the piece's origin `time` along it, and returns by how much.
static inline vec wd_piece_shift(wd_piece *piece, double time)
{
    vec offset = wd_piece_offset(piece, time);
    double burnt = lesser(time, piece->burn);
    piece->origin = vec_add(piece->origin, offset);
    piece->velocity = vec_add_scaled(piece->velocity, piece->acceleration, burnt);
    piece->burn -= burnt;
    piece->span -= time;
    return offset;
}

/// The distance covered in the `age`th tick of the piece. Not a difference of offsets, which would lose precision.
static inline vec wd_piece_step(const wd_piece *piece, uint32_t age, double dt)
{
    double before = lesser((age - 1) * dt, piece->burn), burning = lesser(piece->burn - before, dt);
    double gain = before * dt + burning * (dt - 0.5 * burning);
    return vec_add_scaled(vec_scale(piece->velocity, dt), piece->acceleration, gain);
}

static inline vec wd_position(const wd_body *body) { return wd_position_at(body->store, body->slot); }

/// The joystick `age` ticks after `since`.
static inline vec wd_direction_at(const wd_body *body, uint32_t age)
{
    if (!wd_on_rail(body->drive) && wd_is_in_lane(body))
        return vec_widen(wd_lane_direction(&body->store->lanes, wd_place_of(body)));
    if (age == 0 || !wd_on_rail(body->drive) || wd_is_frozen(body)) return vec_widen(body->drive->direction);
    vec step = wd_piece_step(body->piece, age, body->dt);
    return vec_widen(vec_narrow(vec_scale(step, 1 / (body->speed * body->dt))));
}

static inline vec wd_last_step(const wd_body *body)
{
    if (!wd_on_rail(body->drive) && wd_is_in_lane(body))
        return vec_widen(wd_lane_look(&body->store->lanes, wd_place_of(body)).step);
    if (wd_age(body) == 0) return vec_widen(body->look->step);
    return wd_on_rail(body->drive) ? wd_piece_step(body->piece, wd_age(body), body->dt) : (vec){0, 0};
}

static inline vec wd_render_position(const wd_body *body, double blend)
{
    return vec_add_scaled(wd_position(body), wd_last_step(body), blend - 1);
}

/// Where it points in this tick and the last. Zero stands for the heading that is stored.
typedef struct wd_facing {
    vec now, before;
} wd_facing;

static inline double wd_heading_between(double before, double now, double blend)
{
    return wrap_angle(now + wrap_angle(before - now) * (1 - blend));
}

static inline void wd_stand_at(const wd_body *body, vec position) { *body->piece = (wd_piece){.origin = position}; }

/// For an agent that has caught up: stores a heading, in place of any nose that the crowd gave it, and ends any spin.
void wd_store_heading(const wd_body *body, double heading);

/// Sets the heading by hand, for an agent that has caught up.
static inline void wd_pose(const wd_body *body, double heading)
{
    wd_store_heading(body, heading);
    body->drive->posed = true;
}

/// Writes down this tick's joystick and step. An agent that comes to rest keeps the heading it had.
static inline void wd_record_tick(const wd_body *body, vec32 before, vec32 direction, vec step)
{
    if (direction.x == 0 && direction.y == 0 && (before.x != 0 || before.y != 0))
        *body->heading = wend_atan2(before.y, before.x);
    *body->look = (wd_look){.step = vec_narrow(step), .direction_before = before};
    body->drive->direction = direction;
    body->drive->since = body->now;
    if (body->store->steady) body->store->steady[body->slot].since = INFINITY;
    body->drive->posed = false;
}

/// Its velocity, if it had this speed and tick.
vec wd_velocity_with(const wd_body *body, double speed, double dt);
static inline vec wd_velocity(const wd_body *body) { return wd_velocity_with(body, body->speed, body->dt); }
double wd_heading(const wd_body *body);
wd_facing wd_facing_of(const wd_body *body);
double wd_render_heading(const wd_body *body, double blend);

/// Brings the columns of an agent that the crowd drives up to date, and makes the crowd look at them again.
static inline void wd_leave_lane(const wd_body *body)
{
    uint32_t place = body->avoider->place;
    if (place >= body->store->lanes.places) return;
    if (wd_is_in_lane(body))
        wd_write_back(&body->store->lanes, &body->store->avoider[body->slot], body->piece, body->drive, body->look);
    body->store->lanes.states[place] = WD_LANE_WRITTEN;
}

/// Restates the motion as of this tick, which must come before any change to it.
void wd_catch_up(const wd_body *body);
/// The tick at which it next needs work.
uint32_t wd_next_wake(const wd_body *body);
/// Between ticks: takes an agent off its rail, to be steered afresh in the next tick.
void wd_rouse(wd_store *store, uint32_t slot);
/// Between ticks: works out its wake again.
void wd_reschedule(wd_store *store, uint32_t slot);

/// A span that ends this near the end of a tick, in ticks, ends in it.
#define WD_TICK_TOLERANCE 1e-9
/// The most ticks that a piece runs unattended, so that ages fit in 32 bits.
#define WD_LONGEST_RUN 0x1p30
