-- Tiled's objects, in world units.
local core = require "wend.core"
local fault = require "wend.map.fault"
local field = require "wend.map.field"
local tiles = require "wend.map.tiles"

---@class wend.MapObject
---@field id integer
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

local objects = {}

local MARKED_SHAPES = { "polygon", "polyline", "ellipse", "capsule", "point", "text" }

---Exact at right angles, and the same on every machine.
---@param radians number
---@return number cos
---@return number sin
local function cos_sin(radians)
  local cos, sin = core.cos(radians), core.sin(radians)
  return math.abs(cos) < 1e-12 and 0 or cos, math.abs(sin) < 1e-12 and 0 or sin
end

---@param x number
---@param y number
---@param radians number
---@return fun(dx: number, dy: number): number, number place Turns an offset about x and y.
function objects.frame(x, y, radians)
  local cos, sin = cos_sin(radians)
  return function(dx, dy) return x + dx * cos - dy * sin, y + dx * sin + dy * cos end
end

---@param node table
---@return string
local function shape_of(node)
  if node.gid then return "tile" end
  for _, shape in ipairs(MARKED_SHAPES) do
    if node[shape] or node.shape == shape then return shape end
  end
  return "rectangle"
end

---@param node table
---@param template table
---@return table
local function over_template(node, template)
  local merged = {}
  for key, value in pairs(template) do merged[key] = value end
  for key, value in pairs(node) do merged[key] = value end
  merged.properties = field.properties(node, field.properties(template))
  return merged
end

---@param node table
---@param layer wend.TiledLayer
---@param tilesets wend.Tilesets
---@param to_world fun(pixels: number): number
---@return wend.MapObject
function objects.read(node, layer, tilesets, to_world)
  local template = field.text(node, "template")
  if template then node = over_template(node, tilesets:template(template)) end
  local shape, rotation = shape_of(node), field.number(node, "rotation", 0) / 180 * math.pi
  local id = shape == "tile" and field.whole(node, "gid", 0) % tiles.FIRST_FLAG or nil
  local tile = tilesets.tiles[id] or {}
  local x, y = field.number(node, "x", 0) + layer.offset_x, field.number(node, "y", 0) + layer.offset_y
  local width, height = field.number(node, "width", 0), field.number(node, "height", 0)
  local place = objects.frame(x, y, rotation)
  if id then
    local set = tilesets:set_of(id)
    if width == 0 and height == 0 then width, height = set.width, set.height end
    local offset_x = set.width > 0 and set.offset_x * width / set.width or 0
    local offset_y = set.height > 0 and set.offset_y * height / set.height or 0
    x, y = place(offset_x - set.anchor[1] * width, offset_y - set.anchor[2] * height)
  end

  local object = {
    id = field.whole(node, "id", 0, 0), name = field.text(node, "name") or "",
    class = field.class(node) or tile.class or "", layer = layer.info.name, shape = shape, tile = id,
    x = to_world(x), y = to_world(y), width = to_world(width), height = to_world(height), rotation = rotation,
    visible = field.visible(node), properties = field.properties(node, tile.properties),
  }
  if shape == "text" then
    object.text = field.text(type(node.text) == "table" and node.text or node, "text") or ""
  elseif shape == "polygon" or shape == "polyline" then
    object.points = {}
    for at, point in ipairs(field.list(node, shape)) do
      local point_x, point_y = place(field.number(point, "x"), field.number(point, "y"))
      object.points[at] = { to_world(point_x), to_world(point_y) }
    end
  end
  return object
end

---@param node { id: any, name: any }
---@return string place For messages.
function objects.describe(node)
  if node.name and node.name ~= "" then return "object " .. fault.show(node.name) end
  return node.id and "object " .. fault.show(tonumber(node.id) or node.id) or "an object"
end

return objects
