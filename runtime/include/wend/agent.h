/// Agents: making, reading and changing them.
#ifndef WEND_AGENT_H
#define WEND_AGENT_H

#include "world.h"

/// From a counter that starts at 1, so never reused; 0 means no agent. Checked on every call.
typedef uint64_t wend_agent_id;

/// Start from wend_default_agent_def(), then set what differs.
typedef struct wend_agent_def {
    double x, y;       ///< World units, within WEND_MAX_COORDINATE. Default 0, 0.
    double speed;      ///< Units a second, 0 to WEND_MAX_SPEED. Zero holds its order. Default 1.
    double accel;      ///< Stick lengths a second, above 0. INFINITY turns at once. Default 8.
    double radius;     ///< World units, 0 to WEND_MAX_COORDINATE. Default 0.4.
    double time_scale; ///< 0 to WEND_MAX_TIME_SCALE. Zero freezes the agent. Default 1.
    double heading;    ///< Radians. Default 0.
    const char *const *tags;
    size_t tag_count;
    bool avoid;      ///< As WEND_AVOID. For WEND_AVOID_SOFT, set that after spawning.
    double priority; ///< As WEND_PRIORITY.
} wend_agent_def;

WEND_API wend_agent_def wend_default_agent_def(void);
/// What wend_agent_spawn would say of the values in `def`.
WEND_API wend_status wend_agent_def_check(const wend_agent_def *def);
WEND_API wend_status wend_agent_spawn(wend_world *world, const wend_agent_def *def, wend_agent_id *out);
/// Its orders are answered with WEND_EVENT_CANCEL.
WEND_API wend_status wend_agent_despawn(wend_world *world, wend_agent_id id);
WEND_API bool wend_agent_alive(const wend_world *world, wend_agent_id id);

typedef enum wend_setting {
    WEND_SPEED,
    WEND_ACCEL,
    WEND_RADIUS,
    WEND_TIME_SCALE,
    WEND_HEADING,
    WEND_AVOID,      ///< 1 to steer round other avoiders and take up room; 0, the default, not to; or WEND_AVOID_SOFT.
    WEND_PRIORITY,   ///< An avoider gives no way to those with a lower one. Default 0.
    WEND_KEEP_PLACE, ///< 1 to walk back, with no event, when pushed off the spot where it came to rest. Default 0.
    WEND_TURN_RATE,  ///< Radians a second, above 0. Below INFINITY, the default, it drives only along its heading.
} wend_setting;

#define WEND_AVOID_SOFT 2 ///< As WEND_AVOID: like 1, but it squeezes past others of this kind that hold it up.

WEND_API wend_status wend_agent_get(const wend_world *world, wend_agent_id id, wend_setting setting, double *out);
WEND_API wend_status wend_agent_set(wend_world *world, wend_agent_id id, wend_setting setting, double value);

typedef struct wend_pose {
    double x, y, heading;
} wend_pose;

WEND_API wend_status wend_agent_position(const wend_world *world, wend_agent_id id, wend_point *out);
/// Units a second of the agent's own time. Shoves are no part of it.
WEND_API wend_status wend_agent_velocity(const wend_world *world, wend_agent_id id, wend_point *out);
/// Between the last two ticks, by the frame remainder.
WEND_API wend_status wend_agent_render_pose(const wend_world *world, wend_agent_id id, wend_pose *out);

/// `velocity` is cut to the agent's speed. Without `keep_order`, its orders are cancelled.
WEND_API wend_status wend_agent_teleport(wend_world *world, wend_agent_id id, wend_point position, wend_point velocity,
                                         bool keep_order);
/// Moves the agent by (dx, dy) on top of its own motion, evenly over `seconds`, or in the next tick for 0.
WEND_API wend_status wend_agent_shove(wend_world *world, wend_agent_id id, double dx, double dy, double seconds);

WEND_API wend_status wend_agent_tag(wend_world *world, wend_agent_id id, const char *tag, bool on);
WEND_API bool wend_agent_is(const wend_world *world, wend_agent_id id, const char *tag);
/// Returns how many names it wrote. They live as long as the world.
WEND_API size_t wend_agent_tags(const wend_world *world, wend_agent_id id, const char *out[WEND_MAX_TAGS]);

/// In these three, a NULL `tag` means every agent.
WEND_API size_t wend_world_count(const wend_world *world, const char *tag);
/// The agent with the lowest id above `after`, or 0. Safe to loop on while spawning and despawning.
WEND_API wend_agent_id wend_world_next_agent(const wend_world *world, wend_agent_id after, const char *tag);

typedef enum wend_field {
    WEND_FIELD_ID,
    WEND_FIELD_X, ///< X, Y and HEADING are render values.
    WEND_FIELD_Y,
    WEND_FIELD_HEADING,
    WEND_FIELD_VX,
    WEND_FIELD_VY,
    WEND_FIELD_RADIUS,
    WEND_FIELD_SPEED,
    WEND_FIELD_ORDER, ///< A wend_order_kind.
    WEND_FIELD_TAG,   ///< The lowest of its tags, which count from 1 in order of first use; 0 for none.
} wend_field;

/// Writes `field_count` values for each of up to `most` agents with an id above `*after`, and moves `*after` on to the
/// last. Returns the number of agents written.
WEND_API size_t wend_world_read(const wend_world *world, const wend_field *fields, size_t field_count, const char *tag,
                                wend_agent_id *after, double *out, size_t most);

/// Optional, and changes no result: makes reads of places and headings about twice as fast, for 16 bytes an agent. A
/// restore undoes it, so call it before each frame's read.
WEND_API wend_status wend_world_prepare_reads(wend_world *world);

/// The id that the next spawn will get.
WEND_API wend_agent_id wend_world_next_agent_id(const wend_world *world);

#endif
