// wander: in curves, at random.
#include "base/random.h"
#include "order/think.h"

#define FORESIGHT 0.5 // Seconds, as is the next.
#define TURN_MEMORY 0.7
#define TURN_NOISE 3.0 // Radians a second, for each root of a second.

// The rate of turn is what drifts at random, which makes curves and not a tremble.
static vec choose(const wd_thinker *thinker)
{
    wd_roam *roam = wd_roam_of(thinker);
    double seconds = lesser(thinker->interval, TURN_MEMORY), noise = 2 * wd_random_unit(&roam->random) - 1;
    roam->turn = (float)(roam->turn * (1 - seconds / TURN_MEMORY) + noise * TURN_NOISE * sqrt(seconds));
    double most = wd_turn_rate(&thinker->body);
    if (fabsf(roam->turn) > most) roam->turn = (float)copysign(most, roam->turn);
    vec way = wd_unit_or(wd_last_stick(thinker), (vec){1, 0});
    way = vec_add_scaled(way, (vec){-way.y, way.x}, roam->turn * seconds);
    return wd_roam_with(thinker, wd_unit_or(way, way), FORESIGHT);
}

wend_status wd_wander(wd_orders *orders, uint32_t slot, wend_range range)
{
    return wd_start_roaming(orders, slot, WEND_ORDER_WANDER, range);
}

const wd_kind wd_wander_kind = {
    .name = "wander",
    .has_goal = true,
    .modes = WD_MODE(WD_STICK),
    .start = wd_keep_stick,
    .end = wd_end_roaming,
    .think = wd_choose_sticks,
    .choose = choose,
    .is_sound = wd_is_sound_roam,
};
