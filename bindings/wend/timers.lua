-- world:after and world:every.
local check = require "wend.check"
local class = require "wend.class"
local core = require "wend.core"
local heap = require "wend.heap"

local unpack = table.unpack or unpack

local timers = {}

---@class wend.Timer: wend.Due
---@field _state wend.State
---@field _fn function
---@field _args table
---@field _start integer
---@field _period number|false In ticks.
---@field _calls integer
local Timer = {}

---Stops it. Cancelling twice is harmless.
function Timer:cancel()
  check.type(self, "table", "self")
  heap.remove(self._state.timers, self)
end

local metatable = class { name = "timer", methods = Timer }
timers.metatable = metatable

---Rounds up, but not for the error in a product such as 0.1 * 60.
---@param ticks number
---@return number
function timers.whole_ticks(ticks)
  if ticks >= 2 ^ 53 then return math.huge end
  return math.ceil(ticks - 1e-9 - ticks * 1e-14)
end

---@param world wend.World
---@param repeats boolean
---@param seconds number
---@param fn function
---@param ... any
---@return wend.Timer
function timers.start(world, repeats, seconds, fn, ...)
  local state = core.state(world)
  check.seconds(seconds)
  check.type(fn, "function", "fn")
  local tick, rate = core.clock(world)
  local ticks = math.max(1, (seconds + 0.0) * rate)
  state.serial = state.serial + 1
  local timer = setmetatable({
    _state = state, _fn = fn, _args = { n = select("#", ...), ... }, _serial = state.serial, _at = false,
    _start = tick, _period = repeats and ticks, _calls = 0, _due = tick + timers.whole_ticks(ticks),
  }, metatable)
  heap.put(state.timers, timer)
  return timer
end

---Calls the timers that are due. Each is dealt with before its call, so an error neither loses nor repeats one.
---@param state wend.State
---@param tick integer
function timers.fire(state, tick)
  local list = state.timers
  local timer = list[1]
  while timer and timer._due <= tick do
    if timer._period then
      timer._calls = timer._calls + 1
      timer._due = math.max(tick + 1, timer._start + timers.whole_ticks((timer._calls + 1) * timer._period))
      heap.put(list, timer)
    else
      heap.remove(list, timer)
    end
    if state.before_script then state.before_script() end
    timer._fn(state.world, unpack(timer._args, 1, timer._args.n))
    timer = list[1]
  end
end

return timers
