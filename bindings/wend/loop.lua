-- Runs ticks, and the Lua that follows each: events, timers, behaviours, the scenario's tick. C runs on by itself
-- until one of those has something to do.
local behaviours = require "wend.behaviours"
local check = require "wend.check"
local core = require "wend.core"
local events = require "wend.events"
local foreign = require "wend.foreign"
local timers = require "wend.timers"
local traceback = require "wend.traceback"

local loop = {}

---Does what is left of the last tick's Lua part, which is all of it unless an error cut it short.
---@param state wend.State
---@param tick integer
local function finish_tick(state, tick)
  if state.delivery.at <= state.delivery.count then events.deliver_all(state) end
  timers.fire(state, tick)
  behaviours.run_due(state, tick)
  if state.tick_hook_due then
    state.tick_hook_due = false
    if state.tick_hook then
      if state.before_script then state.before_script() end
      state.tick_hook(state.world, state.tick_seconds)
    end
  end
  if tick >= state.observer_due then state.observer_due = state.observer(state.world) end
end

---@param state wend.State
---@param tick integer
---@return number
local function ticks_without_lua(state, tick)
  if state.tick_hook then return 1 end
  local timer, behaviour, due = state.timers[1], state.wakeups[1], state.observer_due
  if timer and timer._due < due then due = timer._due end
  if behaviour and behaviour._due < due then due = behaviour._due end
  return due - tick
end

---@param state wend.State
---@param advance fun(world: wend.World, most: number): integer, integer, integer, integer
---@param most number
---@param done? fun(world: wend.World): any
---@return integer ticks
---@return boolean done
local function run_ticks(state, advance, most, done)
  local world, total = state.world, 0
  local tick = core.clock(world)
  if state.delivery.restored then events.deliver_restore(state) end
  finish_tick(state, tick)
  while true do
    if done and done(world) then return total, true end
    local limit = done and 1 or ticks_without_lua(state, tick)
    local ran, event_count, group_count
    ran, event_count, tick, group_count = advance(world, limit < most - total and limit or most - total)
    if ran == 0 then return total, false end
    total = total + ran
    if event_count + group_count > 0 then
      events.begin(state.delivery, event_count, group_count)
    elseif state.shared then
      foreign.forget_despawned(state)
    end
    state.tick_hook_due = true
    finish_tick(state, tick)
  end
end

---@param state wend.State
---@param tick integer
---@param dt number
---@param budget? number
---@return integer ticks
local function run_frame(state, tick, dt, budget)
  core.begin_frame(state.world, dt, budget)
  return (run_ticks(state, core.advance, state.last_tick - tick))
end

---Once a frame: runs the ticks that `dt` real seconds buy at the current time scale, and carries the remainder.
---@param world wend.World
---@param dt number
---@param budget? number Real seconds after which the frame's other ticks are dropped.
---@return integer ticks
---@return integer dropped
function loop.update(world, dt, budget)
  local tick, _, _, _, dropped_before = core.clock(world)
  local ticks = core.exclusively(world, "update", traceback.add, run_frame, core.state(world), tick, dt, budget)
  return ticks, select(5, core.clock(world)) - dropped_before
end

---Runs ticks, whatever the time scale.
---@param world wend.World
---@param ticks? integer Default 1.
function loop.step(world, ticks)
  local state = core.state(world)
  ticks = ticks == nil and 1 or core.whole(ticks, "the number of ticks")
  if ticks < 0 then check.fail("the number of ticks must not be negative, got %d", ticks) end
  core.exclusively(world, "step", traceback.add, run_ticks, state, core.step, ticks)
end

---Runs for a simulated time, whatever the time scale.
---@param world wend.World
---@param seconds number May be `math.huge` with `done`.
---@param done? fun(world: wend.World): any Asked before the first tick and after each.
---@return boolean done True as soon as `done` is.
function loop.run(world, seconds, done)
  local state = core.state(world)
  if done ~= nil then check.type(done, "function", "done") end
  check.seconds(seconds, done ~= nil)
  local ticks = timers.whole_ticks((seconds + 0.0) * select(2, core.clock(world)))
  if ticks == math.huge and not done then check.fail("seconds is past the limit of 2^53 ticks") end
  local _, is_done = core.exclusively(world, "run", traceback.add, run_ticks, state, core.step, ticks, done)
  return is_done
end

return loop
