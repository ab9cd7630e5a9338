// How an agent with no route keeps off walls and near home.
#include "base/random.h"
#include "order/think.h"
#include "terrain/sweep.h"

#define FURTHEST_PROBE 16 // Cells.
#define WALL_MARGIN 1.5   // Radii.
#define LEAST_APPEAL 1.2  // Added to a cosine, so that even the way back has some.
#define RANGE_MARGIN 0.4  // The outer share of its range, in which it turns for home.

wend_status wd_prepare_to_roam(wd_store *store, uint32_t slot)
{
    WD_TRY(wd_store_use(store, WD_COLUMN_roam));
    WD_TRY(wd_store_use(store, WD_COLUMN_goal));
    return wd_events_reserve(&store->events, &store->heap, wd_answers_due(store, slot));
}

wend_status wd_start_roaming(wd_orders *orders, uint32_t slot, wend_order_kind kind, wend_range range)
{
    wd_store *store = orders->store;
    WD_TRY(wd_prepare_to_roam(store, slot));
    if (store->task[slot].kind != kind) {
        WD_TRY(wd_give(orders, slot, (wd_order){.task.kind = (uint8_t)kind, .course.mode = WD_STICK}, false, NULL));
        store->roam[slot] = store->blank.roam;
        store->roam[slot].random = wd_mix(wd_digest_word(wd_digest_word(store->random, store->id[slot]), store->tick));
        store->roam[slot].attention = 1;
    }
    store->goal[slot] = (wd_goal){.point = range.home, .distance = range.radius};
    return WEND_OK;
}

void wd_end_roaming(wd_orders *orders, uint32_t slot) { orders->store->roam[slot] = orders->store->blank.roam; }

bool wd_is_sound_roam(const wd_store *store, uint32_t slot, const wd_goal *goal)
{
    return store->roam && goal->distance > 0 && store->roam[slot].attention >= FLT_MIN;
}

vec wd_random_direction(uint64_t *random)
{
    double angle = 2 * WD_PI * wd_random_unit(random);
    return (vec){wend_cos(angle), wend_sin(angle)};
}

vec wd_last_stick(const wd_thinker *thinker)
{
    const wd_body *body = &thinker->body;
    vec stick = body->store->task[body->slot].is_fresh ? wd_direction_at(body, wd_age(body))
                                                       : vec_widen(wd_roam_of(thinker)->stick);
    return vec_is_zero(stick) ? wd_random_direction(&wd_roam_of(thinker)->random) : stick;
}

static vec keep_in_range(const wd_thinker *thinker, vec stick)
{
    double range = thinker->goal->distance;
    if (range == INFINITY) return stick;
    vec to_home = vec_sub(thinker->goal->point, thinker->position), way = wd_unit_or(stick, stick);
    double pace = vec_length(stick);
    // How far it goes before a change of mind tells. In a small range it must slow down, to turn in time.
    double lag = thinker->body.speed * (thinker->interval + wd_braking_seconds(&thinker->body));
    pace = lesser(pace, RANGE_MARGIN * greater(range, vec_length(to_home)) / lag);
    double out = vec_length(vec_add_scaled(to_home, way, -pace * lag)) / range;
    double pull = clamp(1 + (out - 1) / RANGE_MARGIN, 0, 1);
    vec inward = wd_unit_or(to_home, way);
    way = vec_add_scaled(way, vec_sub(inward, way), pull * pull);
    return vec_scale(wd_unit_or(way, inward), pace);
}

static double open_share(const wd_thinker *thinker, vec step, double radius)
{
    return lesser(wd_first_contact(thinker->body.cells, thinker->position, step, radius).share, 1);
}

vec wd_keep_off_walls(const wd_thinker *thinker, vec stick, double seconds)
{
    // One quarter of a compass. It has the axes, along which walls run.
    static const vec quarter[] = {{1, 0}, {0.92387953, 0.38268343}, {0.70710678, 0.70710678}, {0.38268343, 0.92387953}};
    const wd_body *body = &thinker->body;
    if (!body->cells || vec_is_zero(stick)) return stick;
    double pace = vec_length(stick), radius = WALL_MARGIN * *body->radius;
    double look = lesser(body->speed * (seconds + wd_braking_seconds(body)), FURTHEST_PROBE * body->cells->cell);
    vec wanted = vec_div(stick, pace), at = thinker->position;
    if (wd_is_clear(body->cells, at, vec_add_scaled(at, wanted, look), radius)) return stick;
    if (!wd_is_clear(body->cells, at, at, radius)) radius = *body->radius;

    // Favouring the way it already goes is what gets it out of a corner, in place of dithering there.
    vec going = wd_direction_at(body, wd_age(body)), best = {0, 0};
    double best_score = 0;
    for (size_t i = 0; i < sizeof quarter / sizeof *quarter; i++) {
        vec way = quarter[i];
        for (int turn = 0; turn < 4; turn++, way = (vec){0 - way.y, way.x}) {
            double appeal = (LEAST_APPEAL + vec_dot(way, wanted)) * (LEAST_APPEAL + vec_dot(way, going));
            double open = appeal > best_score ? open_share(thinker, vec_scale(way, look), radius) : 0;
            if (appeal * open * open <= best_score) continue;
            best_score = appeal * open * open;
            best = way;
        }
    }
    return vec_scale(best, pace);
}

vec wd_roam_with(const wd_thinker *thinker, vec stick, double foresight)
{
    stick = wd_keep_off_walls(thinker, keep_in_range(thinker, stick), foresight);
    wd_roam_of(thinker)->stick = vec_narrow(stick);
    return stick;
}
