-- Two peers play the arena over bad links, and a third joins them after five seconds. Dice press the keys.
--   tools/lua 5.4 examples/network/play_rollback.lua
package.path = arg[0]:gsub("[^/\\]*$", "?.lua;", 1) .. package.path
local new_link = require "wend.link"
local new_peer = require "peer"

local inboxes, peers, keys = {}, {}, { 5, 5, 5 }
for seat = 1, 3 do inboxes[seat] = new_link { latency = 0.08, jitter = 0.04, loss = 0.1, seed = seat } end
local function send(seat, packet) inboxes[seat]:send(packet) end

peers[1], peers[2] = new_peer(1, send, 2), new_peer(2, send, 2)
for frame = 1, 20 * 60 do
  if frame == 5 * 60 then peers[3] = new_peer(3, send) end
  for seat, peer in ipairs(peers) do
    if math.random() < 0.05 then keys[seat] = math.random(9) end
    inboxes[seat]:update(1 / 60, function(packet) peer:receive(packet) end)
    peer:update(keys[seat])
  end
end

local tick = math.min(peers[1]:settled(), peers[2]:settled(), peers[3]:settled())
for seat, peer in ipairs(peers) do
  print(("seat %d: hash %s at tick %d, after %d rollbacks"):format(seat, peer.hashes[tick], tick, peer.rollbacks))
end
