/// Avoidance. Its settings are WEND_AVOID, WEND_PRIORITY and WEND_KEEP_PLACE, in agent.h.
#ifndef WEND_CROWD_H
#define WEND_CROWD_H

#include "agent.h"

/// The agent and those with any of these tags pass through each other. Replaces its earlier list.
WEND_API wend_status wend_agent_ignore(wend_world *world, wend_agent_id id, const char *const *tags, size_t count);
/// Returns how many names it wrote. They live as long as the world.
WEND_API size_t wend_agent_ignored(const wend_world *world, wend_agent_id id, const char *out[WEND_MAX_TAGS]);
/// The agent that it is giving way to, where walls leave no room to steer round; else 0.
WEND_API wend_agent_id wend_agent_waits_for(const wend_world *world, wend_agent_id id);

#endif
