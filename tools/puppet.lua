-- The viewer with no window, moved by scripted input a frame at a time: for its specs, and for the README's animation.
local argparse = require "argparse"
local fonts = require "wend.viewer.fonts"
local frame = require "wend.viewer.frame"
local input = require "wend.viewer.input"
local new_recorder = require "wend.cli.recorder"
local new_session = require "wend.cli.session"
local new_view = require "wend.viewer.view"
local open_replay = require "wend.cli.replay"
local parse = require "wend.cli.arguments"
local scrubber = require "wend.viewer.scrubber"
local sdl = require "wend.sdl"
local wend = require "wend"
local window = require "wend.viewer.window"

local AMPLE_SECONDS = 1000

local Puppet = {}
Puppet.__index = Puppet

-- The viewer's clock moves only with the frames, so that a busy machine changes nothing.
function Puppet:in_its_time(fn, ...)
  local now = wend.now
  wend.now = function() return self.clock end
  local ok, failure = require("wend.vm").xpcall(fn, debug.traceback, ...)
  wend.now = now
  if not ok then error(failure, 0) end
end

function Puppet:frame(dt)
  self.clock, self.session.next_poll = self.clock + (dt or 0), 0
  self:in_its_time(window.advance, self.view, dt or 0, AMPLE_SECONDS)
end

function Puppet:play(seconds)
  for _ = 1, math.floor(seconds * 20 + 0.5) do self:frame(1 / 20) end
end

function Puppet:draw()
  self.view.meter.tick_seconds = nil -- Its clock cannot measure that.
  self:in_its_time(frame.draw, self.view, self.screen)
end

-- An event as SDL gives it, and a frame in which no time passes.
function Puppet:send(event)
  self.x, self.y = event.screen_x or self.x, event.screen_y or self.y
  event.screen_x, event.screen_y = self.x, self.y
  event.shift, event.ctrl, event.alt = event.shift or false, event.ctrl or false, event.alt or false
  self:in_its_time(input.take, self.view, event, self.screen)
  self:frame()
end

function Puppet:key(name, shift)
  self:send { type = "key", key = name, shift = shift }
  self:send { type = "key_release", key = name, shift = shift }
end

function Puppet:move(x, y) self:send { type = "move", screen_x = x, screen_y = y } end

function Puppet:click(button, x, y)
  self:move(x, y)
  self:send { type = "press", button = button }
  self:send { type = "release", button = button }
end

-- Where a tick is on the timeline.
function Puppet:place_of(tick) return scrubber.x_of(self.view, tick), self.view.camera.height end

function Puppet:close()
  self.screen:close()
  if self.session.recorder then assert(self.session.recorder:write(self.session)) end
end

-- Takes the words that follow `wend view`.
return function(...)
  local arguments, needs = assert(parse(argparse, { "view", ... })), {}
  needs.recorder = arguments.record and assert(new_recorder(arguments.record))
  needs.replay = arguments.replay and assert(open_replay(arguments.replay))
  needs.from = needs.replay and needs.replay:complete(arguments)
  local size = arguments.size or { 640, 360 }
  local puppet = setmetatable({
    session = assert(new_session(arguments, needs)), screen = assert(sdl.picture(size[1], size[2])),
    clock = 0, x = 0, y = 0,
  }, Puppet)
  fonts.load(puppet.screen)
  puppet:in_its_time(function() puppet.view = new_view(puppet.session, arguments.timeline) end)
  puppet.timeline = puppet.view.timeline
  puppet:draw()
  return puppet
end
