-- Maps from Tiled, LDtk and the Moving AI benchmarks: a grid, and the objects on it.
local check = require "wend.check"
local class = require "wend.class"
local core = require "wend.core"
local fault = require "wend.map.fault"
local files = require "wend.files"
local projection = require "wend.map.projection"
local source = require "wend.map.source"

---@class wend.MapOptions
---@field walls? string|string[] Layers or groups, by name or path, in which every tile and shape is wall.
---@field wall_property? string Tiles, objects and layers that have this property set are wall.
---@field cost_property? string|false The property that makes fast or slow ground. Default "cost".
---@field terrain_property? string The property that names a terrain. Default: none.
---@field shapes? boolean Whether the collision shapes of tiles are walls.
---@field level? string|integer The level of an LDtk project, by name, iid or number. Default: the first.
---@field cell? number A cell's side in world units, which scales the whole map. By default a unit is a pixel.
---@field subdivide? integer Cells along a tile's side. Default 1.
---@field read? wend.Reader Replaces file access.

---All of a map but its grid.
---@class wend.MapContents
---@field objects wend.MapObject[]
---@field layers wend.MapLayer[] From the bottom up, each group before its members.
---@field properties table<string, any>
---@field width integer In tiles, as the file declares it.
---@field height integer
---@field tile_width number In world units.
---@field tile_height number
---@field scale number World units to a pixel.
---@field orientation "orthogonal"|"isometric"|"staggered"|"hexagonal"
---@field warnings string[] What was lost or is doubtful, and what mends it.
---@field level? string The name of an LDtk level.
---@field levels string[] The names of all the levels of an LDtk project.

---@class wend.MapRecord: wend.MapContents
---@field view? wend.Projection

---@alias wend.MapReading { contents: wend.MapRecord, grid: wend.Grid }

---Its fields are read-only.
---@class wend.Map: wend.MapContents
---@field grid wend.Grid
---@field _grid wend.Grid
---@field _contents fun(): wend.MapRecord A closure, so that a reload does not search a large map for code.
local Map = {}

local maps = {}

---@param map wend.Map
---@param method string
---@return wend.MapRecord
local function contents_of(map, method)
  if type(map) ~= "table" or not rawget(map, "_contents") then check.fail("call it as map:%s(...)", method) end
  return map._contents()
end

---The first object with that name, or the one with that id.
---@param name string|integer
---@return wend.MapObject? object
---@return string? message
function Map:object(name)
  local objects = contents_of(self, "object").objects
  if type(name) ~= "number" then check.type(name, "string", "name") end
  for _, object in ipairs(objects) do
    if object.name == name or object.id == name then return object end
  end
  return nil, ("the map has no object %s"):format(fault.show(name))
end

---The first layer with that path, or else with that name.
---@param name string
---@return wend.MapLayer? layer
---@return string? message
function Map:layer(name)
  local layers = contents_of(self, "layer").layers
  check.type(name, "string", "name")
  for _, key in ipairs { "path", "name" } do
    for _, layer in ipairs(layers) do
      if layer[key] == name then return layer end
    end
  end
  return nil, ("the map has no layer %s"):format(fault.show(name))
end

---@param x any
---@param y any
local function check_point(x, y)
  check.type(x, "number", "x")
  check.type(y, "number", "y")
end

---Where the editor draws a point of the world, in its pixels.
---@param x number
---@param y number
---@return number x
---@return number y
function Map:to_screen(x, y)
  local contents = contents_of(self, "to_screen")
  check_point(x, y)
  return projection.to_screen(contents.view, x / contents.scale, y / contents.scale)
end

---The point of the world that the editor draws at a pixel.
---@param x number
---@param y number
---@return number x
---@return number y
function Map:from_screen(x, y)
  local contents = contents_of(self, "from_screen")
  check_point(x, y)
  x, y = projection.from_screen(contents.view, x, y)
  return x * contents.scale, y * contents.scale
end

local getters = { grid = function(map) return map._grid end }
for name in pairs(check.set "objects layers properties width height tile_width tile_height scale level") do
  getters[name] = function(map) return map._contents()[name] end
end
-- A map from an older save has none of these.
function getters.orientation(map) return map._contents().orientation or "orthogonal" end
function getters.warnings(map) return map._contents().warnings or {} end
function getters.levels(map) return map._contents().levels or {} end
local metatable = class { name = "map", methods = Map, get = getters }

---@param contents wend.MapRecord
---@param grid wend.Grid
---@return wend.Map
function maps.wrap(contents, grid)
  return setmetatable({ _grid = grid, _contents = function() return contents end }, metatable)
end

---@param walls any
---@return string[]
local function layer_names(walls)
  if type(walls) == "string" then return { walls } end
  if type(walls) ~= "table" then
    check.fail("walls must be a layer's name or a list of names, got %s", core.describe(walls))
  end
  local names = {}
  for _ in pairs(walls) do
    check.type(walls[#names + 1], "string", ("walls[%d]"):format(#names + 1))
    names[#names + 1] = walls[#names + 1]
  end
  return names
end

local OPTIONS = check.set "walls wall_property cost_property terrain_property shapes level cell subdivide read"
local MIN_CELL = 1e-6

---@param from any
---@param options any
---@return wend.MapOptions options A copy, in which `walls` is a list.
function maps.check_arguments(from, options)
  if type(from) ~= "string" and type(from) ~= "table" then
    check.fail("a map must be a path or a table, got %s", core.describe(from))
  end
  check.options(options, OPTIONS, "load_map")
  local copy = {}
  for key, value in pairs(options or {}) do copy[key] = value end
  copy.walls = copy.walls == nil and {} or layer_names(copy.walls)
  if copy.wall_property ~= nil then check.type(copy.wall_property, "string", "wall_property") end
  if copy.cost_property then check.type(copy.cost_property, "string", "cost_property") end
  if copy.terrain_property ~= nil then check.type(copy.terrain_property, "string", "terrain_property") end
  if copy.read ~= nil then check.type(copy.read, "function", "read") end
  if copy.shapes ~= nil then check.type(copy.shapes, "boolean", "shapes") end
  local cell, parts, level = copy.cell, copy.subdivide, copy.level
  if level ~= nil and type(level) ~= "string" and not (type(level) == "number" and level >= 1 and level % 1 == 0) then
    check.fail("level must be a name or a whole number from 1 up, got %s", core.describe(level))
  end
  if cell ~= nil and not (type(cell) == "number" and cell >= MIN_CELL and cell <= fault.MAX_COORDINATE) then
    check.fail("cell must be a number from 1e-6 to 1e9, got %s", core.describe(cell))
  end
  if parts ~= nil and not (type(parts) == "number" and parts >= 1 and parts <= fault.MAX_SIDE and parts % 1 == 0) then
    check.fail("subdivide must be a whole number from 1 to %d, got %s", fault.MAX_SIDE, core.describe(parts))
  end
  return copy
end

---@param document table
---@param path string
---@return any is_ogmo
local function is_ogmo(document, path)
  local layer = type(document.layers) == "table" and document.layers[1]
  return document.ogmoVersion or document.levelPaths or type(layer) == "table" and layer._eid
    or path:lower():find("%.oe[lp]$") and document.type ~= "map"
end

---@param from string|table
---@param files_read wend.MapSource
---@param options wend.MapOptions
---@return wend.MapReading
local function read_map(from, files_read, options)
  local document, path = from, ""
  if type(from) == "string" then
    local text = files_read:text(from)
    local format = source.format_of(text, from)
    local parse = require("wend.map." .. format)
    if format == "movingai" then return (parse(text, options)) end
    document, path = parse(text), from
  end
  ---@cast document table
  if is_ogmo(document, path) then fault.raise("it is an Ogmo Editor file; only Tiled and LDtk are supported") end
  if document.jsonVersion or document.layerInstances or document.defs or document.__header__ then
    return require("wend.map.ldtk")(document, path, files_read, options)
  end
  return require("wend.map.tiled")(document, files.folder_of(path), files_read, options)
end

---@param from string|table
---@param options wend.MapOptions Checked.
---@return wend.MapReading? reading
---@return string? message
---@return table<string, string|false> texts Each file that it asked for.
function maps.read(from, options)
  local files_read = source.new(options.read)
  local reading, message = fault.catch(read_map, from, files_read, options)
  local name = type(from) == "string" and from or "map"
  -- Without its folder, so that a save is the same wherever the game is.
  local file, warnings = name:sub(#files.folder_of(name) + 1), reading and reading.contents.warnings or {}
  for at, warning in ipairs(warnings) do warnings[at] = ("%s: %s"):format(file, warning) end
  return reading, message and ("%s: %s"):format(name, message), files_read.texts
end

---@param from string|table
---@param options? wend.MapOptions
---@return wend.Map? map
---@return string? message
function maps.load(from, options)
  local reading, message = maps.read(from, maps.check_arguments(from, options))
  if not reading then return nil, message end
  return (maps.wrap(reading.contents, reading.grid))
end

return maps
