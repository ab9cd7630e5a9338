-- Behaviours: functions that run as coroutines on simulated time. One that waits is only an entry in a heap or in its
-- order's list, so it costs nothing per tick.
local check = require "wend.check"
local core = require "wend.core"
local heap = require "wend.heap"
local timers = require "wend.timers"
local traceback = require "wend.traceback"

local unpack = table.unpack or unpack

-- Functions that only hand over to each other would never let the tick end.
local MOST_LINKS_A_TICK = 1000

local behaviours = {}

---@class wend.Behaviour: wend.Due
---@field owner wend.Agent|wend.World
---@field fn function
---@field args table
---@field thread thread|false False until it starts.
---@field awaited wend.Order|wend.GroupOrder|false
---@field sleeper wend.Agent|false The agent on whose time it sleeps.
---@field sleep_ticks number Of that time, left at the tick `sleep_from`.
---@field sleep_from integer
---@field failed boolean
---@field ended boolean

---@param state wend.State
---@param behaviour wend.Behaviour
---@param tick number
local function wake_at(state, behaviour, tick)
  behaviour._due = tick
  if tick < math.huge then heap.put(state.wakeups, behaviour) else heap.remove(state.wakeups, behaviour) end
end

---@param state wend.State
---@param behaviour wend.Behaviour
local function start_over(state, behaviour)
  behaviour.thread, behaviour.awaited, behaviour.sleeper, behaviour.failed = false, false, false, false
  wake_at(state, behaviour, core.clock(state.world) + 1)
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
  local old = holder.behaviour
  local new = fn and {
    owner = owner, fn = fn, args = { n = select("#", ...), ... }, _serial = id, _at = false, _due = 0, ended = false,
    thread = false, awaited = false, sleeper = false, failed = false,
  }
  if new then
    state.has_behaviours = true
    start_over(state, new)
  end
  if old then
    old.ended, old.awaited = true, false
    heap.remove(state.wakeups, old)
  end
  holder.behaviour = new
end

---@param behaviour wend.Behaviour
---@param fn any
---@param ... any
---@return boolean goes_on
local function chain(behaviour, fn, ...)
  if type(fn) ~= "function" or behaviour.ended then return false end
  behaviour.fn, behaviour.args = fn, { n = select("#", ...), ... }
  return true
end

---@param state wend.State
---@param behaviour wend.Behaviour
local function perform(state, behaviour)
  local links, linked_at = 0, -1
  while chain(behaviour, behaviour.fn(behaviour.owner, unpack(behaviour.args, 1, behaviour.args.n))) do
    local tick = core.clock(state.world)
    links, linked_at = tick == linked_at and links + 1 or 1, tick
    if links == MOST_LINKS_A_TICK then coroutine.yield() end
  end
end

---@param state wend.State
---@param behaviour wend.Behaviour
---@param tick integer
local function resume(state, behaviour, tick)
  -- A host's despawn does not end the behaviour by itself.
  if state.shared and behaviour.owner ~= state.world and not core.alive(behaviour.owner --[[@as wend.Agent]]) then
    return
  end
  local thread = behaviour.thread or coroutine.create(perform)
  behaviour.thread, behaviour.awaited, behaviour.sleeper, behaviour._due = thread, false, false, -1
  state.running = behaviour
  if state.before_script then state.before_script() end
  local ok, failure = coroutine.resume(thread, state, behaviour)
  state.running = false
  if not ok then
    behaviour.failed, behaviour.thread, behaviour.awaited, behaviour.sleeper = true, false, false, false
    heap.remove(state.wakeups, behaviour) -- The error may be a wait that could not yield.
    if type(failure) ~= "string" then error(failure, 0) end
    local owner = behaviour.owner == state.world and "the world" or tostring(behaviour.owner)
    error(("%s (in the behaviour of %s)%s"):format(failure, owner, traceback.of(thread)), 0)
  elseif behaviour.ended then
    heap.remove(state.wakeups, behaviour)
  elseif coroutine.status(thread) == "dead" then
    local holder = behaviour.owner == state.world and state or core.record(behaviour.owner --[[@as wend.Agent]], true)
    holder.behaviour = nil
  elseif behaviour._due == -1 and not behaviour.awaited then
    wake_at(state, behaviour, tick + 1) -- A bare coroutine.yield.
  end
end

---@param state wend.State
---@param tick integer
function behaviours.run_due(state, tick)
  local wakeups = state.wakeups
  local behaviour = wakeups[1]
  while behaviour and behaviour._due <= tick do
    heap.remove(wakeups, behaviour)
    resume(state, behaviour, tick)
    behaviour = wakeups[1]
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
  return behaviour --[[@as wend.Behaviour]]
end

---Suspends the running behaviour until the order has ended.
---@param state wend.State
---@param order wend.Order|wend.GroupOrder
---@param is_active boolean
function behaviours.await(state, order, is_active)
  local behaviour = current(state, "await")
  if not is_active and not behaviour.ended then return end
  behaviour.awaited = not behaviour.ended and order
  order._waiters, state.orders_have_scripts = order._waiters or {}, true
  table.insert(order._waiters, behaviour)
  coroutine.yield()
end

---@param state wend.State
---@param order wend.Order|wend.GroupOrder One that has just ended.
function behaviours.wake_waiters(state, order)
  local tick = core.clock(state.world)
  for _, behaviour in ipairs(order._waiters --[[@as wend.Behaviour[] ]]) do
    if behaviour.awaited == order then wake_at(state, behaviour, tick) end
  end
  order._waiters = false
end

---@param state wend.State
---@param behaviour wend.Behaviour
---@param ticks number
---@param scale number
local function sleep_for(state, behaviour, ticks, scale)
  local tick = core.clock(state.world)
  behaviour.sleep_ticks, behaviour.sleep_from = ticks, tick
  wake_at(state, behaviour, scale > 0 and tick + math.max(1, timers.whole_ticks(ticks / scale)) or math.huge)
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
    local _, rate = core.clock(state.world)
    sleep_for(state, behaviour, (seconds + 0.0) * rate, agent and agent.time_scale or 1)
    behaviour.sleeper = agent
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
      sleep_for(state, behaviour, behaviour.sleep_ticks - (tick - behaviour.sleep_from) * old_scale, new_scale)
    end
  end
end

---Starts again, from the top, each behaviour that has died of an error or whose function is in the set.
---@param state wend.State
---@param functions table<function, true>
function behaviours.restart_where(state, functions)
  local function consider(behaviour)
    if behaviour and (behaviour.failed or functions[behaviour.fn]) then start_over(state, behaviour) end
  end
  consider(state.behaviour)
  for _, agent in pairs(state.agents) do consider(core.record(agent, true).behaviour) end
end

---@param behaviour? wend.Behaviour
---@return string? description Where it is in the script, and what it waits for.
function behaviours.describe(behaviour)
  if not behaviour then return nil end
  local info = debug.getinfo(behaviour.fn, "S")
  local place = behaviour.thread and traceback.of(behaviour.thread):match("\n\t(.-:%d+): in")
    or ("%s:%d"):format(info.short_src, info.linedefined)
  local doing = behaviour.failed and "died of an error" or not behaviour.thread and "about to start"
    or behaviour.awaited and "awaiting an order" or behaviour._due == -1 and "running" or "sleeping"
  return ("%s at %s"):format(doing, place)
end

return behaviours
