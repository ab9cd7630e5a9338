-- Finds the cells that an object overlaps. Apart from `shapes.painter`, all here is measured in cells.
local core = require "wend.core"
local fault = require "wend.map.fault"
local objects = require "wend.map.objects"

local floor, ceil, min, max = math.floor, math.ceil, math.min, math.max

local shapes = {}

-- Tiled rounds what it saves, so an overlap thinner than this is none.
local SLIVER = 0.01
local MAX_STEPS_A_QUARTER = 512
-- Each is a stored number or a call, and a small file could ask for billions.
local MAX_ROW_CROSSINGS = 2 ^ 24

---@class wend.Brush
---@field grid wend.Grid
---@field fill number|string A cost or a terrain.
---@field crossings integer So far, for the whole map.
local Brush = {}
Brush.__index = Brush

---@param low number
---@param high number
---@param at_least_one? boolean What lies on a border between cells takes the later one.
---@return integer first
---@return integer last
local function span(low, high, at_least_one)
  local first, last = floor(low + SLIVER), ceil(high - SLIVER) - 1
  return first, at_least_one and max(first, last) or last
end

---@param j integer
---@param first integer
---@param last integer
function Brush:row(j, first, last)
  first, last = max(first, 0), min(last, self.grid.width - 1)
  if first <= last then self.grid:fill(first, j, last - first + 1, 1, self.fill) end
end

---@param first integer
---@param last integer
---@return integer first
---@return integer last
function Brush:clip_rows(first, last)
  first, last = max(first, 0), min(last, self.grid.height - 1)
  self.crossings = self.crossings + max(last - first, 0)
  if self.crossings > MAX_ROW_CROSSINGS then
    fault.raise("the map's outlines cross more than the limit of %d rows of cells", MAX_ROW_CROSSINGS)
  end
  return first, last
end

---@param a number[]
---@param b number[]
---@param is_line boolean Otherwise it is an edge, which takes no cell by running along its border.
function Brush:segment(a, b, is_line)
  if a[2] > b[2] then a, b = b, a end
  local first, last = self:clip_rows(span(a[2], b[2], is_line))
  local rise = b[2] - a[2]
  for j = first, last do
    local from, to = a[1], b[1]
    if rise > 2 * SLIVER then
      local slope = (b[1] - a[1]) / rise
      from, to = a[1] + (max(j, a[2]) - a[2]) * slope, a[1] + (min(j + 1, b[2]) - a[2]) * slope
    end
    self:row(j, span(min(from, to), max(from, to), is_line))
  end
end

---@param points number[][]
function Brush:line(points)
  for at = 2, #points do self:segment(points[at - 1], points[at], true) end
end

---The cells that an edge passes through, and those whose centres are inside by the even-odd rule.
---@param points number[][]
function Brush:polygon(points)
  local crossings, top, bottom = {}, math.huge, -1
  for at, b in ipairs(points) do
    local a = points[at - 1] or points[#points]
    self:segment(a, b, false)
    local first, last = self:clip_rows(ceil(min(a[2], b[2]) - 0.5), ceil(max(a[2], b[2]) - 0.5) - 1)
    for j = first, last do
      crossings[j] = crossings[j] or {}
      table.insert(crossings[j], a[1] + (j + 0.5 - a[2]) / (b[2] - a[2]) * (b[1] - a[1]))
      top, bottom = min(top, j), max(bottom, j)
    end
  end
  for j = min(top, bottom + 1), bottom do
    local xs = crossings[j] or {}
    table.sort(xs)
    for at = 2, #xs, 2 do self:row(j, ceil(xs[at - 1] - 0.5), ceil(xs[at] - 0.5) - 1) end
  end
end

---@param points number[][]
---@return boolean
local function is_flat(points)
  local left, right, top, bottom = math.huge, -math.huge, math.huge, -math.huge
  for _, point in ipairs(points) do
    left, right, top, bottom = min(left, point[1]), max(right, point[1]), min(top, point[2]), max(bottom, point[2])
  end
  return min(right - left, bottom - top) <= 2 * SLIVER
end

---A box whose corners are quarters of an ellipse, which makes a rectangle, an ellipse or a capsule.
---@param shape string
---@param width number
---@param height number
---@param place fun(dx: number, dy: number): number, number
---@return number[][]
local function rounded_box(shape, width, height, place)
  local radius_x, radius_y = 0, 0
  if shape == "ellipse" then radius_x, radius_y = width / 2, height / 2 end
  if shape == "capsule" then radius_x, radius_y = min(width, height) / 2, min(width, height) / 2 end
  -- Enough for each chord to stay within a sliver of its arc.
  local steps = min(ceil(math.sqrt(max(radius_x, radius_y, 0) / SLIVER)), MAX_STEPS_A_QUARTER)
  local points = {}
  for quarter = 0, 3 do
    local x = (quarter == 0 or quarter == 3) and width - radius_x or radius_x
    local y = quarter < 2 and height - radius_y or radius_y
    for step = 0, steps do
      local angle = (quarter + step / max(steps, 1)) * math.pi / 2
      points[#points + 1] = { place(x + radius_x * core.cos(angle), y + radius_y * core.sin(angle)) }
    end
  end
  return points
end

---@param object wend.MapObject
---@return boolean
function shapes.has_extent(object)
  if object.points then return #object.points > 1 end
  return object.shape ~= "point" and object.shape ~= "text" and (object.width ~= 0 or object.height ~= 0)
end

---@param grid wend.Grid
---@return fun(object: wend.MapObject, fill: number|string) paint
function shapes.painter(grid)
  local brush, cell = setmetatable({ grid = grid, crossings = 0 }, Brush), grid.cell
  return function(object, fill)
    local points = {}
    for at, point in ipairs(object.points or {}) do
      points[at] = { (point[1] - grid.x) / cell, (point[2] - grid.y) / cell }
    end
    if not object.points then
      local place = objects.frame((object.x - grid.x) / cell, (object.y - grid.y) / cell, object.rotation)
      points = rounded_box(object.shape, object.width / cell, object.height / cell, place)
    end
    brush.fill = fill
    if object.shape == "polyline" or is_flat(points) then brush:line(points) else brush:polygon(points) end
  end
end

return shapes
