// wander and flock.
#include "objects.h"

#include <math.h>

enum { AGENT = 1, OPTIONS, HOME_X, HOME_Y, TAG, FEAR };

static wend_range check_range(lua_State *L)
{
    return (wend_range){{optional_number(L, HOME_X, "home's x", 0), optional_number(L, HOME_Y, "home's y", 0)},
                        number_field(L, OPTIONS, "radius", INFINITY)};
}

static int wander(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, AGENT);
    wend_range range = check_range(L);
    check_status(L, wend_agent_wander(world_of(L, agent), agent->id, &range));
    return 0;
}

static int flock(lua_State *L)
{
    const agent_box *agent = check_agent_box(L, AGENT);
    wend_flock_def def = wend_default_flock_def();
    def.range = check_range(L);
    def.tag = optional_tag(L, TAG);
    def.fear = optional_tag(L, FEAR);
    if (number_field(L, OPTIONS, "sight", 1) == 0) check_status(L, WEND_BAD_SIGHT);
    def.sight = number_field(L, OPTIONS, "sight", def.sight);
    def.separation = number_field(L, OPTIONS, "separation", def.separation);
    def.alignment = number_field(L, OPTIONS, "alignment", def.alignment);
    def.cohesion = number_field(L, OPTIONS, "cohesion", def.cohesion);
    check_status(L, wend_agent_flock(world_of(L, agent), agent->id, &def));
    return 0;
}

const luaL_Reg roam_functions[] = {{"wander", wander}, {"flock", flock}, {NULL, NULL}};
