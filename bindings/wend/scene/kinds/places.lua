-- The descriptions of zones, grids, portals, paths and maps. See ../kinds.lua.
local check = require "wend.check"
local common = require "wend.scene.kinds.common"
local core = require "wend.core"
local fault = require "wend.map.fault"
local map_files = require "wend.scene.save.map_files"
local maps = require "wend.map"
local names = require "wend.scene.save.names"
local portals = require "wend.portal"
local query = require "wend.query"
local worlds = require "wend.world"

local DATA = { "data", key = "_data", is = "any", place = "%s.data" }
function DATA.set(object, data) object._data = data == nil and {} or data end

local MEMBERS = { "members", key = "_members", is = "agent", list = true }

function MEMBERS.get(zone)
  local list = check.sorted_keys(zone._members)
  for at, id in ipairs(list) do list[at] = zone._members[id] end
  return list
end

function MEMBERS.set(zone, list)
  for _, agent in ipairs(list) do zone._members[agent.id] = agent end
end

function MEMBERS.place(_, agent) return type(agent) == "userdata" and tostring(agent) or "a member of %s" end

---@type wend.Description
local zone = {
  name = "zone",
  owner = { "_state", "world" },
  fields = {
    { "id", key = "_id", is = "whole" },
    { "life", is = "boolean", get = function(object) return object:alive() end },
    { "area", key = "_area", is = "table", place = "%s" },
    DATA,
    MEMBERS,
    common.handlers "_listeners",
  },
  others = "_state",
  place = tostring,
  title = function(saved) return saved.life and ("zone %d"):format(saved.id) or nil end,
}

function zone.make(load, saved)
  if saved.life then return common.found(load.state.zones[saved.id], "a zone") end
  return setmetatable({ _state = load.state, _data = {}, _members = {}, _listeners = {} }, query.zone_metatable)
end

function zone.attach(_, saved, object)
  object._listeners = { owner = object }
  common.attach_handlers(object._listeners, saved.handlers)
end

---Any other grid than the world's goes as the snapshot of a world that has nothing else.
---@param save wend.Gatherer
---@param object wend.Grid
---@return string?
local function snapshot_of(_, save, object)
  if object == save.state.grid then return nil end
  local carrier = worlds.new { grid = object:clone() }
  local snapshot = carrier:snapshot()
  carrier:close()
  return snapshot
end

-- A checkpoint shares copies of the cells with other checkpoints: see ../checkpoint/grids.lua.
---@type wend.Description
local grid = {
  name = "grid",
  fields = {
    { "snapshot", is = "string?", get = snapshot_of, is_snapshot = true },
    {
      "portals", key = "held", is = "portal", list = true, place = "portal %d of %s",
      get = function(_, save, object) return object ~= save.state.grid and object:portals() end,
    },
  },
  others = "known gone copies listed_at",
  holder = core.grid_state,
}

function grid.make(load, saved)
  if not saved.snapshot then return common.found(load.state.grid, "a grid") end
  local carrier, message = worlds.restore(saved.snapshot)
  if not carrier then return fault.raise("a grid in it: %s", message) end
  local object = carrier.grid and carrier.grid:clone()
  carrier:close()
  return common.found(object, "a grid")
end

function grid.resume(_, object) portals.prefer_held(object) end

local MADE_OF = { "whole", "whole", "whole", "whole", "number", "number", "boolean", "string" }
local SECONDS, ROUTE_COST = 5, 6

---@type wend.Description
local portal = {
  name = "portal",
  fields = {
    { "grid", key = "_grid", is = "grid", place = "%s.grid" },
    { "id", key = "_id", is = "whole" },
    { "standing", is = "boolean", get = portals.is_known },
    DATA,
    { "definition", is = "number|boolean|string", list = true, get = function(object) return object._made end },
  },
  others = "_key _made",
  place = tostring,
}

function portal.title(saved)
  return saved.standing and not saved.grid.saved.snapshot and ("portal %d"):format(saved.id) or nil
end

function portal.fill(_, saved, object)
  local made = saved.definition
  for at, wanted in ipairs(made[1] ~= nil and MADE_OF or {}) do
    if not common.is(made[at], wanted) then common.damaged "a portal's definition is not whole" end
  end
  if made[1] then made[SECONDS], made[ROUTE_COST] = made[SECONDS] + 0.0, made[ROUTE_COST] + 0.0 end
  portals.stand_for(object, saved.grid, saved.id, made, saved.standing)
end

---@param object wend.Path
---@return number[]
local function coordinates_of(object)
  local list = {}
  for at, point in ipairs(object:points()) do list[2 * at - 1], list[2 * at] = point[1], point[2] end
  return list
end

---@type wend.Description
local path = {
  name = "path",
  fields = { { "coordinates", is = "number", list = true, place = "coordinate %d of %s", get = coordinates_of } },
  make = function(_, saved) return core.new_path(saved.coordinates) end,
}

---@type wend.Description
local map = {
  name = "map",
  fields = {
    { "name", is = "string?", get = function(object, save) return save.map_names[object] end },
    { "grid", key = "_grid", is = "grid", place = "%s.grid" },
    {
      "contents", is = "table?", place = "%s",
      get = function(object, save) return not save.map_names[object] and object._contents() or nil end,
    },
  },
  place = function() return "a map" end,
  title = function(saved) return saved.name and "the map " .. saved.name end,
}

function map.make(load, saved)
  if not saved.name then return {} end
  local loaded = names.maps(load.run)[saved.name]
  return loaded and loaded.map or fault.raise("it needs the map %s, which is no longer loaded", fault.show(saved.name))
end

function map.fill(load, saved, object)
  local loaded = names.maps(load.run)[saved.name or false]
  if loaded then
    loaded.weak.grid, load.run.program.maps.newest[loaded.path] = saved.grid, saved.grid
  else
    local made = maps.wrap(common.found(saved.contents, "a map"), saved.grid)
    object._contents = made._contents
    setmetatable(object, getmetatable(made))
  end
end

---@type wend.Description
local map_file = {
  name = "map_file",
  is_only_saved = true,
  fields = {
    { "path", key = "path", is = "string", place = "%s" },
    { "options", key = "options", is = "table", place = "%s" },
    { "grid", key = "grid", is = "grid", place = "%s" },
    { "contents", key = "contents", is = "table", place = "%s" },
    { "texts", key = "texts", is = "string", list = true, place = "%s" },
  },
  attach = map_files.watch_again,
}

return { zone, grid, portal, path, map, map_file }
