-- Hands a tick's events to their handlers. The position reached is kept in the state and moved on before each call,
-- so that after an error the next attempt goes on with the following handler.
local behaviours = require "wend.behaviours"
local core = require "wend.core"
local foreign = require "wend.foreign"
local group_orders = require "wend.group_order"
local handlers = require "wend.handlers"
local portals = require "wend.portal"

local EVENTS, REASONS = handlers.EVENTS, handlers.REASONS
local OWN, AGENTS, WORLDS, DONE = 1, 2, 3, 4

local events = {}

---@class wend.Delivery
---@field events integer The tick's events.
---@field count integer Those, and after them the answers of its group orders.
---@field marked boolean Whether their orders know their answers.
---@field at integer The event being delivered.
---@field stage integer Whose handlers come next.
---@field list wend.HandlerList|false The handlers being called.
---@field place integer How many of those have been,
---@field last integer and how many there were at the start.
---@field hops? table<integer, { agent: wend.Agent, portal: wend.Portal }?> By event, for those of portals.
---@field restored? boolean The event `restore` is still to be delivered.

---@return wend.Delivery
function events.new_delivery()
  return { events = 0, count = 0, marked = true, at = 1, stage = OWN, list = false, place = 0, last = 0 }
end

---@param delivery wend.Delivery
---@param count integer
---@param group_count integer
function events.begin(delivery, count, group_count)
  delivery.events, delivery.count, delivery.marked, delivery.at = count, count + group_count, false, 1
end

---Every order has its status before any handler can look, and every other event its objects before one can remove them.
---@param state wend.State
local function mark_answers(state)
  local delivery = state.delivery
  for index = 1, delivery.events do
    local kind, id, detail, agent_id, miss = core.event(state.world, index)
    local event = EVENTS[kind]
    if event == "portal" then
      local grid = foreign.grid(state) -- It can have left only if this ran out of memory at the first attempt.
      delivery.hops = delivery.hops or {}
      delivery.hops[index] = grid and { agent = foreign.agent(state, agent_id), portal = portals.of(grid, detail - 1) }
    elseif id == 0 then
      local zone = state.zones[detail - 1]
      if zone and event == "enter" then zone._members[agent_id] = foreign.agent(state, agent_id) end
    elseif event == "waypoint" then
      foreign.order(state, id, agent_id)
    else
      local order = state.orders[id] or foreign.order(state, id, agent_id)
      order._answer = event
      if event == "fail" then rawset(order, "_reason", REASONS[detail]) end
      if miss > 0 then rawset(order, "_miss", miss) end
      if order._waiters then behaviours.wake_waiters(state, order) end
    end
  end
  for index = 1, delivery.count - delivery.events do group_orders.mark_answer(state, index) end
  delivery.marked = true
  if state.shared then foreign.forget_despawned(state) end
end

---@param state wend.State
---@param agent wend.Agent|wend.World
---@param ... any
local function call_list(state, agent, ...)
  local delivery = state.delivery
  local list = delivery.list
  if not list then return end
  if delivery.place == 0 then delivery.last = #list end
  while delivery.place < delivery.last do
    delivery.place = delivery.place + 1
    local fn = list[delivery.place]._fn
    if fn then
      if state.before_script then state.before_script() end
      fn(agent, ...)
    end
  end
  delivery.list = false
end

---@param state wend.State
---@param event string
---@param order wend.Order
---@param ... any
local function deliver(state, event, order, ...)
  local delivery, agent = state.delivery, order._agent
  if delivery.stage == OWN then
    delivery.stage = AGENTS
    local fn = order._handlers and order._handlers[event]
    if fn then
      if state.before_script then state.before_script() end
      fn(agent, ...)
    end
  end
  if delivery.stage == AGENTS then
    local ends = delivery.count > delivery.events and event ~= "waypoint" and rawget(order, "_ends")
    if ends then group_orders.deliver(state, ends) end
    local listeners = core.record(agent, true).listeners
    delivery.stage, delivery.list, delivery.place = WORLDS, listeners and listeners[event] or false, 0
  end
  if delivery.list then call_list(state, agent, ...) end
  if delivery.stage == WORLDS then
    delivery.stage, delivery.list, delivery.place = DONE, state.listeners[event] or false, 0
    call_list(state, agent, ...)
  end
end

---@param state wend.State
---@param event string
---@param agent wend.Agent
---@param place wend.Zone|wend.Portal
---@param own? wend.Listeners Those of the place.
local function deliver_without_order(state, event, agent, place, own)
  local delivery = state.delivery
  call_list(state, agent, place)
  while delivery.stage ~= DONE do
    local stage = delivery.stage
    local listeners = stage == OWN and own or stage == WORLDS and state.listeners
      or stage == AGENTS and core.record(agent, true).listeners
    delivery.stage, delivery.list, delivery.place = stage + 1, listeners and listeners[event] or false, 0
    call_list(state, agent, place)
  end
end

---@param state wend.State
---@param event string
---@param zone wend.Zone? Nil once it is removed.
---@param agent_id integer
local function deliver_crossing(state, event, zone, agent_id)
  local delivery, agent = state.delivery, zone and zone._members[agent_id]
  if not (zone and agent) then
    delivery.list = false
    return
  end
  deliver_without_order(state, event, agent, zone, zone._listeners)
  if event == "leave" then zone._members[agent_id] = nil end
end

---@param state wend.State
function events.deliver_all(state)
  local delivery = state.delivery
  if not delivery.marked then mark_answers(state) end
  while delivery.at <= delivery.events do
    local kind, id, detail, agent_id = core.event(state.world, delivery.at)
    local event, order = EVENTS[kind], state.orders[id]
    if event == "portal" then
      local hop = delivery.hops[delivery.at]
      if hop then deliver_without_order(state, event, hop.agent, hop.portal) end
      delivery.hops[delivery.at] = nil
    elseif id == 0 then
      deliver_crossing(state, event, state.zones[detail - 1], agent_id)
    elseif event == "waypoint" then
      deliver(state, event, order, detail)
    else
      if event == "fail" then
        deliver(state, event, order, order._reason, order)
      else
        deliver(state, event, order, order)
      end
      state.orders[id], order._handlers = nil, false
    end
    delivery.at, delivery.stage = delivery.at + 1, OWN
  end
  while delivery.at <= delivery.count do -- For those that had no member to bring their answer.
    delivery.at = delivery.at + 1
    group_orders.deliver(state, core.group_answer(state.world, delivery.at - 1 - delivery.events) --[[@as integer]])
  end
end

---@param state wend.State
function events.deliver_restore(state)
  local delivery = state.delivery
  if not delivery.list then delivery.list, delivery.place = state.listeners.restore or false, 0 end
  call_list(state, state.world)
  delivery.restored = false
end

return events
