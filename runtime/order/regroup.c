// Making the packs from the agents' columns.
#include "base/ids.h"
#include "base/status.h"
#include "order/avoid.h"

#include <string.h>

enum { LONGEST_PERIOD = 6, PACKS_WORTH_SHARING = 64 };
#define GIANT_RADII 4.0 // Above this many times the mean radius.
#define WANTED_CANDIDATES 56.0
#define RESTING_LIGHTNESS 3.0f // One at rest gives way this much more readily.

wend_status wd_use_crowd(wd_store *store)
{
    WD_TRY(wd_use_errands(store));
    if (!store->crowd) store->crowd = wd_allocate_zeroed(&store->heap, sizeof *store->crowd);
    return store->crowd ? wd_store_use(store, WD_COLUMN_member) : WEND_NO_MEMORY;
}

void wd_free_crowd(wd_store *store)
{
    if (store->crowd) wd_crowd_free(&store->heap, store->crowd);
    wd_free(&store->heap, store->crowd, sizeof *store->crowd);
}

typedef struct pack_pass {
    const wd_crowd_run *run;
    uint64_t (*work)(const wd_crowd_run *run, uint32_t begin, uint32_t end);
    uint32_t tasks;
    uint64_t sums[WEND_MAX_THREADS];
} pack_pass;

static void pack_task(void *job, uint32_t task)
{
    pack_pass *pass = job;
    size_t packs = pass->run->store->crowd->packs.count;
    pass->sums[task] =
        pass->work(pass->run, (uint32_t)(packs * task / pass->tasks), (uint32_t)(packs * (task + 1) / pass->tasks));
}

// One task a thread, so that each tends to keep its part of the crowd in its own cache.
uint64_t wd_for_packs(const wd_crowd_run *run, uint64_t (*work)(const wd_crowd_run *run, uint32_t begin, uint32_t end))
{
    pack_pass pass = {
        run, work, run->store->crowd->packs.count >= PACKS_WORTH_SHARING ? (uint32_t)run->workers->threads : 1, {0}};
    wd_workers_run(run->workers, &run->store->heap, pack_task, &pass, pass.tasks);
    uint64_t sum = 0;
    for (uint32_t task = 0; task < pass.tasks; task++) sum += pass.sums[task];
    return sum;
}

// Looks over the avoiders after an edit: who they are, and how large and fast.
static wend_status take_census(wd_store *store)
{
    wd_crowd *crowd = store->crowd;
    crowd->slots.count = crowd->points.count = 0;
    WD_TRY(wd_array_reserve(&store->heap, &crowd->slots, sizeof(uint32_t), store->count));
    WD_TRY(wd_array_reserve(&store->heap, &crowd->points, sizeof(vec), store->count));
    uint32_t *slots = crowd->slots.items, count = 0;
    double radii = 0, largest = 0;
    crowd->longest_step = 0;
    crowd->has_manners = false;
    for (uint32_t slot = 0; slot < store->count; slot++) {
        const wd_avoidance *member = &store->member[slot];
        if (!member->avoids || store->drive[slot].despawned) continue;
        slots[count++] = slot;
        radii += store->radius[slot];
        largest = greater(largest, store->radius[slot]);
        crowd->longest_step =
            greater(crowd->longest_step, store->drive[slot].speed * store->tick_seconds * wd_time_scale(store, slot));
        crowd->has_manners |= member->ignores || member->priority != store->member[slots[0]].priority;
    }
    crowd->slots.count = crowd->points.count = count;
    uint32_t giants = 0;
    double usual = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool is_giant = store->radius[slots[i]] * count > GIANT_RADII * radii;
        giants += is_giant;
        usual = is_giant ? usual : greater(usual, store->radius[slots[i]]);
    }
    crowd->usual_radius = (float)(giants <= WD_MOST_GIANTS ? usual : largest);
    return WEND_OK;
}

// Far enough to see trouble coming where there is room, and no further than a handful of neighbours in a throng.
static double next_range(const wd_store *store)
{
    const wd_crowd *crowd = store->crowd;
    double least = greater(3 * crowd->usual_radius + 2 * crowd->longest_step, 1e-6);
    double most = greater(
        least, clamp(crowd->longest_step / store->tick_seconds, 8 * crowd->usual_radius, 24 * crowd->usual_radius));
    if (crowd->candidates == 0) return most;
    return clamp(crowd->range * clamp(sqrt(WANTED_CANDIDATES / crowd->candidates), 0.8, 1.1), least, most);
}

void wd_fill_wish(const wd_crowd *crowd, const wd_avoidance *member, const wd_body *body)
{
    wd_pack *pack = wd_pack_at(crowd, member->place / WD_PACK);
    uint32_t lane = member->place % WD_PACK;
    vec aim = member->within < 0 ? member->aim : vec_sub(member->aim, wd_avoider_at(crowd, member->place)->base);
    pack->aim_x[lane] = (float)aim.x;
    pack->aim_y[lane] = (float)aim.y;
    pack->is_watched[lane] = member->is_watched;
    pack->carry[lane] = member->carry;
    pack->within[lane] = member->within;
    pack->direction_x[lane] = body->drive->direction.x;
    pack->direction_y[lane] = body->drive->direction.y;
    pack->accel[lane] = (float)clamp(body->drive->accel * body->dt, 1e-6, 4);
    pack->per_unit[lane] = (float)lesser(1 / (body->drive->speed * body->dt), 1e6);
    pack->full_step[lane] = (float)(body->speed * body->dt);
}

static void fill_blank_lane(wd_pack *pack, uint32_t lane)
{
    pack->aim_x[lane] = pack->aim_y[lane] = pack->direction_x[lane] = pack->direction_y[lane] = 0;
    pack->carry[lane] = pack->full_step[lane] = pack->per_unit[lane] = 0;
    pack->is_watched[lane] = false;
    pack->accel[lane] = 1;
    pack->within[lane] = -1;
}

static float lightness_of(const wd_store *store, uint32_t slot, const wd_body *body)
{
    bool is_fixed = wd_is_frozen(body) || wd_is_held(body) || body->order->kind == WEND_ORDER_MIRROR;
    if (is_fixed || wd_is_shoved(store, slot)) return 0;
    float size = (float)greater(*body->radius * store->crowd->index.per_row, 1e-3);
    return (body->order->kind == WEND_ORDER_IDLE ? RESTING_LIGHTNESS : 1) / (size * size);
}

static void fill_lane(wd_store *store, uint32_t place, uint32_t slot, vec base)
{
    wd_crowd *crowd = store->crowd;
    wd_pack *pack = wd_pack_at(crowd, place / WD_PACK);
    uint32_t lane = place % WD_PACK;
    wd_avoidance *member = &store->member[slot];
    wd_body body = wd_body_at(store, slot);
    *wd_avoider_at(crowd, place) = (wd_avoider){
        base, slot, (float)*body.radius, lightness_of(store, slot, &body), member->goal, member->progressed, 0};
    if (crowd->has_manners)
        ((wd_manners *)crowd->manners.items)[place] =
            (wd_manners){wd_tags_of(store, slot), member->ignores, member->priority};
    pack->radius[lane] = (float)*body.radius;
    vec32 *step = (vec32 *)crowd->steps.items + place;
    if (member->is_driven) {
        wd_choice *choice = (wd_choice *)crowd->choices.items + place / WD_PACK;
        const wd_choice *old = (const wd_choice *)crowd->old_choices.items + member->place / WD_PACK;
        choice->x[lane] = old->x[member->place % WD_PACK];
        choice->y[lane] = old->y[member->place % WD_PACK];
        choice->held[lane] = old->held[member->place % WD_PACK];
        member->place = place;
        pack->driven |= (uint8_t)(1U << lane);
        wd_fill_wish(crowd, member, &body);
        *step =
            (vec32){pack->direction_x[lane] * pack->full_step[lane], pack->direction_y[lane] * pack->full_step[lane]};
    } else {
        member->place = place;
        fill_blank_lane(pack, lane);
        *step = vec_narrow(wd_last_step(&body));
    }
}

static uint64_t fill_packs(const wd_crowd_run *run, uint32_t begin, uint32_t end)
{
    wd_store *store = run->store;
    wd_crowd *crowd = store->crowd;
    const wd_index_entry *entries = crowd->index.entries.items;
    const uint32_t *slots = crowd->slots.items;
    const vec *points = crowd->points.items;
    for (uint32_t at = begin; at < end; at++) {
        wd_pack *pack = wd_pack_at(crowd, at);
        pack->driven = 0;
        memset((wd_choice *)crowd->choices.items + at, 0, sizeof(wd_choice));
        memset((vec32 *)crowd->offsets[0].items + at * WD_PACK, 0, WD_PACK * sizeof(vec32));
        for (uint32_t lane = 0, place = at * WD_PACK; lane < WD_PACK; lane++, place++) {
            uint32_t entry = pack->first + lane;
            if (lane >= pack->count) {
                *wd_avoider_at(crowd, place) =
                    (wd_avoider){.base = points[entries[pack->first].item], .slot = WD_NO_SLOT};
                ((vec32 *)crowd->steps.items)[place] = (vec32){0, 0};
                pack->radius[lane] = 0;
                fill_blank_lane(pack, lane);
                continue;
            }
            if (entry + WD_PACK < crowd->slots.count) {
                uint32_t ahead = slots[entries[entry + WD_PACK].item];
                wd_prefetch(&store->member[ahead]);
                wd_prefetch(&store->order[ahead]);
                wd_prefetch(&store->drive[ahead]);
            }
            ((uint32_t *)crowd->places.items)[entry] = place;
            fill_lane(store, place, slots[entries[entry].item], points[entries[entry].item]);
        }
    }
    return 0;
}

static uint64_t find_neighbours(const wd_crowd_run *run, uint32_t begin, uint32_t end)
{
    return wd_crowd_find_neighbours(run->store->crowd, run->kernels, begin, end);
}

// Either way the agent is roused, so that its order chooses again in this tick.
static void hand_over(wd_store *store, wd_pack *pack, uint32_t place)
{
    uint32_t slot = wd_avoider_at(store->crowd, place)->slot;
    wd_avoidance *member = &store->member[slot];
    member->is_driven = !member->is_driven;
    member->is_settling = false;
    member->goal = member->goal ? member->goal : wd_goal_digest(store, slot);
    fill_blank_lane(pack, place % WD_PACK);
    wd_rouse(store, slot);
}

wend_status wd_regroup(const wd_crowd_run *run)
{
    wd_store *store = run->store;
    wd_crowd *crowd = store->crowd;
    if (!store->crowd_is_stale && crowd->age < crowd->period) return WEND_OK;
    if (store->crowd_is_stale) WD_TRY(take_census(store));
    const uint32_t *slots = crowd->slots.items;
    vec *points = crowd->points.items;
    memset(crowd->settled, 0, sizeof crowd->settled);
    for (size_t i = 0; i < crowd->slots.count; i++) {
        uint32_t slot = slots[i], phase = store->drive[slot].phase;
        points[i] = store->piece[slot].origin;
        if (phase == WD_FREE) continue;
        wd_body body = wd_body_at(store, slot);
        points[i] = wd_position(&body);
        uint32_t goal = store->member[slot].goal;
        if (phase == WD_ASLEEP && goal) crowd->settled[goal / 2 % WD_GOAL_BINS] += *body.radius * *body.radius;
    }
    double old_range = crowd->range;
    crowd->range = next_range(store);
    if (wd_crowd_pack(&store->heap, crowd) != WEND_OK) {
        crowd->range = old_range;
        store->crowd_is_stale = true;
        return WEND_NO_MEMORY;
    }
    double margin = crowd->range - 2 * crowd->usual_radius;
    crowd->period = (uint32_t)clamp(margin / greater(2 * crowd->longest_step, 1e-30), 1, LONGEST_PERIOD);
    crowd->is_hurried = crowd->age < crowd->period;
    crowd->age = 0;
    wd_for_packs(run, fill_packs);
    crowd->giant_count = 0;
    for (size_t i = 0; i < crowd->slots.count; i++)
        if ((float)store->radius[slots[i]] > crowd->usual_radius)
            crowd->giants[crowd->giant_count++] = store->member[slots[i]].place;
    crowd->candidates = (double)wd_for_packs(run, find_neighbours) / greater(1, (double)crowd->slots.count);
    for (uint32_t at = 0; at < crowd->packs.count; at++) {
        wd_pack *pack = wd_pack_at(crowd, at);
        for (uint32_t changed = pack->driven ^ pack->crowded; changed; changed &= changed - 1)
            hand_over(store, pack, at * WD_PACK + wd_lowest_bit(changed));
        pack->driven = pack->crowded;
    }
    store->crowd_is_stale = false;
    crowd->is_awake = true;
    return WEND_OK;
}
