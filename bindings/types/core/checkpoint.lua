---@meta _
-- The inner loops of a checkpoint and a rollback: bindings/lua/checkpoint.c.

---@class wend.core
local core = {}

---Copies all that the first of the objects leads to.
---@param objects any[]
---@param values any[]
---@param world wend.World
---@param plans table<string, wend.Plan>
---@param lists table<wend.Plan, any[]> Each gets the objects of its plan.
---@param libraries table<string, any> Its values are left alone.
---@param scratch? userdata
---@return userdata scratch
---@return integer object_count
---@return integer value_count
function core.capture(objects, values, world, plans, lists, libraries, scratch) end

---@param objects any[]
---@param values any[]
function core.put_back(objects, values) end
