-- Finds the cells that a shape overlaps. All here is measured in cells.
local core = require "wend.core"
local fault = require "wend.map.fault"

local floor, ceil, min, max = math.floor, math.ceil, math.min, math.max

local shapes = {}

-- Tiled rounds what it saves, so an overlap thinner than this is none.
local SLIVER = 0.01
local MAX_STEPS_A_QUARTER = 512
-- Each is a stored number or a call, and a small file could ask for billions.
local MAX_ROW_CROSSINGS = 2 ^ 24

-- A wall that keeps this close to a border between cells was meant to stand on it.
local FENCE_REACH = 0.25

shapes.SLIVER = SLIVER

---@class wend.Outline
---@field points number[][]
---@field is_line boolean Otherwise it is closed and filled.
---@field left number
---@field top number
---@field right number
---@field bottom number

---@class wend.Brush
---@field top number The first row that is wanted.
---@field bottom number The last.
---@field row fun(j: integer, first: integer, last: integer) Gets the cells, which may be none.
---@field work { crossings: number } So far, for the whole map.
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

---@param work { crossings: number }
---@param crossings number
function shapes.charge(work, crossings)
  work.crossings = work.crossings + crossings
  if work.crossings > MAX_ROW_CROSSINGS then
    fault.raise("the map's outlines cross more than the limit of %d rows of cells", MAX_ROW_CROSSINGS)
  end
end

---@param first number
---@param last number
---@return integer first
---@return integer last
function Brush:clip_rows(first, last)
  first, last = max(first, self.top), min(last, self.bottom)
  shapes.charge(self.work, max(last - first, 0))
  return first --[[@as integer]], last --[[@as integer]]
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
    self.row(j, span(min(from, to), max(from, to), is_line))
  end
end

---@param points number[][]
function Brush:line(points)
  for at = 2, #points do self:segment(points[at - 1], points[at], true) end
end

---The cells that an edge passes through, and those whose centres are inside by the even-odd rule.
---@param points number[][]
function Brush:polygon(points)
  local crossings, top, bottom = {}, math.huge, -math.huge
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
  if top > bottom then return end
  for j = top, bottom do
    local xs = crossings[j] or {}
    table.sort(xs)
    for at = 2, #xs, 2 do self.row(j, ceil(xs[at - 1] - 0.5), ceil(xs[at] - 0.5) - 1) end
  end
end

---@param outline wend.Outline
function Brush:paint(outline)
  if outline.is_line then self:line(outline.points) else self:polygon(outline.points) end
end

---@param top number
---@param bottom number
---@param work { crossings: number }
---@param row fun(j: integer, first: integer, last: integer)
---@return wend.Brush
function shapes.brush(top, bottom, work, row)
  return (setmetatable({ top = top, bottom = bottom, work = work, row = row }, Brush))
end

---A box whose corners are quarters of an ellipse, which makes a rectangle, an ellipse or a capsule.
---@param shape string
---@param width number
---@param height number
---@param place wend.Frame
---@return number[][]
function shapes.rounded_box(shape, width, height, place)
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

---@param object { shape: string, width: number, height: number, points: number[][]? }
---@return boolean
function shapes.has_extent(object)
  if object.points then return #object.points > 1 end
  return object.shape ~= "point" and object.shape ~= "text" and (object.width ~= 0 or object.height ~= 0)
end

---@param shape string
---@param points number[][]
---@return wend.Outline
function shapes.outline(shape, points)
  local left, right, top, bottom = math.huge, -math.huge, math.huge, -math.huge
  for _, point in ipairs(points) do
    left, right, top, bottom = min(left, point[1]), max(right, point[1]), min(top, point[2]), max(bottom, point[2])
  end
  local is_line = shape == "polyline" or min(right - left, bottom - top) <= 2 * SLIVER
  return { points = points, is_line = is_line, left = left, top = top, right = right, bottom = bottom }
end

---@param one number
---@param other number
---@param length number
---@return boolean
local function is_along_a_border(one, other, length)
  local border = floor(one + 0.5)
  return max(math.abs(one - border), math.abs(other - border)) <= FENCE_REACH and math.abs(length) > 2 * FENCE_REACH
end

---Whether it is a line or a thin shape that runs along a border between cells, and so takes far more than it covers.
---@param outline wend.Outline
---@return boolean
function shapes.is_fence(outline)
  local corners = { { outline.left, outline.top }, { outline.right, outline.bottom } }
  local points = outline.is_line and outline.points or corners
  for at = 2, #points do
    local a, b = points[at - 1], points[at]
    if is_along_a_border(a[1], b[1], b[2] - a[2]) or is_along_a_border(a[2], b[2], b[1] - a[1]) then return true end
  end
  return false
end

return shapes
