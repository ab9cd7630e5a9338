-- Grids: walls, terrains, classes and portals.
local check = require "wend.check"
local class = require "wend.class"
local core = require "wend.core"
local portals = require "wend.portal"
local questions = require "wend.questions"

---From 0.05 to 1e6, or wend.WALL. In a table, `cost` (default 1) divides speed, and routes pay `route_cost` (default:
---the same).
---@alias wend.Cost number|{ cost?: number, route_cost?: number }

---@class wend.GridOptions
---@field width integer
---@field height integer
---@field cell? number World units. Default 1.
---@field x? number Where cell (0, 0) starts. Default 0.
---@field y? number

---Cells count from 0, and outside is wall. Its fields are read-only.
---@class wend.Grid
---@field width integer
---@field height integer
---@field cell number
---@field x number
---@field y number
---@field bytes integer Its memory, with what it keeps for searches.
local Grid = {
  set = core.grid_set,
  fill = core.grid_fill,
  get = core.grid_get,
  terrain = core.define_terrain,
  terrains = core.grid_terrains,
  terrain_at = core.terrain_at,
  class = core.define_class,
  classes = core.grid_classes,
  portal = portals.add,
  portals = portals.list,
  find_path = questions.find_path,
  nearest = questions.nearest,
  reachable = questions.reachable,
  raycast = questions.raycast,
}

---@param value any
---@param name string
local function check_finite(value, name)
  check.type(value, "number", name)
  if value - value ~= 0 then check.fail("%s must be finite, got %s", name, core.describe(value)) end
end

---The cell that holds a point, which may be outside the grid.
---@param x number
---@param y number
---@return integer i
---@return integer j
function Grid:to_cell(x, y)
  local _, _, cell, left, top = core.grid_shape(self)
  check_finite(x, "x")
  check_finite(y, "y")
  return math.floor((x - left) / cell), math.floor((y - top) / cell)
end

---A cell's centre.
---@param i integer
---@param j integer
---@return number x
---@return number y
function Grid:to_world(i, j)
  local _, _, cell, left, top = core.grid_shape(self)
  return left + (core.whole(i, "i") + 0.5) * cell, top + (core.whole(j, "j") + 0.5) * cell
end

---Makes it a copy of another, of any size, with its terrains, classes and portals.
---@param other wend.Grid
function Grid:assign(other)
  core.grid_assign(self, other)
  portals.match(self)
  portals.share_data(self, other)
end

---A copy that belongs to no world.
---@return wend.Grid
function Grid:clone()
  local copy = core.new_grid { width = 1, height = 1 }
  Grid.assign(copy, self)
  return copy
end

local get = {}
for at, name in ipairs { "width", "height", "cell", "x", "y", "bytes" } do
  get[name] = function(grid) return select(at, core.grid_shape(grid)) end
end

class({
  name = "grid",
  methods = Grid,
  get = get,
  tostring = function(grid) return ("grid of %d x %d"):format(core.grid_shape(grid)) end,
}, core.metatables["wend.grid"])

local OPTIONS = check.set "width height cell x y"

---Every cell starts with cost 1.
---@param options wend.GridOptions
---@return wend.Grid
local function new(options)
  check.type(options, "table", "the options of grid")
  check.options(options, OPTIONS, "grid")
  return (core.new_grid(options))
end

return { new = new }
