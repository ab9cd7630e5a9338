// Giving steering orders, and ending them.
#include "order/steering.h"

#include "base/random.h"
#include "base/status.h"
#include "motion/course.h"
#include "order/orders.h"

#define MOST_WEIGHT 1000.0
#define SIGHT_IN_RADII 12

wend_status wd_pursue(wd_store *store, uint32_t slot, wend_order_kind kind, wend_agent_id other,
                      const wend_pursuit_def *def, wend_order_id *out)
{
    if (other == store->id[slot]) return WEND_OWN_QUARRY;
    if (wd_store_find(store, other) == WD_NO_SLOT) return WEND_STALE_ID;
    if (def->within != WEND_ENDLESS && !(def->within >= 0 && isfinite(def->within))) return WEND_BAD_WITHIN;
    WD_TRY(wd_store_use(store, WD_COLUMN_intent));
    wd_order order = {.kind = (uint8_t)kind, .mode = WD_BY_STICK, .other = other, .gap = def->within};
    return wd_order_give(store, slot, order, def->queue, out);
}

static wend_status check_range(wend_range range)
{
    WD_TRY(check_point(range.home));
    return range.radius > 0 ? WEND_OK : WEND_BAD_RANGE;
}

// Does all of `roam` that can fail.
static wend_status prepare_to_roam(wd_store *store, uint32_t slot, wend_range range)
{
    WD_TRY(check_range(range));
    WD_TRY(wd_store_use(store, WD_COLUMN_intent));
    size_t answers = 1;
    for (const wd_queued *q = wd_first_queued(store, slot); q; q = wd_next_queued(store, q)) answers++;
    return wd_events_reserve(&store->events, &store->heap, answers);
}

// Giving the same order again only changes its options, so that a game may give it every frame.
static wend_status roam(wd_store *store, uint32_t slot, wend_order_kind kind, wend_range range, uint64_t seed)
{
    wd_intent *intent = &store->intent[slot];
    if (store->order[slot].kind != kind) {
        WD_TRY(wd_order_give(store, slot, (wd_order){.kind = (uint8_t)kind, .mode = WD_BY_STICK}, false, NULL));
        intent->random = wd_mix(wd_digest_word(wd_digest_word(seed, store->id[slot]), store->tick));
        intent->attention = 1;
    }
    intent->home = range.home;
    intent->range = range.radius;
    return WEND_OK;
}

wend_status wd_wander(wd_store *store, uint32_t slot, wend_range range, uint64_t seed)
{
    WD_TRY(prepare_to_roam(store, slot, range));
    return roam(store, slot, WEND_ORDER_WANDER, range, seed);
}

static wend_status tag_bits(wd_store *store, const wend_flock_def *def, uint64_t *mates, uint64_t *feared)
{
    const char *names[2];
    size_t count = 0;
    if (def->tag) names[count++] = def->tag;
    if (def->fear) names[count++] = def->fear;
    WD_TRY(wd_tags_add(&store->tag_names, &store->heap, names, count, mates));
    *mates = def->tag ? wd_tags_find(&store->tag_names, def->tag) : 0;
    *feared = def->fear ? wd_tags_find(&store->tag_names, def->fear) : 0;
    return WEND_OK;
}

wend_status wd_flock(wd_store *store, uint32_t slot, const wend_flock_def *def, uint64_t seed)
{
    if (!in_range(def->sight, 0, WEND_MAX_COORDINATE)) return WEND_BAD_SIGHT;
    if (!in_range(def->separation, 0, MOST_WEIGHT) || !in_range(def->alignment, 0, MOST_WEIGHT) ||
        !in_range(def->cohesion, 0, MOST_WEIGHT))
        return WEND_BAD_WEIGHT;
    uint64_t mates, feared;
    WD_TRY(prepare_to_roam(store, slot, def->range));
    WD_TRY(tag_bits(store, def, &mates, &feared));
    WD_TRY(roam(store, slot, WEND_ORDER_FLOCK, def->range, seed));

    double natural = store->radius[slot] > 0 ? SIGHT_IN_RADII * store->radius[slot] : store->drive[slot].speed;
    wd_intent *intent = &store->intent[slot];
    intent->sight = (float)greater(def->sight > 0 ? def->sight : natural, 1e-20);
    intent->mates = mates;
    intent->feared = feared;
    intent->separation = (float)def->separation;
    intent->alignment = (float)def->alignment;
    intent->cohesion = (float)def->cohesion;
    return WEND_OK;
}

double wd_distance_left(const wd_store *store, uint32_t slot)
{
    wd_body body = wd_body_at(store, slot);
    if (body.order->kind != WEND_ORDER_CHASE || wd_has_path(body.order))
        return wd_remaining(body.order, wd_position(&body));
    uint32_t other = wd_store_find(store, store->intent[slot].other);
    if (other == WD_NO_SLOT) return 0;
    wd_body quarry = wd_body_at(store, other);
    return vec_distance(wd_position(&body), wd_position(&quarry));
}
