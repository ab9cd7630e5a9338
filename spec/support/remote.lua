-- One track of one dimension, fed over a simulated link.
local new_link = require "wend.link"
local wend = require "wend"

local Remote = {}
Remote.__index = Remote

-- Runs frames, and returns the value shown in each. `clock` and `silent` may be changed between calls.
function Remote:play(seconds, fps)
  local shown, dt, link = {}, 1 / (fps or 60), self.link
  local function receive(time, value) self.track:push(time, value) end
  local function hold(...) table.insert(self.inbox, { ... }) end
  for frame = 1, math.floor(seconds / dt + 0.5) do
    local frame_end = link.time + dt
    while self.sent / self.rate <= frame_end do
      local time = self.sent / self.rate
      link:update(math.max(0, time - link.time), hold)
      if not self.silent then link:send(self.clock(time), self.truth(time)) end
      self.sent = self.sent + 1
    end
    link:update(math.max(0, frame_end - link.time), hold)
    if not self.push_first then self.tracks:update(dt) end
    for _, packet in ipairs(self.inbox) do receive(packet[1], packet[2]) end
    self.inbox = {}
    if self.push_first then self.tracks:update(dt) end
    shown[frame] = self.track:value()
  end
  return shown
end

-- How far the shown value is behind the truth.
function Remote:lag() return self.truth(self.link.time) - self.track:value() end

-- Options: mode, truth(time), rate, clock(time), link, push_first. By default it moves at speed 5.
return function(options)
  local tracks, truth = wend.tracks { dims = 1, mode = options.mode }, options.truth or function(t) return 5 * t end
  return setmetatable({
    tracks = tracks, track = tracks:add(truth(0)), truth = truth, link = new_link(options.link or { latency = 0.06 }),
    rate = options.rate or 20, clock = options.clock or function(time) return 1000 + time end,
    push_first = options.push_first, sent = 0, inbox = {},
  }, Remote)
end
