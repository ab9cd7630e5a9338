-- Reads one level of an LDtk project.
local draft = require "wend.map.draft"
local entities = require "wend.map.ldtk.entities"
local fault = require "wend.map.fault"
local field = require "wend.map.field"
local json = require "wend.map.json"
local layouts = require "wend.map.layout"
local open_project = require "wend.map.ldtk.project"
local paint = require "wend.map.paint"
local read_values = require "wend.map.ldtk.values"
local tiles = require "wend.map.tiles"

---@class wend.LdtkMap: wend.MapDraft
---@field project wend.LdtkProject
---@field values_of table<integer, wend.IntGridValues> By the uid of a layer's definition.
---@field tags_of table<integer, table<integer, wend.TileDraft>> By the uid of a tileset.

local DEFAULT_GRID_SIZE = 16

---What each type of layer has besides the common fields.
---@type table<string, fun(map: wend.LdtkMap, layer: wend.LayerDraft, node: table)>
local READ = {}

function READ.IntGrid(map, layer, node)
  if node.intGridCsv == nil and node.intGrid then
    fault.raise("its values are in the format of LDtk 0.7 or older; save the project with a newer LDtk")
  end
  local values = map.values_of[layer.info.id] or { tiles = {}, paths = {} }
  local block = {
    x = 0, y = 0, width = field.whole(node, "__cWid", 0), height = field.whole(node, "__cHei", 0),
    data = field.table(node, "intGridCsv"),
  }
  map:count_tiles(block)
  layer.blocks, layer.tiles, layer.parts = { block }, values.tiles, values.paths
end

function READ.Tiles(map, layer, node)
  local key = node.__type == "Tiles" and "gridTiles" or "autoLayerTiles"
  local text, side = field.table(node, key).json, layer.layout.tile_width
  if type(text) == "string" then node = { [key] = fault.within(key, json, "[" .. text .. "]") } end
  layer.loose = {}
  for at, tile in ipairs(field.list(node, key)) do
    local x, y = entities.pair(tile, "px")
    local id = field.whole(tile, "t", 0, 0) % (tiles.FIRST_FLAG - 1) + 1
    local flag = field.whole(tile, "f", 0, 0) > 0 and tiles.FIRST_FLAG or 0
    layer.loose[at] = { x = x / side, y = y / side, id = id + flag }
  end
  map:count_values(#layer.loose)
end
READ.AutoLayer = READ.Tiles

function READ.Entities(map, layer, node)
  layer.info.type, layer.info.objects, layer.tiles = "objectgroup", {}, nil
  for _, entity in ipairs(field.list(node, "entityInstances")) do
    local place = "entity " .. fault.show(entity.__identifier)
    map:add_object(layer, fault.within(place, entities.read, entity, layer, map.project))
  end
end

---@param map wend.LdtkMap
---@param node table
---@return wend.LayerDraft
local function read_layer(map, node)
  local read = READ[node.__type] or fault.raise("%s is not a type of layer", fault.show(node.__type))
  local layout, name = map.layout, field.text(node, "__identifier") or ""
  local x = field.number(node, "__pxTotalOffsetX", field.number(node, "pxOffsetX", 0))
  local y = field.number(node, "__pxTotalOffsetY", field.number(node, "pxOffsetY", 0))
  local layer = {
    offset_x = x, offset_y = y, layout = layout:with_tiles(field.whole(node, "__gridSize", 1)),
    tiles = map.tags_of[node.__tilesetDefUid] or {},
    info = {
      id = field.whole(node, "layerDefUid", 0, 0), name = name, path = name, type = "tilelayer", class = node.__type,
      visible = field.visible(node), x = layout:to_world(x), y = layout:to_world(y), properties = {},
    },
  }
  read(map, layer, node)
  return layer
end

---Each layer has a grid of its own. The IntGrid layers are the ones that must come out exactly.
---@param nodes table[]
---@param default integer
---@return integer side In pixels.
local function tile_side(nodes, default)
  local of_values, of_all
  for _, node in ipairs(nodes) do
    local side = fault.within("layer " .. fault.show(node.__identifier), field.whole, node, "__gridSize", 1)
    of_all = layouts.square_for(of_all or side, side)
    if node.__type == "IntGrid" then of_values = layouts.square_for(of_values or side, side) end
  end
  return of_values or of_all or default
end

---A tile's enum tags are its properties, so that `wall_property` can name one.
---@param map wend.LdtkMap
local function read_tags(map)
  for _, tileset in ipairs(field.list(map.project.definitions, "tilesets")) do
    local tagged = {}
    for _, tag in ipairs(field.list(tileset, "enumTags")) do
      local name, ids = field.text(tag, "enumValueId") or "", field.table(tag, "tileIds")
      for at = 1, #ids do
        local id = field.whole({ tileIds = ids[at] }, "tileIds", 0) + 1
        tagged[id] = tagged[id] or { properties = {} }
        tagged[id].properties[name] = true
      end
    end
    map.tags_of[field.whole(tileset, "uid", 0)] = tagged
    table.insert(map.tile_tables, tagged)
  end
end

---An option may name a field that no entity of this level has, so that one script suits every level.
---@param map wend.LdtkMap
local function declare_fields(map)
  local properties = {}
  for _, entity in ipairs(field.list(map.project.definitions, "entities")) do
    for _, node in ipairs(field.list(entity, "fieldDefs")) do properties[field.text(node, "identifier") or ""] = "" end
  end
  table.insert(map.tile_tables, { { properties = properties } })
end

---@param project wend.LdtkProject
---@param level table
---@param options wend.MapOptions
---@return wend.MapReading
local function read_level(project, level, options)
  if level.layerInstances == nil then fault.raise("it has no layers") end
  local nodes = field.list(level, "layerInstances")
  local side = tile_side(nodes, field.whole(project.document, "defaultGridSize", 1, DEFAULT_GRID_SIZE))
  local width, height = field.whole(level, "pxWid", 1), field.whole(level, "pxHei", 1)
  local layout = layouts.orthogonal(side, side, options)
  local map = draft(layout, math.ceil(width / side), math.ceil(height / side)) --[[@as wend.LdtkMap]]
  map.project, map.tags_of = project, {}
  map.values_of = read_values(map, options.walls --[[@as string[] ]] or {})
  read_tags(map)
  declare_fields(map)
  for at = #nodes, 1, -1 do -- LDtk lists them from the top down.
    local place = "layer " .. fault.show(nodes[at].__identifier)
    table.insert(map.layers, fault.within(place, read_layer, map, nodes[at]))
    if project.is_missing and nodes[at].__type == "IntGrid" then map.warnings:note("no_project", "the level") end
  end
  local grid = paint(map, options)
  local contents = map:contents(entities.fields(level, { offset_x = 0, offset_y = 0, layout = layout }, project))
  return { contents = contents, grid = grid }
end

---@param document table A project, or a level from a file of its own.
---@param path string
---@param from wend.MapSource
---@param options wend.MapOptions
---@return wend.MapReading
return function(document, path, from, options)
  if options.shapes then fault.raise("an LDtk project has no collision shapes, so leave out shapes") end
  local project = open_project(document, path, from)
  local name, level = project:level(options.level)
  local reading = fault.within("level " .. fault.show(name), read_level, project, level, options)
  reading.contents.level, reading.contents.levels = name, project.names
  return reading
end
