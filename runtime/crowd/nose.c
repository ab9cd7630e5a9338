// The headings of driven avoiders that are no vehicles; see wd_gait. The kernel that steers the packs turns them.
#include "crowd/avoid.h"
#include "motion/pivot.h"

// One that sets out points that way at once, as it would alone. One that only makes room turns from its heading.
void wd_give_nose(const wd_store *store, uint32_t place, uint32_t slot)
{
    wd_body body = wd_body_at(store, slot);
    vec32 before = vec_narrow(wd_nose(&body));
    vec way = vec_widen(wd_lane_direction(&store->lanes, place));
    bool sets_out = body.course->mode > WD_BRAKE && vec_is_zero(vec_widen(body.drive->direction)) && !vec_is_zero(way);
    wd_set_lane_nose(&store->lanes, place, sets_out ? vec_narrow(vec_div(way, vec_length(way))) : before);
    store->lanes.gaits[place / WD_PACK].before_x[place % WD_PACK] = before.x;
    store->lanes.gaits[place / WD_PACK].before_y[place % WD_PACK] = before.y;
}

void wd_record_with_nose(const wd_body *body, uint32_t place, vec direction, vec step)
{
    const wd_lane_view *lanes = &body->store->lanes;
    if (!vec_is_zero(direction) && !wd_has_nose(&body->store->lanes, place))
        wd_give_nose(body->store, place, body->slot);
    vec32 before = vec_is_zero(direction) ? (vec32){0, 0} : wd_lane_look(lanes, place).direction_before;
    if (!wd_has_nose(&body->store->lanes, place)) before = body->drive->direction;
    wd_record_tick(body, before, vec_narrow(direction), step);
}
