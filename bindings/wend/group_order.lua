-- The objects that stand for a group's orders.
local behaviours = require "wend.behaviours"
local check = require "wend.check"
local class = require "wend.class"
local core = require "wend.core"
local handlers = require "wend.handlers"

local group_orders = {}

---@class wend.GroupOrder
---@field status "active"|"arrived"|"failed"|"cancelled" Read-only.
---@field reason string? Why the first member to fail, by id, did so; or "cancelled". Read-only.
---@field miss number? The largest of its members' so far. Read-only.
---@field group wend.Group Read-only.
---@field kind wend.OrderName? That of its members' orders. Read-only.
---@field _group wend.Group
---@field _id integer
---@field _parts wend.Order[] The members' own orders, by agent id.
---@field _answer string|false The event that ended it, once a tick has raised it.
---@field _reason string|false
---@field _handlers table<string, function>|false
---@field _kind wend.OrderName|false
---@field _x number|false
---@field _y number|false
---@field _waiters wend.Behaviour|false The first of those that wait for it.
local GroupOrder = {}

---The event for each wend_order_status.
---@type (string|false)[]
group_orders.ANSWERS = { false, "arrive", "fail", "cancel" }
local ANSWERS, STATUS = group_orders.ANSWERS, { arrive = "arrived", fail = "failed", cancel = "cancelled" }

---@param order wend.GroupOrder
---@return string status
---@return string? reason
local function status_of(order)
  local answer, reason = order._answer, order._reason
  if not answer then
    local status, code = core.group_order(order._group._world, order._id)
    answer, reason = not status and "cancel" or ANSWERS[status], handlers.REASONS[code]
  end
  return STATUS[answer] or "active", answer == "cancel" and "cancelled" or answer == "fail" and reason or nil
end

---Ends it for every member, under way or waiting. Harmless once it has ended.
function GroupOrder:cancel()
  check.type(self, "table", "self")
  if status_of(self) == "active" then core.cancel_group_order(self._group._world, self._id) end
end

---In a behaviour: waits until the order has ended.
---@param seconds? number Of the behaviour's own time. After that it returns `false, "timeout"`, and the order goes on.
---@return boolean arrived
---@return string? reason Why not.
function GroupOrder:await(seconds)
  check.type(self, "table", "self")
  behaviours.await(core.state(self._group._world, true), self, status_of(self) == "active", seconds)
  local status, reason = status_of(self)
  if status == "arrived" then return true end
  return false, status == "active" and "timeout" or reason
end

---The point that the group was given, or its path's last. Each of `order:orders()` leads to its own slot.
---@return number? x
---@return number? y
function GroupOrder:goal()
  check.type(self, "table", "self")
  return self._x or nil, self._y or nil
end

---@return wend.Order[] orders The members' own, by agent id. They tell who has arrived and who has failed.
function GroupOrder:orders()
  check.type(self, "table", "self")
  local copy = {}
  for at, part in ipairs(self._parts) do copy[at] = part end
  return copy
end

---@param order wend.GroupOrder
---@return number?
local function largest_miss(order)
  local largest = 0
  for _, part in ipairs(order._parts) do largest = math.max(largest, part._miss or 0) end
  return largest > 0 and largest or nil
end

local metatable = class {
  name = "group_order",
  methods = GroupOrder,
  get = {
    status = function(order) return (status_of(order)) end,
    reason = function(order) return (select(2, status_of(order))) end,
    miss = largest_miss,
    kind = function(order) return order._kind or nil end,
    group = function(order) return order._group end,
  },
  tostring = function(order) return ("order of %d agents (%s)"):format(#order._parts, (status_of(order))) end,
}

---An object with no handlers and no parts yet.
---@param group wend.Group
---@param id integer
---@return wend.GroupOrder
function group_orders.stand_for(group, id)
  return setmetatable({
    _group = group, _id = id, _parts = {}, _answer = false, _reason = false, _handlers = false, _waiters = false,
    _kind = false, _x = false, _y = false,
  }, metatable)
end

---Lists it as one whose answer has not been delivered.
---@param state wend.State
---@param order wend.GroupOrder
function group_orders.enlist(state, order)
  local kind, x, y = core.group_order_goal(state.world, order._id)
  order._kind, order._x, order._y = kind or false, x or false, y or false
  state.group_orders[order._id] = order
  table.insert(order._group._orders, order)
end

---Gives an order its status, and tells the order of its last member to bring the answer.
---@param state wend.State
---@param index integer Among the last tick's answers.
function group_orders.mark_answer(state, index)
  local id, status, reason, event = core.group_answer(state.world, index)
  local order = state.group_orders[id]
  if not order then return end -- A C host's.
  order._answer, order._reason = ANSWERS[status], ANSWERS[status] == "fail" and handlers.REASONS[reason]
  if order._waiters then behaviours.wake_waiters(state, order) end
  if event > 0 then rawset(state.orders[select(2, core.event(state.world, event))], "_ends", id) end
end

---Calls its handler, unless that has been done.
---@param state wend.State
---@param id integer
function group_orders.deliver(state, id)
  local order = state.group_orders[id]
  if not order then return end
  local group, fn = order._group, order._handlers and order._handlers[order._answer]
  for at = #group._orders, 1, -1 do
    if group._orders[at] == order then table.remove(group._orders, at) end
  end
  state.group_orders[id], order._handlers = nil, false
  if not fn then return end
  if state.before_script then state.before_script() end
  if order._answer == "fail" then fn(group, order._reason, order) else fn(group, order) end
end

return group_orders
