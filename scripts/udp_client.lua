-- Shows the runner of udp_server.lua at 60 frames a second, as lines of text, until it has come to rest.
--   tools/lua 5.4 scripts/udp_client.lua PORT [MODE]
local has_socket, socket = pcall(require, "socket")
if not has_socket then
  io.stderr:write("udp_client.lua needs LuaSocket: install the package lua-socket, or the rock luasocket\n")
  os.exit(2)
end
if not tonumber(arg[1] or "") then
  io.stderr:write("usage: lua udp_client.lua PORT [predict|buffer|linear], with the port that udp_server.lua printed;",
    " it is a program of its own, not a scenario\n")
  os.exit(2)
end
local wend = require "wend"

local PATIENCE = 10 -- Seconds without a packet.

local udp = assert(socket.udp())
assert(udp:setsockname("127.0.0.1", 0))
assert(udp:setpeername("127.0.0.1", arg[1]))
udp:settimeout(0)

local tracks = wend.tracks { mode = arg[2] }
local runner = tracks:add(0, 0)
local last, heard, resting_since = wend.now(), wend.now(), nil

local function receive(packet)
  local kind, time, x, y = packet:match("^(%a+) (%S+) (%S+) (%S+)$")
  time, x, y = tonumber(time or ""), tonumber(x or ""), tonumber(y or "")
  if not (time and x and y) then return end
  heard = wend.now()
  if kind == "move" then runner:push(time, x, y) end
  if kind == "rest" and runner:rest(time, x, y) then resting_since = resting_since or heard end
end

repeat
  if tracks:stats().accepted == 0 then udp:send("hello") end
  socket.sleep(1 / 60)
  local now = wend.now()
  assert(now - heard < PATIENCE, "the server does not answer")
  tracks:update(now - last)
  last = now
  for packet in function() return (udp:receive()) end do receive(packet) end
  print(("%.3f %.3f"):format(runner:value()))
  local vx, vy = runner:velocity()
until resting_since and now - resting_since > tracks.delay + 0.3 and math.abs(vx) + math.abs(vy) < 1e-6

udp:send("bye")
local stats = tracks:stats()
print(("%d samples, %d rejected; at rest at %g, %g"):format(stats.accepted, stats.rejected, runner:value()))
