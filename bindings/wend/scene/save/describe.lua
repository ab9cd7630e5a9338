-- The values that each kind of object is saved as. revive.lua reads them in the same order.
local core = require "wend.core"

local handlers = require "wend.handlers"
local map_files = require "wend.scene.save.map_files"
local names = require "wend.scene.save.names"
local portals = require "wend.portal"
local worlds = require "wend.world"

local describe = { KEY = {} }

---Sorted as far as keys can be, so that one state gives one save.
---@param value table
---@return any[]
function describe.ordered_keys(value)
  local keys, texts, others = {}, {}, {}
  for key in next, value do
    local list = type(key) == "number" and keys or type(key) == "string" and texts or others
    list[#list + 1] = key
  end
  table.sort(keys)
  table.sort(texts)
  for _, key in ipairs(texts) do keys[#keys + 1] = key end
  for _, key in ipairs(others) do keys[#keys + 1] = key end
  return keys
end

---@type table<string, fun(save: wend.Gatherer, record: wend.SaveRecord, object: any)>
local KINDS = {}

---@param save wend.Gatherer
---@param record wend.SaveRecord
---@param ... any
local function put_all(save, record, ...)
  for at = 1, select("#", ...) do save:put(record, (select(at, ...))) end
end

---@param save wend.Gatherer
---@param record wend.SaveRecord
---@param world? wend.World
local function check_ours(save, record, world)
  if world ~= save.state.world then save:refuse(record, "not of this scene's world") end
end

---@param save wend.Gatherer
---@param record wend.SaveRecord
---@param listeners? wend.Listeners
local function put_handlers(save, record, listeners)
  for _, event in ipairs(handlers.EVENTS) do
    for _, handler in ipairs(listeners and listeners[event] or {}) do
      if not save.hooks[handler] then save:put(record, handler, ("the '%s' handler of %%s"):format(event)) end
    end
  end
end

---@param save wend.Gatherer
---@param record wend.SaveRecord
---@param own table<string, function>|false
local function put_order_handlers(save, record, own)
  for _, event in ipairs(handlers.ORDER_EVENTS) do
    save:put(record, own and own[event] or nil, ("on_%s of %%s"):format(event))
  end
end

---@param save wend.Gatherer
---@param record wend.SaveRecord
---@param fn function
---@param args table
local function put_call(save, record, fn, args)
  save:put(record, fn)
  for at = 1, args.n do save:put(record, args[at], ("argument %d of %%s"):format(at)) end
end

function KINDS.world(save, record, world)
  check_ours(save, record, world)
  put_all(save, record, world.time_scale, world.max_dt, save.state.serial, save.state.tick_hook_due)
  save:put(record, save.state.delivery.restored == true)
  save:put(record, save.state.data, "%s.data")
  save:put(record, save.state.behaviour, "the behaviour of %s", "behaviour")
  put_handlers(save, record, save.state.listeners)
end

function KINDS.agent(save, record, agent)
  local own = core.record(agent, true)
  check_ours(save, record, own.state.world)
  local is_alive, x, y = agent:alive(), nil, nil
  if not is_alive then x, y = agent:position() end
  put_all(save, record, agent.id, x, y, not is_alive and (own.last_tags or {}) or nil)
  save:put(record, own.data, "%s.data")
  save:put(record, own.behaviour, "the behaviour of %s", "behaviour")
  put_handlers(save, record, own.listeners)
end

function KINDS.behaviour(save, record, behaviour) put_call(save, record, behaviour.fn, behaviour.args) end
function KINDS.handler(save, record, handler) put_all(save, record, handler._event, handler._fn or nil) end

function KINDS.timer(save, record, timer)
  check_ours(save, record, timer._state.world)
  if not timer._at then return end
  put_all(save, record, timer._serial, timer._start, timer._period or nil, timer._calls, timer._due)
  put_call(save, record, timer._fn, timer._args)
end

function KINDS.order(save, record, order)
  put_all(save, record, order._id, order._answer or nil, order._agent, order._reason or nil)
  put_order_handlers(save, record, order._handlers)
  if order._miss then save:put(record, order._miss) end
end

function KINDS.group(save, record, group)
  check_ours(save, record, group._world)
  put_all(save, record, group._key or nil, group._tag or nil)
  for _, agent in ipairs(group._agents) do save:put(record, agent, "a member of %s") end
end

function KINDS.group_order(save, record, order)
  put_all(save, record, order._id, order._answer or nil, order._group, order._reason or nil)
  put_order_handlers(save, record, order._handlers)
  for _, part in ipairs(order._parts) do save:put(record, part) end
end

function KINDS.zone(save, record, zone)
  check_ours(save, record, zone.world)
  local ids = describe.ordered_keys(zone._members)
  put_all(save, record, zone._id, zone:alive(), zone._area)
  save:put(record, zone._data, "%s.data")
  save:put(record, #ids)
  for _, id in ipairs(ids) do save:put(record, zone._members[id], tostring(zone._members[id])) end
  put_handlers(save, record, zone._listeners)
end

-- Any other grid than the world's goes as the snapshot of a world that has nothing else.
function KINDS.grid(save, record, grid)
  if grid == save.state.grid then return end
  local carrier = worlds.new { grid = grid:clone() }
  save:put(record, carrier:snapshot())
  carrier:close()
  for _, portal in ipairs(grid:portals()) do save:put(record, portal, ("portal %d of %%s"):format(portal.id)) end
end

function KINDS.portal(save, record, portal)
  save:put(record, portal._grid, "%s.grid")
  put_all(save, record, portal._id, portals.is_known(portal))
  save:put(record, portal._data, "%s.data")
  for _, value in ipairs(portal._made) do save:put(record, value) end
end

function KINDS.path(save, record, path)
  for _, point in ipairs(path:points()) do put_all(save, record, point[1], point[2]) end
end

function KINDS.map(save, record, map)
  put_all(save, record, save.map_names[map], map._grid, not save.map_names[map] and map._contents() or nil)
end

KINDS.map_file = map_files.describe

function KINDS.link(save, record, link)
  put_all(save, record, link.latency, link.jitter, link.loss, link.duplication, link.reordering)
  put_all(save, record, link._random, link._time, link._serial)
  save:put(record, link._flying, "the packets of %s")
  save:put(record, link._held, "the packets of %s")
end

function KINDS.tracks(save, record, tracks)
  local id = core.tracks_id(tracks)
  if save.state.track_sets[id] == tracks then return save:put(record, id) end
  save:refuse(record, "a set of tracks that is closed, or that this scene's world:tracks did not make")
end

function KINDS.track(save, record, track) put_all(save, record, track.id, track._id < 0, track._tracks) end

function KINDS.name(save, record, value)
  local named = save.names.of[value]
  if named then return put_all(save, record, named.module, named.name, type(value)) end
  if type(value) == "table" then return save:refuse(record, "a library") end
  local info = debug.getinfo(value, "S")
  local from = info.what == "C" and "written in C" or ("%s:%d"):format(info.short_src, info.linedefined)
  save:refuse(record, ("a function that has no name in the scenario (%s)"):format(from))
end

---@param save wend.Gatherer
---@param value any
---@return boolean
local function is_foreign(save, value)
  local kind = type(value)
  return kind == "function" and not save.names.of[value]
    or (kind == "userdata" or kind == "cdata" or kind == "thread") and not names.kind_of(value)
end

function KINDS.table(save, record, value)
  local named, metatable = save.names.of[value], debug.getmetatable(value)
  put_all(save, record, named and named.module, named and named.name)
  -- A table that a file makes gets its metatable, its images and such from that file again.
  if metatable and not named and not save.names.of[metatable] then
    save:refuse(record, "a table whose metatable has no name in the scenario")
  end
  local own = not named and save.names.of[metatable]
  put_all(save, record, own and own.module or nil, own and own.name or nil)
  for _, key in ipairs(describe.ordered_keys(value)) do
    local item = rawget(value, key)
    if not (named and is_foreign(save, item)) then
      save:put(record, key, describe.KEY)
      save:put(record, item, key)
    end
  end
end

function KINDS.field(save, record, variable) put_all(save, record, variable.module, variable.name, variable.value) end
KINDS["local"] = KINDS.field

function KINDS.warning(save, record, note) save:put(record, note[1]) end

---@param save wend.Gatherer
---@param value any
---@return string
function describe.kind_of(save, value)
  if type(value) == "function" then return "name" end
  return names.kind_of(value) or save.names.code[value] and "name" or type(value)
end

---@param save wend.Gatherer
---@param record wend.SaveRecord
function describe.record(save, record)
  local put_values = KINDS[record.kind]
  if not put_values then save:refuse(record, "a " .. (record.kind == "thread" and "coroutine" or record.kind)) end
  put_values(save, record, record.object)
end

return describe
