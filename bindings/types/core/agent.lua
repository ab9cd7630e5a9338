---@meta _
-- Agents' settings and verbs: bindings/lua/agent.c.

---@class wend.core
local core = {}

---@param agent wend.Agent
function core.despawn(agent) end

---@param agent wend.Agent
---@param despawned_is_fine? boolean
---@return wend.Record
---@return integer id
function core.record(agent, despawned_is_fine) end

---False once it is despawned or its world is closed.
---@param agent wend.Agent
---@return boolean
function core.alive(agent) end

---Where it is after the last tick, or where it was despawned.
---@param agent wend.Agent
---@return number x
---@return number y
function core.position(agent) end

---Units a second of the agent's own time. Shoves are no part of it.
---@param agent wend.Agent
---@return number vx
---@return number vy
function core.velocity(agent) end

---Where to draw it: between the last two ticks, by the frame remainder.
---@param agent wend.Agent
---@return number x
---@return number y
---@return number heading
function core.render_position(agent) end

---@param agent wend.Agent
---@param x number
---@param y number
---@param options table?
function core.teleport(agent, x, y, options) end

---Knockback: moves it by (dx, dy) on top of its own motion, and keeps its order.
---@param agent wend.Agent
---@param dx number
---@param dy number
---@param seconds? number How long that takes. Default 0, the next tick.
function core.shove(agent, dx, dy, seconds) end

---Adds a tag, or removes it.
---@param agent wend.Agent
---@param tag string
---@param on? boolean Default true.
function core.tag(agent, tag, on) end

---@param agent wend.Agent
---@param tag string
---@return boolean? has Nil once despawned.
function core.is(agent, tag) end

---A new list of its tags, in the order in which the world first met them.
---@param agent wend.Agent
---@return string[]
function core.tags(agent) end

---@param agent wend.Agent
---@param on boolean
function core.agent_hears_waypoints(agent, on) end

---@param agent wend.Agent
---@return string[]
function core.ignored(agent) end

---@param agent wend.Agent
---@param tags? string|string[]
function core.ignore(agent, tags) end

---@param agent wend.Agent
---@return integer id 0 for none.
function core.waits_for(agent) end

---@param agent wend.Agent
---@return string?
function core.agent_class(agent) end

---@param agent wend.Agent
---@param class? string
function core.set_agent_class(agent, class) end

---Raises unless it is nil, a name or a list of names.
---@param tags any
function core.check_tags(tags) end
