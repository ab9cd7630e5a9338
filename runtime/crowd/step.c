// A tick of the crowd: steer, push apart, and then either leave each agent in its lane or write it back, sliding along
// walls.
#include "crowd/avoid.h"
#include "motion/footing.h"

#include <string.h>

enum { PACKS_WORTH_STAGGERING = 64, STRETCH = WD_CHOICE_BATCH };

static uint32_t own_movers(const wd_pack *pack) { return ~pack->driven & ((1U << pack->count) - 1); }

// Bits: the packs of a stretch that decide in this tick. The ticks that pack and pick neighbours do not decide, and the
// others share the deciding, so that none stands out.
static uint32_t deciders(const wd_crowd *crowd, uint64_t tick, uint32_t stretch)
{
    if (crowd->period < 3) return UINT32_MAX;
    if (crowd->now.count < PACKS_WORTH_STAGGERING) return tick % 2 ? 0xaaaaaaaa : 0x55555555;
    bool is_due = crowd->is_hurried ? stretch % crowd->period == tick % crowd->period
                                    : stretch % (crowd->period - 2) == crowd->age - 1;
    return is_due ? UINT32_MAX : 0;
}

// Between decisions a stick stays as it is, unless some lane is braking or has a new aim.
static void choose(const wd_crowd_run *run, uint32_t begin, uint32_t end)
{
    const wd_crowd *crowd = run->crowd;
    uint32_t deciding[STRETCH], watched[STRETCH], decide_count = 0, watch_count = 0;
    uint32_t due = deciders(crowd, run->store->tick, begin / STRETCH);
    for (uint32_t at = begin; at < end; at++) {
        const wd_pack *pack = &crowd->now.packs[at];
        uint64_t is_watched;
        memcpy(&is_watched, pack->is_watched, sizeof is_watched);
        if (pack->driven && (due >> at % STRETCH & 1))
            deciding[decide_count++] = at;
        else if (is_watched)
            watched[watch_count++] = at;
    }
    if (decide_count > 0) run->kernels->choose_sticks(crowd, deciding, decide_count, true);
    if (watch_count > 0) run->kernels->choose_sticks(crowd, watched, watch_count, false);
}

static void obey_traffic(const wd_crowd_run *run, uint32_t at)
{
    const wd_packing *now = &run->crowd->now;
    for (uint32_t lanes = now->packs[at].driven; lanes; lanes &= lanes - 1) {
        uint32_t lane = wd_lowest_bit(lanes);
        const wd_walker *walker = &run->store->walker[now->lanes[at * WD_PACK + lane].slot];
        if (!walker->is_confined) continue;
        now->choices[at].x[lane] = wd_stick_of(walker).x;
        now->choices[at].y[lane] = wd_stick_of(walker).y;
        now->choices[at].blocked[lane] = 0;
    }
}

static uint32_t stretch_end(uint32_t begin, uint32_t end)
{
    uint32_t next = (begin / STRETCH + 1) * STRETCH;
    return next < end ? next : end;
}

static void place_own_movers(const wd_crowd_run *run, uint32_t at)
{
    const wd_store *store = run->store;
    const wd_crowd *crowd = run->crowd;
    for (uint32_t lanes = own_movers(&crowd->now.packs[at]) & ~crowd->now.packs[at].lone; lanes; lanes &= lanes - 1) {
        uint32_t place = at * WD_PACK + wd_lowest_bit(lanes);
        wd_body body = wd_body_at(store, crowd->now.lanes[place].slot);
        crowd->survey.passes[0][place] = vec_narrow(vec_sub(wd_position(&body), crowd->now.bases[place]));
    }
}

static uint64_t steer(const wd_crowd_run *run, uint32_t begin, uint32_t end)
{
    for (uint32_t next; begin < end; begin = next) {
        next = stretch_end(begin, end);
        choose(run, begin, next);
        for (uint32_t at = begin; run->store->walker && at < next; at++) obey_traffic(run, at);
        run->kernels->steer_packs(run->crowd, begin, next, wd_nose_gain(run->store->tick_seconds));
        if (run->store->helm) wd_steer_vehicles(run, begin, next);
        for (uint32_t at = begin; at < next; at++) {
            place_own_movers(run, at);
            run->crowd->now.packs[at].resolved = 0;
        }
    }
    return 0;
}

// Between the passes too, or a wall would not hold up those who are pressed against it.
static void keep_out_of_walls(const wd_crowd_run *run, uint32_t at)
{
    const wd_store *store = run->store;
    const wd_packing *now = &run->crowd->now;
    vec32 *pushed = run->crowd->survey.passes[1];
    for (uint32_t lanes = now->packs[at].driven; lanes; lanes &= lanes - 1) {
        uint32_t place = at * WD_PACK + wd_lowest_bit(lanes), slot = now->lanes[place].slot;
        vec before = vec_widen(now->offsets[place]), step = vec_sub(vec_widen(pushed[place]), before);
        vec from = now->states[place] == WD_LANE_AHEAD ? vec_add(now->bases[place], before) : store->piece[slot].origin;
        if (wd_slide(wd_cells_of(store, slot), from, &step, store->radius[slot], NULL))
            pushed[place] = vec_narrow(vec_add(before, step));
    }
}

static uint64_t separate(const wd_crowd_run *run, uint32_t begin, uint32_t end)
{
    const wd_crowd *crowd = run->crowd;
    if (run->kernels->separate_packs(crowd, begin, end) == 0 || !run->store->grid) return 0;
    for (uint32_t at = begin; at < end; at++)
        if (crowd->now.packs[at].was_pushed) keep_out_of_walls(run, at);
    return 0;
}

static uint32_t lanes_in_state(const uint8_t *states, wd_lane_state state)
{
    _Static_assert(WD_LANE_PLACED < 4 && WD_PACK == 8, "it looks at two bits of eight bytes");
    const uint64_t ones = 0x0101010101010101;
    uint64_t bytes;
    memcpy(&bytes, states, sizeof bytes);
    bytes ^= ones * state;
    return (uint32_t)((~(bytes | bytes >> 1) & ones) * 0x0102040810204080 >> 56); // Gathers a bit from each byte.
}

static inline bool is_in_the_open(const wd_cells *cells, const float *cost, vec from, vec to, double margin)
{
    if (!cells) return !cost || *cost == 1;
    const vec at = wd_to_cells(cells, from);
    if (!wd_is_step_free(&cells->walls, at, wd_to_cells(cells, to), wd_radius_in_cells(cells, margin)))
        return (!cost || *cost == (float)wd_cost_at(cells, from)) && wd_is_far_from_walls(cells, from, to, margin);
    return !cost || *cost == wd_ground_cost(cells, (int)at.x, (int)at.y);
}

// Of these lanes, those whose step meets no wall and no change of ground.
static uint32_t in_the_open(const wd_crowd_run *run, uint32_t at, uint32_t lanes)
{
    const wd_store *store = run->store;
    const wd_packing *now = &run->crowd->now;
    const wd_pack *pack = &now->packs[at];
    const wd_lane *ones = now->lanes + at * WD_PACK;
    const vec *bases = now->bases + at * WD_PACK;
    const vec32 *froms = run->crowd->survey.passes[0] + at * WD_PACK, *tos = now->offsets + at * WD_PACK;
    uint32_t open = 0;
    for (; lanes; lanes &= lanes - 1) {
        const size_t lane = wd_lowest_bit(lanes);
        const uint32_t slot = ones[lane].slot;
        const double margin = 1.001 * ones[lane].radius + 1e-3 * pack->full_step[lane];
        if (is_in_the_open(wd_cells_of(store, slot), store->cost ? &store->cost[slot] : NULL,
                           vec_add(bases[lane], vec_widen(froms[lane])), vec_add(bases[lane], vec_widen(tos[lane])),
                           margin))
            open |= lanes & (0 - lanes);
    }
    return open;
}

// For a lane that meets terrain, is at rest or nears the edge of the world. Returns whether it moved or means to.
static bool write_lane(const wd_crowd_run *run, uint32_t place)
{
    const wd_store *store = run->store;
    const wd_packing *now = &run->crowd->now;
    uint32_t lane = place % WD_PACK;
    wd_gait *gait = &now->gaits[place / WD_PACK];
    wd_body body = wd_body_at(store, now->lanes[place].slot);
    if (now->states[place] == WD_LANE_AHEAD) {
        body.piece->origin = vec_add(now->bases[place], vec_widen(run->crowd->survey.passes[0][place]));
        body.drive->direction = wd_lane_direction(&store->lanes, place);
    }
    bool is_asleep = body.drive->phase == WD_ASLEEP,
         has_landed = now->states[place] == WD_LANE_PLACED && wd_age(&body) == 0;
    now->states[place] = is_asleep ? WD_LANE_RESTING : WD_LANE_WRITTEN;
    vec step = {gait->step_x[lane], gait->step_y[lane]}, direction = {gait->direction_x[lane], gait->direction_y[lane]};
    if (body.cells && !has_landed) wd_slide(body.cells, body.piece->origin, &step, *body.radius, &direction);
    bool is_vehicle = now->packs[place / WD_PACK].vehicles >> lane & 1;
    vec32 nose = wd_lane_nose(&store->lanes, place);
    bool is_helmed = is_vehicle && wd_has_nose(&store->lanes, place);
    bool is_active = !is_asleep || is_helmed || greater(fabs(step.x), fabs(step.y)) > WD_TREMOR * *body.radius;
    if (is_active && !has_landed) { // No push may spoil a landing.
        wd_feel_ground(&body);
        body.piece->origin = vec_within_limits(vec_add(body.piece->origin, step));
        if (is_vehicle)
            wd_record_pushed_vehicle(&body, vec_widen(nose), direction, step);
        else
            wd_record_with_nose(&body, place, direction, step);
        vec32 kept = body.drive->direction;
        float full_step = now->packs[place / WD_PACK].full_step[lane] = (float)(body.speed * body.dt);
        gait->direction_x[lane] = kept.x;
        gait->direction_y[lane] = kept.y;
        now->steps[place] = (vec32){kept.x * full_step, kept.y * full_step};
    }
    if (!is_vehicle) store->avoider[body.slot].nose = wd_lane_nose(&store->lanes, place);
    now->offsets[place] = vec_narrow(vec_sub(body.piece->origin, now->bases[place]));
    return is_active;
}

static bool watch_own_mover(const wd_crowd_run *run, uint32_t place)
{
    const wd_store *store = run->store;
    const wd_packing *now = &run->crowd->now;
    wd_body body = wd_body_at(store, now->lanes[place].slot);
    now->steps[place] = vec_narrow(wd_last_step(&body));
    return body.drive->phase != WD_ASLEEP && !wd_is_frozen(&body);
}

// Returns whether any lane moved or means to.
static bool keep_or_write_back(const wd_crowd_run *run, uint32_t at)
{
    const wd_store *store = run->store;
    const wd_pack *pack = &run->crowd->now.packs[at];
    const uint32_t first = at * WD_PACK;
    uint8_t *states = run->crowd->now.states + first;
    uint32_t resting = lanes_in_state(states, WD_LANE_RESTING), placed = lanes_in_state(states, WD_LANE_PLACED);
    uint32_t ahead =
        pack->is_inland ? pack->driven & pack->steering & ~resting & ~placed & ~(uint32_t)pack->vehicles : 0;
    if (store->grid || store->cost) ahead = in_the_open(run, at, ahead);
    for (uint32_t lanes = ahead & ~lanes_in_state(states, WD_LANE_AHEAD); lanes; lanes &= lanes - 1) {
        uint32_t place = first + wd_lowest_bit(lanes);
        if (store->drive[run->crowd->now.lanes[place].slot].phase == WD_ASLEEP) { // It is only stepping aside.
            ahead &= ~(1U << (place - first));
            continue;
        }
        if (!wd_has_nose(&store->lanes, place)) wd_give_nose(store, place, run->crowd->now.lanes[place].slot);
        states[place - first] = WD_LANE_AHEAD;
    }
    bool is_active = ahead != 0;
    for (uint32_t lanes = pack->driven & ~ahead & (~resting | pack->displaced | pack->vehicles); lanes;
         lanes &= lanes - 1)
        is_active |= write_lane(run, first + wd_lowest_bit(lanes));
    // Of the lone it only matters whether they move, and that only when the crowd may go to sleep.
    for (uint32_t lanes = own_movers(pack) & ~(run->crowd->age == 0 ? 0U : pack->lone); lanes; lanes &= lanes - 1)
        is_active |= watch_own_mover(run, first + wd_lowest_bit(lanes));
    return is_active;
}

static uint64_t finish(const wd_crowd_run *run, uint32_t begin, uint32_t end)
{
    const wd_store *store = run->store;
    const wd_packing now = run->crowd->now;
    const bool is_open = !store->grid && !store->cost;
    uint64_t active = 0;
    for (uint32_t next; begin < end; begin = next) {
        next = stretch_end(begin, end);
        run->kernels->finish_packs(run->crowd, begin, next);
        for (uint32_t at = begin; at < next; at++) {
            uint32_t stay_ahead =
                now.packs[at].steering & lanes_in_state(now.states + (size_t)at * WD_PACK, WD_LANE_AHEAD);
            active += (is_open && now.packs[at].is_inland && stay_ahead == 0xff) || keep_or_write_back(run, at);
        }
    }
    return active;
}

void wd_steer_crowd(const wd_crowd_run *run) { wd_for_packs(run, steer); }

void wd_move_crowd(const wd_crowd_run *run)
{
    wd_crowd *crowd = run->crowd;
    wd_for_packs(run, separate);
    // It sleeps only straight after a packing, when nobody can have an overlap that it does not know of.
    bool is_quiet = wd_for_packs(run, finish) == 0;
    crowd->is_awake = !(is_quiet && crowd->age == 0);
    crowd->age++;
    run->store->lanes.tick = (uint32_t)run->store->tick;
    run->store->crowd_is_stirred = false;
}
