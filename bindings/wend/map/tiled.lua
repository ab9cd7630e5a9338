-- Reads a Tiled map, whichever format it was parsed from.
local fault = require "wend.map.fault"
local field = require "wend.map.field"
local new_layout = require "wend.map.layout"
local objects = require "wend.map.objects"
local paint = require "wend.map.paint"
local read_tilesets = require "wend.map.tilesets"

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

---@class wend.TiledLayer
---@field info wend.MapLayer
---@field parent? wend.TiledLayer
---@field offset_x number In pixels.
---@field offset_y number
---@field blocks? wend.TileBlock[]

---A map while it is read.
---@class wend.TiledMap
---@field width integer In tiles.
---@field height integer
---@field infinite boolean
---@field layout wend.Layout
---@field to_world fun(pixels: number): number
---@field tilesets wend.Tilesets
---@field layers wend.TiledLayer[]
---@field objects wend.MapObject[]
---@field tile_bytes number
---@field values integer Objects, points and properties, which templates and tiles can multiply.
---@field grid wend.Grid
---@field left integer The grid's first cell, counted from the map's origin.
---@field top integer

local ENCODINGS = { csv = true, lua = true, base64 = true }
local COMPRESSIONS = { zlib = true, gzip = true }

---@param map wend.TiledMap
---@param node table A layer or a chunk.
---@param compression? string
---@return wend.TileBlock
local function read_block(map, node, compression)
  local block = {
    x = field.whole(node, "x", -fault.MAX_COORDINATE, 0), y = field.whole(node, "y", -fault.MAX_COORDINATE, 0),
    width = field.whole(node, "width", 0, map.width), height = field.whole(node, "height", 0, map.height),
    data = node.data, compression = compression,
  }
  if type(block.data) ~= "string" and type(block.data) ~= "table" then fault.raise("it has no data") end
  fault.check_size(block.width, block.height)
  map.tile_bytes = map.tile_bytes + 4 * block.width * block.height
  fault.check_bytes(map.tile_bytes)
  return block
end

---What each type of layer has besides the common fields.
---@type table<string, fun(map: wend.TiledMap, layer: wend.TiledLayer, node: table)>
local READ = {}

function READ.tilelayer(map, layer, node)
  local encoding, compression = field.text(node, "encoding"), field.text(node, "compression")
  if encoding and not ENCODINGS[encoding] then fault.raise("the encoding %s is not supported", fault.show(encoding)) end
  if compression and not COMPRESSIONS[compression] then
    fault.raise("%s compression is not supported; set the map's Tile Layer Format to CSV, zlib or gzip",
      fault.show(compression))
  end
  local is_chunked = node.chunks ~= nil or map.infinite
  layer.blocks = {}
  for at, part in ipairs(is_chunked and field.list(node, "chunks") or { node }) do
    layer.blocks[at] = read_block(map, part, compression)
  end
  layer.info.chunks = is_chunked and #layer.blocks or nil
end

function READ.objectgroup(map, layer, node)
  layer.info.objects = {}
  for at, item in ipairs(field.list(node, "objects")) do
    local object = fault.within(objects.describe(item), objects.read, item, layer, map.tilesets, map.to_world)
    layer.info.objects[at], map.objects[#map.objects + 1] = object, object
    map.values = map.values + 1 + #(object.points or {})
    for _ in pairs(object.properties) do map.values = map.values + 1 end
    fault.check_values(map.values)
  end
end

function READ.imagelayer(_, layer, node) layer.info.image = field.text(node, "image") end

---@param map wend.TiledMap
---@param node table
---@param path string
---@param parent? wend.TiledLayer
---@return wend.TiledLayer
local function read_layer(map, node, path, parent)
  local read = READ[node.type]
  if not read and node.type ~= "group" then fault.raise("%s is not a type of layer", fault.show(node.type)) end
  local x = field.number(node, "offsetx", 0) + (parent and parent.offset_x or 0)
  local y = field.number(node, "offsety", 0) + (parent and parent.offset_y or 0)
  local layer = { parent = parent, offset_x = x, offset_y = y }
  layer.info = {
    id = field.whole(node, "id", 0, 0), name = node.name or "", path = path, type = node.type,
    class = field.text(node, "class") or "", visible = field.visible(node) and (not parent or parent.info.visible),
    x = map.to_world(x), y = map.to_world(y), properties = field.properties(node),
  }
  if read then read(map, layer, node) end
  return layer
end

---@param map wend.TiledMap
---@param holder table The map or a group.
---@param parent? wend.TiledLayer
---@param depth integer
local function read_layers(map, holder, parent, depth)
  fault.check_depth(depth)
  for _, node in ipairs(field.list(holder, "layers")) do
    local path = (parent and parent.info.path .. "/" or "") .. (field.text(node, "name") or "")
    map.values = map.values + 1 + math.floor(#path / 64)
    fault.check_values(map.values)
    local layer = fault.within("layer " .. fault.show(path), read_layer, map, node, path, parent)
    map.layers[#map.layers + 1] = layer
    if node.type == "group" then read_layers(map, node, layer, depth + 1) end
  end
end

---An infinite map reaches as far as its chunks do, whatever size it declares.
---@param map wend.TiledMap
---@return integer left, integer top, integer right, integer bottom In cells.
local function bounds(map)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, layer in ipairs(map.layers) do
    for _, chunk in ipairs(layer.info.chunks and layer.blocks or {}) do
      local i, j = map.layout:corner(chunk.x, chunk.y, layer.offset_x, layer.offset_y)
      left, top = math.min(left, i), math.min(top, j)
      i, j = map.layout:corner(chunk.x + chunk.width, chunk.y + chunk.height, layer.offset_x, layer.offset_y)
      right, bottom = math.max(right, i), math.max(bottom, j)
    end
  end
  if left < right and top < bottom then return left, top, right, bottom end
  if map.width == 0 or map.height == 0 then fault.raise("it has no area: its width or height is 0") end
  return 0, 0, map.layout:corner(map.width, map.height, 0, 0)
end

---@param document table
local function check_kind(document)
  if document.type ~= nil and document.type ~= "map" then
    fault.raise("it is not a Tiled map: its type is %s", fault.show(document.type))
  end
  if document.layers == nil then fault.raise("it is not a Tiled map: it has no layers") end
  local orientation = field.text(document, "orientation") or "orthogonal"
  if orientation ~= "orthogonal" then
    fault.raise("%s maps are not supported, only orthogonal ones", fault.show(orientation))
  end
end

---@param document table
---@param folder string Where its tilesets and templates are looked for.
---@param from wend.MapSource
---@param options wend.MapOptions
---@return wend.MapReading
return function(document, folder, from, options)
  check_kind(document)
  local layout = new_layout(field.whole(document, "tilewidth", 1), field.whole(document, "tileheight", 1), options)
  local map = {
    width = field.whole(document, "width", 0), height = field.whole(document, "height", 0),
    infinite = document.infinite == true or document.infinite == "1",
    layout = layout, to_world = function(pixels) return layout:to_world(pixels) end,
    tilesets = read_tilesets(document, folder, from), layers = {}, objects = {}, tile_bytes = 0, values = 0,
  }
  read_layers(map, document, nil, 1)
  local left, top, right, bottom = bounds(map)
  map.grid, map.left, map.top = layout:grid(left, top, right, bottom), left, top
  paint(map, options)

  local layers = {}
  for at, layer in ipairs(map.layers) do layers[at] = layer.info end
  local contents = {
    width = map.width, height = map.height, scale = layout:to_world(1),
    tile_width = layout:to_world(layout.tile_width), tile_height = layout:to_world(layout.tile_height),
    layers = layers, objects = map.objects, properties = field.properties(document),
  }
  return { contents = contents, grid = map.grid }
end
