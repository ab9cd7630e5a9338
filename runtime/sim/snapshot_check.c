// Whether agents that were read are ones that a world can run. Indices and the links between columns are checked
// exactly. Magnitudes get wide margins, because to refuse a real save is far worse than to run an odd one.
#include "base/random.h"
#include "motion/course.h"
#include "agents/schedule.h"
#include "sim/snapshot_parts.h"

#include <float.h>

#define LONGEST_STICK 2.0
#define LONGEST_STEP 1e30

static bool is_length(double length) { return in_range(length, 0, WD_FURTHEST); }
static bool is_stick(vec32 stick) { return wd_is_within(vec_widen(stick), LONGEST_STICK); }

static bool is_on_its_path(const wd_order *order)
{
    if (order->mode > WD_PARKED || (order->kind != WEND_ORDER_FOLLOW && order->mode != WEND_ONCE)) return false;
    wd_order fresh = *order;
    wd_begin_course(&fresh, order->mode == WD_PARKED ? WEND_LOOP : (wend_path_mode)order->mode);
    if (fresh.mode != order->mode || fresh.last != order->last || fresh.within != order->within) return false;
    return wd_repeats(order) ? order->cursor < wd_period(order) : order->cursor <= order->path->count;
}

static bool is_sound_order(const wd_store *store, const wd_order *order)
{
    if (!is_length(order->within) || !is_length(order->corner)) return false;
    if ((wd_is_routed(order) && !store->errand) || (wd_is_steering(order) && !store->intent)) return false;
    if (wd_has_path(order)) return is_on_its_path(order);
    bool has_point = check_point(order->target) == WEND_OK, has_stick = wd_is_within(order->target, LONGEST_STICK);
    switch (order->kind) {
    case WEND_ORDER_IDLE:
    case WEND_ORDER_STOP:
    case WEND_ORDER_STEER: return order->mode == 0 && has_stick;
    case WEND_ORDER_MOVE_TO: return order->mode == 0 && has_point;
    case WEND_ORDER_MIRROR: return order->mode == 0;
    case WEND_ORDER_GO_TO: return has_point;
    case WEND_ORDER_CHASE:
        if (order->mode == WD_BY_STICK) return has_stick;
        return order->mode <= WD_BY_POINT && wd_is_within(order->target, WD_FURTHEST);
    case WEND_ORDER_FLEE:
    case WEND_ORDER_WANDER:
    case WEND_ORDER_FLOCK: return order->mode == WD_BY_STICK && has_stick;
    default: return false;
    }
}

static bool gets_an_answer(const wd_order *order) { return wd_has_goal(order) || wd_is_pursuit(order); }
static bool is_gap(double within) { return within == WEND_ENDLESS || in_range(within, 0, DBL_MAX); }

static bool is_sound_queued(const wd_store *store, const wd_order *order)
{
    if (!wd_is_pursuit(order)) return wd_has_goal(order) && is_sound_order(store, order);
    return store->intent && order->mode == WD_BY_STICK && is_gap(order->gap) && order->within == 0 &&
           order->corner == 0;
}

static bool is_sound_extra(const wd_store *store, uint32_t slot)
{
    const wd_extra *extra = wd_extra_of(store, slot);
    if (!wd_is_within(extra->shove, LONGEST_STEP) || !in_range(extra->shove_seconds, 0, DBL_MAX)) return false;
    if (extra->first_queued ? store->order_id[slot] == 0 : vec_is_zero(extra->shove)) return false;
    for (const wd_queued *q = wd_first_queued(store, slot); q; q = wd_next_queued(store, q))
        if (!is_sound_queued(store, &q->order)) return false;
    return true;
}

static bool is_sound_rail(const wd_store *store, uint32_t slot)
{
    wd_body body = wd_body_at(store, slot);
    const wd_piece *piece = body.piece;
    if (wd_is_immobile(&body) || (store->avoider && store->avoider[slot].is_driven)) return false;
    if (body.drive->phase != WD_THEN_FREE && (!wd_has_goal(body.order) || wd_awaits_route(body.order))) return false;
    // It must be looked at again by the time that its piece ends, and keep to its speed and the world until then.
    double seconds = wd_is_frozen(&body) ? 0 : ((double)wd_age(&body) + wd_wait(store, store->wake[slot])) * body.dt;
    double most_speed = LONGEST_STICK * body.drive->speed, burnt = lesser(seconds, piece->burn);
    return in_range(piece->burn, -body.dt, 1e100) && in_range(piece->span, seconds * (1 - 1e-6) - body.dt, 1e100) &&
           wd_is_within(piece->acceleration, 1e100) && wd_is_within(piece->velocity, most_speed) &&
           wd_is_within(vec_add_scaled(piece->velocity, piece->acceleration, burnt), most_speed) &&
           wd_is_within(vec_add(piece->origin, wd_piece_offset(piece, seconds)), WD_FURTHEST);
}

static bool is_sound_body(const wd_store *store, uint32_t slot)
{
    const wd_drive *drive = &store->drive[slot];
    const wd_piece *piece = &store->piece[slot];
    const wd_look *look = &store->look[slot];
    bool is_sound = in_range(drive->speed, 0, WEND_MAX_SPEED) && (drive->accel > 0) && is_stick(drive->direction) &&
                    (drive->phase <= WD_THEN_LAND) && (!drive->hindered || store->errand) &&
                    wd_is_within(piece->origin, WD_FURTHEST) && (fabs(store->heading[slot]) <= DBL_MAX) &&
                    in_range(store->radius[slot], 0, WEND_MAX_COORDINATE) &&
                    in_range(wd_time_scale(store, slot), 0, WEND_MAX_TIME_SCALE) &&
                    wd_is_within(vec_widen(look->step), LONGEST_STEP) && is_stick(look->direction_before);
    if (!is_sound || (store->cost && !in_range(store->cost[slot], 1, WEND_MAX_COST))) return false;
    if (wd_on_rail(drive)) return is_sound_rail(store, slot);
    return vec_is_zero(piece->velocity) && vec_is_zero(piece->acceleration) && piece->burn == 0 && piece->span == 0;
}

static bool is_sound_errand(const wd_errand *errand, const wd_order *order)
{
    return wd_is_within(errand->goal, WD_FURTHEST) && is_length(errand->within) && isfinite(errand->mark) &&
           in_range(errand->waited, 0, FLT_MAX) && (errand->is_listed || !wd_awaits_route(order));
}

static bool is_sound_member(const wd_store *store, const wd_avoider *avoider)
{
    return wd_is_within(avoider->aim, avoider->within < 0 ? LONGEST_STICK : LONGEST_STEP) &&
           in_range(avoider->exit_braking, 0, FLT_MAX) && in_range(avoider->within, -1, FLT_MAX) &&
           isfinite(avoider->priority) && wd_are_tags(store, avoider->ignores) && avoider->avoids <= 1 &&
           avoider->is_driven <= avoider->avoids;
}

static bool is_weight(float weight) { return in_range(weight, 0, 1000); }

static bool is_sound_intent(const wd_store *store, const wd_intent *intent, const wd_order *order)
{
    if (!is_stick(intent->course)) return false;
    if (wd_is_pursuit(order)) return is_gap(intent->within);
    if (check_point(intent->home) != WEND_OK || !(intent->range > 0) || !in_range(intent->turn, -1e3, 1e3))
        return false;
    return order->kind == WEND_ORDER_WANDER ||
           (in_range(intent->sight, 1e-21, 2 * WEND_MAX_SPEED) && in_range(intent->attention, FLT_MIN, 1) &&
            is_weight(intent->separation) && is_weight(intent->alignment) && is_weight(intent->cohesion) &&
            wd_are_tags(store, intent->mates | intent->feared));
}

static bool is_sound_agent(const wd_store *store, uint32_t slot)
{
    const wd_order *order = &store->order[slot];
    uint64_t tags = wd_tags_of(store, slot);
    if (store->drive[slot].despawned && (order->kind != WEND_ORDER_IDLE || order->extra || tags)) return false;
    return is_sound_order(store, order) && gets_an_answer(order) == (store->order_id[slot] != 0) &&
           is_sound_body(store, slot) && wd_are_tags(store, tags) && (!order->extra || is_sound_extra(store, slot)) &&
           (!store->errand || is_sound_errand(&store->errand[slot], order)) &&
           (!store->avoider || is_sound_member(store, &store->avoider[slot])) &&
           (!wd_is_steering(order) || is_sound_intent(store, &store->intent[slot], order));
}

typedef struct id_set {
    wend_order_id *buckets;
    size_t size;
    wend_order_id next;
} id_set;

// Most ids are recent and so close together: by starting from the id itself, those never collide.
static bool add_new(const id_set *set, wend_order_id id)
{
    if (id == 0 || id >= set->next) return false;
    for (uint64_t probe = id;; probe += id * WD_GOLDEN >> 32 | 1) {
        wend_order_id *bucket = &set->buckets[probe & (set->size - 1)];
        if (*bucket == id) return false;
        if (*bucket != 0) continue;
        *bucket = id;
        return true;
    }
}

static bool are_order_ids_distinct(const wd_store *store, const id_set *set)
{
    for (uint32_t slot = 0; slot < store->count; slot++)
        if (store->order_id[slot] && !add_new(set, store->order_id[slot])) return false;
    for (size_t i = 0; i < store->queued.records.count; i++)
        if (!add_new(set, ((const wd_queued *)store->queued.records.items)[i].id)) return false;
    for (size_t i = 0; i < store->events.waiting.count; i++)
        if (!add_new(set, ((const wend_event *)store->events.waiting.items)[i].order)) return false;
    return true;
}

// Or an order would get two answers.
static wend_status check_order_ids(wd_store *store)
{
    size_t most = store->busy + store->queued.records.count + store->events.waiting.count;
    id_set set = {.size = 2, .next = store->next_order_id};
    while (set.size <= most + most / 2) set.size *= 2;
    set.buckets = wd_allocate_zeroed(&store->heap, set.size * sizeof *set.buckets);
    if (!set.buckets) return WEND_NO_MEMORY;
    bool are_distinct = are_order_ids_distinct(store, &set);
    wd_free(&store->heap, set.buckets, set.size * sizeof *set.buckets);
    return wd_sound_if(are_distinct);
}

static wend_status check_requests(wd_store *store)
{
    if (!store->errand) return wd_sound_if(store->requests.count == 0 && !store->avoider);
    size_t listed = 0;
    for (uint32_t slot = 0; slot < store->count; slot++)
        listed += store->errand[slot].is_listed && !store->drive[slot].despawned;
    for (size_t i = 0; i < store->requests.count; i++) {
        wend_agent_id id = ((const wend_agent_id *)store->requests.items)[i];
        uint32_t slot = wd_store_find(store, id);
        WD_REQUIRE(id < store->next_id && (slot == WD_NO_SLOT || store->errand[slot].is_listed));
        listed -= slot != WD_NO_SLOT;
    }
    WD_REQUIRE(listed == 0);
    return wd_reserve_requests(store, 1);
}

wend_status wd_check_agents(wd_store *store)
{
    wend_agent_id last = 0;
    for (uint32_t slot = 0; slot < store->count; last = store->id[slot++]) {
        WD_REQUIRE(store->id[slot] > last && is_sound_agent(store, slot));
        store->gaps += store->drive[slot].despawned != 0;
        store->busy += store->order[slot].kind != WEND_ORDER_IDLE;
        store->steerers += wd_is_steering(&store->order[slot]);
        if (store->tags) wd_tags_assign(&store->tag_names, &(uint64_t){0}, store->tags[slot]);
    }
    WD_REQUIRE(last < store->next_id && store->count - store->gaps <= WEND_MAX_AGENTS);
    WD_TRY(check_order_ids(store));
    store->earliest_wake = store->tick + 1 + UINT32_MAX;
    wd_schedule_rebuild(store, store->count);
    return check_requests(store);
}
