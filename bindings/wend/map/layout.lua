-- How a map's pixels, its tiles, the grid's cells and world units relate.
local fault = require "wend.map.fault"
local grids = require "wend.grid"

---@class wend.Layout
---@field tile_width integer In pixels.
---@field tile_height integer
---@field cell_pixels number
---@field cell number In world units.
local Layout = {}
Layout.__index = Layout

local MOST_CELLS_ACROSS_A_TILE = 4

---@param width integer
---@param height integer
---@return integer side Of a square that divides the tile; if that would be tiny, the tile's shorter side.
local function square_for(width, height)
  local divisor, rest = width, height
  while rest > 0 do divisor, rest = rest, divisor % rest end
  local shorter = math.min(width, height)
  return divisor * MOST_CELLS_ACROSS_A_TILE >= shorter and divisor or shorter
end

---@param pixels number
---@return number
function Layout:to_world(pixels)
  return fault.check_coordinate(self.cell == self.cell_pixels and pixels or pixels / self.cell_pixels * self.cell)
end

---The nearest corner of a cell to a tile's top left corner, counted from the map's origin.
---@param x integer In tiles.
---@param y integer
---@param offset_x number In pixels.
---@param offset_y number
---@return integer i
---@return integer j
function Layout:corner(x, y, offset_x, offset_y)
  return math.floor(((x + 0.0) * self.tile_width + offset_x) / self.cell_pixels + 0.5),
    math.floor(((y + 0.0) * self.tile_height + offset_y) / self.cell_pixels + 0.5)
end

---@param left integer In cells from the map's origin.
---@param top integer
---@param right integer One past the last.
---@param bottom integer
---@return wend.Grid
function Layout:grid(left, top, right, bottom)
  fault.check_size(right + 0.0 - left, bottom + 0.0 - top)
  for _, edge in ipairs { left, top, right, bottom } do fault.check_coordinate((edge + 0.0) * self.cell) end
  local cell = self.cell
  return grids.new { width = right - left, height = bottom - top, cell = cell, x = left * cell, y = top * cell }
end

---@param tile_width integer
---@param tile_height integer
---@param options wend.MapOptions
---@return wend.Layout
return function(tile_width, tile_height, options)
  local cell_pixels = square_for(tile_width, tile_height) / (options.subdivide or 1)
  return setmetatable({
    tile_width = tile_width, tile_height = tile_height, cell_pixels = cell_pixels, cell = options.cell or cell_pixels,
  }, Layout)
end
