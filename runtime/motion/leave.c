// Getting agents out of walls.
#include "motion/footing.h"

void wd_jump_to(wd_store *store, uint32_t slot, vec spot)
{
    wd_body body = wd_body_at(store, slot);
    wd_rouse(store, slot);
    wd_stand_at(&body, spot);
    wd_note_jump(store, slot);
    wd_disturb_crowd(store, slot);
    body.look->step = (vec32){0, 0};
}

static bool is_in_wall(const wd_body *body, vec position)
{
    if (!body->cells || body->course->mode == WD_PLACED) return false;
    bool is_clear = wd_is_clear(body->cells, position, position, *body->radius);
    if (is_clear) body->store->route[body->slot].is_adrift = false;
    return !is_clear;
}

static bool take_room(wd_store *store, uint32_t slot, vec room)
{
    store->route[slot].is_adrift = false;
    wd_jump_to(store, slot, room);
    return true;
}

bool wd_leave_walls(wd_store *store, uint32_t slot)
{
    if (!store->grid) return false;
    wd_body body = wd_body_at(store, slot);
    vec room = wd_position(&body);
    if (!is_in_wall(&body, room)) return false;
    store->route[slot].is_adrift = true;
    return wd_find_room(body.cells, &room, *body.radius) && take_room(store, slot, room);
}

bool wd_leave_to_side(wd_store *store, uint32_t slot, const wd_past *past)
{
    wd_body body = wd_body_at(store, slot);
    vec room = wd_position(&body), direction = wd_direction_at(&body, wd_age(&body));
    return is_in_wall(&body, room) &&
           wd_find_room_on_side(store->grid, body.cells, past, &room, *body.radius, direction) &&
           take_room(store, slot, room);
}

bool wd_leave_by_opening(wd_store *store, uint32_t slot, const wd_past *past, wd_box cells)
{
    enum { NEAR = 32 }; // Cells, beyond its disc.
    wd_body body = wd_body_at(store, slot);
    if (!body.cells) return false;
    vec room = wd_position(&body);
    double gap = wd_box_distance(cells, wd_to_cells(body.cells, room)) - *body.radius * body.cells->per_cell;
    if (gap > NEAR || !is_in_wall(&body, room)) return false;
    bool has_room = wd_find_room_near(body.cells, &room, *body.radius, cells);
    if (store->route[slot].is_adrift) return has_room && take_room(store, slot, room);
    return (has_room || gap <= 1) && wd_leave_to_side(store, slot, past);
}
