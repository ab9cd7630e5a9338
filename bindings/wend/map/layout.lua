-- How a map's pixels, its tiles, the grid's cells and world units relate. Cells count from the map's origin here.
local fault = require "wend.map.fault"
local grids = require "wend.grid"
local projection = require "wend.map.projection"

---Cells, with `right` and `bottom` one past the last.
---@alias wend.CellBox fun(left: integer, top: integer, right: integer, bottom: integer)

---This one is for tiles in rows and columns. staggered.lua has the other kind.
---@class wend.Layout
---@field tile_width integer In pixels of the map's plane.
---@field tile_height integer
---@field drawn_width integer In pixels of the map's picture.
---@field drawn_height integer
---@field cell_pixels number
---@field cell number In world units.
---@field view? wend.Projection
---@field is_staggered? boolean
local Layout = {}
Layout.__index = Layout

local layout = { Layout = Layout }

local MOST_CELLS_ACROSS_A_TILE = 4

---@param width integer
---@param height integer
---@return integer side Of a square that divides both; if that would be tiny, the shorter one.
function layout.square_for(width, height)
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

---@param pixels number
---@return integer border The nearest one between cells.
function Layout:snap(pixels) return math.floor(pixels / self.cell_pixels + 0.5) end

---The cells that a block of tiles reaches.
---@param x number In tiles.
---@param y number
---@param width integer
---@param height integer
---@param offset_x number In pixels.
---@param offset_y number
---@return integer left, integer top, integer right, integer bottom
function Layout:area(x, y, width, height, offset_x, offset_y)
  local across, down = self.tile_width + 0.0, self.tile_height + 0.0
  return self:snap(x * across + offset_x), self:snap(y * down + offset_y),
    self:snap((x + width) * across + offset_x), self:snap((y + height) * down + offset_y)
end

---Gives the cells of some tiles in a row.
---@param x number
---@param y number
---@param length integer
---@param offset_x number
---@param offset_y number
---@param box wend.CellBox
function Layout:cover(x, y, length, offset_x, offset_y, box) box(self:area(x, y, length, 1, offset_x, offset_y)) end

---Where in the plane the bottom left corner of a tile's image is drawn.
---@param x number
---@param y number
---@return number x
---@return number y
function Layout:foot(x, y)
  local dx, dy = projection.offset_from_screen(self.view, self.view and -self.drawn_width / 2 or 0, self.drawn_height)
  return (x + 0.0) * self.tile_width + dx, (y + 0.0) * self.tile_height + dy
end

---The same cells, for a layer with square tiles of another size.
---@param side integer
---@return wend.Layout
function Layout:with_tiles(side)
  return (setmetatable({ tile_width = side, tile_height = side }, { __index = self }))
end

---@param left integer
---@param top integer
---@param right integer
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
---@param cell_pixels? number Before `subdivide`.
---@return wend.Layout
function layout.orthogonal(tile_width, tile_height, options, cell_pixels)
  cell_pixels = (cell_pixels or layout.square_for(tile_width, tile_height)) / (options.subdivide or 1)
  return (setmetatable({
    tile_width = tile_width, tile_height = tile_height, drawn_width = tile_width, drawn_height = tile_height,
    cell_pixels = cell_pixels, cell = options.cell or cell_pixels,
  }, Layout))
end

---Tiled measures both axes of an isometric plane by the tile's height.
---@param tile_width integer
---@param tile_height integer
---@param rows integer
---@param options wend.MapOptions
---@return wend.Layout
function layout.isometric(tile_width, tile_height, rows, options)
  local self = layout.orthogonal(tile_height, tile_height, options)
  self.drawn_width, self.view = tile_width, projection.isometric(tile_width, tile_height, rows)
  return self
end

return layout
