-- Walks all that a scene holds in Lua, breadth first, and lists a record for each object.
local check = require "wend.check"
local core = require "wend.core"
local describe = require "wend.scene.save.describe"
local fault = require "wend.map.fault"
local map_files = require "wend.scene.save.map_files"
local names = require "wend.scene.save.names"

---@class wend.Gatherer
---@field state wend.State
---@field names wend.Names
---@field map_names table<wend.Map, string>
---@field hooks table<wend.Handler, true> The scenario's own, which loading it brings back.
---@field records wend.SaveRecord[]
---@field record_of table<any, wend.SaveRecord>
---@field done integer The records up to this one have their values.
local Gatherer = {}
Gatherer.__index = Gatherer

---@param holder? wend.SaveRecord
---@param key any A table's key, or for any other holder, text in which `%s` is that holder's place.
---@return string place
local function place_of(holder, key)
  local steps = {}
  while holder do
    steps[#steps + 1] = holder.kind ~= "table" and key or key == describe.KEY and "a key of %s"
      or type(key) == "string" and key:find("^[%a_][%w_]*$") and "%s." .. key or "%s[" .. fault.show(key) .. "]"
    key = holder.key
    holder = holder.holder
  end
  local place = key
  for at = #steps, 1, -1 do
    local is_skipped = #steps > 24 and at > 12 and at <= #steps - 12
    place = is_skipped and place:gsub("%.*$", "...", 1) or steps[at]:gsub("%%s", { ["%s"] = place }, 1)
  end
  return place
end

---@param record wend.SaveRecord
---@param what string
function Gatherer.refuse(_, record, what) fault.raise("%s is %s", place_of(record.holder, record.key), what) end

---@param value any
---@param holder? wend.SaveRecord
---@param key any
---@param kind? string For an object that does not tell its own.
---@return any value Itself, or the record that stands for it.
function Gatherer:refer(value, holder, key, kind)
  local what = type(value)
  if what == "string" or what == "number" or what == "boolean" or what == "nil" then return value end
  local record = self.record_of[value]
  if not record then
    record = { kind = kind or describe.kind_of(self, value), n = 0, object = value, holder = holder, key = key }
    record.id = #self.records + 1
    self.records[record.id], self.record_of[value] = record, record
  end
  return record
end

---@param record wend.SaveRecord
---@param value any
---@param key? any
---@param kind? string
function Gatherer:put(record, value, key, kind)
  record.n = record.n + 1
  record[record.n] = self:refer(value, record, key == nil and "%s" or key, kind)
end

---@return true
function Gatherer:finish()
  while self.done < #self.records do
    self.done = self.done + 1
    describe.record(self, self.records[self.done])
  end
  return true
end

---Adds an object and all that it holds, or none of it.
---@param value any
---@param place string
---@param kind string
---@return string? message What cannot be saved.
function Gatherer:try(value, place, kind)
  local count = #self.records
  self:refer(value, nil, place, kind)
  local _, message = fault.catch(self.finish, self)
  if not message then return nil end
  while #self.records > count do self.record_of[table.remove(self.records).object] = nil end
  self.done = count
  return message
end

---@param note string For `scene.warnings`, at the load.
function Gatherer:warn(note)
  self:refer({ note }, nil, "a warning", "warning")
  self:finish()
end

---A variable may well hold a font or a socket, so one that cannot be saved is left out, with a note for the load.
---@param kind "local"|"field"
---@param unit wend.Unit
---@param name string
---@param value any
function Gatherer:try_variable(kind, unit, name, value)
  local place = ("%s: the %s %s"):format(unit.path, kind, name)
  local message = self:try({ module = unit.module or "", name = name, value = value }, place, kind)
  if message then self:warn(("%s, so the %s was not saved"):format(message, kind)) end
end

---What `setup` has left outside the world, which running the file again would not bring back.
---@param unit wend.Unit
function Gatherer:add_variables(unit)
  local cells = names.locals(unit)
  for _, name in ipairs(check.sorted_keys(cells)) do
    local user = cells[name].users[1]
    local _, value = debug.getupvalue(user.fn, user.at)
    local is_set = cells[name].was_nil and value ~= nil
    if is_set or names.is_of_a_grid(value) then self:try_variable("local", unit, name, value) end
  end
  for _, key in ipairs(type(unit.value) == "table" and describe.ordered_keys(unit.value) or {}) do
    if type(key) == "string" and not unit.index.keys[key] then
      self:try_variable("field", unit, key, rawget(unit.value, key))
    end
  end
end

---Raises a fault that names what cannot be saved.
---@param run wend.Run
---@return wend.SaveRecord[]
return function(run)
  local state, hooks, maps = core.state(run.world), {}, names.maps(run)
  local self = setmetatable({
    state = state, names = names.of(run), map_names = {}, records = {}, record_of = {}, done = 0, hooks = hooks,
  }, Gatherer)
  for _, handler in pairs(run.hooks) do hooks[handler] = true end
  self:refer(run.world, nil, "world")
  for agent in run.world:agents() do self:refer(agent, nil, tostring(agent)) end
  for _, id in ipairs(describe.ordered_keys(state.orders)) do
    self:refer(state.orders[id], nil, "an order of " .. tostring(state.orders[id]._agent))
  end
  for _, id in ipairs(describe.ordered_keys(state.group_orders)) do
    self:refer(state.group_orders[id], nil, "an order of a group")
  end
  for _, id in ipairs(describe.ordered_keys(state.zones)) do self:refer(state.zones[id], nil, "zone " .. id) end
  local grid = run.world.grid
  for _, portal in ipairs(grid and grid:portals() or {}) do self:refer(portal, nil, tostring(portal)) end
  for _, timer in ipairs(state.timers) do self:refer(timer, nil, "a timer") end
  for _, name in ipairs(check.sorted_keys(maps)) do
    self.map_names[maps[name].map] = name
    self:refer(maps[name].map, nil, name)
  end
  self:finish()
  for _, module in ipairs(check.sorted_keys(self.names.units)) do self:add_variables(self.names.units[module]) end
  for _, file in ipairs(map_files.list(self, run.program)) do
    local message = self:try(file, file.loaded.path, "map_file")
    if message then self:warn(message .. ", so that map is no longer watched") end
  end
  return self.records
end
