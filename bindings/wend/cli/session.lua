-- One run of the command: the scene, when it ends, and for --watch and the viewer, real time and reloads.
local core = require "wend.core"
local system = require "wend.system"
local tapes = require "wend.cli.tape"
local timers = require "wend.timers"
local traceback = require "wend.traceback"
local vm = require "wend.vm"
local wend = require "wend"

local POLL_SECONDS = 0.025
-- How long a script may run without returning or waiting, in seconds of processor time.
local CALL_LIMIT, SETUP_LIMIT = 2, 8

---@class wend.Session
---@field arguments wend.Arguments
---@field scene wend.Scene
---@field trace? wend.Trace
---@field recorder? wend.Recorder
---@field replay? wend.Replay
---@field from? string The save that the present world began with.
---@field arrivals_undone integer Those that the world has counted and a rewind has taken back.
---@field tape wend.Tape The present world's input.
---@field last_tick number Infinite if it has no set end.
---@field failure? string A run-time error. The world is paused until the next good save.
---@field failed_event? integer The one of the tape that caused it, if any.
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
  return disarm(vm.xpcall(fn, traceback.as_text, ...))
end

---@param message string
function Session:fail(message)
  self.failure, self.failed_event = message, nil
  if self.arguments.watch then say(message .. "\nwend: paused; the next good save carries on") end
end

---Calls the user's code on behalf of a frame. An error pauses the world and is shown.
---@param fn function
---@param ... any
---@return boolean ok
---@return any result
function Session:call(fn, ...)
  local ok, result = self:protect(CALL_LIMIT, fn, ...)
  if not ok and not self.failure and not system.interrupted() then self:fail(result) end
  return ok, result
end

---Calls `scenario.input` with the next event of the tape.
---@return boolean ok
---@return any result
function Session:play_event()
  local world, hook, event = self.scene.world, self.scene.script.input, self.tape:take()
  if not hook then return true, nil end
  local tick, recorder, had_failed = world.tick, self.recorder, self.failure
  local ok, result = self:call(hook, world, event)
  if not (ok or had_failed) then self.failed_event = self.tape.played end
  if recorder and world.tick ~= tick then recorder.stopped = "scenario.input stepped or restored the world" end
  return ok, result
end

---Gives the scenario the tape's events for this tick. An end set on the command line comes before those of its tick.
---@param last_event? number
function Session:play_input(last_event)
  local world, tape, arguments = self.scene.world, self.tape, self.arguments
  if world.tick >= self.last_tick and (arguments.seconds or arguments.ticks) then return end
  last_event = last_event or math.huge
  while tape:next_tick() <= world.tick and tape.played < last_event and not self.failure do self:play_event() end
end

---Takes in the warnings of maps that the game has loaded as it runs.
function Session:note_warnings()
  local warnings, said = self.scene.warnings, {}
  if warnings == self.warnings then return end
  for _, warning in ipairs(self.warnings) do said[warning] = true end
  for _, warning in ipairs(warnings) do
    if not said[warning] then say("warning: " .. warning) end
  end
  self.warnings = warnings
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
  local replay_ends = not arguments.seconds and self.replay and self.replay.recording:end_tick()
  self:end_at(arguments.ticks or replay_ends or timers.whole_ticks((seconds + 0.0) * world.tick_rate))
  self.warnings, self.failure, self.reload_failure = self.scene.warnings, nil, nil
  for _, warning in ipairs(self.warnings) do say("warning: " .. warning) end
end

---Shows the world to the trace, the recorder or the replay, now and from now on.
function Session:observe()
  local world, checker = self.scene.world, self.recorder or self.replay
  local state, write_rows, rows_due = core.state(world), self.trace and self.trace:follow(world), 0
  if not (checker or write_rows) then return end
  if checker then checker:begin(self) end
  function state.observer()
    -- A restore makes it due at once, and the trace shows the jump.
    if write_rows and (world.tick >= rows_due or state.observer_due == 0) then rows_due = write_rows() end
    if not checker then return rows_due end
    if state.observer_due ~= 0 then checker:observe(world) end
    return world.tick + 1
  end
  state.observer_due = world.tick + 1
  local ok, due = pcall(state.observer, world)
  if ok then state.observer_due = due else self:fail(tostring(due)) end
end

function Session:begin_world()
  core.state(self.scene.world).is_commands = true
  self.tape, self.arrivals_undone = tapes.new(), 0
  self:note_script()
  self:observe()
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
  self.from = nil
  self:begin_world()
end

---@return integer
function Session:arrivals() return self.scene.world:stats().arrivals - self.arrivals_undone end

---Goes to a moment of the timeline, which also takes back any error.
---@param moment wend.Moment
function Session:rewind(moment)
  local world = self.scene.world
  local state = core.state(world)
  local due = state.observer_due -- The trace waits for ticks that it has not written yet.
  self.failure, self.tape.played = nil, moment.played
  self:call(self.scene.rollback, self.scene, moment.checkpoint) -- It may run `scenario.reload`.
  self.arrivals_undone = world:stats().arrivals - moment.arrivals
  state.observer_due = (self.recorder or self.replay) and world.tick + 1 or due
  self.warnings = self.scene.warnings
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
    if self.replay then self.replay.checking = false end
    local recording = self.recorder and self.recorder.recording
    if recording then recording.reloaded = math.min(recording.reloaded or math.huge, self.scene.world.tick) end
  elseif not ok or reloaded == nil then
    self:refuse_save(message or reloaded)
  end
end

---Runs a frame of real time with the tape's input, unless an error has paused the world.
---@param dt number
---@param budget number
---@param stop? number A tick at which to stop. The rest of the frame is left for the next call.
---@return integer ticks
function Session:update(dt, budget, stop)
  local world, ends = self.scene.world, wend.now() + budget
  local state, before = core.state(world), world.tick
  stop = math.min(stop or math.huge, self.last_tick)
  self:play_input()
  while not self.failure do
    local next_input = self.tape:next_tick()
    state.last_tick = math.min(stop, next_input)
    self:run_ticks(world.update, dt, math.max(ends - wend.now(), 0))
    state.last_tick, dt = self.last_tick, 0
    self:play_input()
    if world.tick < next_input or world.tick >= stop then break end
  end
  self:note_warnings()
  return world.tick - before
end

---Whether the world has reached its last tick, with all that follows that tick done.
---@return boolean
function Session:is_over() return self.scene.world.tick >= self.last_tick and not self.failure end

---@param arguments wend.Arguments
---@param needs wend.Needs
---@return wend.Session? session
---@return string? message
return function(arguments, needs)
  local params, from = {}, needs.from
  for _, setting in ipairs(arguments.set) do params[setting.key] = setting.value end
  local session = setmetatable({
    arguments = arguments, trace = needs.trace, recorder = needs.recorder, replay = needs.replay, from = from,
    reloads = 0, next_poll = 0,
  }, Session)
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
