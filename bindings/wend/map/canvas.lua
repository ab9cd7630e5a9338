-- A map's grid while it is painted. Cells count from the map's origin, and what lies outside is cut off.
local fault = require "wend.map.fault"
local shapes = require "wend.map.shapes"

local floor, min, max = math.floor, math.min, math.max

---@class wend.MapCanvas
---@field grid wend.Grid
---@field left integer
---@field top integer
---@field right integer One past the last.
---@field bottom integer
---@field fill number|string The cost or terrain to paint with.
---@field box wend.CellBox
---@field brush wend.Brush
---@field work { crossings: number }
---@field needed? integer[] The bounds that would hold every wall, if these do not.
local Canvas = {}
Canvas.__index = Canvas

---Takes note of a wall's extent.
---@param left number
---@param top number
---@param right number
---@param bottom number
---@return number cells How far it reaches beyond the grid, if that is positive.
function Canvas:overhang(left, top, right, bottom)
  local sliver = shapes.SLIVER
  local beyond = max(self.left - left, self.top - top, right - self.right, bottom - self.bottom)
  if beyond <= sliver then return 0 end
  local needed = self.needed or { self.left, self.top, self.right, self.bottom }
  left, top = floor(left + sliver), floor(top + sliver)
  self.needed = {
    min(needed[1], left), min(needed[2], top),
    max(needed[3], math.ceil(right - sliver), left + 1), max(needed[4], math.ceil(bottom - sliver), top + 1),
  }
  return beyond
end

---@param left number
---@param top number
---@param right number
---@param bottom number
---@return boolean
function Canvas:touches(left, top, right, bottom)
  return left < self.right and top < self.bottom and right >= self.left and bottom >= self.top
end

---The cells of some outlines, found once for the many tiles that have them.
---@class wend.Stamp
---@field rows integer[][] As `{j, first, last}`.
---@field left number
---@field top number
---@field right number
---@field bottom number
---@field is_fence boolean

---@param outlines wend.Outline[]
---@return wend.Stamp
function Canvas:stamp(outlines)
  local far, found = math.huge, {}
  local stamp = { rows = {}, left = far, top = far, right = -far, bottom = -far, is_fence = false }
  local brush = shapes.brush(-fault.MAX_SIDE, fault.MAX_SIDE, self.work, function(j, first, last)
    if first <= last then found[#found + 1] = { j, first, last } end
    fault.check_values(#found)
  end)
  for _, outline in ipairs(outlines) do
    shapes.charge(self.work, #outline.points)
    brush:paint(outline)
    stamp.left, stamp.right = min(stamp.left, outline.left), max(stamp.right, outline.right)
    stamp.top, stamp.bottom = min(stamp.top, outline.top), max(stamp.bottom, outline.bottom)
    stamp.is_fence = stamp.is_fence or shapes.is_fence(outline)
  end
  table.sort(found, function(a, b) return a[1] < b[1] or a[1] == b[1] and a[2] < b[2] end)
  for _, row in ipairs(found) do
    local before = stamp.rows[#stamp.rows]
    if before and before[1] == row[1] and row[2] <= before[3] + 1 then
      before[3] = max(before[3], row[3])
    else
      stamp.rows[#stamp.rows + 1] = row
    end
  end
  return stamp
end

---@param stamp wend.Stamp
---@param i integer
---@param j integer
function Canvas:press(stamp, i, j)
  for _, row in ipairs(stamp.rows) do self.box(i + row[2], j + row[1], i + row[3] + 1, j + row[1] + 1) end
end

---@param layout wend.Layout
---@param left integer
---@param top integer
---@param right integer
---@param bottom integer
---@return wend.MapCanvas
return function(layout, left, top, right, bottom)
  local grid = layout:grid(left, top, right, bottom)
  local self = { grid = grid, left = left, top = top, right = right, bottom = bottom, work = { crossings = 0 } }
  function self.box(i0, j0, i1, j1)
    i0, j0, i1, j1 = max(i0, left), max(j0, top), min(i1, right), min(j1, bottom)
    if i0 < i1 and j0 < j1 then grid:fill(i0 - left, j0 - top, i1 - i0, j1 - j0, self.fill) end
  end
  local function row(j, first, last) self.box(first, j, last + 1, j + 1) end
  self.brush = shapes.brush(top, bottom - 1, self.work, row)
  return (setmetatable(self, Canvas))
end
