-- The values of an LDtk project's IntGrid layers: which are wall, and which terrain each is.
local fault = require "wend.map.fault"
local field = require "wend.map.field"

---@class wend.IntGridValues
---@field tiles table<integer, wend.TileDraft> By value.
---@field paths string[] Such as "Collisions/stone", for its values and their groups.

---@param definition table Of a layer.
---@param walls table<string, true>
---@param named table[] Gets each value that has a name.
---@return wend.IntGridValues
local function read_layer(definition, walls, named)
  local layer, values, groups = field.text(definition, "identifier") or "", { tiles = {}, paths = {} }, {}
  local function add_path(name)
    local path = layer .. "/" .. name
    values.paths[#values.paths + 1] = path
    return path
  end
  for _, group in ipairs(field.list(definition, "intGridValuesGroups")) do
    local name = field.text(group, "identifier")
    groups[field.whole(group, "uid", 0)] = name and add_path(name)
  end
  for at, node in ipairs(field.list(definition, "intGridValues")) do
    local value, name = field.whole(node, "value", 0, at), field.text(node, "identifier")
    local path = add_path(name or fault.show(value))
    local tile = { properties = {}, is_wall = walls[layer] or walls[path] or walls[groups[node.groupUid]] }
    values.tiles[value] = tile
    if name then named[#named + 1] = { tile = tile, name = name, path = path } end
  end
  return values
end

---@param map wend.LdtkMap
---@param wall_names string[]
---@return table<integer, wend.IntGridValues> values By the uid of a layer's definition.
return function(map, wall_names)
  local walls, named, by_layer, is_wall = {}, {}, {}, {}
  for _, name in ipairs(wall_names) do walls[name] = true end
  for _, definition in ipairs(field.list(map.project.definitions, "layers")) do
    local values = fault.within("layer " .. fault.show(definition.identifier), read_layer, definition, walls, named)
    by_layer[field.whole(definition, "uid", 0)] = values
    table.insert(map.tile_tables, values.tiles)
  end

  -- A terrain has one cost, so a name that is wall in one layer cannot serve for open ground in another.
  for _, value in ipairs(named) do is_wall[value.name] = is_wall[value.name] or value.tile.is_wall end
  for _, value in ipairs(named) do
    if fault.is_terrain_name(value.name) and is_wall[value.name] == value.tile.is_wall then
      value.tile.terrain = value.name
    else
      value.tile.terrain = fault.is_terrain_name(value.path) and value.path or nil
      map.warnings:note(value.tile.terrain and "renamed" or "unnamed", "the value " .. fault.show(value.path))
    end
  end
  return by_layer
end
