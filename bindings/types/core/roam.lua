---@meta _
-- wander and flock: bindings/lua/roam.c.

---@class wend.core
local core = {}

---@param agent wend.Agent
---@param options wend.WanderOptions?
---@param home_x? number
---@param home_y? number
function core.wander(agent, options, home_x, home_y) end

---@param agent wend.Agent
---@param options wend.FlockOptions
---@param home_x? number
---@param home_y? number
---@param tag? string
---@param fear? string
function core.flock(agent, options, home_x, home_y, tag, fear) end
