-- Walks all that a scene holds in Lua, breadth first, and writes a record for each object as its kind describes it.
local behaviours = require "wend.behaviours"
local check = require "wend.check"
local core = require "wend.core"
local fault = require "wend.map.fault"
local foreign = require "wend.foreign"
local format = require "wend.scene.save.format"
local kinds = require "wend.scene.kinds"
local map_files = require "wend.scene.save.map_files"
local names = require "wend.scene.save.names"
local ordered_keys = require "wend.scene.save.ordered_keys"

local getmetatable, max, min, rawget, type = debug.getmetatable, math.max, math.min, rawget, type
local NAME, TABLE = kinds.named.name, kinds.named.table

local MOST_AT_A_TIME = 128 -- So many objects are still in the cache when their values are turned into bytes.
local OBJECTS_AN_AGENT = 4 -- Itself, and as a rule its data, behaviour and order.
local SPARSEST = 16 -- Numbers that are closer than this on average are quicker to count through than to sort.

---@class wend.Gatherer
---@field state wend.State
---@field names wend.Names
---@field is_lenient boolean What has no name gets a description, which can be compared but not loaded.
---@field map_names table<wend.Map, string>
---@field hooks table<wend.Handler, true> The scenario's own, which loading it brings back.
---@field table_view table Used for one table after another.
---@field behaviour_view wend.Behaviour Likewise, for those that will start again.
---@field objects any[]
---@field numbers table<any, integer> The place of each in that list.
---@field origins table<integer, integer?>|false Where in `values` each was first met, unless it is a root. Without
---this, a fault cannot name its place, but `values` is used again and again.
---@field starts integer[] Where in `values` the record of each starts.
---@field roots table<any, { kind: wend.Kind, place: string }> Those that do not tell their own kind.
---@field kind_by_metatable table<table, wend.Kind|false>
---@field values any[] The records. The list itself stands in for nil.
---@field count integer Its length.
---@field listed integer The objects up to this one are those that the world itself holds.
---@field done integer The objects up to this one have their records.
---@field scratch userdata|false The records as bytes.
---@field size integer
local Gatherer = {}
Gatherer.__index = Gatherer

---@param object any
---@return wend.Kind
function Gatherer:kind_of(object)
  local metatable = getmetatable(object)
  if metatable then
    local kind = self.kind_by_metatable[metatable]
    if kind == nil then
      local name = names.kind_of(object)
      kind = name and (kinds.named[name] or NAME) or false
      self.kind_by_metatable[metatable] = kind
    end
    if kind then return kind end
  end
  local root = self.roots[object]
  return root and root.kind or type(object) == "table" and not self.names.code[object] and TABLE or NAME
end

---@param number integer Of the object whose record has the value.
---@param origin integer Of that value.
---@return string place In which `%s` is that of the object.
function Gatherer:place_in(number, origin)
  local values, at = self.values, self.starts[number]
  local kind = kinds.all[values[at]]
  for _, field in ipairs(kind.saved) do
    local item, count = origin - at - 1, field.list and values[at + 1] or 0
    if item <= count then
      if kind ~= TABLE then return kinds.place_in(field, item, values[origin]) end
      return item % 2 == 1 and "a key of %s" or names.entry(values[origin - 1])
    end
    at = at + 1 + count
  end
  return "%s"
end

---Raises a fault that says where the object whose turn it is was met.
---@param what string
---@return any never
function Gatherer:refuse(what)
  local number, steps, origins = self.done + 1, {}, self.origins or fault.raise("%s", what)
  while origins[number] do
    local origin = origins[number] --[[@as integer]]
    repeat number = number - 1 until self.starts[number] <= origin
    steps[#steps + 1] = self:place_in(number, origin)
  end
  local object = self.objects[number]
  local place = self.roots[object] and self.roots[object].place or self:kind_of(object).place(object)
  return fault.raise("%s is %s", kinds.place_after(place, steps), what)
end

---@param description string
---@param refusal string
---@return { module: string, name: string }
function Gatherer:unnamed(description, refusal)
  return self.is_lenient and { module = "", name = description } or self:refuse(refusal)
end

---@param object any
---@param path string[]
---@return boolean
function Gatherer:owns(object, path)
  for at = 1, #path do object = object[path[at]] end
  if object == self.state.world then return true end
  return names.kind_of(object) == "agent" and core.record(object, true).state == self.state
end

---@param object any
---@param is_listed boolean Whether the world itself holds it.
function Gatherer:describe(object, is_listed)
  local kind, values, count = self:kind_of(object), self.values, self.count + 1
  if kind.owner and not is_listed and not self:owns(object, kind.owner) then
    if not self.is_lenient then self:refuse "not of this scene's world" end
    kind = NAME
  end
  values[count] = kind.number
  if self.origins then self.starts[self.done + 1] = count end
  local holder = kind.view and kind.view(object, self) or kind.holder and kind.holder(object) or object
  local fields = kind.saved
  for at = 1, #fields do
    local field = fields[at]
    local get = field.get
    local value
    if get then value = get(holder, self, object) else value = holder[field.key] end
    count = count + 1
    if not field.list then
      if value == nil or value == field.none then values[count] = values else values[count] = value end
    elseif value then
      local length = value.n or #value
      values[count] = length
      for item = 1, length do
        local each = value[item]
        if each == nil then values[count + item] = values else values[count + item] = each end
      end
      count = count + length
    else
      values[count] = 0
    end
  end
  self.count = count
end

---@return true
function Gatherer:finish()
  local objects = self.objects
  while self.done < #objects do
    if not self.origins then self.count = 0 end
    local first = self.count + 1
    for number = self.done + 1, min(#objects, self.done + MOST_AT_A_TIME) do
      self:describe(objects[number], number <= self.listed)
      self.done = number
    end
    self.scratch, self.size =
      core.encode(self.values, first, self.count, objects, self.numbers, self.origins, self.scratch, self.size)
    format.check_limits(self.size, #objects)
  end
  return true
end

---Adds an object that the world itself holds.
---@param object any
function Gatherer:add(object)
  if self.numbers[object] then return end
  local number = #self.objects + 1
  self.objects[number], self.numbers[object] = object, number
end

---Adds an object and all that it holds, or none of it.
---@param object table
---@param place string
---@param kind string
---@return string? message What cannot be saved.
function Gatherer:try(object, place, kind)
  local done, size = self.done, self.size
  self.origins, self.count = {}, 0
  self.roots[object] = { kind = kinds.named[kind], place = place }
  self:add(object)
  local _, message = fault.catch(self.finish, self)
  if not message then return nil end
  for number = #self.objects, done + 1, -1 do
    self.numbers[self.objects[number]], self.objects[number] = nil, nil
  end
  self.done, self.size = done, size
  return message
end

---@param note string For `scene.warnings`, at the load.
function Gatherer:warn(note) self:try({ note = note }, "a warning", "warning") end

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
  for _, key in ipairs(type(unit.value) == "table" and ordered_keys(unit.value) or {}) do
    if type(key) == "string" and not unit.index.keys[key] then
      self:try_variable("field", unit, key, rawget(unit.value, key))
    end
  end
end

---@param by_number table<integer, any>
function Gatherer:add_all(by_number)
  local least, most, count = math.huge, 0, 0
  for number in pairs(by_number) do least, most, count = min(least, number), max(most, number), count + 1 end
  if most - least > SPARSEST * count then
    for _, number in ipairs(check.sorted_keys(by_number)) do self:add(by_number[number]) end
    return
  end
  for number = min(least, most), most do
    if by_number[number] then self:add(by_number[number]) end
  end
end

---@param maps table<string, wend.LoadedMap>
function Gatherer:add_world(maps)
  local state, world, timers = self.state, self.state.world, {}
  if state.shared then foreign.catch_up(state) end
  for _, timer in ipairs(state.timers) do timers[timer._serial] = timer end
  self:add(world)
  self:add_all(state.agents)
  self:add_all(state.orders)
  self:add_all(state.group_orders)
  self:add_all(state.zones)
  self:add_all(world.grid and world.grid:portals() or {})
  self:add_all(timers)
  self.listed = #self.objects
  for _, name in ipairs(check.sorted_keys(maps)) do
    self.map_names[maps[name].map] = name
    self:add(maps[name].map)
  end
end

---@param run wend.Run
---@param is_lenient boolean
---@param names_places boolean
---@return wend.Gatherer gatherer With all that the world holds.
local function gather_world(run, is_lenient, names_places)
  local likely = OBJECTS_AN_AGENT * run.world:count()
  local self = setmetatable({
    state = core.state(run.world), names = names.of(run), is_lenient = is_lenient, map_names = {}, hooks = {},
    table_view = { entries = {}, keys = {} }, objects = core.new_table(likely, 0), numbers = core.new_table(0, likely),
    origins = names_places and {}, starts = {}, roots = {}, kind_by_metatable = {}, values = {}, count = 0, listed = 0,
    done = 0, scratch = false, size = 0, behaviour_view = behaviours.blank(),
  }, Gatherer)
  self.behaviour_view._due = run.world.tick + 1
  for _, handler in pairs(run.hooks) do self.hooks[handler] = true end
  self:add_world(names.maps(run))
  self:finish()
  return self
end

---Raises a fault that names what cannot be saved.
---@param run wend.Run
---@param is_lenient boolean Only for a comparison of what a checkpoint would hold.
---@return string records
---@return integer count
return function(run, is_lenient)
  local self = fault.catch(gather_world, run, is_lenient, false) or gather_world(run, is_lenient, true)
  for _, module in ipairs(is_lenient and {} or check.sorted_keys(self.names.units)) do
    self:add_variables(self.names.units[module])
  end
  for _, file in ipairs(is_lenient and {} or map_files.list(self, run.program)) do
    local message = self:try(file, file.path, "map_file")
    if message then self:warn(message .. ", so that map is no longer watched") end
  end
  return core.snapshot_string(self.scratch --[[@as userdata]], self.size), #self.objects
end
