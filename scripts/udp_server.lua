-- Walks a runner along a path, and sends its place to one client on this machine 20 times a second.
-- It prints the port to give to udp_client.lua.
--   tools/lua 5.4 scripts/udp_server.lua [PORT]
local has_socket, socket = pcall(require, "socket")
if not has_socket then
  io.stderr:write("udp_server.lua needs LuaSocket: install the package lua-socket, or the rock luasocket\n")
  os.exit(2)
end
if arg[1] and not tonumber(arg[1]) then
  io.stderr:write("usage: lua udp_server.lua [PORT]; it is a program of its own, not a scenario\n")
  os.exit(2)
end
local wend = require "wend"

local PATIENCE = 30 -- Seconds, for the client to come and again for it to finish.

local udp = assert(socket.udp())
assert(udp:setsockname("127.0.0.1", arg[1] or 0))
print("port " .. select(2, udp:getsockname()))
io.stdout:flush()

udp:settimeout(PATIENCE)
local hello, address, port = udp:receivefrom()
assert(hello, "no client came")
assert(udp:setpeername(address, port))

local world = wend.world()
local runner = world:spawn { speed = 8 }
local order = runner:follow { { 4, 0 }, { 4, 3 }, { 1.5, 2.25 } }

-- Any packet may be lost, so each tells the whole story.
world:every(0.05, function()
  local kind = order.status == "arrived" and "rest" or "move"
  udp:send(("%s %.17g %.17g %.17g"):format(kind, world.time, runner:position()))
end)

udp:settimeout(0.005)
local last = wend.now()
while udp:receive() ~= "bye" do
  assert(world.time < PATIENCE, "the client did not finish")
  local now = wend.now()
  world:update(now - last)
  last = now
end
print(("the runner is at %g, %g"):format(runner:position()))
