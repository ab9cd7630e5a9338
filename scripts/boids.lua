-- Two flocks of boids among rocks, and a hawk that circles, picks the nearest bird and chases it.
--   wend view scripts/boids.lua
local wend = require "wend"

local scenario = { seconds = 60, view = { colors = { gull = "blue", finch = "yellow", hawk = "red" } } }

local WIDTH, HEIGHT = 96, 52
local ROCKS = { { 22, 12, 6, 5 }, { 44, 32, 8, 6 }, { 68, 13, 5, 8 } }
local HAWK_SIGHT, TALONS, PATIENCE = 14, 0.9, 5

function scenario.hatch(world, kind)
  local bird = world:spawn { x = WIDTH * world:random(), y = HEIGHT * world:random(), speed = 7, tags = kind }
  bird.data.kind = kind
  bird:flock { tag = kind, fear = "hawk" }
end

function scenario.circle(hawk)
  hawk.speed = 4
  hawk:wander()
  return 3, scenario.hunt
end

function scenario.hunt(hawk)
  local x, y = hawk:position()
  local bird = hawk.world:find { x = x, y = y, radius = HAWK_SIGHT, except = hawk, sort = "distance", limit = 1 }[1]
  if not bird then return scenario.circle end
  hawk.speed = 9
  local chase = hawk:chase(bird, { within = TALONS })
  return { chase, PATIENCE }, scenario.strike, chase, bird -- Whichever ends first.
end

function scenario.strike(hawk, chase, bird)
  if chase.status == "arrived" then
    local world = hawk.world
    bird:despawn()
    world.data.caught = world.data.caught + 1
    scenario.hatch(world, bird.data.kind)
  end
  return scenario.circle
end

function scenario.setup(world, params)
  world.data.caught = 0
  world.grid = wend.grid { width = WIDTH, height = HEIGHT }
  for _, rock in ipairs(ROCKS) do world.grid:fill(rock[1], rock[2], rock[3], rock[4], wend.WALL) end
  for i = 1, params.birds or 400 do scenario.hatch(world, i % 2 == 0 and "gull" or "finch") end
  world:spawn { x = WIDTH / 2, y = HEIGHT / 2, radius = 0.9, accel = 3, tags = "hawk" }:behave(scenario.circle)
end

function scenario.draw(world, canvas)
  for hawk in world:agents("hawk") do
    local x, y = canvas:position(hawk)
    canvas:circle(x, y, HAWK_SIGHT, "#ff7a8530")
  end
  canvas:screen_text(60, 34, ("%d caught"):format(world.data.caught), { size = 18 })
end

function scenario.finish(world) print(("The hawk caught %d birds"):format(world.data.caught)) end

return scenario
