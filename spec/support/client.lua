-- A world whose track follows a sender at speed 5, over a simulated link. Each end has a clock of its own.
local new_link = require "wend.link"
local wend = require "wend"

local SPEED = 5

local Client = {}
Client.__index = Client

-- What has arrived after `dt` more real seconds, in which the sender's clock runs at `sender_pace`.
function Client:receive(dt, sender_pace)
  local link, arrived, frame_end = self.link, {}, self.link.time + dt
  local function hold(time) arrived[#arrived + 1] = time end
  local function pass(seconds)
    self.sender_time = self.sender_time + seconds * sender_pace
    link:update(seconds, hold)
  end
  while self.sent / self.rate <= frame_end do
    pass(math.max(0, self.sent / self.rate - link.time))
    if not self.silent then link:send(self.sender_time) end
    self.sent = self.sent + 1
  end
  pass(math.max(0, frame_end - link.time))
  return arrived
end

-- Runs for real seconds. The spell may give the world's `scale`, the `sender`'s pace and the length of a `frame`.
function Client:play(seconds, spell)
  spell = spell or {}
  local dt, scale = spell.frame or 1 / 60, spell.scale or 1
  for _ = 1, math.ceil(seconds / dt - 1e-6) do
    for _, time in ipairs(self:receive(dt, spell.sender or 1)) do
      if self.untimed then self.track:update_ref(SPEED * time, 0) else self.track:push(1000 + time, SPEED * time, 0) end
    end
    if self.world then
      self.world.time_scale = scale
      self.world:update(dt)
    else
      self.tracks:update(dt * scale)
    end
    local x = self.track:value()
    self.peak = math.max(self.peak, x)
    self.back = math.max(self.back, (self.peak - x) / SPEED)
  end
end

-- The sender's seconds by which it trails, beyond the latency and the delay.
function Client:lag() return self.sender_time - self.track:value() / SPEED - self.link.latency - self.tracks.delay end

-- Options: mode, link, rate, max_dt, untimed, and no_world for a set of its own. It has played for `after`
-- seconds, by default 3. `back` is the furthest that it has gone back since, in the sender's seconds.
return function(options)
  local world = not options.no_world and wend.world { max_dt = options.max_dt }
  local tracks = world and world:tracks { mode = options.mode } or wend.tracks { mode = options.mode }
  local client = setmetatable({
    world = world, tracks = tracks, track = tracks:add(0, 0), link = new_link(options.link or { latency = 0.06 }),
    rate = options.rate or 20, untimed = options.untimed, sender_time = 0, sent = 0, peak = 0, back = 0,
  }, Client)
  client:play(options.after or 3)
  client.back = 0
  return client
end
