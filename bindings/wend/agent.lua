-- Agents.
local behaviours = require "wend.behaviours"
local check = require "wend.check"
local class = require "wend.class"
local core = require "wend.core"
local foreign = require "wend.foreign"
local handlers = require "wend.handlers"
local orders = require "wend.order"
local portals = require "wend.portal"
local roam = require "wend.roam"
local tracks = require "wend.tracks"

---What an agent has in Lua.
---@class wend.Record
---@field state wend.State
---@field data? any
---@field listeners? wend.Listeners
---@field behaviour? wend.Behaviour
---@field last_tags? string[] Once despawned.

---@class wend.Agent
---@field speed number Units a second. 0 holds its order.
---@field accel number Stick lengths a second: 8 is full speed in 1/8 s. `math.huge` turns at once.
---@field turn_rate number Radians a second. Below `math.huge`, it drives only along its heading.
---@field radius number
---@field time_scale number 0 freezes it.
---@field heading number Radians. It follows motion, and stays put at rest.
---@field class string? One of the grid's, which decides its walls, speed and routes.
---@field avoid boolean|"soft" Whether it steers round other avoiders and takes up room. Soft ones may squeeze past.
---@field keep_place boolean Pushed off the spot where it came to rest, it walks back once that is free.
---@field priority number An avoider gives no way to those with a lower one.
---@field ignores string|string[] It passes through avoiders with these tags. Reads as a list.
---@field data any The script's own; an empty table unless set.
---@field id integer Read-only.
---@field world wend.World Read-only.
---@field order wend.Order? The order with a goal that is under way. Read-only.
local Agent = {
  alive = core.alive,
  position = core.position,
  velocity = core.velocity,
  render_position = core.render_position,
  tag = core.tag,
  tags = core.tags,
  shove = core.shove,
  state = core.order_name,
  remaining = core.remaining,
  eta = core.eta,
  move_to = orders.move_to,
  follow = orders.follow,
  go_to = orders.go_to,
  face = orders.face,
  chase = orders.chase,
  flee = orders.flee,
  wander = roam.wander,
  flock = roam.flock,
  steer = core.steer,
  stop = core.stop,
  mirror = tracks.mirror,
}

---@param tag string
---@return boolean
function Agent:is(tag)
  local has = core.is(self, tag)
  if has ~= nil then return has end
  for _, name in ipairs(core.record(self, true).last_tags or {}) do
    if name == tag then return true end
  end
  return false
end

---A new list of the points still ahead.
---@return wend.RoutePoint[]
function Agent:path()
  local points, has_hop = core.points_ahead(self)
  if has_hop then portals.name_hops(points, assert(foreign.grid(core.record(self).state))) end
  return points
end

---@return wend.Order[] orders A new list of those with a goal: the one under way, and then those that wait.
function Agent:orders()
  local record, id = core.record(self)
  local list = {}
  for at, order_id in ipairs(core.order_ids(self)) do list[at] = foreign.order(record.state, order_id, id) end
  return list
end

---@return wend.Agent? other The one that it is giving way to, where walls leave no room to steer round.
function Agent:waits_for()
  local id = core.waits_for(self)
  return id ~= 0 and foreign.agent(core.record(self).state, id) or nil
end

local TELEPORT = check.set "vx vy keep_order"

---By default, zeroes its velocity and cancels its orders.
---@param x number
---@param y number
---@param options? { vx?: number, vy?: number, keep_order?: boolean }
function Agent:teleport(x, y, options)
  check.options(options, TELEPORT, "teleport")
  core.teleport(self, x, y, options)
end

---@param event wend.Event
---@param fn fun(agent: wend.Agent, ...: any)
---@return wend.Handler
function Agent:on(event, fn)
  core.record(self)
  if event == "restore" then check.fail("restore is an event of the world: use world:on") end
  local handler = handlers.add(handlers.of_agent(self), event, fn)
  return handler
end

---Starts `fn(agent, ...)` after the next tick, in place of the agent's last behaviour. If it returns a function and
---arguments, that runs next; if it returns a wait ahead of those, it runs after the wait.
---@param fn? fun(agent: wend.Agent, ...: any): (wend.Wait|function)?, any?, any? Nil only ends the last one.
---@param ... any
function Agent:behave(fn, ...)
  local record, id = core.record(self)
  behaviours.set(record.state, record, self, id, fn, ...)
end

---In a behaviour: waits for this much of the agent's own time.
---@param seconds number
function Agent:sleep(seconds) behaviours.sleep(core.record(self, true).state, self, seconds) end

---@return string? description Where its behaviour is in the script and what it waits for; nil if it has none.
function Agent:behaviour() return behaviours.describe(core.record(self).behaviour) end

---Removes it, and ends its orders and behaviour. `id`, `data`, `is` and `position` stay readable.
function Agent:despawn()
  local record, id = core.record(self)
  record.last_tags = core.tags(self)
  record.state.departed[id] = self -- Listed first, because that may run out of memory.
  if record.state.shared then foreign.depart(record.state, id, self) end
  behaviours.rescale(record, self, self.time_scale, 1)
  core.despawn(self)
  behaviours.set(record.state, record, self, id, nil)
  record.state.agents[id] = nil
end

local get, set = {}, {}
for name, getter in pairs(core.agent_get) do get[name], set[name] = getter, core.agent_set[name] end

get.ignores, set.ignores = core.ignored, core.ignore
get.class, set.class = core.agent_class, core.set_agent_class

function get.id(agent) return select(2, core.record(agent, true)) end
function get.world(agent) return core.record(agent, true).state.world end
function set.data(agent, data) core.record(agent).data = data end

function get.order(agent)
  local record, id = core.record(agent)
  local order_id = core.order_id(agent)
  return order_id ~= 0 and foreign.order(record.state, order_id, id) or nil
end

local set_time_scale = set.time_scale

function set.time_scale(agent, scale)
  local before = get.time_scale(agent)
  set_time_scale(agent, scale)
  if scale ~= before then behaviours.rescale(core.record(agent), agent, before, scale) end
end

function get.data(agent)
  local record = core.record(agent, true)
  if record.data == nil then record.data = {} end
  return record.data
end

class({
  name = "agent",
  methods = Agent,
  get = get,
  set = set,
  tostring = function(agent) return ("agent %.0f"):format(get.id(agent)) end,
}, core.metatables["wend.agent"])

return Agent
