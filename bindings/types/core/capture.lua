---@meta _
-- The inner loop of a checkpoint: bindings/lua/capture.c.

---@class wend.core
local core = {}

---Copies all that the first of the objects leads to.
---@param objects any[]
---@param constants any[]
---@param plans table A list of wend.Plan, with the number of each under its metatable's name.
---@param tape userdata|integer One to reuse, or its likely size.
---@param lists table<integer, any[]> Each gets the objects of the plan with its number.
---@param world wend.World
---@param libraries table<string, any> Its values are left alone.
---@param scratch? userdata
---@return userdata scratch
---@return userdata tape
---@return integer size
function core.capture(objects, constants, plans, tape, lists, world, libraries, scratch) end

---@param items integer
---@param keys integer
---@return table empty With room for a list of so many items, and so many other keys.
function core.new_table(items, keys) end
