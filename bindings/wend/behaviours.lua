-- Behaviours: functions that run on simulated time, and either wait inside a coroutine or return their wait as a step.
-- One that waits is only an entry in an agenda or in its order's list, so it costs nothing per tick.
local agenda = require "wend.agenda"
local check = require "wend.check"
local core = require "wend.core"
local timers = require "wend.timers"
local traceback = require "wend.traceback"
local vm = require "wend.vm"

local unpack, time_scale_of = table.unpack or unpack, core.agent_get.time_scale

-- Functions that only hand over to each other would never let the tick end.
local MOST_LINKS_A_TICK = 1000

local NO_ARGUMENTS, BETWEEN_STEPS = { n = 0 }, {}

local behaviours = { metatable = { __name = "wend.behaviour" } }

---What a step waits for: an order, seconds, or `{ order, seconds }` for whichever comes first.
---@alias wend.Wait wend.Order|wend.GroupOrder|number|(wend.Order|wend.GroupOrder|number)[]

---@class wend.Behaviour: wend.Due
---@field owner wend.Agent|wend.World
---@field fn function
---@field args table
---@field thread thread|false False until it starts, and between steps.
---@field awaited wend.Order|wend.GroupOrder|false
---@field previous_waiter wend.Behaviour|false In the list of those that wait for that order.
---@field next_waiter wend.Behaviour|false
---@field sleeper wend.Agent|false The agent on whose time it sleeps.
---@field sleep_ticks number Of that time, left at the tick `sleep_from`.
---@field sleep_from integer
---@field failed boolean
---@field ended boolean

---@param state wend.State
---@param behaviour wend.Behaviour
---@param tick number
local function wake_at(state, behaviour, tick) agenda.put(state.wakeups, behaviour, tick) end

---@param state wend.State
---@param behaviour wend.Behaviour
---@param order wend.Order|wend.GroupOrder
local function wait_for(state, behaviour, order)
  local first = order._waiters
  if first then first.previous_waiter = behaviour end
  behaviour.awaited, behaviour.previous_waiter, behaviour.next_waiter = order, false, first
  order._waiters, state.orders_have_scripts = behaviour, true
end

---@param state wend.State
---@param behaviour wend.Behaviour
---@param tick integer
---@param ticks number
---@param scale number
local function sleep_for(state, behaviour, tick, ticks, scale)
  behaviour.sleep_ticks, behaviour.sleep_from = ticks, tick
  wake_at(state, behaviour, scale > 0 and tick + math.max(1, timers.whole_ticks(ticks / scale)) or math.huge)
end

---@param state wend.State
---@param behaviour wend.Behaviour
---@param agent wend.Agent|false The agent whose time counts, or false for the world's.
---@param seconds number
local function fall_asleep(state, behaviour, agent, seconds)
  local tick, rate = core.clock(state.world)
  sleep_for(state, behaviour, tick, (seconds + 0.0) * rate, agent and time_scale_of(agent) or 1)
  behaviour.sleeper = agent
end

---@param behaviour wend.Behaviour
local function stop_waiting(behaviour)
  local order, before, after = behaviour.awaited, behaviour.previous_waiter, behaviour.next_waiter
  if order then
    if order._waiters == behaviour then order._waiters = after end
    if before and before.next_waiter == behaviour then before.next_waiter = after end
    if after and after.previous_waiter == behaviour then after.previous_waiter = before end
    behaviour.previous_waiter, behaviour.next_waiter = false, false
  end
  behaviour.awaited, behaviour.sleeper, behaviour.sleep_ticks, behaviour.sleep_from = false, false, 0, 0
end

---It may still have a wait that could not yield, whose error the script has caught.
---@param state wend.State
---@param behaviour wend.Behaviour
local function wait_afresh(state, behaviour)
  stop_waiting(behaviour)
  wake_at(state, behaviour, math.huge)
end

---@param state wend.State
---@param behaviour wend.Behaviour
local function start_over(state, behaviour)
  stop_waiting(behaviour)
  behaviour.thread, behaviour.failed = false, false
  wake_at(state, behaviour, core.clock(state.world) + 1)
end

---@param ... any
---@return table
local function arguments(...)
  local count = select("#", ...)
  return count == 0 and NO_ARGUMENTS or { n = count, ... }
end

---One that has no owner or function yet, and is not due.
---@return wend.Behaviour
function behaviours.blank()
  return setmetatable({
    owner = false, fn = false, args = NO_ARGUMENTS, _serial = 0, _at = false, _due = math.huge, ended = false,
    thread = false, awaited = false, sleeper = false, sleep_ticks = 0, sleep_from = 0, failed = false,
    previous_waiter = false, next_waiter = false,
  }, behaviours.metatable)
end

---Replaces the behaviour of an agent or of the world.
---@param state wend.State
---@param holder wend.Record|wend.State
---@param owner wend.Agent|wend.World
---@param id integer Behaviours that wake in one tick run by this.
---@param fn? function
---@param ... any
function behaviours.set(state, holder, owner, id, fn, ...)
  if fn ~= nil then check.type(fn, "function", "a behaviour") end
  local old, new = holder.behaviour, fn and behaviours.blank()
  if fn and new then
    new.owner, new.fn, new.args, new._serial, state.has_behaviours = owner, fn, arguments(...), id, true
    start_over(state, new)
  end
  if old then
    old.ended = true
    stop_waiting(old)
    agenda.remove(state.wakeups, old)
  end
  holder.behaviour = new
end

---Takes up the wait that a load or a rollback has given it. A coroutine cannot be put back, so it starts again.
---@param state wend.State
---@param behaviour wend.Behaviour
function behaviours.take_up(state, behaviour)
  state.has_behaviours = true
  behaviour.previous_waiter, behaviour.next_waiter = false, false
  if behaviour.thread then return start_over(state, behaviour) end
  local order = behaviour.awaited
  if order and not order._answer then wait_for(state, behaviour, order) end
  wake_at(state, behaviour, behaviour._due)
end

---@param fn function
---@return string
local function place_of(fn)
  local info = debug.getinfo(fn, "S")
  return ("%s:%d"):format(info.short_src, info.linedefined)
end

---@param value any
---@return wend.State? state That of its world, if it is an order or a group's order.
local function state_of_order(value)
  local metatable = getmetatable(value)
  local kind = type(metatable) == "table" and rawget(metatable, "__name")
  if kind == "wend.order" then return core.record(value._agent, true).state end
  return kind == "wend.group_order" and core.state(value._group._world, true) or nil
end

---The function has returned, so only the line of its definition is known.
---@param behaviour wend.Behaviour
---@param format string
---@param value any
local function refuse_wait(behaviour, format, value)
  local fault = format:format(core.describe(value))
  error(("%s: this function returned a step, but %s"):format(place_of(behaviour.fn), fault), 0)
end

---@param state wend.State
---@param behaviour wend.Behaviour
---@param wait any
---@return boolean waits False if it is for an order that has already ended.
local function begin_step(state, behaviour, wait)
  local order, seconds, home = wait, nil, type(wait) ~= "number" and state_of_order(wait)
  if type(wait) == "number" then
    order, seconds, home = nil, wait, state
  elseif not home and type(wait) == "table" and not getmetatable(wait) then
    order, seconds, home = wait[1], wait[2], state_of_order(wait[1])
    if not home then refuse_wait(behaviour, "{ order, seconds } must start with an order, got %s", order) end
    if type(seconds) ~= "number" then refuse_wait(behaviour, "its seconds must be a number, got %s", seconds) end
  end
  if not home then refuse_wait(behaviour, "its wait must be an order, seconds or { order, seconds }, got %s", wait) end
  if home ~= state then refuse_wait(behaviour, "its order belongs to another world", nil) end
  local is_fine = not seconds or seconds >= 0
  if not is_fine then refuse_wait(behaviour, "its seconds must be 0 or more, got %s", seconds) end
  if order and order.status ~= "active" then return false end
  if order then wait_afresh(state, behaviour) else stop_waiting(behaviour) end
  if order then wait_for(state, behaviour, order) end
  local owner = behaviour.owner --[[@as wend.Agent]]
  if seconds then fall_asleep(state, behaviour, owner ~= state.world and owner, seconds) end
  return true
end

---Acts on what the behaviour's function has returned.
---@param state wend.State
---@param behaviour wend.Behaviour
---@param first any
---@param ... any
---@return "ends"|"links"|"waits"
local function go_on(state, behaviour, first, ...)
  if behaviour.ended then return "ends" end
  if type(first) == "function" then
    behaviour.fn, behaviour.args = first, arguments(...)
    return "links"
  end
  local fn = ...
  if type(fn) ~= "function" then return "ends" end
  local args, waits = arguments(select(2, ...)), begin_step(state, behaviour, first)
  behaviour.fn, behaviour.args = fn, args
  return waits and "waits" or "links"
end

---@param state wend.State
---@param behaviour wend.Behaviour
---@return boolean is_between_steps Or else it has ended.
local function perform(state, behaviour)
  local links, linked_at = 0, -1
  repeat
    local args = behaviour.args
    local outcome = go_on(state, behaviour, behaviour.fn(behaviour.owner, unpack(args, 1, args.n)))
    if outcome ~= "links" then return outcome == "waits" end
    local tick = core.clock(state.world)
    links, linked_at = tick == linked_at and links + 1 or 1, tick
  until links == MOST_LINKS_A_TICK
  return true
end

---The body of a coroutine. Any function may turn out to wait inside, so steps run in one too, and then pass it on.
---@param state wend.State
---@param behaviour wend.Behaviour
local function work(state, behaviour)
  while perform(state, behaviour) do state, behaviour = coroutine.yield(BETWEEN_STEPS) end
end

---@param state wend.State
---@param behaviour wend.Behaviour
---@param tick integer
local function resume(state, behaviour, tick)
  -- A host's despawn does not end the behaviour by itself.
  if state.shared and behaviour.owner ~= state.world and not core.alive(behaviour.owner --[[@as wend.Agent]]) then
    return
  end
  local thread = behaviour.thread
  if not thread then thread, state.spare_thread = state.spare_thread or coroutine.create(work), false end
  stop_waiting(behaviour)
  behaviour.thread, behaviour._due, state.running = thread, -1, behaviour
  if state.before_script then state.before_script() end
  local ok, result = coroutine.resume(thread, state, behaviour)
  state.running = false
  if not ok then
    behaviour.failed, behaviour.thread = true, false
    wait_afresh(state, behaviour)
    if type(result) ~= "string" then error(result, 0) end
    local owner = behaviour.owner == state.world and "the world" or tostring(behaviour.owner)
    error(("%s (in the behaviour of %s)%s"):format(result, owner, traceback.of(thread)), 0)
  end
  if rawequal(result, BETWEEN_STEPS) then behaviour.thread, state.spare_thread = false, thread end
  if behaviour.ended then
    agenda.remove(state.wakeups, behaviour)
  elseif behaviour.thread and coroutine.status(thread) == "dead" then
    local holder = behaviour.owner == state.world and state or core.record(behaviour.owner --[[@as wend.Agent]], true)
    holder.behaviour = nil
    wait_afresh(state, behaviour)
  elseif behaviour._due == -1 then
    wake_at(state, behaviour, tick + 1) -- A bare coroutine.yield, or too many links.
  end
end

---@param state wend.State
---@param tick integer
function behaviours.run_due(state, tick)
  local wakeups = state.wakeups
  local behaviour = wakeups[1] and agenda.take(wakeups, tick)
  while behaviour do
    resume(state, behaviour, tick)
    behaviour = agenda.take(wakeups, tick)
  end
end

---@param state wend.State
---@param what string
---@return wend.Behaviour
local function current(state, what)
  local behaviour = state.running
  if not behaviour or behaviour.thread ~= coroutine.running() then
    check.fail("%s can only be called from a behaviour of this world (see agent:behave)", what)
  end
  if vm.is_plain_51 and core.is_inside_c() then
    check.fail("Lua 5.1 cannot yield inside pcall or another C function: %s outside it, or return a step", what)
  end
  return behaviour --[[@as wend.Behaviour]]
end

---Suspends the running behaviour until the order has ended.
---@param state wend.State
---@param order wend.Order|wend.GroupOrder
---@param is_active boolean
---@param seconds? number Of the behaviour's own time, after which it goes on anyway.
function behaviours.await(state, order, is_active, seconds)
  local behaviour = current(state, "await")
  if seconds ~= nil then check.seconds(seconds, true) end
  if not is_active and not behaviour.ended then return end
  wait_afresh(state, behaviour)
  if not behaviour.ended then wait_for(state, behaviour, order) end
  local owner = behaviour.owner --[[@as wend.Agent]]
  if seconds and not behaviour.ended then fall_asleep(state, behaviour, owner ~= state.world and owner, seconds) end
  coroutine.yield()
end

---@param state wend.State
---@param order wend.Order|wend.GroupOrder One that has just ended.
function behaviours.wake_waiters(state, order)
  local tick, behaviour = core.clock(state.world), order._waiters
  while behaviour do
    wake_at(state, behaviour, tick)
    behaviour = behaviour.next_waiter
  end
  order._waiters = false
end

---@param state wend.State
---@param agent wend.Agent|false The agent whose time counts, or false for the world's.
---@param seconds number
function behaviours.sleep(state, agent, seconds)
  local behaviour = current(state, "sleep")
  check.seconds(seconds, true)
  if not behaviour.ended then
    if agent and behaviour.owner ~= agent and behaviour.owner ~= state.world then
      check.fail("%s cannot sleep in the behaviour of %s", tostring(agent), tostring(behaviour.owner))
    end
    stop_waiting(behaviour)
    fall_asleep(state, behaviour, agent, seconds)
  end
  coroutine.yield()
end

---Stretches what is left of any sleep on this agent's time.
---@param record wend.Record
---@param agent wend.Agent
---@param old_scale number
---@param new_scale number
function behaviours.rescale(record, agent, old_scale, new_scale)
  local state = record.state
  local tick = core.clock(state.world)
  for at = 1, 2 do
    local behaviour = (at == 1 and record or state).behaviour
    if behaviour and behaviour.sleeper == agent and behaviour._due > tick then
      local left = behaviour.sleep_ticks - (tick - behaviour.sleep_from) * old_scale
      sleep_for(state, behaviour, tick, left, new_scale)
    end
  end
end

---Starts again, from the top, each behaviour that has died of an error or waits inside a function of the set.
---@param state wend.State
---@param functions table<function, true>
function behaviours.restart_where(state, functions)
  local function consider(behaviour)
    if behaviour and (behaviour.failed or behaviour.thread and functions[behaviour.fn]) then
      start_over(state, behaviour)
    end
  end
  consider(state.behaviour)
  for _, agent in pairs(state.agents) do consider(core.record(agent, true).behaviour) end
end

---@param behaviour wend.Behaviour
---@return string place The line at which it waits, or that of the function which comes next.
local function whereabouts(behaviour)
  return behaviour.thread and traceback.of(behaviour.thread):match("\n\t(.-:%d+): in") or place_of(behaviour.fn)
end

---@param state wend.State
---@return boolean exact Whether no behaviour waits in a coroutine.
---@return string? message It names the first that does.
function behaviours.are_exact(state)
  local function waits_inside(behaviour) return behaviour and behaviour.thread and behaviour ~= state.running end
  local first = waits_inside(state.behaviour) and state.behaviour
  for _, agent in pairs(state.has_behaviours and not first and state.agents or {}) do
    local behaviour = core.record(agent, true).behaviour
    local is_earlier = behaviour and (not first or behaviour._serial < first._serial)
    if is_earlier and waits_inside(behaviour) and core.alive(agent) then first = behaviour end
  end
  if not first then return true end
  return false, ("%s: the behaviour of %s waits in a coroutine, so it starts again after a load or a rollback"):format(
    whereabouts(first), first.owner == state.world and "the world" or tostring(first.owner))
end

---@param behaviour? wend.Behaviour
---@return string? description Where it is in the script, and what it waits for.
function behaviours.describe(behaviour)
  if not behaviour then return nil end
  local is_asleep = behaviour.thread or behaviour.sleep_from > 0
  local doing = behaviour.failed and "died of an error" or behaviour.awaited and "awaiting an order"
    or behaviour._due == -1 and "running" or is_asleep and "sleeping" or "about to start"
  return ("%s at %s"):format(doing, whereabouts(behaviour))
end

return behaviours
