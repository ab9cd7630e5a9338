-- Turns a save's records back into objects, in a restored world. Every object is made first and filled in afterwards,
-- so that records may refer to each other freely. Only raw access touches a script's tables, so none of its code runs.
local behaviours = require "wend.behaviours"
local core = require "wend.core"
local fault = require "wend.map.fault"
local fields_of = require "wend.scene.save.fields"
local group_orders = require "wend.group_order"
local handlers = require "wend.handlers"
local heap = require "wend.heap"
local map_files = require "wend.scene.save.map_files"
local maps = require "wend.map"
local names = require "wend.scene.save.names"
local new_link = require "wend.link"
local orders = require "wend.order"
local portals = require "wend.portal"
local query = require "wend.query"
local timers = require "wend.timers"
local tracks = require "wend.tracks"
local worlds = require "wend.world"

---@class wend.Reviver
---@field run wend.Run
---@field state wend.State
---@field names wend.Names

---@alias wend.ReviveStep fun(load: wend.Reviver, fields: wend.Fields, object: any): any

---@type table<string, wend.ReviveStep>, table<string, wend.ReviveStep>, table<string, wend.ReviveStep>
local MAKE, FILL, ATTACH = {}, {}, {}

local function ignore() end

---@generic T
---@param value T?
---@param what string
---@return T
local function found(value, what)
  if not value then fault.raise("it is damaged: it refers to %s that is not there", what) end
  return value
end

---@param load wend.Reviver
---@param module string
---@param name string
---@param kind string
---@return any
local function named(load, module, name, kind)
  local index = load.names.indexes[module]
  local value = index and index.named[name]
  if type(value) == kind and load.names.of[value] then return value end
  local plain = name:gsub("^%.", "")
  fault.raise("it needs the %s %s, which %s no longer has", kind == "table" and kind or "function", fault.show(plain),
    module == "" and "the scenario" or "the module " .. fault.show(module))
end

---@param fields wend.Fields
---@param listeners wend.Listeners
local function attach_handlers(fields, listeners)
  for _, handler in ipairs(fields:list "handler") do
    if handler._listeners.owner then fault.raise("it is damaged: a handler has two owners") end
    handler._listeners = listeners
    handlers.relist(listeners, handler._event, handler)
  end
end

---@param fields wend.Fields
---@return table<string, function>|false
local function order_handlers(fields)
  local own = {}
  for _, event in ipairs(handlers.ORDER_EVENTS) do own[event] = fields:maybe "function" end
  return next(own) ~= nil and own
end

---@param load wend.Reviver
---@param saved? { fn: function, args: table }
---@param holder wend.Record|wend.State
---@param owner wend.Agent|wend.World
---@param id integer
local function start_behaviour(load, saved, holder, owner, id)
  if not saved then return end
  behaviours.set(load.state, holder, owner, id, saved.fn)
  holder.behaviour.args = saved.args
end

function MAKE.world(load) return load.run.world end

function ATTACH.world(load, fields, world)
  local state = load.state
  world.time_scale, world.max_dt = fields:take "number", fields:take "number"
  state.serial, state.tick_hook_due = fields:take "whole", fields:take "boolean"
  state.delivery.restored, world.data = fields:take "boolean", fields:take "any"
  start_behaviour(load, fields:maybe "behaviour", state, world, 0)
  attach_handlers(fields, state.listeners)
end

function MAKE.agent(load, fields)
  local id, x, y = fields:take "whole", fields:maybe "number", fields:maybe "number"
  if not (x and y) then return found(load.state.agents[id], "an agent") end
  local agent = core.new_agent(load.run.world, id, { state = load.state }, x, y)
  if not load.state.agents[id] then load.state.departed[id] = agent end
  return agent
end

function ATTACH.agent(load, fields, agent)
  local own, id = core.record(agent, true)
  local is_alive = agent:alive()
  own.last_tags, own.data = fields:maybe "table", fields:take "any"
  if not is_alive then found(own.last_tags, "a list of tags") end
  local behaviour = fields:maybe "behaviour"
  if is_alive then start_behaviour(load, behaviour, own, agent, id) end
  if not fields:has_more() then return end
  own.listeners = { owner = agent, hears_waypoints = is_alive and core.agent_hears_waypoints or ignore }
  attach_handlers(fields, own.listeners)
end

function MAKE.behaviour() return {} end
function FILL.behaviour(_, fields, saved) saved.fn, saved.args = fields:take "function", fields:list "any" end

function MAKE.handler(_, fields)
  local event = fields:take "string"
  local handler = { _listeners = { hears_waypoints = ignore }, _event = event, _fn = false }
  for _, known in ipairs(handlers.EVENTS) do
    if known == event then return setmetatable(handler, handlers.metatable) end
  end
  return found(nil, "an event")
end

function FILL.handler(_, fields, handler) handler._fn = fields:maybe "function" or false end

function MAKE.timer(load)
  return setmetatable({
    _state = load.state, _fn = ignore, _args = { n = 0 }, _serial = 0, _at = false,
    _start = 0, _period = false, _calls = 0, _due = 0,
  }, timers.metatable)
end

function FILL.timer(load, fields, timer)
  if not fields:has_more() then return end
  timer._serial, timer._start, timer._period = fields:take "whole", fields:take "whole", fields:maybe "number" or false
  timer._calls, timer._due = fields:take "whole", fields:take "number"
  if (timer._period or 1) < 1 or timer._due ~= math.floor(timer._due) then
    fault.raise("it is damaged: a timer is not on a tick")
  end
  timer._period = timer._period and timer._period + 0.0
  timer._fn, timer._args = fields:take "function", fields:list "any"
  heap.put(load.state.timers, timer)
end

function MAKE.order(load, fields)
  local id, answer = fields:take "whole", fields:maybe "string"
  if not answer then return found(load.state.orders[id], "an order") end
  local agent_to_come = false ---@type any
  local order = orders.stand_for(agent_to_come, id)
  order._answer = answer
  return order
end

function FILL.order(load, fields, order)
  local agent = fields:take "agent"
  if order._agent and order._agent.id ~= agent.id then found(nil, "an order") end
  rawset(order, "_agent", agent)
  order._reason = fields:maybe "string" or false
  order._handlers, load.state.orders_have_scripts = order_handlers(fields), true
  order._miss = fields:has_more() and fields:take "number"
end

function MAKE.group(load, fields)
  local key = fields:maybe "whole"
  local group = load.state.groups[key] or load.run.world:group {}
  if key then group._key, load.state.groups[key] = key, group end
  return group
end

function FILL.group(_, fields, group)
  group._tag, group._agents = fields:maybe "string" or false, fields:list "agent"
end

function MAKE.group_order(load, fields)
  local id, answer = fields:take "whole", fields:maybe "string"
  if not answer then return found(load.state.group_orders[id], "a group's order") end
  local group_to_come = false ---@type any
  local order = group_orders.stand_for(group_to_come, id)
  order._answer = answer
  return order
end

function FILL.group_order(_, fields, order)
  local group = fields:take "group"
  if order._group and order._group ~= group then found(nil, "a group's order") end
  order._group, order._reason = group, fields:maybe "string" or false
  order._handlers, order._parts = order_handlers(fields), fields:list "order"
end

function MAKE.zone(load, fields)
  local id = fields:take "whole"
  if fields:take "boolean" then return found(load.state.zones[id], "a zone") end
  local zone = { _state = load.state, _id = id, _area = {}, _data = {}, _members = {}, _listeners = {} }
  return setmetatable(zone, query.zone_metatable)
end

function ATTACH.zone(_, fields, zone)
  zone._area, zone.data = fields:take "table", fields:take "any"
  for _, agent in ipairs(fields:list("agent", fields:take "whole")) do zone._members[agent.id] = agent end
  zone._listeners = { owner = zone }
  attach_handlers(fields, zone._listeners)
end

function MAKE.grid(load, fields)
  if not fields:has_more() then return found(load.state.grid, "a grid") end
  local carrier, message = worlds.restore(fields:take "string")
  if not carrier then return fault.raise("a grid in it: %s", message) end
  local grid = carrier.grid and carrier.grid:clone()
  carrier:close()
  return found(grid, "a grid")
end

MAKE.portal = MAKE.behaviour

function FILL.portal(_, fields, portal)
  local grid, id, is_known = fields:take "grid", fields:take "whole", fields:take "boolean"
  local data, made = fields:take "any", {}
  if fields:has_more() then
    made = fields:list("whole", 4)
    made[5], made[6] = fields:take "number" + 0.0, fields:take "number" + 0.0
    made[7], made[8] = fields:take "boolean", fields:take "string"
  end
  portals.stand_for(portal, grid, id, made, is_known).data = data
end

function MAKE.path(_, fields) return core.new_path(fields:list "number") end

function MAKE.map(load, fields)
  local name = fields:maybe "string"
  if not name then return {} end
  local loaded = names.maps(load.run)[name]
  return loaded and loaded.map or fault.raise("it needs the map %s, which is no longer loaded", fault.show(name))
end

function FILL.map(load, fields, map)
  local grid, loaded = fields:take "grid", names.maps(load.run)[fields.record[1] or false]
  if loaded then
    map._grid, loaded.weak.grid, load.run.program.maps.newest[loaded.path] = grid, grid, grid
  else
    local made = maps.wrap(fields:take "table", grid)
    map._grid, map._contents = made._grid, made._contents
    setmetatable(map, getmetatable(made))
  end
end

MAKE.map_file, ATTACH.map_file = MAKE.behaviour, map_files.watch_again

function MAKE.link() return new_link() end

function FILL.link(_, fields, link)
  link.latency, link.jitter, link.loss = fields:take "number", fields:take "number", fields:take "number"
  link.duplication, link.reordering = fields:take "number", fields:take "number"
  link._random, link._time, link._serial = fields:take "whole", fields:take "number", fields:take "whole"
  link._flying, link._held = fields:take "table", fields:take "table"
end

function MAKE.tracks(load, fields) return found(load.state.track_sets[fields:take "whole"], "a set of tracks") end

function MAKE.track(_, fields)
  local id = fields:take "whole"
  return setmetatable({ _id = fields:take "boolean" and -id or id, _tracks = false }, tracks.track_metatable)
end

function FILL.track(_, fields, track)
  track._tracks = fields:take "tracks"
  if track._id > 0 then core.tracks_state(track._tracks).handles[track._id] = track end
end

function MAKE.name(load, fields)
  return named(load, fields:take "string", fields:take "string", fields:take "string")
end

function MAKE.table(load, fields)
  local module, name = fields:maybe "string", fields:maybe "string"
  local own = name and load.names.units[module] and load.names.indexes[module].named[name]
  return type(own) == "table" and load.names.of[own] and not load.names.code[own] and own or {}
end

function FILL.table(load, fields, value)
  local module, name = fields:maybe "string", fields:maybe "string"
  if module and name then debug.setmetatable(value, named(load, module, name, "table")) end
  -- If a file has made it, its list is replaced, but fields that newer code has added stay.
  for key in next, value do
    if type(key) == "number" then rawset(value, key, nil) end
  end
  while fields:has_more() do
    local key = fields:take "any"
    if key == nil or key ~= key then fault.raise("it is damaged: a table has the key %s", fault.show(key)) end
    rawset(value, key, fields:take "any")
  end
end

MAKE.field, MAKE["local"] = MAKE.behaviour, MAKE.behaviour

function FILL.field(load, fields)
  local unit, key, value = load.names.units[fields:take "string"], fields:take "string", fields:take "any"
  if unit and type(unit.value) == "table" and not unit.index.keys[key] then rawset(unit.value, key, value) end
end

FILL["local"] = function(load, fields)
  local unit, name, value = load.names.units[fields:take "string"], fields:take "string", fields:take "any"
  local cell = unit and names.locals(unit)[name]
  if not cell then return end
  local user = cell.users[1]
  local _, before = debug.getupvalue(user.fn, user.at)
  local is_of_a_grid = names.is_of_a_grid(value) and names.kind_of(before) == names.kind_of(value)
  if cell.was_nil or is_of_a_grid then debug.setupvalue(user.fn, user.at, value) end
end

function MAKE.warning(load, fields)
  table.insert(load.run.warnings, fields:take "string")
  return {}
end

---Raises what is wrong with the records.
---@param run wend.Run With the restored world.
---@param records wend.SaveRecord[]
return function(run, records)
  local load, readers = { run = run, state = core.state(run.world), names = names.of(run) }, {}
  found(records[1] and records[1].kind == "world", "a world")
  for id, record in ipairs(records) do
    local make = MAKE[record.kind] or fault.raise("it has an object of the unknown kind %s", fault.show(record.kind))
    readers[id] = fields_of(record)
    record.object = make(load, readers[id])
  end
  for _, steps in ipairs { FILL, ATTACH } do
    for id, record in ipairs(records) do
      if steps[record.kind] then steps[record.kind](load, readers[id], record.object) end
    end
  end
end
