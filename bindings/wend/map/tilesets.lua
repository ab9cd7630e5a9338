-- A map's tilesets and object templates, in its own file or in others.
local fault = require "wend.map.fault"
local field = require "wend.map.field"
local files = require "wend.files"
local source = require "wend.map.source"

---@class wend.Tileset
---@field first integer Its first tile's id in the map.
---@field path? string
---@field anchor number[] The point of a tile object that its position gives, as fractions of its size.
---@field width number Of a tile, in pixels.
---@field height number
---@field offset_x number
---@field offset_y number

---@class wend.Tilesets
---@field sets wend.Tileset[]
---@field tiles table<integer, { class: string?, properties: table<string, any> }> By id in the map.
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

---@param node table
---@return table[] tiles
local function tiles_of(node)
  if not node.tileproperties and field.table(node, "tiles")[1] then return field.list(node, "tiles") end
  local list = {} -- Before Tiled 1.2, JSON keyed these by id.
  for id, properties in pairs(field.table(node, "tileproperties")) do
    list[#list + 1] = { id = id, properties = properties }
  end
  return list
end

---@param node table
---@param first integer
---@param path? string
function Tilesets:add(node, first, path)
  if path and node.type ~= "tileset" and not node.tilewidth then fault.raise("it is not a tileset") end
  local offset = field.table(node, "tileoffset")
  table.insert(self.sets, {
    first = first, path = path, anchor = ANCHORS[node.objectalignment] or ANCHORS.bottomleft,
    width = field.number(node, "tilewidth", 0), height = field.number(node, "tileheight", 0),
    offset_x = field.number(offset, "x", 0), offset_y = field.number(offset, "y", 0),
  })
  for _, tile in ipairs(tiles_of(node)) do
    self.tiles[first + field.whole(tile, "id", 0)] = { class = field.class(tile), properties = field.properties(tile) }
  end
end

---@param id integer Without flags.
---@return wend.Tileset
function Tilesets:set_of(id)
  local found = { first = 0, anchor = ANCHORS.bottomleft, width = 0, height = 0, offset_x = 0, offset_y = 0 }
  for _, set in ipairs(self.sets) do
    if set.first <= id and set.first > found.first then found = set end
  end
  return found
end

---@param path string
---@return table object With any tile id turned into the map's.
function Tilesets:read_template(path)
  local document = self.source:document(path)
  local object, tileset = document.object, field.table(document, "tileset")
  if type(object) ~= "table" then fault.raise("it is not a template") end
  if object.gid == nil then return object end
  local tileset_path = source.resolve(files.folder_of(path), field.text(tileset, "source") or "")
  for _, set in ipairs(self.sets) do
    if set.path == tileset_path then
      object.gid = field.whole(object, "gid", 0) - field.whole(tileset, "firstgid", 1, 1) + set.first
      return object
    end
  end
  return fault.raise("its tileset %s is not one of the map's", tileset_path)
end

---@param name string As the map has it.
---@return table object
function Tilesets:template(name)
  local path = source.resolve(self.folder, name)
  self.templates[path] = self.templates[path] or fault.within("template " .. path, self.read_template, self, path)
  return self.templates[path]
end

---@param document table
---@param folder string
---@param from wend.MapSource
---@return wend.Tilesets
return function(document, folder, from)
  local self = setmetatable({ sets = {}, tiles = {}, templates = {}, folder = folder, source = from }, Tilesets)
  for at, node in ipairs(field.list(document, "tilesets")) do
    -- A Lua export may name the tileset's file and still hold all of it.
    local name = field.text(node, "source")
      or not node.tilewidth and (field.text(node, "exportfilename") or field.text(node, "filename"))
    local path = name and source.resolve(folder, name) or nil
    fault.within("tileset " .. (path or at), function()
      self:add(path and from:document(path) or node, field.whole(node, "firstgid", 1), path)
    end)
  end
  return self
end
