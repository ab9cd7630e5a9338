---@meta _
-- Grids and their cells: bindings/lua/grid.c.

---@class wend.core
local core = {}

---@param options wend.GridOptions
---@return wend.Grid
function core.new_grid(options) end

---@param grid wend.Grid
---@return integer width
---@return integer height
---@return number cell
---@return number x
---@return number y
---@return integer bytes
function core.grid_shape(grid) end

---@param grid wend.Grid
---@return wend.GridState state Empty at first.
function core.grid_state(grid) end

---@param grid wend.Grid
---@param i integer
---@param j integer
---@param cost number|string From 0.05 to 1e6, wend.WALL, or a terrain's name.
function core.grid_set(grid, i, j, cost) end

---@param grid wend.Grid
---@param i integer
---@param j integer
---@param width integer
---@param height integer
---@param cost number|string From 0.05 to 1e6, wend.WALL, or a terrain's name.
function core.grid_fill(grid, i, j, width, height, cost) end

---@param grid wend.Grid
---@param i integer
---@param j integer
---@param class? string Default: anyone.
---@return number cost What it divides speed by; wend.WALL outside the grid.
function core.grid_get(grid, i, j, class) end

---The name of a cell's terrain, or nil if it has none or is outside.
---@param grid wend.Grid
---@param i integer
---@param j integer
---@return string?
function core.terrain_at(grid, i, j) end

---@param grid wend.Grid
---@param i integer
---@param j integer
---@return string|number ground Its terrain's name, or else its cost.
function core.ground_at(grid, i, j) end

---@param grid wend.Grid
---@param other wend.Grid
function core.grid_assign(grid, other) end

---As `grid_assign`, but it keeps its own terrains, classes and portals, and gains the terrains that it lacks.
---@param grid wend.Grid
---@param other wend.Grid
function core.assign_cells(grid, other) end

---@param world wend.World
---@param grid? wend.Grid
function core.set_grid(world, grid) end
