---@meta _
-- Portals, by id: bindings/lua/portal.c.

---@class wend.core
local core = {}

---@param grid wend.Grid
---@param i0 integer
---@param j0 integer
---@param i1 integer
---@param j1 integer
---@param options? wend.PortalOptions
---@return integer id
function core.add_portal(grid, i0, j0, i1, j1, options) end

---@param grid wend.Grid
---@param id integer
function core.remove_portal(grid, id) end

---@param grid wend.Grid
---@param id integer
---@return integer? i0 Nil if there is no such portal.
---@return integer j0
---@return integer i1
---@return integer j1
---@return number seconds
---@return number route_cost Negative for the side of one cell.
---@return boolean one_way
---@return string classes Each ends with a zero byte.
function core.portal(grid, id) end

---@param grid wend.Grid
---@param after integer
---@return integer id Of the next portal, or 0.
function core.next_portal(grid, after) end
