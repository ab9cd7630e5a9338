-- What the properties of a map's tiles, objects and layers mean: wall, fast or slow ground, or a terrain.
local fault = require "wend.map.fault"

local WALL = math.huge
local MIN_COST, MAX_COST = 0.05, 1e6

---What something is painted as.
---@class wend.Ground
---@field cost? number Nil for a terrain whose cost is given elsewhere, or nowhere.
---@field terrain? string

---@class wend.GroundReader
---@field grid wend.Grid Gets the terrains as they are met.
---@field wall_property? string
---@field cost_property string|false
---@field terrain_property? string
---@field costs table<string, number|false> By terrain; false until the map gives one.
---@field is_open table<string, true> The terrains that have been painted other than as wall.
---@field terrain_count integer
local Reader = {}
Reader.__index = Reader

---@param properties table<string, any>
---@return boolean
function Reader:says_wall(properties)
  local flag = properties[self.wall_property]
  -- A new property in Tiled is a string until its type is changed.
  return tostring(flag):lower() == "true" or (tonumber(flag) or 0) ~= 0
end

---@param properties table<string, any>
---@return number?
function Reader:cost_in(properties)
  local given = properties[self.cost_property]
  if given == nil or given == "" then return nil end
  local cost = tonumber(given)
  if cost and cost >= MIN_COST and cost <= MAX_COST then return cost end
  return fault.raise("the property '%s' must be a number from 0.05 to %d, got %s; if it does not mean slow ground, "
    .. "pass cost_property = false", self.cost_property, MAX_COST, fault.show(given))
end

---@param properties table<string, any>
---@return string?
function Reader:terrain_in(properties)
  local name = properties[self.terrain_property]
  if name == nil or name == "" then return nil end
  if type(name) == "string" and fault.is_terrain_name(name) then return name end
  return fault.raise("the property '%s' must be a name of up to %d bytes other than 'default', got %s",
    self.terrain_property, fault.MAX_NAME_BYTES, fault.show(name))
end

---@param terrain string
---@param one number
---@param other number
local function refuse_two_costs(terrain, one, other)
  if one == WALL or other == WALL then
    fault.raise("the terrain %s is wall in some places and not in others", fault.show(terrain))
  end
  fault.raise("the terrain %s has two costs, %s and %s", fault.show(terrain), fault.show(one), fault.show(other))
end

---@param terrain string
---@param cost? number
function Reader:define(terrain, cost)
  local before = self.costs[terrain]
  if before == nil then
    self.terrain_count = self.terrain_count + 1
    fault.check_terrains(self.terrain_count)
  elseif not cost or cost == before then
    return
  elseif before or cost == WALL and self.is_open[terrain] then
    refuse_two_costs(terrain, before or 1, cost)
  end
  self.costs[terrain] = cost or false
  self.grid:terrain(terrain, cost or 1)
end

---@param properties table<string, any> Of a tile, an object or a layer.
---@param inherited? wend.Ground That of the layer or group that it is in.
---@param is_wall? boolean Whatever its properties say.
---@param terrain? string Whatever its properties say.
---@return wend.Ground?
function Reader:ground(properties, inherited, is_wall, terrain)
  terrain = terrain or self:terrain_in(properties)
  if inherited and inherited.cost == WALL then
    if not terrain then return inherited end
    is_wall = true
  end
  local cost = (is_wall or self:says_wall(properties)) and WALL or self:cost_in(properties)
  if terrain then self:define(terrain, cost) end
  return (terrain or cost) and { terrain = terrain, cost = cost } or inherited
end

---Call it for whatever is painted.
---@param ground wend.Ground
function Reader:note_use(ground)
  local terrain = ground.terrain
  if not terrain or ground.cost == WALL then return end
  if self.costs[terrain] == WALL then refuse_two_costs(terrain, WALL, 1) end
  self.is_open[terrain] = true
end

---@param grid wend.Grid
---@param options wend.MapOptions
---@return wend.GroundReader
return function(grid, options)
  return setmetatable({
    grid = grid, wall_property = options.wall_property, terrain_property = options.terrain_property,
    cost_property = options.cost_property == nil and "cost" or options.cost_property,
    costs = {}, is_open = {}, terrain_count = 0,
  }, Reader)
end
