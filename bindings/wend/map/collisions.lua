-- Puts a tile's own collision shapes where Tiled draws them: flipped, scaled and turned with the tile's image.
local fault = require "wend.map.fault"
local field = require "wend.map.field"
local objects = require "wend.map.objects"
local projection = require "wend.map.projection"
local shapes = require "wend.map.shapes"
local tiles = require "wend.map.tiles"

local collisions = {}

---How a tile's image is drawn.
---@class wend.Drawing
---@field id integer With its flags.
---@field width number In pixels.
---@field height number
---@field place wend.Frame From the image's bottom left corner, before any tile offset, to the map's plane.

---@param id integer
---@param bit 1|2|4|8
---@return boolean
local function has_flag(id, bit) return math.floor(id / tiles.FIRST_FLAG / bit) % 2 == 1 end

---@param tile wend.Tile
---@param drawing wend.Drawing
---@param is_hexagonal boolean There the flags turn a tile by sixths.
---@return wend.Frame place From a pixel of the image to the map's plane.
local function image_frame(tile, drawing, is_hexagonal)
  local set, id, width, height = tile.set, drawing.id, drawing.width, drawing.height
  local scale_x, scale_y = tile.width > 0 and width / tile.width or 1, tile.height > 0 and height / tile.height or 1
  if set.keeps_aspect then scale_x, scale_y = math.min(scale_x, scale_y), math.min(scale_x, scale_y) end
  local x, y = width / 2 + set.offset_x * scale_x, set.offset_y * scale_y - height / 2
  local flips_x, flips_y, degrees = has_flag(id, 8), has_flag(id, 4), 0
  if is_hexagonal then
    degrees = (has_flag(id, 2) and 60 or 0) + (has_flag(id, 1) and 120 or 0)
  elseif has_flag(id, 2) then
    flips_x, flips_y, degrees = flips_y, not flips_x, 90
    x, y = x + (height - width) / 2, y + (height - width) / 2
  end
  scale_x, scale_y = flips_x and -scale_x or scale_x, flips_y and -scale_y or scale_y
  local turn = projection.frame(nil, x, y, degrees / 180 * math.pi)
  return function(dx, dy)
    return drawing.place(turn((dx - tile.width / 2) * scale_x, (dy - tile.height / 2) * scale_y))
  end
end

---@param map wend.TiledMap
---@param drawing wend.Drawing
---@return wend.Outline[] outlines In cells.
function collisions.outlines(map, drawing)
  local tile, cell = map.tilesets:tile(drawing.id % tiles.FIRST_FLAG), map.layout.cell_pixels
  local set, to_plane = tile.set, image_frame(tile, drawing, map.orientation == "hexagonal")
  local drop = set.view and tile.height - set.grid_height or 0 -- An isometric tileset's diamond is at the bottom.
  local outlines = {}
  for _, node in ipairs(tile.shapes) do
    node = objects.with_template(node, map.tilesets, set.folder)
    local shape = objects.shape_of(node)
    local frame = projection.frame(set.view, field.number(node, "x", 0), field.number(node, "y", 0),
      field.number(node, "rotation", 0) / 180 * math.pi)
    local function place(dx, dy)
      local x, y = projection.to_screen(set.view, frame(dx * cell, dy * cell))
      x, y = to_plane(x, y + drop)
      return fault.check_coordinate(x) / cell, fault.check_coordinate(y) / cell
    end
    local width, height = field.number(node, "width", 0) / cell, field.number(node, "height", 0) / cell
    local points = objects.points(node, shape, function(x, y) return place(x / cell, y / cell) end)
    if shapes.has_extent { shape = shape, width = width, height = height, points = points } then
      outlines[#outlines + 1] = shapes.outline(shape, points or shapes.rounded_box(shape, width, height, place))
    end
  end
  return outlines
end

return collisions
