-- A client moves its own player at once, without waiting for the server, and shows everything else from tracks.
-- The player has a world to itself, because replaying its inputs must not move the others.
local arena = require "arena"
local wend = require "wend"

local MOST_PENDING = 120 -- Inputs.
local EASING = 0.85 -- What is left of a correction after a tick.

local Client = {}
Client.__index = Client

function Client:predict(input)
  arena.steer(self.player, input)
  self.player.world:step()
end

-- Starts from where the server had the player, and plays the inputs that the server had not used by then.
function Client:reconcile(state)
  local guess_x, guess_y = self.player:position()
  self.pending = self.pending:sub(math.max(1, #self.pending - (self.last - state.applied) + 1))
  self.player:teleport(state.x, state.y, { vx = state.vx, vy = state.vy })
  for at = 1, #self.pending do self:predict(self.pending:byte(at)) end
  local x, y = self.player:position()
  self.error_x, self.error_y = self.error_x + guess_x - x, self.error_y + guess_y - y
end

function Client:match_cast(others)
  for id, other in pairs(others) do
    if not self.mirrors[id] then
      local agent = self.world:spawn { tags = other.tag, radius = other.radius }
      agent.data.track = self.tracks:add(other[1], other[2])
      agent:mirror(agent.data.track)
      self.mirrors[id] = agent
    end
  end
  for id, agent in pairs(self.mirrors) do
    if not others[id] then
      agent.data.track:remove()
      agent:despawn()
      self.mirrors[id] = nil
    end
  end
end

function Client:receive(state)
  if state.time > self.newest then
    self.newest = state.time
    self:reconcile(state)
    self:match_cast(state.others)
  end
  for id, other in pairs(state.others) do -- A late packet still fills a gap in a track.
    if self.mirrors[id] then self.mirrors[id].data.track:push(state.time, other[1], other[2]) end
  end
end

-- Call it once for each tick of real time, with what the player is pressing.
function Client:update(input)
  self.last, self.pending = self.last + 1, (self.pending .. string.char(input)):sub(-MOST_PENDING)
  self.send { from = self.seat, last = self.last, inputs = self.pending }
  self:predict(input)
  self.error_x, self.error_y = self.error_x * EASING, self.error_y * EASING
  self.world:step()
end

-- Where to draw the player. The others are the agents of `client.world`.
function Client:position()
  local x, y = self.player:position()
  return x + self.error_x, y + self.error_y
end

-- `send(packet)` may lose, repeat and reorder.
return function(seat, send)
  local world = wend.world { grid = arena.level() }
  return setmetatable({
    seat = seat, send = send, world = world, tracks = world:tracks { mode = "buffer" }, mirrors = {}, newest = -1,
    player = arena.spawn_player(wend.world { grid = arena.level() }, seat), last = 0, pending = "",
    error_x = 0, error_y = 0,
  }, Client)
end
