-- A server and two clients play the arena over bad links. Dice press the keys.
--   tools/lua 5.4 examples/network/play_server.lua
package.path = arg[0]:gsub("[^/\\]*$", "?.lua;", 1) .. package.path
local new_client = require "client"
local new_link = require "wend.link"
local new_server = require "server"

local function bad_link(seed) return new_link { latency = 0.08, jitter = 0.04, loss = 0.1, seed = seed } end
local up, down, clients, keys = bad_link(3), { bad_link(1), bad_link(2) }, {}, { 5, 5 }

local server = new_server(function(seat, packet) down[seat]:send(packet) end)
for seat = 1, 2 do clients[seat] = new_client(seat, function(packet) up:send(packet) end) end

for frame = 1, 20 * 60 do
  up:update(1 / 60, function(packet) server:receive(packet) end)
  server:update()
  for seat, client in ipairs(clients) do
    if math.random() < 0.05 then keys[seat] = math.random(9) end
    down[seat]:update(1 / 60, function(packet) client:receive(packet) end)
    client:update(keys[seat])
  end
  if frame % 120 == 0 then
    local player = server.scene.world.data.players[1]
    local function place(x, y) return ("%5.2f, %5.2f"):format(x, y) end
    print(("player 1 is at %s on its own client, at %s on the server, and at %s on the other"):format(
      place(clients[1]:position()), place(player:position()), place(clients[2].mirrors[player.id]:position())))
  end
end
