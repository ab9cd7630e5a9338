-- The server runs the only true game. It takes one input a tick from each client, and tells them where everything is.
local arena = require "arena"
local wend = require "wend"

local SEND_EVERY = 3 -- Ticks.
local MOST_QUEUED = 12 -- Inputs. After an outage the older ones are skipped, or the player would lag for good.

local Server = {}
Server.__index = Server

-- A packet has all of a client's inputs that we have not confirmed, so only the newest one matters.
function Server:receive(packet)
  local client = self.clients[packet.from] or { last = 0, applied = 0 }
  if packet.last > client.last then client.last, client.inputs = packet.last, packet.inputs end
  self.clients[packet.from] = client
end

function Server:send_state(seat, client)
  local world = self.scene.world
  local player, others = world.data.players[seat], {}
  for agent in world:agents() do
    if agent ~= player then others[agent.id] = { tag = agent:tags()[1], radius = agent.radius, agent:position() } end
  end
  local x, y = player:position()
  local vx, vy = player:velocity()
  self.send(seat, { time = world.time, applied = client.applied, x = x, y = y, vx = vx, vy = vy, others = others })
end

-- Call it once for each tick of real time.
function Server:update()
  local world = self.scene.world
  for seat, client in pairs(self.clients) do
    if client.applied < client.last then -- Otherwise the stick stays as it is.
      client.applied = math.max(client.applied + 1, client.last - MOST_QUEUED + 1)
      arena.control(world, seat, client.inputs:byte(client.applied - client.last - 1))
    end
  end
  world:step()
  if world.tick % SEND_EVERY ~= 0 then return end
  for seat, client in pairs(self.clients) do self:send_state(seat, client) end
end

-- `send(seat, packet)` may lose, repeat and reorder.
return function(send, params)
  return setmetatable({ send = send, scene = assert(wend.scenario(arena, { params = params })), clients = {} }, Server)
end
