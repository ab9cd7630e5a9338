-- A map while it is read: what the readers of Tiled and LDtk fill in, and paint.lua makes a grid of.
local fault = require "wend.map.fault"
local new_warnings = require "wend.map.warnings"

---@class wend.MapLayer
---@field id integer
---@field name string
---@field path string With its groups: "house/walls".
---@field type "tilelayer"|"objectgroup"|"imagelayer"|"group"
---@field class string
---@field visible boolean False also inside a hidden group.
---@field x number Its offset and its groups', in world units.
---@field y number
---@field properties table<string, any>
---@field tiles? integer How many are not empty.
---@field flipped? integer How many of those are flipped or rotated.
---@field chunks? integer In an infinite map.
---@field objects? wend.MapObject[]
---@field image? string

---What the file says of a tile, or of an IntGrid value.
---@class wend.TileDraft
---@field properties table<string, any>
---@field shapes? table[] Its collision shapes, as the file has them.
---@field terrain? string
---@field is_wall? boolean

---@class wend.LayerDraft
---@field info wend.MapLayer
---@field parent? wend.LayerDraft
---@field offset_x number In pixels of the map's plane.
---@field offset_y number
---@field layout? wend.Layout If its tiles are not of the map's size.
---@field tiles? table<integer, wend.TileDraft> By id. Only a layer of tiles has this.
---@field blocks? wend.TileBlock[]
---@field loose? { x: number, y: number, id: integer }[] Tiles that are listed one by one.
---@field parts? string[] Other paths that the option `walls` may name.

---@class wend.MapDraft
---@field layout wend.Layout
---@field orientation string
---@field width integer In tiles.
---@field height integer
---@field infinite? boolean
---@field layers wend.LayerDraft[]
---@field objects wend.MapObject[]
---@field drawings table<wend.MapObject, wend.Drawing> Of the tile objects that have collision shapes.
---@field tilesets? wend.Tilesets
---@field tile_tables table<integer, wend.TileDraft>[] All that its layers may use.
---@field warnings wend.MapWarnings
---@field tile_bytes number
---@field values integer Objects, points and properties, which templates and tiles can multiply.
local Draft = {}
Draft.__index = Draft

---@param count integer
function Draft:count_values(count)
  self.values = self.values + count
  fault.check_values(self.values)
end

---@param block wend.TileBlock
function Draft:count_tiles(block)
  fault.check_size(block.width, block.height)
  self.tile_bytes = self.tile_bytes + 4 * block.width * block.height
  fault.check_bytes(self.tile_bytes)
end

---@param layer wend.LayerDraft
---@param object wend.MapObject
function Draft:add_object(layer, object)
  table.insert(layer.info.objects, object)
  table.insert(self.objects, object)
  local count = 1 + #(object.points or {})
  for _ in pairs(object.properties) do count = count + 1 end
  self:count_values(count)
end

---An infinite map reaches as far as its chunks do, whatever size it declares.
---@return integer left, integer top, integer right, integer bottom In cells.
function Draft:bounds()
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, layer in ipairs(self.layers) do
    for _, chunk in ipairs(layer.info.chunks and layer.blocks or {}) do
      local i0, j0, i1, j1 =
        self.layout:area(chunk.x, chunk.y, chunk.width, chunk.height, layer.offset_x, layer.offset_y)
      left, top, right, bottom = math.min(left, i0), math.min(top, j0), math.max(right, i1), math.max(bottom, j1)
    end
  end
  if left < right and top < bottom then return left, top, right, bottom end
  if self.width == 0 or self.height == 0 then fault.raise("it has no area: its width or height is 0") end
  return self.layout:area(0, 0, self.width, self.height, 0, 0)
end

---@param properties table<string, any>
---@return wend.MapRecord
function Draft:contents(properties)
  local layout, layers = self.layout, {}
  for at, layer in ipairs(self.layers) do layers[at] = layer.info end
  return {
    width = self.width, height = self.height, scale = layout:to_world(1), orientation = self.orientation,
    tile_width = layout:to_world(layout.tile_width), tile_height = layout:to_world(layout.tile_height),
    layers = layers, objects = self.objects, properties = properties, view = layout.view,
    warnings = self.warnings:list(), levels = {},
  }
end

---@param layout wend.Layout
---@param width integer
---@param height integer
---@return wend.MapDraft
return function(layout, width, height)
  return (setmetatable({
    layout = layout, orientation = "orthogonal", width = width, height = height, layers = {}, objects = {},
    drawings = {}, tile_tables = {}, warnings = new_warnings(), tile_bytes = 0, values = 0,
  }, Draft))
end
