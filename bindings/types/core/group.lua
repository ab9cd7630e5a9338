---@meta _
-- Slots for the members of a group: bindings/lua/group.c.

---@class wend.core
local core = {}

---@param world wend.World
---@param members wend.Agent[]
---@param x number
---@param y number
---@param formation integer
---@param options table
---@return number[][] slots
function core.formation_slots(world, members, x, y, formation, options) end
