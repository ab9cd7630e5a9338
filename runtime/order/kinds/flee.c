// flee: away from another agent.
#include "order/think.h"

#define FORESIGHT 1.0 // Seconds.

static vec choose(const wd_thinker *thinker)
{
    wd_glimpse threat;
    if (!wd_glimpse_other(thinker, &threat)) return thinker->body.course->to.point;
    // It runs from where the threat is heading, but never from a point beyond itself.
    vec away = vec_sub(thinker->position, threat.position);
    double speed = vec_length(threat.velocity);
    if (speed > 0) away = vec_add_scaled(away, threat.velocity, -lesser(FORESIGHT, 0.5 * vec_length(away) / speed));
    uint64_t random = thinker->body.store->id[thinker->body.slot];
    if (vec_is_zero(away)) away = wd_random_direction(&random);
    return wd_keep_off_walls(thinker, wd_unit_or(away, (vec){1, 0}), FORESIGHT);
}

static wd_outcome judge(const wd_store *store, uint32_t slot) { return wd_judge_pursuit(store, slot, false); }

const wd_kind wd_flee_kind = {
    .name = "flee",
    .is_answered = true,
    .has_goal = true,
    .modes = WD_MODE(WD_STICK),
    .start = wd_keep_stick,
    .think = wd_choose_sticks,
    .choose = choose,
    .judge = judge,
};
