---@meta _
-- Cells, casts and routes: bindings/lua/grid.c.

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
---@param i integer
---@param j integer
---@param cost number From 1 to 1e6, or wend.WALL.
function core.grid_set(grid, i, j, cost) end

---@param grid wend.Grid
---@param i integer
---@param j integer
---@param width integer
---@param height integer
---@param cost number From 1 to 1e6, or wend.WALL.
function core.grid_fill(grid, i, j, width, height, cost) end

---@param grid wend.Grid
---@param i integer
---@param j integer
---@return number cost wend.WALL outside the grid.
function core.grid_get(grid, i, j) end

---Makes it a copy of another, of any size.
---@param grid wend.Grid
---@param other wend.Grid
function core.grid_assign(grid, other) end

---Where a moving disc's centre is when it first touches a wall, or nil.
---@param grid wend.Grid
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param radius? number
---@return number? x
---@return number? y
---@return number? normal_x
---@return number? normal_y
function core.raycast(grid, x0, y0, x1, y1, radius) end

---@param grid wend.Grid
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param radius? number
---@return boolean
function core.reachable(grid, x0, y0, x1, y1, radius) end

---@param grid wend.Grid
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param radius? number
---@param smooth? boolean
---@return number[][]? points
---@return number|string length_or_reason
function core.find_path(grid, x0, y0, x1, y1, radius, smooth) end

---@param world wend.World
---@param grid? wend.Grid
function core.set_grid(world, grid) end
