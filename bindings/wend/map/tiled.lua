-- Reads a Tiled map, whichever format it was parsed from.
local draft = require "wend.map.draft"
local fault = require "wend.map.fault"
local field = require "wend.map.field"
local layouts = require "wend.map.layout"
local objects = require "wend.map.objects"
local paint = require "wend.map.paint"
local projection = require "wend.map.projection"
local read_tilesets = require "wend.map.tilesets"
local staggered = require "wend.map.staggered"

---@class wend.TiledMap: wend.MapDraft
---@field tilesets wend.Tilesets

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
  map:count_tiles(block)
  return block
end

---What each type of layer has besides the common fields.
---@type table<string, fun(map: wend.TiledMap, layer: wend.LayerDraft, node: table)>
local READ = {}

function READ.tilelayer(map, layer, node)
  local encoding, compression = field.text(node, "encoding"), field.text(node, "compression")
  if encoding and not ENCODINGS[encoding] then fault.raise("the encoding %s is not supported", fault.show(encoding)) end
  if compression and not COMPRESSIONS[compression] then
    fault.raise("%s compression is not supported; set the map's Tile Layer Format to CSV, zlib or gzip",
      fault.show(compression))
  end
  local is_chunked = node.chunks ~= nil or map.infinite
  layer.blocks, layer.tiles = {}, map.tilesets.tiles
  for at, part in ipairs(is_chunked and field.list(node, "chunks") or { node }) do
    layer.blocks[at] = read_block(map, part, compression)
  end
  layer.info.chunks = is_chunked and #layer.blocks or nil
end

function READ.objectgroup(map, layer, node)
  layer.info.objects = {}
  for _, item in ipairs(field.list(node, "objects")) do
    map:add_object(layer, fault.within(objects.describe(item), objects.read, item, layer, map))
  end
end

function READ.imagelayer(_, layer, node) layer.info.image = field.text(node, "image") end

---@param map wend.TiledMap
---@param node table
---@param path string
---@param parent? wend.LayerDraft
---@return wend.LayerDraft
local function read_layer(map, node, path, parent)
  local read = READ[node.type]
  if not read and node.type ~= "group" then fault.raise("%s is not a type of layer", fault.show(node.type)) end
  local layout = map.layout
  local x, y = field.number(node, "offsetx", 0), field.number(node, "offsety", 0)
  x, y = projection.offset_from_screen(layout.view, x, y)
  x, y = x + (parent and parent.offset_x or 0), y + (parent and parent.offset_y or 0)
  local layer = { parent = parent, offset_x = x, offset_y = y }
  layer.info = {
    id = field.whole(node, "id", 0, 0), name = node.name or "", path = path, type = node.type,
    class = field.text(node, "class") or "", visible = field.visible(node) and (not parent or parent.info.visible),
    x = layout:to_world(x), y = layout:to_world(y), properties = field.properties(node),
  }
  if read then read(map, layer, node) end
  return layer
end

---@param map wend.TiledMap
---@param holder table The map or a group.
---@param parent? wend.LayerDraft
---@param depth integer
local function read_layers(map, holder, parent, depth)
  fault.check_depth(depth)
  for _, node in ipairs(field.list(holder, "layers")) do
    local path = (parent and parent.info.path .. "/" or "") .. (field.text(node, "name") or "")
    map:count_values(1 + math.floor(#path / 64))
    local layer = fault.within("layer " .. fault.show(path), read_layer, map, node, path, parent)
    map.layers[#map.layers + 1] = layer
    if node.type == "group" then read_layers(map, node, layer, depth + 1) end
  end
end

---@param document table
local function check_kind(document)
  if document.type ~= nil and document.type ~= "map" then
    fault.raise("it is not a Tiled map: its type is %s", fault.show(document.type))
  end
  if document.layers == nil then fault.raise("it is not a Tiled map: it has no layers") end
end

---@param document table
---@param orientation string
---@param options wend.MapOptions
---@return wend.Layout
local function layout_of(document, orientation, options)
  if orientation == "staggered" or orientation == "hexagonal" then return staggered(document, options) end
  local width, height = field.whole(document, "tilewidth", 1), field.whole(document, "tileheight", 1)
  if orientation == "orthogonal" then return layouts.orthogonal(width, height, options) end
  if orientation ~= "isometric" then
    fault.raise("%s maps are not supported, only orthogonal, isometric, staggered and hexagonal ones",
      fault.show(orientation))
  end
  return layouts.isometric(width, height, field.whole(document, "height", 0), options)
end

---@param document table
---@param folder string Where its tilesets and templates are looked for.
---@param from wend.MapSource
---@param options wend.MapOptions
---@return wend.MapReading
return function(document, folder, from, options)
  check_kind(document)
  if options.level then fault.raise("a Tiled map has no levels, so leave out level") end
  local orientation = field.text(document, "orientation") or "orthogonal"
  local layout = layout_of(document, orientation, options)
  local width, height = field.whole(document, "width", 0), field.whole(document, "height", 0)
  local map = draft(layout, width, height) --[[@as wend.TiledMap]]
  map.orientation, map.infinite = orientation, document.infinite == true or document.infinite == "1"
  map.tilesets = read_tilesets(document, folder, from)
  map.tile_tables[1] = map.tilesets.tiles
  read_layers(map, document, nil, 1)
  if options.shapes and not map.tilesets.has_shapes then map.warnings:note("no_shapes", "the map") end
  local grid = paint(map, options)
  return { contents = map:contents(field.properties(document)), grid = grid }
end
