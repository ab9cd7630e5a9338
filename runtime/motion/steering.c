#include "motion/steering.h"

#include "motion/footing.h"

static void fill_lane(wd_steer_batch *batch, vec aim, vec32 direction, double accel, double exit_braking, double within)
{
    uint32_t lane = batch->count++;
    batch->aim_x[lane] = (float)aim.x;
    batch->aim_y[lane] = (float)aim.y;
    batch->direction_x[lane] = direction.x;
    batch->direction_y[lane] = direction.y;
    batch->accel[lane] = (float)clamp(accel, 1 / WD_FAR, 4);
    batch->exit_braking[lane] = (float)lesser(exit_braking, WD_FAR);
    batch->within[lane] = (float)lesser(within, WD_FAR);
}

void wd_steer_to_stick(wd_steer_batch *batch, const wd_body *body, vec stick)
{
    double accel = wd_is_immobile(body) ? INFINITY : body->drive->accel * body->dt;
    fill_lane(batch, stick, body->drive->direction, accel, 0, -1);
}

// One that is kept off a rail by a change of ground ahead must be slow enough where the rail's turn will begin.
static double distance_to_brake_in(const wd_body *body, const wd_approach *approach)
{
    double distance = approach->distance - approach->corner.most * approach->corner.bend;
    if (!body->cells || !body->cost || body->is_driven || distance <= 0 || distance == approach->distance)
        return approach->distance;
    double cost = wd_cost_at(body->cells, vec_add_scaled(body->piece->origin, approach->bearing, distance));
    return cost != *body->cost && cost == wd_cost_at(body->cells, approach->vertex.point) ? distance
                                                                                          : approach->distance;
}

void wd_steer_to_point(wd_steer_batch *batch, const wd_body *body, const wd_approach *approach)
{
    // As if on the best ground, so that it has room to brake when it gets there.
    float best = batch->best_cost[batch->count] = (float)wd_best_cost_ahead(body, approach->vertex.point);
    double scale = lesser(best / (body->drive->speed * body->dt), WD_FAR / approach->distance);
    fill_lane(batch, vec_scale(approach->bearing, distance_to_brake_in(body, approach) * scale), body->drive->direction,
              body->drive->accel * body->dt, approach->corner.most * scale, 0.99 * approach->vertex.within * scale);
}

void wd_pad_steer_batch(wd_steer_batch *batch)
{
    while (batch->count % WD_MAX_LANES) fill_lane(batch, (vec){0, 0}, (vec32){0, 0}, 1, 0, -1);
}

void wd_steer_run(wd_steer_batch *batch, wd_steer_kernel *kernel)
{
    wd_pad_steer_batch(batch);
    kernel(batch);
}

static inline vec take_step(const wd_body *body, vec push, vec *direction)
{
    vec from = body->piece->origin, step = vec_add_scaled(push, *direction, body->speed * body->dt);
    if (body->cells && wd_slide(body->cells, from, &step, *body->radius, direction)) body->drive->hindered = true;
    vec to = vec_add(from, step);
    if (check_point(to) != WEND_OK) {
        to = vec_within_limits(to);
        step = vec_sub(to, from);
    }
    body->piece->origin = to;
    return step;
}

vec wd_take_step(const wd_body *body, vec push, vec *direction) { return take_step(body, push, direction); }

void wd_steer_apply(const wd_steer_batch *batch, uint32_t lane, const wd_body *body, vec push)
{
    vec direction = {batch->direction_x[lane], batch->direction_y[lane]}, step = take_step(body, push, &direction);
    wd_record_tick(body, body->drive->direction, vec_narrow(direction), step);
}
