-- A group's order: one order for each member, and one answer for them all. The world holds it through theirs.
local behaviours = require "wend.behaviours"
local check = require "wend.check"
local class = require "wend.class"
local core = require "wend.core"

local group_orders = {}

---@class wend.GroupOrder
---@field status "active"|"arrived"|"failed"|"cancelled" Read-only.
---@field reason string? Why the first member to fail, by id, did so; or "cancelled". Read-only.
---@field group wend.Group Read-only.
---@field _group wend.Group
---@field _parts wend.Order[] The members' own orders, by agent id.
---@field _ended integer The parts up to this one are known to have ended.
---@field _unanswered integer Parts whose answer has not been delivered.
---@field _status string|false Once it is settled.
---@field _reason string|false
---@field _facing number|false
---@field _handlers table<string, function>|false
---@field _waiters wend.Behaviour[]|false
local GroupOrder = {}

---Worked out from the parts, so that it is right before any handler can look, as theirs is.
---@param order wend.GroupOrder
---@return string
local function status_of(order)
  local parts = order._parts
  if order._status then return order._status --[[@as string]] end
  if not parts[1] and order._unanswered > 0 then return "active" end
  for at = order._ended + 1, #parts do
    if parts[at].status == "active" then return "active" end
    order._ended = at
  end
  local status = "cancelled"
  for _, part in ipairs(parts) do
    if part.status == "failed" then
      status, order._reason = "failed", part.reason
      break
    end
    if part.status == "arrived" then status = "arrived" end
  end
  order._status = status
  return status
end

---Settles it as cancelled, whatever its members have done so far.
---@param order wend.GroupOrder
function group_orders.call_off(order)
  order._status = "cancelled"
  for _, part in ipairs(order._parts) do part:cancel() end
end

---Ends it for every member, under way or waiting. Harmless once it has ended.
function GroupOrder:cancel()
  check.type(self, "table", "self")
  if status_of(self) == "active" then group_orders.call_off(self) end
end

---In a behaviour: waits until the order has ended.
---@return boolean arrived
---@return string? reason Why not.
function GroupOrder:await()
  check.type(self, "table", "self")
  behaviours.await(core.state(self._group._world, true), self, status_of(self) == "active")
  if status_of(self) == "arrived" then return true end
  return false, self.reason
end

---@return wend.Order[] orders The members' own, by agent id. They tell who has arrived and who has failed.
function GroupOrder:orders()
  check.type(self, "table", "self")
  local copy = {}
  for at, part in ipairs(self._parts) do copy[at] = part end
  return copy
end

local metatable = class {
  name = "group_order",
  methods = GroupOrder,
  get = {
    status = status_of,
    reason = function(order) return status_of(order) == "cancelled" and "cancelled" or order._reason or nil end,
    group = function(order) return order._group end,
  },
  tostring = function(order) return ("order of %d agents (%s)"):format(#order._parts, status_of(order)) end,
}

local EVENT_OF_STATUS = { arrived = "arrive", failed = "fail", cancelled = "cancel" }

---@param world wend.World
---@param order wend.GroupOrder
local function count_answer(world, order)
  order._unanswered = order._unanswered - 1
  if order._unanswered > 0 then return end
  local group, event = order._group, EVENT_OF_STATUS[status_of(order)]
  for at = #group._orders, 1, -1 do
    if group._orders[at] == order then table.remove(group._orders, at) end
  end
  if order._waiters then behaviours.wake_waiters(core.state(world), order) end
  local fn = order._handlers and order._handlers[event]
  order._handlers = false
  if not fn then return end
  if event == "fail" then fn(group, order._reason, order) else fn(group, order) end
end

---@param agent wend.Agent
---@param part wend.Order
local function part_cancelled(agent, part) count_answer(agent.world, rawget(part, "_whole")) end

---@param agent wend.Agent
---@param part wend.Order
local function part_failed(agent, _, part) count_answer(agent.world, rawget(part, "_whole")) end

---@param agent wend.Agent
---@param part wend.Order
local function part_arrived(agent, part)
  local order = rawget(part, "_whole")
  if order._facing and agent:alive() and agent:state() == "idle" then agent.heading = order._facing end
  count_answer(agent.world, order)
end

-- For saves, which hold these by name.
group_orders.metatable = metatable
group_orders.builtins = { answer = count_answer, arrive = part_arrived, fail = part_failed, cancel = part_cancelled }

---The options that each member's own order must have.
---@param options wend.GroupFollowOptions
---@return wend.FollowOptions
function group_orders.part_options(options)
  return {
    within = options.within, queue = options.queue, mode = options.mode, corner = options.corner,
    on_arrive = part_arrived, on_fail = part_failed, on_cancel = part_cancelled, on_waypoint = options.on_waypoint,
  }
end

---@param group wend.Group
---@param parts wend.Order[] Given with `part_options`.
---@param options wend.GroupOptions
---@return wend.GroupOrder
function group_orders.new(group, parts, options)
  local order = setmetatable({
    _group = group, _parts = parts, _ended = 0, _unanswered = math.max(#parts, 1), _status = false, _reason = false,
    _facing = options.facing or false, _waiters = false,
    _handlers = { arrive = options.on_arrive, fail = options.on_fail, cancel = options.on_cancel },
  }, metatable)
  for _, part in ipairs(parts) do rawset(part, "_whole", order) end
  -- With no member to bring its answer, a timer does. Until then it is active, or a loop of awaits would never yield.
  if not parts[1] then group._world:after(0, count_answer, order) end
  table.insert(group._orders, order)
  return order
end

return group_orders
