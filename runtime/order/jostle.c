// A tick of the crowd: steer, push apart, then write the result to the agents, sliding along walls.
#include "motion/terrain.h"
#include "order/avoid.h"

#include <string.h>

enum { PACKS_IN_CACHE = 4096 }; // Up to here, prefetching costs more than it saves.

static wd_pack_job job_for(const wd_crowd *crowd, uint32_t at, int from, int to)
{
    return (wd_pack_job){wd_pack_at(crowd, at),
                         (wd_choice *)crowd->choices.items + at,
                         at * WD_PACK,
                         crowd->offsets[from].items,
                         crowd->steps.items,
                         crowd->offsets[to].items,
                         false};
}

static uint32_t own_movers(const wd_pack *pack) { return ~(uint32_t)pack->driven & ((1U << pack->count) - 1); }

// The tick that packs does not decide, and the others share the deciding, so that no tick stands out.
static bool decides(const wd_crowd *crowd, uint32_t at, uint64_t tick)
{
    if (crowd->period < 3 || crowd->packs.count < 64) return crowd->period < 3 || (tick + at) % 2 == 0;
    return crowd->age == 0 ? crowd->is_hurried && (tick + at) % crowd->period == 0
                           : at % (crowd->period - 1) == crowd->age - 1;
}

static uint64_t steer_packs(const wd_crowd_run *run, uint32_t begin, uint32_t end)
{
    const wd_store *store = run->store;
    const wd_crowd *crowd = store->crowd;
    for (uint32_t at = begin; at < end; at++) {
        wd_pack_job job = job_for(crowd, at, 0, 1);
        job.decides = decides(crowd, at, store->tick);
        if (job.pack->driven) run->kernels->steer_pack(&job);
        for (uint32_t lanes = own_movers(job.pack); lanes; lanes &= lanes - 1) {
            uint32_t place = job.place + wd_lowest_bit(lanes);
            const wd_avoider *avoider = wd_avoider_at(crowd, place);
            wd_body body = wd_body_at(store, avoider->slot);
            job.to[place] = vec_narrow(vec_sub(wd_position(&body), avoider->base));
        }
    }
    return 0;
}

// Between the passes too, or a wall would not hold up those who are pressed against it.
static void keep_out_of_walls(const wd_store *store, const wd_pack_job *job)
{
    const wd_crowd *crowd = store->crowd;
    const vec32 *before = crowd->offsets[0].items;
    for (uint32_t lanes = job->pack->driven; lanes; lanes &= lanes - 1) {
        uint32_t place = job->place + wd_lowest_bit(lanes), slot = wd_avoider_at(crowd, place)->slot;
        vec step = vec_sub(vec_widen(job->to[place]), vec_widen(before[place]));
        if (wd_slide(&store->grid->cells, store->piece[slot].origin, &step, store->radius[slot], NULL))
            job->to[place] = vec_narrow(vec_add(vec_widen(before[place]), step));
    }
}

static uint64_t separate_packs(const wd_crowd_run *run, uint32_t begin, uint32_t end)
{
    for (uint32_t at = begin; at < end; at++) {
        wd_pack_job job = job_for(run->store->crowd, at, 1, 2);
        job.pack->was_pushed = run->kernels->separate_pack(&job);
        if (job.pack->was_pushed && run->store->grid) keep_out_of_walls(run->store, &job);
    }
    return 0;
}

static void feel_terrain(wd_body *body, const wd_pack_job *job, uint32_t lane, vec32 before, vec *step)
{
    wd_pack *pack = job->pack;
    vec direction = {pack->direction_x[lane], pack->direction_y[lane]};
    if (wd_slide(body->cells, body->piece->origin, step, *body->radius, &direction)) {
        pack->direction_x[lane] = (float)direction.x;
        pack->direction_y[lane] = (float)direction.y;
        job->to[job->place + lane] = vec_narrow(vec_add(vec_widen(before), *step));
    }
    wd_feel_ground(body);
    pack->full_step[lane] = (float)(body->speed * body->dt);
}

// The general way, for a lane that meets terrain, comes to rest or nears the edge of the world.
static void write_lane(wd_store *store, const wd_pack_job *job, uint32_t lane, vec32 before)
{
    wd_body body = wd_body_at(store, wd_avoider_at(store->crowd, job->place + lane)->slot);
    vec step = vec_sub(vec_widen(job->to[job->place + lane]), vec_widen(before));
    if (body.cells) feel_terrain(&body, job, lane, before, &step);
    body.piece->origin = vec_within_limits(vec_add(body.piece->origin, step));
    wd_record_tick(&body, body.drive->direction, (vec32){job->pack->direction_x[lane], job->pack->direction_y[lane]},
                   step);
}

// Returns whether any lane moved or means to.
static bool write_back(wd_store *store, const wd_pack_job *job, const vec32 *before)
{
    const wd_pack *pack = job->pack;
    const wd_avoider *avoiders = wd_avoider_at(store->crowd, job->place);
    wd_piece *const pieces = store->piece;
    wd_drive *const drives = store->drive;
    wd_look *const looks = store->look;
    vec32 *const after = job->to + job->place;
    const uint32_t now = (uint32_t)store->tick;
    const double furthest = greater(fabs(avoiders->base.x), fabs(avoiders->base.y)) + 256 * store->crowd->range;
    const bool is_plain = !store->grid && furthest < WEND_MAX_COORDINATE;
    bool is_active = false;
    for (uint32_t lanes = pack->driven; lanes; lanes &= lanes - 1) {
        uint32_t lane = wd_lowest_bit(lanes), slot = avoiders[lane].slot;
        wd_drive *drive = &drives[slot];
        vec32 step = {after[lane].x - before[lane].x, after[lane].y - before[lane].y};
        vec32 direction = {pack->direction_x[lane], pack->direction_y[lane]};
        if (drive->phase == WD_ASLEEP && step.x == 0 && step.y == 0) continue;
        is_active = true;
        if (drive->since == now) { // It has just landed, which no push may spoil.
            after[lane] = before[lane];
        } else if (is_plain && fabsf(direction.x) + fabsf(direction.y) > 0) {
            pieces[slot].origin = vec_add(pieces[slot].origin, vec_widen(step));
            looks[slot] = (wd_look){step, drive->direction};
            drive->direction = direction;
            drive->since = now;
            drive->posed = false;
        } else {
            write_lane(store, job, lane, before[lane]);
        }
    }
    return is_active;
}

static void prefetch_pack(const wd_store *store, uint32_t at)
{
    for (uint32_t lanes = wd_pack_at(store->crowd, at)->driven; lanes; lanes &= lanes - 1) {
        uint32_t slot = wd_avoider_at(store->crowd, at * WD_PACK + wd_lowest_bit(lanes))->slot;
        wd_prefetch(&store->drive[slot]);
        wd_prefetch(&store->piece[slot]);
        wd_prefetch(&store->look[slot]);
    }
}

static uint64_t finish_packs(const wd_crowd_run *run, uint32_t begin, uint32_t end)
{
    wd_store *store = run->store;
    const wd_crowd *crowd = store->crowd;
    uint64_t active = 0;
    for (uint32_t at = begin; at < end; at++) {
        if (at + 1 < end && crowd->packs.count > PACKS_IN_CACHE) prefetch_pack(store, at + 1);
        wd_pack_job job = job_for(crowd, at, 2, 0);
        wd_pack *pack = job.pack;
        vec32 before[WD_PACK], *steps = (vec32 *)crowd->steps.items + job.place;
        memcpy(before, job.to + job.place, sizeof before);
        memcpy(job.to + job.place, job.from + job.place, sizeof before);
        if (pack->was_pushed) run->kernels->separate_pack(&job);
        active += write_back(store, &job, before);
        vec32 meant[WD_PACK];
        for (uint32_t lane = 0; lane < WD_PACK; lane++)
            meant[lane] = (vec32){pack->direction_x[lane] * pack->full_step[lane],
                                  pack->direction_y[lane] * pack->full_step[lane]};
        memcpy(steps, meant, sizeof meant);
        for (uint32_t lanes = own_movers(pack); lanes; lanes &= lanes - 1) {
            uint32_t lane = wd_lowest_bit(lanes), slot = wd_avoider_at(crowd, job.place + lane)->slot;
            wd_body body = wd_body_at(store, slot);
            steps[lane] = vec_narrow(wd_last_step(&body));
            active += body.drive->phase != WD_ASLEEP && !wd_is_frozen(&body);
        }
    }
    return active;
}

void wd_move_crowd(const wd_crowd_run *run)
{
    wd_crowd *crowd = run->store->crowd;
    wd_for_packs(run, steer_packs);
    wd_for_packs(run, separate_packs);
    // It sleeps only straight after a packing, when nobody can have an overlap that it does not know of.
    bool is_quiet = wd_for_packs(run, finish_packs) == 0;
    crowd->is_awake = !(is_quiet && crowd->age == 0);
    crowd->age++;
    run->store->crowd_is_stirred = false;
}
