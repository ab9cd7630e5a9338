---@meta _
-- Defining terrains and classes: bindings/lua/terrain.c.

---@class wend.core
local core = {}

---Defines a terrain, or changes it, which is an edit of all its cells.
---@param grid wend.Grid
---@param name string
---@param cost wend.Cost
function core.define_terrain(grid, name, cost) end

---@param grid wend.Grid
---@param name string
---@return number? cost Nil if it has no such terrain.
function core.terrain_cost(grid, name) end

---Defines a class, or wholly replaces it.
---@param grid wend.Grid
---@param name string
---@param costs table<string, wend.Cost> By terrain. `default` is for every other cell, plain walls included.
function core.define_class(grid, name, costs) end
