// Vehicles in a crowd. The crowd or traffic chooses a stick for a vehicle as for anyone, and the vehicles' kernel then
// makes of that the move that it can. Its lane never runs ahead.
#include "crowd/avoid.h"
#include "terrain/sweep.h"

_Static_assert(WD_CHOICE_BATCH <= WD_STEER_LANES / WD_PACK, "every avoider of a stretch may need a lane");

// Times its radius and braking distance, and in traffic its turning radius too: from there it drives at its very goal.
#define LAST_STRETCH 2.0

// A stick would land it badly, as one that brakes may point anywhere.
static bool has_free_way(const wd_body *body, float blocked, double distance)
{
    double near = LAST_STRETCH * (*body->radius + 0.5 * body->speed / body->drive->accel);
    if (!wd_is_confined(body->store, body->slot))
        return blocked == 0 || (distance < near && wd_current_vertex(body->course).is_end);
    return !body->store->walker[body->slot].is_yielding &&
           distance < near + LAST_STRETCH * body->speed / wd_turn_rate(body) &&
           (!body->course->is_routed || wd_current_vertex(body->course).is_end) &&
           wd_is_clear(body->cells, body->piece->origin, body->avoider->aim, 0.5 * *body->radius);
}

static void take_lane(wd_vehicle_batch *batch, const wd_body *body, vec stick, float blocked)
{
    const wd_avoider *avoider = &body->store->avoider[body->slot];
    bool has_point = avoider->within >= 0 && body->drive->phase != WD_ASLEEP && wd_is_under_way(body);
    vec way = vec_sub(avoider->aim, body->piece->origin);
    double distance = has_point ? vec_length(way) : INFINITY;
    if (has_point && distance > 0 && has_free_way(body, blocked, distance)) {
        double step = body->drive->speed * body->dt / avoider->best_cost;
        wd_approach approach = {{.point = avoider->aim, .within = avoider->within * step},
                                vec_div(way, distance),
                                distance,
                                {0, avoider->exit_braking * step}};
        wd_steer_to_point(&batch->steer, body, &approach);
        wd_take_helm(batch, body);
        return;
    }
    wd_steer_to_stick(&batch->steer, body, stick);
    wd_take_helm(batch, body);
    // Among others it swings out by no more than its radius, and near its point no wider than it would alone.
    double room = lesser(*body->radius, WD_MOST_BEARING_RATE * distance);
    batch->leeway[batch->steer.count - 1] = (float)lesser(room * wd_turn_rate(body) / body->speed, 1);
}

static void put_in_lane(const wd_crowd *crowd, uint32_t place, vec32 nose, float pace)
{
    const wd_packing *now = &crowd->now;
    uint32_t lane = place % WD_PACK;
    wd_gait *gait = &now->gaits[place / WD_PACK];
    gait->nose_x[lane] = nose.x;
    gait->nose_y[lane] = nose.y;
    gait->direction_x[lane] = nose.x * pace;
    gait->direction_y[lane] = nose.y * pace;
    double step = (double)pace * now->packs[place / WD_PACK].full_step[lane];
    crowd->survey.passes[0][place] = vec_narrow(vec_add_scaled(vec_widen(now->offsets[place]), vec_widen(nose), step));
}

void wd_steer_vehicles(const wd_crowd_run *run, uint32_t begin, uint32_t end)
{
    const wd_packing *now = &run->crowd->now;
    wd_vehicle_batch batch;
    uint32_t places[WD_STEER_LANES], count = batch.steer.count = 0;
    for (uint32_t at = begin; at < end; at++) {
        for (uint32_t lanes = now->packs[at].vehicles & now->packs[at].driven; lanes; lanes &= lanes - 1) {
            uint32_t lane = wd_lowest_bit(lanes), place = at * WD_PACK + lane;
            const wd_choice *choice = &now->choices[at];
            wd_body body = wd_body_at(run->store, now->lanes[place].slot);
            body.is_driven = true;
            vec stick = {choice->x[lane], choice->y[lane]};
            bool is_parked = vec_is_zero(stick) && vec_is_zero(vec_widen(body.drive->direction)) &&
                             (body.avoider->within < 0 || body.drive->phase == WD_ASLEEP);
            if (is_parked || now->states[place] == WD_LANE_PLACED || wd_is_frozen(&body) || wd_is_immobile(&body)) {
                put_in_lane(run->crowd, place, (vec32){0, 0}, 0);
                continue;
            }
            take_lane(&batch, &body, stick, choice->blocked[lane]);
            places[count++] = place;
        }
    }
    if (count > 0) wd_run_vehicles(&batch, run->drive_vehicles);
    for (uint32_t i = 0; i < count; i++)
        put_in_lane(run->crowd, places[i], (vec32){batch.steer.direction_x[i], batch.steer.direction_y[i]},
                    batch.pace[i]);
}
