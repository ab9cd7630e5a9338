-- Checks that the layers, properties and levels which the options name are in the map.
local check = require "wend.check"
local fault = require "wend.map.fault"

local wanted = {}

local MOST_NAMES_LISTED = 100

---@param what string
---@param name string
---@param names string[]
---@param accepted? table<string, true> Given if the last part of a path does not always do as a name.
---@return any never
function wanted.refuse(what, name, names, accepted)
  local known, listed = {}, {}
  for at = 1, math.min(#names, MOST_NAMES_LISTED) do
    listed[at], known[names[at]:sub(-60):match("[^/]*$")] = fault.show(names[at]), names[at]
  end
  if #names > #listed then listed[#listed + 1] = ("and %d more"):format(#names - #listed) end
  local nearest, edits = check.nearest(name, known)
  if accepted and not accepted[nearest] then nearest = known[nearest] end
  local is_near = nearest and edits <= 2
  return fault.raise("there is no %s '%s'%s (there are: %s)", what, name,
    is_near and ("; did you mean %s?"):format(fault.show(nearest)) or "",
    listed[1] and table.concat(listed, ", ") or "none")
end

---@param map wend.MapDraft
---@param names string[]
---@return table<string, true>
function wanted.layers(map, names)
  local paths, known, set = {}, {}, {}
  for _, layer in ipairs(map.layers) do
    paths[#paths + 1], known[layer.info.path], known[layer.info.name] = layer.info.path, true, true
    for _, path in ipairs(layer.parts or {}) do paths[#paths + 1], known[path] = path, true end
  end
  for _, name in ipairs(names) do
    if not known[name] then wanted.refuse("layer", name, paths, known) end
    set[name] = true
  end
  return set
end

---@param map wend.MapDraft
---@param name string
function wanted.property(map, name)
  local known = {}
  local function note(owner)
    for key in pairs(owner.properties) do known[key] = true end
  end
  for _, tiles in ipairs(map.tile_tables) do
    for _, tile in pairs(tiles) do note(tile) end
  end
  for _, layer in ipairs(map.layers) do
    note(layer.info)
    for _, object in ipairs(layer.info.objects or {}) do note(object) end
  end
  if not known[name] then wanted.refuse("tile, object or layer with the property", name, check.sorted_keys(known)) end
end

return wanted
