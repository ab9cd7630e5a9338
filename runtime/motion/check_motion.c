// Whether the motion that was read can be run. Links are checked exactly. Magnitudes get wide margins, because to
// refuse a real save is far worse than to run an odd one.
#include "agents/schedule.h"
#include "motion/drive.h"

bool wd_check_course(const wd_store *store, wd_course *course)
{
    if (course->is_routed ? !store->route || !(wd_awaits_route(course) || course->mode == WD_ONCE)
                          : wd_awaits_route(course))
        return false;
    if (!wd_has_path(course))
        return vec_is_within(course->to.point, wd_has_goal(course) ? WD_FURTHEST : WD_LONGEST_STICK);
    wd_course fresh = *course;
    wd_begin_path(&fresh, course->mode == WD_PARKED ? WEND_LOOP : (wend_path_mode)(course->mode - WD_ONCE));
    if (fresh.mode != course->mode || fresh.within != course->within) return false;
    if (course->to.path->has_hops && (!course->is_routed || course->within > 0)) return false;
    course->to = fresh.to;
    if (course->to.path->has_hops) wd_find_last(course);
    return wd_repeats(course) ? course->cursor < wd_period(course) : course->cursor <= course->to.path->count;
}

static bool is_sound_rail(const wd_store *store, uint32_t slot)
{
    wd_body body = wd_body_at(store, slot);
    const wd_piece *piece = body.piece;
    if (wd_is_immobile(&body) || wd_is_driven(store, slot)) return false;
    if (body.drive->phase != WD_THEN_FREE && !wd_is_under_way(&body)) return false;
    // It must be looked at again by the time that its piece ends, and keep to its speed and the world until then.
    double seconds = wd_is_frozen(&body) ? 0 : ((double)wd_age(&body) + wd_wait(store, store->wake[slot])) * body.dt;
    double most_speed = WD_LONGEST_STICK * greater(body.drive->speed, body.speed), burnt = lesser(seconds, piece->burn);
    return piece->burn >= -body.dt && piece->span >= seconds * (1 - 1e-6) - body.dt &&
           vec_is_within(piece->velocity, most_speed) &&
           vec_is_within(vec_add_scaled(piece->velocity, piece->acceleration, burnt), most_speed) &&
           vec_is_within(vec_add(piece->origin, wd_piece_offset(piece, seconds)), WD_FURTHEST);
}

bool wd_check_motion(const wd_store *store, uint32_t slot)
{
    const wd_piece *piece = &store->piece[slot];
    if (!wd_check_course(store, &store->course[slot]) || (store->drive[slot].hindered && !store->progress))
        return false;
    if (wd_on_rail(&store->drive[slot])) return is_sound_rail(store, slot);
    return vec_is_zero(piece->velocity) && vec_is_zero(piece->acceleration) && piece->burn == 0 && piece->span == 0;
}
