---@meta _
-- Objects for the agents that a host has spawned: bindings/lua/bridge.c.

---@class wend.core
local core = {}

---@param world wend.World
---@param id integer
---@return boolean
function core.has_agent(world, id) end

---Marks it for good if a host has despawned it.
---@param agent wend.Agent
---@return boolean despawned
function core.notice_despawn(agent) end

---Makes an object for an id. It is despawned if the world has no such agent.
---@param world wend.World
---@param id integer
---@param record wend.Record
---@return wend.Agent
function core.wrap_agent(world, id, record) end
