-- world:find and zones.
local check = require "wend.check"
local class = require "wend.class"
local core = require "wend.core"
local foreign = require "wend.foreign"
local handlers = require "wend.handlers"

local query = {}

---A circle or a box. An agent is in it if its centre is, the edge included.
---@class wend.Area
---@field x? number A circle's centre, or a box's least corner.
---@field y? number
---@field radius? number
---@field width? number
---@field height? number
---@field tag? string Only agents with this tag.

---@class wend.FindOptions: wend.Area
---@field all_tags? string[] Only agents with every one of these.
---@field touching? boolean An agent counts if its disc meets the area.
---@field except? wend.Agent|string Not this agent, or none with this tag.
---@field sort? "id"|"distance"|"remaining" Least first, and ties by id. Distance is from the area's centre.
---@field limit? integer Only the first so many.
---@field out? wend.Agent[] A list to reuse.

---@class wend.ZoneOptions: wend.Area
---@field data? any

local AREA = "x y radius width height tag"
local FIND, ZONE = check.set(AREA .. " all_tags touching except sort limit out"), check.set(AREA .. " data")
local SORTS = { id = 0, distance = 1, remaining = 2 } -- As in wend_sort.
local NO_OPTIONS = {}

---@param area wend.Area
---@param needs_place boolean Even without a size.
---@return boolean is_box
local function check_area(area, needs_place)
  local is_box = area.width ~= nil or area.height ~= nil
  if is_box and area.radius ~= nil then check.fail("give a radius, or a width and a height, but not both") end
  if is_box then
    check.type(area.width, "number", "width")
    check.type(area.height, "number", "height")
  end
  if is_box or needs_place or area.radius ~= nil then
    check.type(area.x, "number", "x")
    check.type(area.y, "number", "y")
  elseif area.x ~= nil or area.y ~= nil then
    check.fail('x and y need a radius, a width and a height, or sort = "distance"')
  end
  return is_box
end

---Lists the agents in an area, or with no area, in the world.
---@param world wend.World
---@param options? wend.FindOptions
---@return wend.Agent[]
function query.find(world, options)
  local state = core.state(world)
  check.options(options, FIND, "find")
  options = options or NO_OPTIONS
  local sort = options.sort == nil and SORTS.id or check.choice(options.sort, SORTS, "sort")
  local is_box, out = check_area(options, sort == SORTS.distance), options.out
  if out == nil then out = {} end
  check.type(out, "table", "out")
  local all_tags, touching = options.all_tags, options.touching
  if all_tags ~= nil and type(all_tags) ~= "string" then check.type(all_tags, "table", "all_tags") end
  if touching ~= nil then check.type(touching, "boolean", "touching") end
  if core.find(world, options, options.tag, is_box, options.except, sort, state.agents, out, all_tags, touching) then
    for at, id in ipairs(out) do
      if type(id) == "number" then out[at] = foreign.agent(state, id --[[@as integer]]) end
    end
  end
  return out
end

---@class wend.Zone: wend.Area
---@field id integer Read-only, as are its area and tag.
---@field world wend.World Read-only.
---@field data any The script's own; an empty table unless set.
---@field _state wend.State
---@field _id integer
---@field _area wend.Area
---@field _data any
---@field _members table<integer, wend.Agent> Those that have entered, until their `leave` has been delivered.
---@field _listeners wend.Listeners
local Zone = {}

local ZONE_EVENTS = check.set "enter leave"

---@return boolean alive False once it is removed, or its world closed.
function Zone:alive()
  check.type(self, "table", "self")
  return not self._state.closed and self._state.zones[self._id] == self
end

---@param event "enter"|"leave"
---@param fn fun(agent: wend.Agent, zone: wend.Zone)
---@return wend.Handler
function Zone:on(event, fn)
  if not Zone.alive(self) then check.fail("zone %d is removed", self._id) end
  check.choice(event, ZONE_EVENTS, "zone event")
  return (handlers.add(self._listeners, event, fn))
end

---Nothing more is heard of it, not even a `leave`. Removing twice is harmless.
function Zone:remove()
  if not Zone.alive(self) then return end
  core.remove_zone(self._state.world, self._id)
  self._state.zones[self._id], self._state.departed_zones[self._id] = nil, self
end

local get = {
  id = function(zone) return zone._id end,
  world = function(zone) return zone._state.world end,
  data = function(zone) return zone._data end,
}
for name in AREA:gmatch("%S+") do get[name] = function(zone) return zone._area[name] end end

local metatable = class {
  name = "zone",
  methods = Zone,
  get = get,
  set = { data = function(zone, data) zone._data = data == nil and {} or data end },
  tostring = function(zone) return ("zone %d"):format(zone._id) end,
}
query.zone_metatable = metatable

---Makes an area that raises `enter` and `leave`.
---@param world wend.World
---@param options wend.ZoneOptions
---@return wend.Zone
function query.zone(world, options)
  local state = core.state(world)
  check.type(options, "table", "the options of zone")
  check.options(options, ZONE, "zone")
  if options.radius == nil and options.width == nil and options.height == nil then
    check.fail("a zone needs a radius, or a width and a height")
  end
  local is_box, area = check_area(options, true), {}
  for name in AREA:gmatch("%S+") do area[name] = options[name] end
  local zone = { _state = state, _id = 0, _area = area, _members = {}, _listeners = {} }
  zone._data = options.data == nil and {} or options.data
  setmetatable(zone, metatable)
  zone._id = core.new_zone(world, area, area.tag, is_box, state.zones, zone)
  return zone
end

---The object for a zone of a restored world, with no members: the one that it has or had, or a new one.
---@param state wend.State
---@param id integer
---@param area wend.Area
---@return wend.Zone
function query.adopt_zone(state, id, area)
  local zone = state.zones[id] or state.departed_zones[id]
  local old = zone and zone._area
  if not (old and old.x == area.x and old.y == area.y and old.radius == area.radius and old.tag == area.tag) then
    local fields = { _state = state, _id = id, _area = area, _data = {}, _members = {}, _listeners = {} }
    zone = setmetatable(fields, metatable)
  end
  if zone ~= state.zones[id] then rawset(zone, "_listeners", {}) end
  zone._members, state.departed_zones[id] = {}, nil
  return zone
end

---The world's zones, by id.
---@param world wend.World
---@return wend.Zone[]
function query.zones(world)
  local list = {}
  for _, zone in pairs(core.state(world).zones) do list[#list + 1] = zone end
  table.sort(list, function(a, b) return a._id < b._id end)
  return list
end

return query
