// Choosing the sticks of some packs; see crowd.h. Needs a wide type.
//
// Each step is a loop of its own over all the packs. One pack's work is a chain of square roots and divisions, which
// the processor can overlap with the next pack's only if the loop is short.
#pragma once

#include "crowd/soft_kernel.h"

#define HORIZON_TICKS 60.0f
#define COMFORT 1.1f       // Avoiders steer as if this much larger.
#define TURNS_TO_GOAL 8.0f // The least distance to its point, in turning radii, when wholly held up.
#define VEER 0.85f         // The tangent of the turn to the right when wholly held up.

/// One vector of lanes on its way to a choice.
typedef struct chooser {
    wide_vec own, preferred, step, chosen;
    wide veer, changed;
    wide most_square; ///< Of the stick, when wholly held up.
    // Towards the neighbour at hand.
    wide_vec way, closing, from_cap, normal;
    wide square, reach, leg, cap_distance, depth;
    uint32_t at, lane, ranks;
} chooser;

static inline void find_preferred(chooser *one, const wd_packing *now)
{
    const wd_aims *aims = &now->aims[one->at];
    const wd_pack *pack = &now->packs[one->at];
    const wd_gait *gait = &now->gaits[one->at];
    const uint32_t i = one->lane;
    const wide zero = wide_splat(0), within = wide_load(aims->within + i), radius = wide_load(pack->radius + i);
    one->own = wide_vec_load_pairs(now->offsets + (size_t)one->at * WD_PACK + i);
    wide_vec aim = wide_vec_load(aims->aim_x + i, aims->aim_y + i), way = wide_vec_sub(aim, one->own);
    wide_vec stick = stick_towards(wide_vec_scale(way, wide_load(aims->per_unit + i)),
                                   wide_vec_load(gait->direction_x + i, gait->direction_y + i),
                                   wide_load(pack->accel + i), wide_load(aims->exit_braking + i), within);
    wide_mask is_stick = wide_greater(zero, within);
    one->preferred = wide_vec_select(is_stick, aim, stick);
    // Veering at the goal, or too near it to brake, would circle it.
    wide braking = wide_div(wide_load(pack->full_step + i), wide_load(pack->accel + i));
    wide near = wide_min(wide_max(wide_mul(radius, wide_splat(3)), braking), wide_splat(1e18f));
    wide_mask is_far = wide_greater(wide_vec_dot(way, way), wide_mul(near, near));
    // Nor may one whose turns are wider than itself go round others too fast to turn in to its goal.
    wide turning =
        wide_div(wide_vec_length(way), wide_max(wide_mul(braking, wide_splat(TURNS_TO_GOAL)), wide_splat(WD_TINY)));
    turning = wide_select(wide_greater(braking, radius), turning, wide_splat(4));
    one->most_square = wide_select(is_stick, wide_splat(4), wide_min(turning, wide_splat(4)));
    one->veer = wide_select(is_stick, wide_splat(VEER), wide_select(is_far, wide_splat(VEER), zero));
}

static inline wide full_step_of(const chooser *one, const wd_packing *now)
{
    return wide_max(wide_load(now->packs[one->at].full_step + one->lane), wide_splat(WD_TINY));
}

static inline void begin_decision(chooser *one, const wd_packing *now)
{
    const wide_vec preferred = one->preferred;
    wide veer = wide_mul(one->veer, wide_load(now->choices[one->at].blocked + one->lane));
    wide_vec veered = {wide_add(preferred.x, wide_mul(preferred.y, veer)),
                       wide_sub(preferred.y, wide_mul(preferred.x, veer))};
    wide length = wide_sqrt(wide_add(wide_splat(1), wide_mul(veer, veer)));
    one->chosen = wide_vec_scale(veered, wide_div(full_step_of(one, now), length));
    one->step = wide_vec_load_pairs(now->steps + (size_t)one->at * WD_PACK + one->lane);
    one->changed = wide_splat(0);
}

static inline void look_at_neighbour(chooser *one, const wd_packing *now, const wd_rank *rank)
{
    const uint32_t i = one->lane;
    wide_vec moved = wide_vec_sub(wide_vec_gather(now->offsets, rank->neighbour + i), one->own);
    one->way = wide_vec_add(wide_vec_load(rank->apart_x + i, rank->apart_y + i), moved);
    one->closing = wide_vec_sub(one->step, wide_vec_gather(now->steps, rank->neighbour + i));
    one->reach = wide_mul(wide_load(rank->reach + i), wide_splat(COMFORT));
}

// The velocity obstacle, as in ORCA (van den Berg and others, 2011), is a cone of two legs with a round cap.
static inline void measure_obstacle(chooser *one)
{
    const wide tiny = wide_splat(WD_TINY), square = wide_max(wide_vec_dot(one->way, one->way), tiny);
    wide reach_square = wide_min(wide_mul(one->reach, one->reach), wide_mul(square, wide_splat(0.998f)));
    wide_vec from_cap = wide_vec_sub(one->closing, wide_vec_scale(one->way, wide_splat(1 / HORIZON_TICKS)));
    one->square = square;
    one->from_cap = from_cap;
    one->reach = wide_sqrt(reach_square);
    one->leg = wide_sqrt(wide_sub(square, reach_square));
    one->cap_distance = wide_sqrt(wide_max(wide_vec_dot(from_cap, from_cap), tiny));
}

// The edge nearest to the relative velocity: its outward normal, and how far inside it that velocity is.
static inline void find_edge(chooser *one)
{
    const wide zero = wide_splat(0), reach = one->reach;
    const wide_vec way = one->way;
    wide_mask at_cap =
        wide_greater(wide_sub(zero, wide_vec_dot(one->from_cap, way)), wide_mul(reach, one->cap_distance));
    wide side = wide_select(wide_greater(wide_vec_cross(way, one->from_cap), zero), one->leg, wide_sub(zero, one->leg));
    wide_vec leg_normal = {wide_sub(wide_sub(zero, wide_mul(way.y, side)), wide_mul(way.x, reach)),
                           wide_sub(wide_mul(way.x, side), wide_mul(way.y, reach))};
    wide scale = wide_div(wide_splat(1), wide_select(at_cap, one->cap_distance, one->square));
    wide_vec normal = wide_vec_scale(wide_vec_select(at_cap, one->from_cap, leg_normal), scale);
    one->depth = wide_select(at_cap, wide_sub(wide_mul(reach, wide_splat(1 / HORIZON_TICKS)), one->cap_distance),
                             wide_sub(zero, wide_vec_dot(one->closing, normal)));
    one->normal = normal;
}

static inline void give_way(chooser *one, wide share)
{
    wide short_by =
        wide_sub(wide_mul(one->depth, share), wide_vec_dot(wide_vec_sub(one->chosen, one->step), one->normal));
    // A mover gives a resting avoider only a little room, since it can push that one aside.
    short_by = wide_mul(wide_max(short_by, wide_splat(0)), wide_min(wide_mul(share, wide_splat(2.5f)), wide_splat(1)));
    one->chosen = wide_vec_add(one->chosen, wide_vec_scale(one->normal, short_by));
    one->changed = wide_add(one->changed, short_by);
}

static inline void end_decision(const chooser *one, const wd_packing *now)
{
    const wide zero = wide_splat(0), unit = wide_splat(1), tiny = wide_splat(WD_TINY);
    wide pace = wide_max(wide_vec_length(one->preferred), tiny), length = wide_max(wide_vec_length(one->chosen), tiny);
    wide_vec chosen =
        wide_vec_scale(one->chosen, wide_min(wide_div(unit, full_step_of(one, now)), wide_div(pace, length)));
    wide progress = wide_div(wide_div(wide_vec_dot(chosen, one->preferred), pace), pace);
    wide blocked = wide_min(wide_max(wide_sub(unit, progress), wide_splat(1e-3f)), unit);
    wd_choice *choice = &now->choices[one->at];
    wide_vec_store(choice->x + one->lane, choice->y + one->lane, chosen);
    wide_store(choice->blocked + one->lane, wide_select(wide_greater(one->changed, zero), blocked, zero));
}

// The preferred itself if nothing held it up, else the last decision, but no faster than the preferred.
static inline void follow_preferred(const chooser *one, const wd_packing *now)
{
    wd_choice *choice = &now->choices[one->at];
    const uint32_t i = one->lane;
    wide_vec chosen = wide_vec_load(choice->x + i, choice->y + i);
    const wide tiny = wide_splat(WD_TINY), blocked = wide_load(choice->blocked + i);
    wide most =
        wide_min(wide_vec_dot(one->preferred, one->preferred), wide_div(one->most_square, wide_max(blocked, tiny)));
    wide share = wide_div(most, wide_max(wide_vec_dot(chosen, chosen), tiny));
    chosen = wide_vec_scale(chosen, wide_sqrt(wide_min(share, wide_splat(1))));
    wide_vec_store(choice->x + i, choice->y + i,
                   wide_vec_select(wide_greater(blocked, wide_splat(0)), chosen, one->preferred));
}

static inline void prefetch_rank(const wd_crowd *crowd, uint32_t at, uint32_t rank)
{
    const char *bytes = (const char *)wd_rank_at(crowd, at, rank);
    for (size_t line = 0; line < sizeof(wd_rank); line += 64) wd_prefetch(bytes + line);
}

typedef enum pair_kind { ALL_PAIRS, SOFT_PAIRS, HARD_PAIRS } pair_kind;

static inline wide share_among(const wd_crowd *crowd, const wd_rank *rank, uint32_t lane, pair_kind among)
{
    wide share = wide_load(rank->share + lane);
    if (among == ALL_PAIRS) return share;
    wide softness = ease_of(&crowd->survey, rank, lane);
    return wide_mul(share, among == SOFT_PAIRS ? softness : wide_sub(wide_splat(1), softness));
}

// Projects the choice once onto each neighbour's half-plane, the nearest last, instead of solving for all at once.
static void steer_round(const wd_crowd *crowd, chooser *all, uint32_t count, pair_kind among)
{
    const wd_packing now = crowd->now;
    for (uint32_t rank = WD_NEIGHBOURS; rank-- > 0;) {
        const wd_rank *ranks = wd_rank_at(crowd, 0, rank);
        chooser *some[WD_CHOICE_BATCH * WD_PACK / WIDE_LANES];
        uint32_t found = 0;
        for (uint32_t i = 0; i < count; i++) {
            some[found] = &all[i];
            found += rank < all[i].ranks;
        }
        for (uint32_t i = 0; i < found; i++) look_at_neighbour(some[i], &now, &ranks[some[i]->at]);
        for (uint32_t i = 0; i < found; i++) {
            prefetch_rank(crowd, some[i]->at, rank > 0 ? rank - 1 : 0);
            measure_obstacle(some[i]);
        }
        for (uint32_t i = 0; i < found; i++) find_edge(some[i]);
        for (uint32_t i = 0; i < found; i++)
            give_way(some[i], share_among(crowd, &ranks[some[i]->at], some[i]->lane, among));
    }
}

static void steer_round_soft_ones(const wd_crowd *crowd, chooser *all, uint32_t count)
{
    wide_vec wanted[WD_CHOICE_BATCH * WD_PACK / WIDE_LANES];
    for (uint32_t i = 0; i < count; i++) wanted[i] = all[i].chosen;
    steer_round(crowd, all, count, SOFT_PAIRS);
    for (uint32_t i = 0; i < count; i++) all[i].chosen = limit_swerve(wanted[i], all[i].chosen);
}

static void decide(const wd_crowd *crowd, chooser *all, uint32_t count)
{
    const wd_packing now = crowd->now;
    for (uint32_t i = 0; i < count; i++) begin_decision(&all[i], &now);
    if (crowd->has_soft) steer_round_soft_ones(crowd, all, count);
    steer_round(crowd, all, count, crowd->has_soft ? HARD_PAIRS : ALL_PAIRS);
    for (uint32_t i = 0; i < count; i++) end_decision(&all[i], &now);
}

static void choose_sticks(const wd_crowd *crowd, const uint32_t *packs, uint32_t count, bool decides)
{
    const wd_packing now = crowd->now;
    chooser all[WD_CHOICE_BATCH * WD_PACK / WIDE_LANES];
    uint32_t vectors = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (decides) prefetch_rank(crowd, packs[i], WD_NEIGHBOURS - 1);
        for (uint32_t lane = 0; lane < WD_PACK; lane += WIDE_LANES) {
            chooser *one = &all[vectors++];
            one->at = packs[i];
            one->lane = lane;
            one->ranks = now.packs[packs[i]].neighbours;
            find_preferred(one, &now);
        }
    }
    if (decides) decide(crowd, all, vectors);
    for (uint32_t i = 0; i < vectors; i++) follow_preferred(&all[i], &now);
}
