-- The descriptions of orders, groups and their orders. See ../kinds.lua.
local common = require "wend.scene.kinds.common"
local group_orders = require "wend.group_order"
local handlers = require "wend.handlers"
local orders = require "wend.order"

local EVENTS = handlers.ORDER_EVENTS
local TO_COME = false ---@type any

local ID = { "id", key = "_id", is = "whole" }
local ANSWER = { "answer", key = "_answer", is = "string?", none = false }
local REASON = { "reason", key = "_reason", is = "string?", none = false }
local HANDLERS = { "handlers", key = "_handlers", is = "function?", list = true }

function HANDLERS.get(order)
  if not (order._handlers and next(order._handlers)) then return nil end
  local list = { n = #EVENTS }
  for at, event in ipairs(EVENTS) do list[at] = order._handlers[event] end
  return list
end

function HANDLERS.set(order, list, load)
  if list.n == 0 then return end
  local own = {}
  for at, event in ipairs(EVENTS) do own[event] = list[at] end
  if next(own) then order._handlers, load.state.orders_have_scripts = own, true end
end

function HANDLERS.place(at) return EVENTS[at] and ("on_%s of %%s"):format(EVENTS[at]) or "a handler of %s" end

---The snapshot has it for as long as the order is active.
---@param name string
---@param is string
---@return wend.FieldDescription
local function of_goal(name, is)
  local key = "_" .. name
  return {
    name, key = key, is = is, none = false, may_be_unknown = true,
    get = function(order) return order.status ~= "active" and order[key] or nil end,
    set = function(order, value) order[key] = value or order[key] end,
  }
end
local KIND, X, Y = of_goal("kind", "string?"), of_goal("x", "number|agent?"), of_goal("y", "number?")

---Their ids will be given out again. The behaviours that wait for them are listed afresh.
---@param active table<integer, wend.Order|wend.GroupOrder>
local function cancel_all(active)
  for _, order in pairs(active) do order._answer, order._waiters = order._answer or "cancel", false end
end

---@type wend.Description
local order = {
  name = "order",
  owner = { "_agent" },
  fields = {
    ID,
    { "agent", key = "_agent", is = "agent", place = "%s.agent" },
    ANSWER,
    REASON,
    { "miss", key = "_miss", is = "number?", none = false },
    HANDLERS,
    KIND,
    X,
    Y,
    { key = "_ends" },
  },
  others = "_waiters",
  place = function(object) return "an order of " .. tostring(object._agent) end,
  title = function(saved) return not saved.answer and ("order %d"):format(saved.id) or nil end,
  release = function(state) cancel_all(state.orders) end,
}

function order.make(load, saved)
  return saved.answer and orders.stand_for(TO_COME, 0) or common.found(load.state.orders[saved.id], "an order")
end

function order.fill(_, saved, object)
  if object._agent and object._agent.id ~= saved.agent.id then common.found(nil, "an order") end
end

local WEAK_KEYS = { __mode = "k" }

---@type wend.Description
local group = {
  name = "group",
  owner = { "_world" },
  fields = {
    { "key", key = "_key", is = "whole?", none = false },
    { "tag", key = "_tag", is = "string?", none = false },
    { "agents", key = "_agents", is = "agent", list = true, place = "member %d of %s" },
    { key = "_orders" },
  },
  others = "_world",
}

function group.make(load, saved) return load.state.groups[saved.key] or load.state.world:group {} end

-- An idle group that only a variable holds has a key too. It must not be kept from the collector.
function group.keep(state, old)
  local keys = old or setmetatable({}, WEAK_KEYS)
  for object in pairs(keys) do keys[object] = nil end
  for key, object in pairs(state.groups) do
    if object._key == key then keys[object] = key end
  end
  return keys
end

function group.release(state)
  for key, object in pairs(state.groups) do object._key, object._orders, state.groups[key] = false, {}, nil end
end

function group.settle(state, keys)
  for object, key in pairs(keys) do object._key, state.groups[key] = key, object end
end

function group.resume(state, object)
  if object._key then state.groups[object._key] = object end
end

---@type wend.Description
local group_order = {
  name = "group_order",
  owner = { "_group", "_world" },
  fields = {
    ID,
    { "group", key = "_group", is = "group", place = "%s.group" },
    ANSWER,
    REASON,
    HANDLERS,
    { "orders", key = "_parts", is = "order", list = true, place = "part %d of %s" },
    KIND,
    of_goal("x", "number?"),
    Y,
  },
  others = "_waiters",
  place = function() return "an order of a group" end,
  title = function(saved) return not saved.answer and ("group order %d"):format(saved.id) or nil end,
  release = function(state) cancel_all(state.group_orders) end,
}

function group_order.make(load, saved)
  if saved.answer then return group_orders.stand_for(TO_COME, 0) end
  return common.found(load.state.group_orders[saved.id], "a group's order")
end

function group_order.fill(_, saved, object)
  if object._group and object._group ~= saved.group then common.found(nil, "a group's order") end
end

return { order, group, group_order }
