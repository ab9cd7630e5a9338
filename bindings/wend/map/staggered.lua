-- Lays the hexagons or diamonds of a staggered map on square cells, so that each cell belongs to one tile, and two
-- tiles' cells are side by side only if the tiles share a side.
--
-- All here is written for shifted rows: u runs along a row, and v from row to row. Shifted columns swap x and y.
local field = require "wend.map.field"
local fault = require "wend.map.fault"
local layout = require "wend.map.layout"

local floor, min, max = math.floor, math.min, math.max

local CELLS_ACROSS_A_TILE = 8

---@class wend.StaggeredLayout: wend.Layout
---@field half number Half a tile, in pixels along u.
---@field tip number How far a tile's point reaches into the next row.
---@field pitch number From one row to the next.
---@field has_columns boolean
---@field shifted 0|1 The rows that are shifted are those with this remainder.
local Staggered = setmetatable({ is_staggered = true }, layout.Layout)
Staggered.__index = Staggered

---@generic T
---@param a T
---@param b T
---@return T
---@return T
function Staggered:swap(a, b)
  if self.has_columns then return b, a end
  return a, b
end

---The corner of the box round a tile.
---@param x number
---@param y number
---@return number u
---@return number v
function Staggered:start(x, y)
  local along, row = self:swap(x, y)
  return (2 * along + (row % 2 == self.shifted and 1 or 0)) * self.half, row * self.pitch
end

function Staggered:area(x, y, width, height, offset_x, offset_y)
  local along, row = self:swap(x, y)
  local length, rows = self:swap(width, height)
  local is_shifted = row % 2 == self.shifted
  local first = 2 * along + (rows == 1 and is_shifted and 1 or 0)
  local last = 2 * (along + length) + ((rows > 1 or is_shifted) and 1 or 0)
  local left, top = self:swap(self:snap(first * self.half), self:snap(row * self.pitch))
  local right, bottom = self:swap(self:snap(last * self.half), self:snap((row + rows) * self.pitch + self.tip))
  local i, j = self:snap(offset_x), self:snap(offset_y)
  return left + i, top + j, right + i, bottom + j
end

---Where a slanted side crosses a row of cells. The tiles on both sides of it ask with the same numbers.
---@param from integer
---@param to integer
---@param row integer
---@param rows integer
---@return integer
function Staggered:side(from, to, row, rows)
  local u = floor(from + (to - from) * (row + 0.5) / rows + 0.5)
  if self.tip < self.pitch then return u end
  -- Four diamonds meet in a point. Each gets one of the four cells there, so that nobody slips between two of them.
  if to > from then return max(from + 1, min(u, to - 1)) end
  return row == 0 and from or row == rows - 1 and to or u
end

function Staggered:cover(x, y, length, offset_x, offset_y, box)
  local i, j = self:snap(offset_x), self:snap(offset_y)
  local function strip(u0, u1, v0, v1)
    if self.has_columns then box(v0 + i, u0 + j, v1 + i, u1 + j) else box(u0 + i, v0 + j, u1 + i, v1 + j) end
  end
  local function point(left0, left1, right0, right1, v, rows)
    for row = 0, rows - 1 do
      strip(self:side(left0, left1, row, rows), self:side(right0, right1, row, rows), v + row, v + row + 1)
    end
  end
  for column = x, x + length - 1 do
    local u, v = self:start(column, y)
    local left, middle, right = self:snap(u), self:snap(u + self.half), self:snap(u + 2 * self.half)
    local top, upper, lower = self:snap(v), self:snap(v + self.tip), self:snap(v + self.pitch)
    point(middle, left, middle, right, top, upper - top)
    strip(left, right, upper, lower)
    point(left, middle, right, middle, lower, self:snap(v + self.pitch + self.tip) - lower)
  end
end

function Staggered:foot(x, y)
  local left, top = self:swap(self:start(x, y))
  return left, top + select(2, self:swap(2 * self.half, self.pitch + self.tip))
end

---@param document table
---@param key string
---@param default string
---@param other string
---@return boolean is_other
local function choice(document, key, default, other)
  local value = field.text(document, key) or default
  if value ~= default and value ~= other then
    fault.raise("%s must be '%s' or '%s', got %s", key, default, other, fault.show(value))
  end
  return value == other
end

---Halves are rounded to whole pixels, as Tiled does when it draws.
---@param document table
---@param options wend.MapOptions
---@return wend.Layout
return function(document, options)
  local width, height = field.whole(document, "tilewidth", 2), field.whole(document, "tileheight", 2)
  local has_columns = choice(document, "staggeraxis", "y", "x")
  local along, across = has_columns and height or width, has_columns and width or height
  local side = document.orientation == "hexagonal" and field.whole(document, "hexsidelength", 0, 0) or 0
  local tip = (math.modf((across - side) / 2)) + 0.0

  -- A hexagon's straight sides may be far shorter than the tile, and each is a way through.
  local cell_pixels = min(width, height) / CELLS_ACROSS_A_TILE
  while side > 0 and cell_pixels > max(side / 2, 1) do cell_pixels = cell_pixels / 2 end

  local self = layout.orthogonal(width, height, options, cell_pixels) --[[@as wend.StaggeredLayout]]
  self.half, self.tip, self.pitch = floor(along / 2) + 0.0, max(tip, 0), tip + side
  self.has_columns, self.shifted = has_columns, choice(document, "staggerindex", "odd", "even") and 0 or 1
  return (setmetatable(self, Staggered))
end
