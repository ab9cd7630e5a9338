-- A map's tilesets and object templates, in its own file or in others.
local fault = require "wend.map.fault"
local field = require "wend.map.field"
local files = require "wend.files"
local projection = require "wend.map.projection"
local source = require "wend.map.source"

---@class wend.Tileset
---@field first integer Its first tile's id in the map.
---@field path? string
---@field folder string
---@field anchor? number[] The point of a tile object that its position gives, as fractions of its size.
---@field offset_x number In pixels.
---@field offset_y number
---@field fits_grid? boolean Whether layers draw its tiles at the map's size.
---@field keeps_aspect? boolean
---@field view? wend.Projection That of its collision shapes.
---@field grid_height? number
---@field plain wend.Tile Stands for the tiles that it says nothing about.

---@class wend.Tile: wend.TileDraft
---@field set wend.Tileset
---@field class? string
---@field width number Of its image, in pixels.
---@field height number

---@class wend.Tilesets
---@field sets wend.Tileset[] In the order of their ids.
---@field tiles table<integer, wend.Tile> By id in the map.
---@field by_path table<string, wend.Tileset>
---@field next_id integer One past all of theirs.
---@field has_shapes? boolean
---@field templates table<string, table>
---@field folder string
---@field source wend.MapSource
local Tilesets = {}
Tilesets.__index = Tilesets

local ANCHORS = {
  topleft = { 0, 0 }, top = { 0.5, 0 }, topright = { 1, 0 },
  left = { 0, 0.5 }, center = { 0.5, 0.5 }, right = { 1, 0.5 },
  bottomleft = { 0, 1 }, bottom = { 0.5, 1 }, bottomright = { 1, 1 },
}

-- Old files do not say how many tiles a tileset has.
local ROOM_FOR_UNCOUNTED_TILES = 65536

local NO_SET = { first = 0, folder = "", offset_x = 0, offset_y = 0 }
NO_SET.plain = { set = NO_SET, width = 0, height = 0, properties = {} }

---@param node table
---@return table[] tiles
local function tiles_of(node)
  local given, properties = field.table(node, "tiles"), field.table(node, "tileproperties")
  if not node.tileproperties and given[1] then return field.list(node, "tiles") end
  local list = {} -- Before Tiled 1.2, JSON keyed these by id.
  for id, own in pairs(properties) do
    if type(given[id]) ~= "table" then list[#list + 1] = { id = id, properties = own } end
  end
  for id, tile in pairs(given) do
    if type(id) == "string" and type(tile) == "table" then
      list[#list + 1] = setmetatable({ id = id, properties = properties[id] }, { __index = tile })
    end
  end
  return list
end

---@param tile table
---@return table[]? shapes Nil unless one is more than a point.
local function shapes_of(tile)
  local group = tile.objectgroup or tile.objectGroup or field.list(tile, "layers")[1]
  local nodes = type(group) == "table" and field.list(group, "objects") or {}
  for _, node in ipairs(nodes) do
    if not node.point and node.shape ~= "point" then return nodes end
  end
  return nil
end

---@param tile table
---@param set wend.Tileset
---@return wend.Tile
local function read_tile(tile, set)
  -- In a collection each tile has an image of its own, and may be a part of that.
  local width = field.number(tile, "width", field.number(tile, "imagewidth", 0))
  local height = field.number(tile, "height", field.number(tile, "imageheight", 0))
  return {
    set = set, class = field.class(tile), properties = field.properties(tile), shapes = shapes_of(tile),
    width = width > 0 and width or set.plain.width, height = height > 0 and height or set.plain.height,
  }
end

---@param node table
---@param first integer
---@param path? string
---@return wend.Tileset
function Tilesets:add(node, first, path)
  if path and node.type ~= "tileset" and not node.tilewidth then fault.raise("it is not a tileset") end
  local offset, grid = field.table(node, "tileoffset"), field.table(node, "grid")
  local set = {
    first = first, path = path, folder = path and files.folder_of(path) or self.folder,
    anchor = ANCHORS[node.objectalignment], offset_x = field.number(offset, "x", 0),
    offset_y = field.number(offset, "y", 0), fits_grid = node.tilerendersize == "grid",
    keeps_aspect = node.fillmode == "preserve-aspect-fit",
  }
  local width, height = field.number(node, "tilewidth", 0), field.number(node, "tileheight", 0)
  set.plain = { set = set, width = width, height = height, properties = {} }
  local grid_width, grid_height = field.number(grid, "width", width), field.number(grid, "height", height)
  if grid.orientation == "isometric" and grid_width > 0 and grid_height > 0 then
    set.view, set.grid_height = projection.isometric(grid_width, grid_height, 1), grid_height
  end
  self.next_id = math.max(self.next_id, first + math.floor(field.number(node, "tilecount", ROOM_FOR_UNCOUNTED_TILES)))
  for _, tile in ipairs(tiles_of(node)) do
    local id = first + field.whole(tile, "id", 0)
    self.tiles[id] = read_tile(tile, set)
    self.next_id, self.has_shapes = math.max(self.next_id, id + 1), self.has_shapes or self.tiles[id].shapes ~= nil
  end
  table.insert(self.sets, set)
  if path then self.by_path[path] = self.by_path[path] or set end
  return set
end

---@param path string
---@param first integer
---@return wend.Tileset
function Tilesets:add_file(path, first)
  local set, message = fault.catch(function() return self:add(self.source:document(path), first, path) end)
  if set then return set end
  local lacks_library = tostring(message):find("needs the Lua module", 1, true)
  return fault.raise("tileset %s: %s%s", path, message,
    lacks_library and [[; or tick "Embed tilesets" in Tiled's preferences, and export the map again]] or "")
end

---@param id integer Without flags.
---@return wend.Tile
function Tilesets:tile(id)
  if self.tiles[id] then return self.tiles[id] end
  local low, high = 0, #self.sets
  while low < high do
    local middle = math.ceil((low + high) / 2)
    if self.sets[middle].first <= id then low = middle else high = middle - 1 end
  end
  return (self.sets[low] or NO_SET).plain
end

---@param path string
---@return table object With any tile id turned into the map's.
function Tilesets:read_template(path)
  local document = self.source:document(path)
  local object, tileset = document.object, field.table(document, "tileset")
  if type(object) ~= "table" then fault.raise("it is not a template") end
  if object.gid == nil then return object end
  local name = field.text(tileset, "source") or fault.raise("it has a tile, but names no tileset")
  local tileset_path = source.resolve(files.folder_of(path), name)
  local set = self.by_path[tileset_path] or self:add_file(tileset_path, self.next_id)
  object.gid = field.whole(object, "gid", 0) - field.whole(tileset, "firstgid", 1, 1) + set.first
  return object
end

---@param name string As a file in that folder has it.
---@param folder string
---@return table object
function Tilesets:template(name, folder)
  local path = source.resolve(folder, name)
  self.templates[path] = self.templates[path] or fault.within("template " .. path, self.read_template, self, path)
  return self.templates[path]
end

---@param document table
---@param folder string
---@param from wend.MapSource
---@return wend.Tilesets
return function(document, folder, from)
  local self = setmetatable({
    sets = {}, tiles = {}, by_path = {}, next_id = 1, templates = {}, folder = folder, source = from,
  }, Tilesets)
  local order = {}
  for at, node in ipairs(field.list(document, "tilesets")) do
    -- A Lua export may name the tileset's file and still hold all of it.
    local name = field.text(node, "source")
      or not node.tilewidth and (field.text(node, "exportfilename") or field.text(node, "filename"))
    local path = name and source.resolve(folder, name)
    local place = "tileset " .. (path or at)
    local first = fault.within(place, field.whole, node, "firstgid", 1)
    order[path and self:add_file(path, first) or fault.within(place, self.add, self, node, first)] = at
  end
  table.sort(self.sets, function(a, b) return a.first < b.first or a.first == b.first and order[a] > order[b] end)
  return self
end
