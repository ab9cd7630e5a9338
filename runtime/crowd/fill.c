// Filling the lanes of new packs: from the old packs where those are up to date, else from the agents' columns.
#include "crowd/avoid.h"

#include <string.h>

#define RESTING_LIGHTNESS 3.0f  // One at rest gives way this much more readily,
#define HEEL_LIGHTNESS 20.0f    // and so do followers, of whom one agent may have many in its way.
#define PRESSING_LIGHTNESS 0.4f // With much more, one that meets two at rest would stop and not part them.
#define VEHICLE_BULK 2.0f       // A vehicle on its way cannot sidestep, so it gives way as if this many times as wide.

static float lightness_of(const wd_crowd *crowd, const wd_body *body)
{
    bool is_fixed = wd_is_frozen(body) || wd_is_immobile(body) || body->course->mode == WD_PLACED;
    if (is_fixed || wd_is_shoved(body->store, body->slot)) return 0;
    float size = (float)clamp(*body->radius / greater(crowd->usual_radius, 1e-30), 1e-2, 1e12);
    float readiness = body->avoider->is_at_heel ? HEEL_LIGHTNESS : body->avoider->is_pressing ? PRESSING_LIGHTNESS : 1;
    if (wd_is_vehicle(body->store, body->slot) && body->course->mode > WD_BRAKE) size *= VEHICLE_BULK;
    return (body->course->mode == WD_REST ? RESTING_LIGHTNESS : readiness) / (size * size);
}

static void note_for_next_packing(const wd_crowd *crowd, const wd_body *body, wd_lane *lane)
{
    lane->next_lightness = lightness_of(crowd, body);
    lane->next_goal = body->avoider->goal;
    lane->next_progressed = body->avoider->progressed;
    lane->next_stance = body->avoider->stance;
    lane->next_depth = body->avoider->depth;
    lane->next_heading = body->avoider->heading;
    if (!body->avoider->is_driven && lane->next_stance == WD_WALKING) lane->next_progressed = body->now;
}

static wd_lane for_new_packing(wd_lane lane)
{
    lane.lightness = lane.next_lightness;
    lane.goal = lane.next_goal;
    lane.progressed = lane.next_progressed;
    lane.stance = lane.next_stance;
    lane.depth = lane.next_depth;
    lane.heading = lane.next_heading;
    return lane;
}

void wd_fill_aim(const wd_crowd *crowd, const wd_body *body)
{
    const wd_packing *now = &crowd->now;
    const wd_avoider *avoider = body->avoider;
    uint32_t place = avoider->place, at = place / WD_PACK, lane = place % WD_PACK;
    vec aim = avoider->within < 0 ? avoider->aim : vec_sub(avoider->aim, now->bases[place]);
    wd_aims *aims = &now->aims[at];
    aims->aim_x[lane] = (float)aim.x;
    aims->aim_y[lane] = (float)aim.y;
    aims->exit_braking[lane] = avoider->exit_braking;
    aims->within[lane] = avoider->within;
    aims->per_unit[lane] = (float)lesser(avoider->best_cost / (body->drive->speed * body->dt), 1e6);
    now->gaits[at].direction_x[lane] = body->drive->direction.x;
    now->gaits[at].direction_y[lane] = body->drive->direction.y;
    wd_pack *pack = &now->packs[at];
    pack->is_watched[lane] = avoider->is_watched;
    pack->accel[lane] = (float)clamp(body->drive->accel * body->dt, 1e-6, 4);
    pack->full_step[lane] = (float)(body->speed * body->dt);
    note_for_next_packing(crowd, body, &now->lanes[place]);
    wd_choice *choice = &now->choices[at];
    if (body->drive->phase == WD_ASLEEP) choice->x[lane] = choice->y[lane] = choice->blocked[lane] = 0;
}

void wd_clear_lane(const wd_packing *packing, uint32_t place)
{
    uint32_t at = place / WD_PACK, lane = place % WD_PACK;
    wd_aims *aims = &packing->aims[at];
    wd_gait *gait = &packing->gaits[at];
    wd_choice *choice = &packing->choices[at];
    wd_pack *pack = &packing->packs[at];
    aims->aim_x[lane] = aims->aim_y[lane] = aims->exit_braking[lane] = aims->per_unit[lane] = 0;
    aims->within[lane] = -1;
    gait->direction_x[lane] = gait->direction_y[lane] = gait->before_x[lane] = gait->before_y[lane] = 0;
    gait->step_x[lane] = gait->step_y[lane] = gait->nose_x[lane] = gait->nose_y[lane] = 0;
    choice->x[lane] = choice->y[lane] = choice->blocked[lane] = 0;
    pack->full_step[lane] = 0;
    pack->accel[lane] = 1;
    pack->is_watched[lane] = false;
    packing->states[place] = WD_LANE_WRITTEN;
}

static void fill_from_columns(const wd_store *store, const wd_crowd *crowd, uint32_t place, uint32_t slot)
{
    const wd_packing *now = &crowd->now;
    uint32_t at = place / WD_PACK, lane = place % WD_PACK, from = store->avoider[slot].place;
    wd_pack *pack = &now->packs[at];
    wd_clear_lane(now, place);
    store->avoider[slot].place = place;
    store->standing[slot] = WD_PACKED;
    store->avoider[slot].was_shoved = wd_is_shoved(store, slot);
    wd_body body = wd_body_at(store, slot);

    pack->radius[lane] = (float)*body.radius;
    wd_lane one = {.slot = slot,
                   .radius = pack->radius[lane],
                   .is_soft = store->avoider[slot].is_soft,
                   .march = wd_march_mark(store, slot)};
    note_for_next_packing(crowd, &body, &one);
    now->lanes[place] = for_new_packing(one);
    if (!store->avoider[slot].is_driven) {
        now->steps[place] = vec_narrow(wd_last_step(&body));
        return;
    }
    const wd_choice *old = &crowd->spare.choices[from / WD_PACK];
    now->choices[at].x[lane] = old->x[from % WD_PACK];
    now->choices[at].y[lane] = old->y[from % WD_PACK];
    now->choices[at].blocked[lane] = old->blocked[from % WD_PACK];
    pack->driven |= 1U << lane;
    wd_set_lane_nose(&store->lanes, place, store->avoider[slot].nose);
    wd_fill_aim(crowd, &body);
    vec32 direction = body.drive->direction;
    now->steps[place] = (vec32){direction.x * pack->full_step[lane], direction.y * pack->full_step[lane]};
}

static void fill_from_lanes(const wd_packing *now, uint32_t at, const wd_packing *old, const uint32_t *from)
{
    wd_pack *pack = &now->packs[at];
    for (uint32_t lane = 0, place = at * WD_PACK; lane < WD_PACK; lane++, place++) {
        now->lanes[place] = for_new_packing(old->lanes[from[lane]]);
        now->states[place] = old->states[from[lane]];
        pack->is_watched[lane] = old->packs[from[lane] / WD_PACK].is_watched[from[lane] % WD_PACK];
    }
}

static void fill_empty_lane(const wd_packing *now, uint32_t place)
{
    wd_clear_lane(now, place);
    now->bases[place] = now->bases[place - 1];
    now->lanes[place] = (wd_lane){.slot = WD_NO_SLOT};
    now->steps[place] = (vec32){0, 0};
    now->packs[place / WD_PACK].radius[place % WD_PACK] = 0;
}

// In a loop of its own, because these writes are scattered.
static void tell_places(const wd_store *store, const wd_crowd *crowd, uint32_t begin, uint32_t end)
{
    const wd_lane *lanes = crowd->now.lanes;
    wd_avoider *avoiders = store->avoider;
    for (uint32_t first = begin * WD_PACK; first < end * WD_PACK; first += WD_PACK) {
        uint32_t slots[WD_PACK];
        for (uint32_t lane = 0; lane < WD_PACK; lane++) slots[lane] = lanes[first + lane].slot;
        for (uint32_t lane = 0; lane < WD_PACK; lane++)
            if (slots[lane] != WD_NO_SLOT) avoiders[slots[lane]].place = first + lane;
    }
}

uint64_t wd_fill_packs(const wd_crowd_run *run, uint32_t begin, uint32_t end)
{
    const wd_store *store = run->store;
    const wd_crowd *crowd = run->crowd;
    const wd_packing now = crowd->now, old = crowd->spare;
    const wd_index_entry *entries = crowd->index.entries.items;
    const uint32_t *sources = crowd->sources.items, *firsts = crowd->firsts.items;
    const vec *points = crowd->points.items;
    for (uint32_t at = begin; at < end; at++) {
        const uint32_t first = firsts[at], count = firsts[at + 1] - first, place = at * WD_PACK;
        now.packs[at].first = first;
        now.packs[at].count = count;
        uint32_t from[WD_PACK] = {0}, from_columns = 0;
        for (uint32_t lane = 0; lane < count; lane++) {
            uint32_t item = entries[first + lane].item, is_slot = (sources[item] & WD_FROM_COLUMNS) != 0;
            now.bases[place + lane] = points[item];
            from[lane] = is_slot ? 0 : sources[item];
            from_columns |= is_slot << lane;
        }
        memset(now.offsets + place, 0, WD_PACK * sizeof(vec32));
        const uint32_t copied = now.packs[at].driven = ((1U << count) - 1) & ~from_columns;
        if (copied) {
            run->kernels->move_lanes(crowd, at, from);
            fill_from_lanes(&now, at, &old, from);
        }
        for (; from_columns; from_columns &= from_columns - 1) {
            uint32_t lane = wd_lowest_bit(from_columns);
            fill_from_columns(store, crowd, place + lane, sources[entries[first + lane].item] & ~WD_FROM_COLUMNS);
        }
        for (uint32_t lane = count; lane < WD_PACK; lane++) fill_empty_lane(&now, place + lane);
    }
    tell_places(store, crowd, begin, end);
    return 0;
}
