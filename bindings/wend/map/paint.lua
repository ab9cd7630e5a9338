-- Writes the walls, costs and terrains of a Tiled map into the grid.
local check = require "wend.check"
local fault = require "wend.map.fault"
local new_reader = require "wend.map.ground"
local objects = require "wend.map.objects"
local shapes = require "wend.map.shapes"
local tiles = require "wend.map.tiles"

local WALL = math.huge
local PLAIN_WALL = { cost = WALL }
local MOST_NAMES_LISTED = 100

---@class wend.Painter
---@field map wend.TiledMap
---@field wall_names table<string, true>
---@field reader wend.GroundReader
---@field paint_object fun(object: wend.MapObject, fill: number|string)
---@field has_walls? boolean
---@field walls_covered? boolean Whether other ground was painted after a wall, and so perhaps over it.
local Painter = {}
Painter.__index = Painter

---@param what string
---@param name string
---@param names string[]
local function refuse_unknown(what, name, names)
  local known, listed = {}, {}
  for at = 1, math.min(#names, MOST_NAMES_LISTED) do
    listed[at], known[names[at]:sub(-60):match("[^/]*$")] = fault.show(names[at]), true
  end
  if #names > #listed then listed[#listed + 1] = ("and %d more"):format(#names - #listed) end
  local nearest, edits = check.nearest(name, known)
  fault.raise("there is no %s '%s'%s (there are: %s)", what, name,
    edits <= 2 and ("; did you mean '%s'?"):format(nearest) or "", listed[1] and table.concat(listed, ", ") or "none")
end

---@param map wend.TiledMap
---@param wanted string[]
---@return table<string, true>
local function checked_layer_names(map, wanted)
  local paths, known, set = {}, {}, {}
  for at, layer in ipairs(map.layers) do
    paths[at], known[layer.info.path], known[layer.info.name] = layer.info.path, true, true
  end
  for _, name in ipairs(wanted) do
    if not known[name] then refuse_unknown("layer", name, paths) end
    set[name] = true
  end
  return set
end

---@param map wend.TiledMap
---@param name string
local function check_property_is_used(map, name)
  local known = {}
  local function note(owner)
    for key in pairs(owner.properties) do known[key] = true end
  end
  for _, tile in pairs(map.tilesets.tiles) do note(tile) end
  for _, layer in ipairs(map.layers) do
    note(layer.info)
    for _, object in ipairs(layer.info.objects or {}) do note(object) end
  end
  if not known[name] then refuse_unknown("tile, object or layer with the property", name, check.sorted_keys(known)) end
end

---@param layer? wend.TiledLayer
---@return wend.Ground?
function Painter:layer_ground(layer)
  if not layer then return nil end
  local is_wall = self.wall_names[layer.info.name] or self.wall_names[layer.info.path]
  if is_wall and not self.reader.terrain_property then return PLAIN_WALL end -- Whatever its groups say.
  return self.reader:ground(layer.info.properties, self:layer_ground(layer.parent), is_wall)
end

---@param ground? wend.Ground|false
---@param walls_only boolean
---@return number|string|nil fill What to fill its cells with, if anything.
function Painter:fill_for(ground, walls_only)
  if not ground then return nil end
  if ground.cost == WALL then
    self.has_walls = true
  elseif walls_only then
    return nil
  else
    self.walls_covered = self.has_walls
  end
  self.reader:note_use(ground)
  return ground.terrain or ground.cost
end

---A tileset's terrains are defined even if this map has none of them, so that one script suits every level.
function Painter:define_tiles_terrains()
  local reader, all = self.reader, self.map.tilesets.tiles
  for _, id in ipairs(check.sorted_keys(all)) do
    if all[id].properties[reader.terrain_property] ~= nil then
      fault.within(("tile %d"):format(id), reader.ground, reader, all[id].properties)
    end
  end
end

---Counts the layer's tiles too, since decoding them is the slow part.
---@param layer wend.TiledLayer
---@param walls_only boolean
function Painter:tiles(layer, walls_only)
  local map, reader, layer_ground, grounds = self.map, self.reader, self:layer_ground(layer), {}
  local grid, layout, count, flipped = map.grid, map.layout, 0, 0
  local width, height = grid.width, grid.height

  local function visit(x, y, length, flagged_id)
    local id = flagged_id % tiles.FIRST_FLAG
    count, flipped = count + length, flipped + (id == flagged_id and 0 or length)
    local ground, tile = layer_ground, map.tilesets.tiles[id]
    if tile then
      if grounds[id] == nil then
        grounds[id] = fault.within(("tile %d"):format(id), reader.ground, reader, tile.properties, ground) or false
      end
      ground = grounds[id]
    end
    local fill = self:fill_for(ground, walls_only)
    if not fill then return end
    local left, top = layout:corner(x, y, layer.offset_x, layer.offset_y)
    local right, bottom = layout:corner(x + length, y + 1, layer.offset_x, layer.offset_y)
    left, right = math.max(left - map.left, 0), math.min(right - map.left, width)
    top, bottom = math.max(top - map.top, 0), math.min(bottom - map.top, height)
    if left < right and top < bottom then grid:fill(left, top, right - left, bottom - top, fill) end
  end

  for _, block in ipairs(layer.blocks) do tiles.each_run(block, visit) end
  layer.info.tiles, layer.info.flipped = count, flipped
end

---@param layer wend.TiledLayer
---@param walls_only boolean
function Painter:objects(layer, walls_only)
  local reader, layer_ground = self.reader, self:layer_ground(layer)
  for _, object in ipairs(layer.info.objects) do
    if shapes.has_extent(object) then
      local ground = fault.within(objects.describe(object), reader.ground, reader, object.properties, layer_ground)
      local fill = self:fill_for(ground, walls_only)
      if fill then self.paint_object(object, fill) end
    end
  end
end

---@param walls_only boolean
function Painter:layers(walls_only)
  for _, layer in ipairs(self.map.layers) do
    local paint = layer.blocks and self.tiles or layer.info.objects and self.objects
    if paint then fault.within("layer " .. fault.show(layer.info.path), paint, self, layer, walls_only) end
  end
end

---Higher layers paint over lower ones, but nothing paints over a wall.
---@param map wend.TiledMap
---@param options wend.MapOptions
return function(map, options)
  if options.wall_property then check_property_is_used(map, options.wall_property) end
  if options.terrain_property then check_property_is_used(map, options.terrain_property) end
  local painter = setmetatable({
    map = map, wall_names = checked_layer_names(map, options.walls --[[@as string[] ]] or {}),
    reader = new_reader(map.grid, options), paint_object = shapes.painter(map.grid),
  }, Painter)
  if options.terrain_property then painter:define_tiles_terrains() end
  painter:layers(false)
  if painter.walls_covered then painter:layers(true) end
end
