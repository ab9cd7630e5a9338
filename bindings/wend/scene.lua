-- A scenario at work: its world and its code.
local behaviours = require "wend.behaviours"
local check = require "wend.check"
local class = require "wend.class"
local core = require "wend.core"
local find_misspelt = require "wend.scene.misspelt"
local handlers = require "wend.handlers"
local index = require "wend.scene.index"
local program = require "wend.scene.program"
local reload = require "wend.scene.reload"
local script = require "wend.scene.script"
local traceback = require "wend.traceback"
local vm = require "wend.vm"
local worlds = require "wend.world"

---@class wend.SceneOptions
---@field params? table Handed to `setup`.
---@field world? wend.WorldOptions Overrides the scenario's own.
---@field read? wend.Reader Replaces file access.
---@field from? string A save to go on from, instead of running `setup`.

---What a restart replaces.
---@class wend.Run
---@field world wend.World
---@field script wend.Scenario
---@field program? wend.Program
---@field hooks table<string, wend.Handler>
---@field warnings string[]
---@field seen table<string, string|false> The text of each file when it was last looked at.
---@field era wend.Era
---@field room? wend.CheckpointRoom
---@field endings? wend.EndingLog

---@class wend.Scene
---@field world wend.World Read-only.
---@field script wend.Scenario Read-only.
---@field warnings string[] From the last load or reload, and from the maps loaded since. Read-only.
---@field _source string|wend.Scenario
---@field _options wend.SceneOptions
---@field _run wend.Run
local Scene = {}

---@param run wend.Run
local function bind_hooks(run)
  local state = core.state(run.world)
  state.tick_hook = run.script.tick
  for _, event in ipairs(handlers.EVENTS) do
    local fn, handler = run.script["on_" .. event], run.hooks[event]
    if fn and handler then
      handler._fn = fn
    elseif fn then
      run.hooks[event] = handlers.add(state.listeners, event, fn)
    elseif handler then
      handler:cancel()
      run.hooks[event] = nil
    end
  end
end

---@param ... table?
---@return table
local function merged(...)
  local all = {}
  for at = 1, select("#", ...) do
    for key, value in pairs(select(at, ...) or {}) do all[key] = value end
  end
  return all
end

---@param source string|wend.Scenario
---@param options wend.SceneOptions
---@return wend.Run? run
---@return string? message Why a save is refused. All else raises.
local function start(source, options)
  local run = { hooks = {}, seen = {}, era = {} }
  local path, text = "scenario", ""
  if type(source) == "string" then
    run.program = program.load(source, options.read, function(unit, loaded)
      unit.index = index.of(unit, index.list(loaded.units))
    end)
    run.script, path, text = run.program.main.value, source, run.program.main.text
  else
    run.script = source
  end
  run.warnings = script.check(run.script, path, text)
  for _, unit in ipairs(run.program and run.program.units or {}) do
    find_misspelt(unit.value, unit.path, unit.text, run.warnings)
  end
  if options.from then
    return require("wend.scene.save").read(run, options.from, merged(run.script.world, options.world), bind_hooks)
  end
  local made, world = pcall(worlds.new, merged(run.script.world, options.world))
  if not made then error(("%s: world: %s"):format(path, (tostring(world):gsub("^.-:%d+: ", ""))), 0) end
  run.world = world
  bind_hooks(run)
  if run.script.setup then run.script.setup(world, merged(options.params)) end
  bind_hooks(run)
  return run
end

local function nothing() end

---@param scene wend.Scene
---@param what string
local function check_between_ticks(scene, what)
  check.type(scene, "table", "self")
  core.exclusively(scene._run.world, what, traceback.add, nothing)
end

---Runs the files afresh and makes a new world. If that fails, the old one stays.
---@return true? ok
---@return string? message
function Scene:restart()
  if not core.state(self._run.world, true).closed then check_between_ticks(self, "restart") end
  local ok, run = vm.xpcall(start, traceback.as_text, self._source, self._options)
  if not (ok and run) then return nil, tostring(run) end
  self._run = run
  return true
end

---@param run wend.Run
---@return boolean
local function look_at_files(run)
  local changed = run.program.maps ~= nil and run.program.maps:look()
  for _, unit in ipairs(run.program.units) do
    local text, before = run.program:read_unit(unit) or false, run.seen[unit.path]
    if before == nil then before = unit.text end
    changed = changed or text ~= before
    run.seen[unit.path] = text
  end
  -- A module that a failed reload asked for is not part of the program yet, but mending it is a change too.
  for path, before in pairs(run.program.tried) do
    local text = run.program:read_unit { path = path, text = "", required_by = {} } or false
    changed = changed or text ~= before
    run.program.tried[path] = text
  end
  return changed
end

---@param run wend.Run
---@param warnings string[] Gets its error, because the new code is already in place.
local function call_reload_hook(run, warnings)
  if not run.script.reload then return end
  local ok, failure = vm.xpcall(run.script.reload, traceback.as_text, run.world)
  if not ok then warnings[#warnings + 1] = "scenario.reload failed: " .. failure end
end

---@param run wend.Run
---@return string[]
local function warnings_of(run)
  local maps = run.program and run.program.maps
  if maps then run.warnings = maps:with_warnings(run.warnings) end
  return run.warnings
end

---Runs the changed files again and puts their code to work in the running world. If that fails, nothing changes.
---@return true? ok
---@return string[]|string warnings_or_message
function Scene:reload()
  check_between_ticks(self, "reload")
  local run = self._run
  if not run.program then return nil, "this scenario is a table, so there is no file to reload" end
  look_at_files(run)
  local warnings, done = reload.run(run.program, run.world, function() bind_hooks(run) end)
  if not warnings then return nil, tostring(done) end
  run.era.ended_by, run.era.next = done --[[@as wend.Reloaded]], {}
  run.era = run.era.next
  call_reload_hook(run, warnings)
  run.warnings = warnings
  return true, warnings_of(run)
end

---Reloads if a file has changed since it was last looked at, and otherwise returns false.
---@return boolean? reloaded
---@return string[]|string? warnings_or_message
function Scene:poll()
  check_between_ticks(self, "reload")
  if not (self._run.program and look_at_files(self._run)) then return false end
  return self:reload()
end

---The world and all that the scenario keeps in it, for the option `from`.
---@return string? save
---@return string? message It names what cannot be saved.
function Scene:save()
  check_between_ticks(self, "save")
  return require("wend.scene.save").write(self._run)
end

---The world with its timers, handlers, orders and steps, and the tables that `data` and their arguments reach.
---@param old? wend.Checkpoint One to overwrite, which makes less garbage.
---@return wend.Checkpoint
function Scene:checkpoint(old)
  check_between_ticks(self, "take a checkpoint")
  return (require("wend.scene.checkpoint").take(self._run, old))
end

---Puts all that back in place, to go back or forward. Objects and tables keep their identity.
---@param checkpoint wend.Checkpoint
---@return true
function Scene:rollback(checkpoint)
  check_between_ticks(self, "roll back")
  local run = self._run
  if require("wend.scene.checkpoint").roll_back(run, checkpoint) then
    local warnings = {}
    bind_hooks(run)
    call_reload_hook(run, warnings)
    if warnings[1] then run.warnings = warnings end
  end
  return true
end

---Whether no behaviour waits in a coroutine, so that a save or a checkpoint goes on as the unbroken run would.
---@return boolean exact
---@return string? message It names the file and line of the first that does.
function Scene:exact()
  check.type(self, "table", "self")
  return behaviours.are_exact(core.state(self._run.world))
end

local metatable = class {
  name = "scene",
  methods = Scene,
  get = {
    world = function(scene) return scene._run.world end,
    script = function(scene) return scene._run.script end,
    warnings = function(scene) return warnings_of(scene._run) end,
  },
}

local OPTIONS = check.set "params world read from"

---@param source string|wend.Scenario
---@param options? wend.SceneOptions
---@return wend.Scene? scene
---@return string? message
local function new(source, options)
  if type(source) ~= "string" and type(source) ~= "table" then
    check.fail("a scenario must be a path or a table, got %s", core.describe(source))
  end
  check.options(options, OPTIONS, "scenario")
  options = merged(options)
  if options.params ~= nil then check.type(options.params, "table", "params") end
  if options.read ~= nil then check.type(options.read, "function", "read") end
  if options.from ~= nil then check.type(options.from, "string", "from") end
  if options.world ~= nil then worlds.new(options.world):close() end -- The caller's mistake, so it raises.
  local ok, run, refusal = vm.xpcall(start, traceback.as_text, source, options)
  if not (ok and run) then return nil, refusal or tostring(run) end
  options.from = nil -- A restart begins with `setup`.
  return setmetatable({ _source = source, _options = options, _run = run }, metatable), nil
end

return { new = new }
