-- Everyone leaves six rooms through their doors and a corridor, by the nearer of two exits.
--   wend view scripts/evacuation.lua --set people=500 --set door=3
local wend = require "wend"

local scenario = {
  world = { seed = 5, agent = { avoid = true } },
  seconds = 70,
  view = {
    area = { x = 0, y = 0, width = 66, height = 36 },
    colors = { west = "cyan", east = "orange" },
    grid = false,
    waits = false, -- Nearly everyone does. Press Y to see for whom.
  },
}

local LEFT, TOP, WIDTH, HEIGHT = 7, 2, 52, 32 -- The building, in cells.
local ROOM_WIDTH, ROOM_HEIGHT, EXIT_WIDTH, EXIT_RADIUS = 16, 11, 4, 2.5
local EXITS = { west = { x = 3, y = 18 }, east = { x = 63, y = 18 } }

local function room_corner(room)
  return LEFT + 1 + room % 3 * (ROOM_WIDTH + 1), room < 3 and TOP + 1 or TOP + HEIGHT - 1 - ROOM_HEIGHT
end

local function build(door_width)
  local grid = wend.grid { width = 66, height = 36 }
  grid:fill(LEFT, TOP, WIDTH, HEIGHT, wend.WALL)
  grid:fill(LEFT + 1, TOP + ROOM_HEIGHT + 2, WIDTH - 2, HEIGHT - 2 * ROOM_HEIGHT - 4, 1)
  grid:fill(LEFT, TOP + (HEIGHT - EXIT_WIDTH) / 2, WIDTH, EXIT_WIDTH, 1)
  for room = 0, 5 do
    local i, j = room_corner(room)
    grid:fill(i, j, ROOM_WIDTH, ROOM_HEIGHT, 1)
    grid:fill(i + math.floor((ROOM_WIDTH - door_width) / 2), room < 3 and j + ROOM_HEIGHT or j - 1, door_width, 1, 1)
  end
  return grid
end

function scenario.leave(person, exit)
  return 2 * person.world:random(), scenario.run, exit -- Not everyone heeds the alarm at once.
end

function scenario.run(person, exit)
  return person:go_to(exit.x, exit.y), scenario.leave, exit -- If it is still inside then, it tries again.
end

function scenario.escape(person)
  local data = person.world.data
  data.out, data.last_out = data.out + 1, person.world.time
  person:despawn()
end

function scenario.setup(world, params)
  world.grid = build(params.door or 2)
  world.data = { out = 0, last_out = 0 }
  for _, side in ipairs { "west", "east" } do
    world:zone { x = EXITS[side].x, y = EXITS[side].y, radius = EXIT_RADIUS }:on("enter", scenario.escape)
  end
  for n = 1, params.people or 360 do
    local i, j = room_corner(n % 6)
    local x, y = i + 0.5 + (ROOM_WIDTH - 1) * world:random(), j + 0.5 + (ROOM_HEIGHT - 1) * world:random()
    local side = x < LEFT + WIDTH / 2 and "west" or "east"
    local radius, speed = 0.3 + 0.1 * world:random(), 1.6 + 0.8 * world:random()
    world:spawn { x = x, y = y, radius = radius, speed = speed, tags = side }:behave(scenario.leave, EXITS[side])
  end
end

function scenario.draw(world, canvas)
  for _, exit in pairs(EXITS) do
    canvas:circle(exit.x, exit.y, EXIT_RADIUS, { color = "#6fdc8c1a", fill = true })
    canvas:circle(exit.x, exit.y, EXIT_RADIUS, "#6fdc8c80")
  end
  canvas:screen_text(40, 14, ("%d inside, %d out"):format(world:count(), world.data.out), { size = 18 })
end

function scenario.finish(world)
  print(("%d got out, the last after %.1f s; %d are inside"):format(world.data.out, world.data.last_out, world:count()))
end

return scenario
