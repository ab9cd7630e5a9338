---@meta _
-- The names of terrains and classes: bindings/lua/names.c.

---@class wend.core
local core = {}

---A new list of the names of its terrains, in order of definition.
---@param grid wend.Grid
---@return string[]
function core.grid_terrains(grid) end

---A new list of the names of its classes, in order of definition.
---@param grid wend.Grid
---@return string[]
function core.grid_classes(grid) end

---@param refuse fun(names: string[], name: any, what: string) Raises, and suggests one of the names.
function core.set_name_refusal(refuse) end
