-- Decides what is wall or slow ground in a Tiled map, and writes it into the grid.
local check = require "wend.check"
local fault = require "wend.map.fault"
local objects = require "wend.map.objects"
local shapes = require "wend.map.shapes"
local tiles = require "wend.map.tiles"

local WALL = math.huge
local MAX_COST = 1e6
local MOST_NAMES_LISTED = 100

---@class wend.Painter
---@field map wend.TiledMap
---@field wall_names table<string, true>
---@field wall_property? string
---@field cost_property string|false
---@field paint_object fun(object: wend.MapObject, cost: number)
---@field has_walls? boolean
---@field walls_covered? boolean Whether slow ground was painted after a wall, and so perhaps over it.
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

---@param properties? table<string, any> Of a tile, an object or a layer.
---@param inherited? number The cost of the layer or group that it is in.
---@return number? cost
function Painter:cost(properties, inherited)
  if inherited == WALL or not properties then return inherited end
  local flag, given = properties[self.wall_property], properties[self.cost_property]
  -- A new property in Tiled is a string until its type is changed.
  if tostring(flag):lower() == "true" or (tonumber(flag) or 0) ~= 0 then return WALL end
  if given == nil or given == "" then return inherited end
  local cost = tonumber(given)
  if cost and cost >= 1 and cost <= MAX_COST then return cost end
  return fault.raise("the property '%s' must be a number from 1 to %d, got %s; if it does not mean slow ground, "
    .. "pass cost_property = false", self.cost_property, MAX_COST, fault.show(given))
end

---@param layer? wend.TiledLayer
---@return number? cost
function Painter:layer_cost(layer)
  if not layer then return nil end
  if self.wall_names[layer.info.name] or self.wall_names[layer.info.path] then return WALL end
  return self:cost(layer.info.properties, self:layer_cost(layer.parent))
end

---@param cost? number|false
---@param walls_only boolean
---@return boolean
function Painter:takes(cost, walls_only)
  if cost == WALL then
    self.has_walls = true
    return true
  end
  if not cost or walls_only then return false end
  self.walls_covered = self.has_walls
  return true
end

---Counts the layer's tiles too, since decoding them is the slow part.
---@param layer wend.TiledLayer
---@param walls_only boolean
function Painter:tiles(layer, walls_only)
  local map, layer_cost, costs = self.map, self:layer_cost(layer), {}
  local grid, layout, count, flipped = map.grid, map.layout, 0, 0
  local width, height = grid.width, grid.height

  local function visit(x, y, length, flagged_id)
    local id = flagged_id % tiles.FIRST_FLAG
    count, flipped = count + length, flipped + (id == flagged_id and 0 or length)
    local cost, tile = layer_cost, map.tilesets.tiles[id]
    if tile then
      if costs[id] == nil then
        costs[id] = fault.within(("tile %d"):format(id), self.cost, self, tile.properties, layer_cost) or false
      end
      cost = costs[id]
    end
    if not self:takes(cost, walls_only) then return end
    local left, top = layout:corner(x, y, layer.offset_x, layer.offset_y)
    local right, bottom = layout:corner(x + length, y + 1, layer.offset_x, layer.offset_y)
    left, right = math.max(left - map.left, 0), math.min(right - map.left, width)
    top, bottom = math.max(top - map.top, 0), math.min(bottom - map.top, height)
    if left < right and top < bottom then grid:fill(left, top, right - left, bottom - top, cost --[[@as number]]) end
  end

  for _, block in ipairs(layer.blocks) do tiles.each_run(block, visit) end
  layer.info.tiles, layer.info.flipped = count, flipped
end

---@param layer wend.TiledLayer
---@param walls_only boolean
function Painter:objects(layer, walls_only)
  local layer_cost = self:layer_cost(layer)
  for _, object in ipairs(layer.info.objects) do
    if shapes.has_extent(object) then
      local cost = fault.within(objects.describe(object), self.cost, self, object.properties, layer_cost)
      if self:takes(cost, walls_only) then self.paint_object(object, cost) end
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
  local painter = setmetatable({
    map = map, wall_names = checked_layer_names(map, options.walls --[[@as string[] ]] or {}),
    wall_property = options.wall_property, paint_object = shapes.painter(map.grid),
    cost_property = options.cost_property == nil and "cost" or options.cost_property,
  }, Painter)
  painter:layers(false)
  if painter.walls_covered then painter:layers(true) end
end
