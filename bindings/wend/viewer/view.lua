-- What the viewer remembers between frames, and how it calls the scenario.
local new_camera = require "wend.viewer.camera"
local new_meter = require "wend.viewer.meter"
local new_timeline = require "wend.viewer.timeline"
local read_settings = require "wend.viewer.settings"
local system = require "wend.system"
local wend = require "wend"

local NOTICE_SECONDS, STILL_LIMIT = 2.5, 8

---@class wend.View
---@field session wend.Session
---@field camera wend.Camera
---@field meter wend.Meter
---@field timeline wend.Timeline
---@field jumps integer The timeline's, when the trails were last forgotten.
---@field hover_x? number Where the pointer is, if it is over the timeline.
---@field scrubbing? boolean
---@field was_past? boolean
---@field keys_down table<string, true>
---@field settings wend.ViewSettings
---@field show table<string, boolean> "grid", "trails", "paths", "goals", "waits", "states", "class" and "help".
---@field fit "wanted"|"kept"|false Whether to fit the view anew, to keep it fitted through resizes, or neither.
---@field fitted number[] Left, top, right, bottom.
---@field broken table<string, boolean> Hooks that have failed, and rest until the next good save.
---@field world? wend.World The one last drawn.
---@field reloads integer The session's, when the settings were read.
---@field selected? wend.Agent
---@field following? boolean
---@field paused? boolean
---@field still? boolean Drawing for --screenshot.
---@field touched? boolean The user has pressed a key or a button.
---@field quit? boolean
---@field wants_picture? boolean
---@field gestures table<string, wend.Gesture> By button.
---@field key_claimed? boolean The scenario took the last key, and so its repeats.
---@field notice? string
---@field notice_ends number
---@field draw_warning? string
---@field next_draw_check number
---@field read_warnings? string[] Those that the user has dismissed.
local View = {}
View.__index = View

---Runs the scenario's code. An error pauses the world and is shown.
---@param hook string
---@param fn function
---@param ... any
---@return any result Nil after an error.
function View:call(hook, fn, ...)
  local session = self.session
  if not session.failure then self.broken[hook] = false end
  if self.broken[hook] then return nil end
  local ok, result
  if self.still then
    ok, result = session:protect(system.interrupted() and math.huge or STILL_LIMIT, fn, ...)
    if not ok then
      io.stderr:write("wend: ", result, "\n")
      session.failure = session.failure or result
    end
  else
    ok, result = session:call(fn, ...)
  end
  self.broken[hook] = not ok
  if ok then return result end
end

---Someone is watching, so only an end given on the command line closes the window.
function View:touch()
  local arguments = self.session.arguments
  self.touched = true
  if not (arguments.seconds or arguments.ticks) then self.session:end_at(math.huge) end
end

---Shows a few words for a moment.
---@param text string
function View:notify(text) self.notice, self.notice_ends = text, wend.now() + NOTICE_SECONDS end

---@return boolean
function View:is_halted()
  local session = self.session
  return self.paused or self.timeline.goal ~= nil or session.failure ~= nil or session.scene.world.time_scale == 0
end

---Whether agents are drawn as at the last tick, rather than between ticks.
---@return boolean
function View:is_exact() return self.still or self:is_halted() end

---@param agent wend.Agent
---@return number x
---@return number y
---@return number heading
function View:position_of(agent)
  if not self:is_exact() then return agent:render_position() end
  local x, y = agent:position()
  return x, y, agent.heading
end

-- A switch that the user has flipped stays so, unless the save changed that very switch.
function View:read_settings()
  self.broken, self.draw_warning, self.next_draw_check = {}, nil, 0
  local settings = self:call("view", read_settings, self.session.scene.script.view)
  if not settings then return end
  for name, on in pairs(settings.show) do
    if on ~= self.settings.show[name] then self.show[name] = on end
  end
  if self.fit and (settings.area or self.settings.area) then self.fit = "wanted" end
  self.settings = settings
end

---Catches up with restarts, reloads, rollbacks and despawns.
---@param screen wend.Screen
function View:refresh(screen)
  local session = self.session
  local restarted, reloaded = session.scene.world ~= self.world, session.reloads ~= self.reloads
  self.world, self.reloads = session.scene.world, session.reloads
  self.timeline:refresh()
  if restarted then self.selected, self.meter = nil, new_meter() end
  if restarted or self.jumps ~= self.timeline.jumps then screen:forget_trails() end
  self.jumps = self.timeline.jumps
  if reloaded then self:notify("Reloaded") end
  if restarted or reloaded then self:read_settings() end
  if self.selected and not self.selected:alive() then self.selected = nil end
  self.following = self.following and self.selected ~= nil
end

---@param session wend.Session
---@param timeline_megabytes number
---@return wend.View
return function(session, timeline_megabytes)
  return setmetatable({
    session = session, camera = new_camera(), meter = new_meter(), settings = read_settings(),
    show = { grid = true, waits = true },
    fit = "wanted", fitted = { 0, 0, 0, 0 }, broken = {}, reloads = session.reloads, notice_ends = 0,
    next_draw_check = 0, gestures = {}, keys_down = {}, timeline = new_timeline(session, timeline_megabytes), jumps = 0,
  }, View)
end
