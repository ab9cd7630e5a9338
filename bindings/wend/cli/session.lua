-- One run of the command: the scene, when it ends, and for --watch and the viewer, real time and reloads.
local core = require "wend.core"
local system = require "wend.system"
local timers = require "wend.timers"
local traceback = require "wend.traceback"
local wend = require "wend"

local POLL_SECONDS = 0.025
-- How long a script may run without returning or waiting, in seconds of processor time.
local CALL_LIMIT, SETUP_LIMIT = 2, 8

---@class wend.Session
---@field arguments wend.Arguments
---@field scene wend.Scene
---@field trace? wend.Trace
---@field last_tick number Infinite if it has no set end.
---@field failure? string A run-time error. The world is paused until the next good save.
---@field reload_failure? string Why the last save was not applied. The old code runs on.
---@field warnings string[] Of the last load or reload.
---@field reloads integer The good ones so far.
---@field next_poll number
local Session = {}
Session.__index = Session

---@param text string
local function say(text) io.stderr:write("wend: ", text, "\n") end

---Calls a function that runs the user's code. When watching, it is stopped if it runs too long.
---@param limit number
---@param fn function
---@param ... any
---@return boolean ok
---@return any ...
function Session:protect(limit, fn, ...)
  local function disarm(...)
    system.set_deadline()
    return ...
  end
  if self.arguments.watch then system.set_deadline(limit) end
  return disarm(xpcall(fn, traceback.as_text, ...))
end

---Calls the user's code on behalf of a frame. An error pauses the world and is shown.
---@param fn function
---@param ... any
---@return boolean ok
---@return any result
function Session:call(fn, ...)
  local ok, result = self:protect(CALL_LIMIT, fn, ...)
  if not ok and not self.failure and not system.interrupted() then
    self.failure = result
    say(result .. "\nwend: paused; the next good save carries on")
  end
  return ok, result
end

---Calls a method of the world that runs ticks. Each handler, timer and resume in them has the limit to itself.
---@param method function
---@param ... any
function Session:run_ticks(method, ...)
  local world = self.scene.world
  local state = core.state(world)
  state.before_script = system.renew_deadline
  self:call(method, world, ...)
  state.before_script = false -- Or a `draw` that steps the world without end would never be stopped.
end

---Sets the tick beyond which the world does not run.
---@param last_tick number
function Session:end_at(last_tick)
  self.last_tick = last_tick
  core.state(self.scene.world).last_tick = last_tick
end

---Takes in the present code's warnings and length.
function Session:note_script()
  local arguments, world = self.arguments, self.scene.world
  local seconds = arguments.seconds or self.scene.script.seconds or math.huge
  self:end_at(arguments.ticks or timers.whole_ticks((seconds + 0.0) * world.tick_rate))
  self.warnings, self.failure, self.reload_failure = self.scene.warnings, nil, nil
  for _, warning in ipairs(self.warnings) do say("warning: " .. warning) end
end

function Session:begin_world()
  core.state(self.scene.world).is_commands = true
  self:note_script()
  if self.trace then self.trace:follow(self.scene.world) end
end

---@param message any
function Session:refuse_save(message)
  self.reload_failure = tostring(message)
  say(self.reload_failure .. "\nwend: nothing was changed")
end

---Starts the scenario again in a new world, at the same time scale.
function Session:restart()
  local old = self.scene.world
  local ok, restarted, message = self:protect(SETUP_LIMIT, self.scene.restart, self.scene)
  if not (ok and restarted) then return self:refuse_save(message or restarted) end
  self.scene.world.time_scale = old.time_scale
  core.state(old).is_commands = false
  old:close()
  self:begin_world()
end

---Reloads what has been saved, looking at most every 25 ms.
function Session:poll()
  if wend.now() < self.next_poll then return end
  self.next_poll = wend.now() + POLL_SECONDS
  local ok, reloaded, message = self:protect(CALL_LIMIT, self.scene.poll, self.scene)
  if ok and reloaded then
    self.reloads = self.reloads + 1
    say(("reloaded %s at tick %d"):format(self.arguments.file, self.scene.world.tick))
    self:note_script()
  elseif not ok or reloaded == nil then
    self:refuse_save(message or reloaded)
  end
end

---Runs a frame of real time, unless an error has paused the world.
---@param dt number
---@param budget number
---@return integer ticks
function Session:update(dt, budget)
  if self.failure then return 0 end
  local world = self.scene.world
  local before = world.tick
  self:run_ticks(world.update, dt, budget)
  return world.tick - before
end

---Whether the world has reached its last tick, with all that follows that tick done.
---@return boolean
function Session:is_over() return self.scene.world.tick >= self.last_tick and not self.failure end

---@param arguments wend.Arguments
---@param trace? wend.Trace
---@param from? string A save.
---@return wend.Session? session
---@return string? message
return function(arguments, trace, from)
  local params = {}
  for _, setting in ipairs(arguments.set) do params[setting.key] = setting.value end
  local session = setmetatable({ arguments = arguments, trace = trace, reloads = 0, next_poll = 0 }, Session)
  if arguments.watch then
    if jit then jit.off() jit.flush() end -- Compiled code never looks at the deadline.
    system.watch_scripts()
  end
  local world = { seed = arguments.seed, threads = arguments.threads, time_scale = arguments.time_scale }
  local ok, scene, message =
    session:protect(SETUP_LIMIT, wend.scenario, arguments.file, { params = params, world = world, from = from })
  if not (ok and scene) then return nil, message or scene end
  session.scene = scene
  if arguments.time_scale then scene.world.time_scale = arguments.time_scale end
  session:begin_world()
  return session
end
