-- Guards walk a beat and report at its corners; a courier runs between two posts.
--   wend run scripts/patrol.lua --set guards=5
local wend = require "wend"

local scenario = { world = { agent = { speed = 4 } }, seconds = 30 }

local BEAT = wend.path { { 0, 0 }, { 20, 0 }, { 20, 12 }, { 0, 12 } }
local POSTS = { { x = 4, y = 3 }, { x = 16, y = 9 } }

local function deliver(courier)
  courier.data.trips = courier.data.trips + 1
  local post = POSTS[courier.data.trips % 2 + 1]
  if not courier.world.data.quiet then
    print(("%5.2f s  the courier is at %g, %g"):format(courier.world.time, courier:position()))
  end
  courier:move_to(post.x, post.y, { on_arrive = deliver })
end

function scenario.setup(world, params)
  world.data.corners, world.data.quiet = 0, params.quiet
  for i = 1, params.guards or 3 do
    world:spawn { x = -4 * i, y = 0, tags = "guard" }:follow(BEAT, { mode = "loop" })
  end
  world:spawn { tags = "courier", data = { trips = 0 } }:move_to(POSTS[1].x, POSTS[1].y, { on_arrive = deliver })
end

function scenario.on_waypoint(guard)
  guard.world.data.corners = guard.world.data.corners + 1
end

function scenario.finish(world)
  print(("%d guards rounded %d corners"):format(world:count("guard"), world.data.corners))
end

return scenario
