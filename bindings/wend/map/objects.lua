-- Tiled's objects, in world units.
local fault = require "wend.map.fault"
local field = require "wend.map.field"
local projection = require "wend.map.projection"
local tiles = require "wend.map.tiles"

---@class wend.MapObject
---@field id integer|string An LDtk entity's is its iid.
---@field name string
---@field class string
---@field layer string Its layer's name.
---@field shape "rectangle"|"ellipse"|"capsule"|"point"|"polygon"|"polyline"|"tile"|"text"
---@field x number The top left corner before rotation; for a line, polygon or point, its origin.
---@field y number
---@field width number
---@field height number
---@field rotation number Radians, clockwise on screen, about x and y.
---@field visible boolean
---@field properties table<string, any>
---@field points? number[][] Of a line or polygon, as `{x, y}`, ready for `follow`.
---@field tile? integer A tile object's id, without flip flags.
---@field text? string
---@field tags? string[] An LDtk entity's.
---@field pivot? number[] An LDtk entity's own position, as `{x, y}`.

local objects = {}

local MARKED_SHAPES = { "polygon", "polyline", "ellipse", "capsule", "point", "text" }

---@param node table
---@return string?
local function marked_shape(node)
  for _, shape in ipairs(MARKED_SHAPES) do
    if node[shape] or node.shape == shape then return shape end
  end
  return nil
end

---@param node table
---@return string
function objects.shape_of(node) return node.gid and "tile" or marked_shape(node) or "rectangle" end

---As in Tiled, an object's own shape or size replaces the template's as a whole, and what it leaves empty does not.
---@param node table
---@param tilesets wend.Tilesets
---@param folder string
---@return table
function objects.with_template(node, tilesets, folder)
  local name = field.text(node, "template")
  if not name then return node end
  local template, merged = tilesets:template(name, folder), {}
  for key, value in pairs(template) do merged[key] = value end
  for _, shape in ipairs(marked_shape(node) and MARKED_SHAPES or {}) do merged[shape] = nil end
  for key, value in pairs(node) do merged[key] = value ~= "" and value or merged[key] end
  if field.number(node, "width", 0) <= 0 or field.number(node, "height", 0) <= 0 then
    merged.width, merged.height = template.width, template.height
  end
  merged.class, merged.visible = field.class(node) or field.class(template), node.visible
  if node.visible == nil then merged.visible = template.visible end
  merged.properties = field.properties(node, field.properties(template))
  return merged
end

---@param node table
---@param shape string
---@param place wend.Frame
---@return number[][]? points Nil unless it is a line or a polygon.
function objects.points(node, shape, place)
  if shape ~= "polygon" and shape ~= "polyline" then return nil end
  local points = {}
  for at, point in ipairs(field.list(node, shape)) do
    points[at] = { place(field.number(point, "x"), field.number(point, "y")) }
  end
  return points
end

---@param drawing wend.Drawing
---@param tile wend.Tile
---@param layout wend.Layout
---@return number x, number y, number width, number height The ground that a tile object takes.
local function footprint(drawing, tile, layout)
  local width, height = drawing.width, drawing.height
  if layout.view then -- The image stands upright, on a diamond as wide as itself.
    local side = width / layout.drawn_width * layout.tile_height
    local x, y = drawing.place(width / 2, -side)
    return x, y, side, side
  end
  local offset_x = tile.width > 0 and tile.set.offset_x * width / tile.width or 0
  local offset_y = tile.height > 0 and tile.set.offset_y * height / tile.height or 0
  local x, y = drawing.place(offset_x, offset_y - height)
  return x, y, width, height
end

---@param node table
---@param tile wend.Tile
---@param view? wend.Projection
---@param place wend.Frame
---@return wend.Drawing
local function drawing_of(node, tile, view, place)
  local width, height = field.number(node, "width", 0), field.number(node, "height", 0)
  width, height = width == 0 and tile.width or width, height == 0 and tile.height or height
  local anchor = tile.set.anchor or { view and 0.5 or 0, 1 }
  local left, bottom = -anchor[1] * width, (1 - anchor[2]) * height
  return {
    id = field.whole(node, "gid", 0), width = width, height = height,
    place = function(dx, dy) return place(projection.offset_from_screen(view, left + dx, bottom + dy)) end,
  }
end

---@param node table
---@param layer wend.LayerDraft
---@param map wend.TiledMap
---@return wend.MapObject
function objects.read(node, layer, map)
  node = objects.with_template(node, map.tilesets, map.tilesets.folder)
  local layout, shape, rotation = map.layout, objects.shape_of(node), field.number(node, "rotation", 0) / 180 * math.pi
  local id = shape == "tile" and field.whole(node, "gid", 0) % tiles.FIRST_FLAG or nil
  local tile = id and map.tilesets:tile(id)
  local x, y = field.number(node, "x", 0) + layer.offset_x, field.number(node, "y", 0) + layer.offset_y
  local width, height = field.number(node, "width", 0), field.number(node, "height", 0)
  local place = projection.frame(layout.view, x, y, rotation)
  local drawing = tile and drawing_of(node, tile, layout.view, place)
  if tile and drawing then x, y, width, height = footprint(drawing, tile, layout) end

  local object = {
    id = field.whole(node, "id", 0, 0), name = field.text(node, "name") or "",
    class = field.class(node) or tile and tile.class or "", layer = layer.info.name, shape = shape, tile = id,
    x = layout:to_world(x), y = layout:to_world(y), width = layout:to_world(width), height = layout:to_world(height),
    rotation = rotation, visible = field.visible(node), properties = field.properties(node, tile and tile.properties),
    points = objects.points(node, shape, function(dx, dy)
      local point_x, point_y = place(dx, dy)
      return layout:to_world(point_x), layout:to_world(point_y)
    end),
  }
  if shape == "text" then object.text = field.text(type(node.text) == "table" and node.text or node, "text") or "" end
  if tile and tile.shapes then map.drawings[object] = drawing end
  return object
end

---@param node { id: any, name: any }
---@return string place For messages.
function objects.describe(node)
  if node.name and node.name ~= "" then return "object " .. fault.show(node.name) end
  return node.id and "object " .. fault.show(tonumber(node.id) or node.id) or "an object"
end

return objects
