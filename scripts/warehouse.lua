-- Pickers take goods from the shelves to a dock on either side, through aisles that are one cell wide. No aisle is
-- marked one-way, and nothing here says who goes first: `avoid = true` is all that it takes.
--   wend view scripts/warehouse.lua --set pickers=120
local wend = require "wend"

local scenario = {
  world = { seed = 3, agent = { radius = 0.4, accel = 4, avoid = true } },
  seconds = 120,
  view = {
    colors = { picker = "#b4c0d4", west = "cyan", east = "yellow" },
    terrains = { shelf = "#6a5038" },
    area = { x = -1, y = -2, width = 51, height = 28 },
    grid = false,
  },
}

local BANKS, ROWS, SHELF_LENGTH, SHELF_DEPTH, APRON = 4, 8, 8, 2, 7
local WIDTH, HEIGHT = 2 * APRON + BANKS * (SHELF_LENGTH + 1) - 1, ROWS * (SHELF_DEPTH + 1) + 1
local DOCKS = { west = { x = 0, color = "#4fdcd0" }, east = { x = WIDTH - 1, color = "#f2e266" } }

local function shelf_corner(bank, row) return APRON + (bank - 1) * (SHELF_LENGTH + 1), row * (SHELF_DEPTH + 1) - 2 end

function scenario.pick(picker)
  local world = picker.world
  local i, j = shelf_corner(world:random(BANKS), world:random(ROWS))
  local x, y = world.grid:to_world(i + world:random(SHELF_LENGTH) - 1, j + world:random(SHELF_DEPTH) - 1)
  local trip = picker:go_to(x, y, { touch = true })
  return trip, scenario.reach_shelf, trip
end

function scenario.reach_shelf(_, trip)
  if trip.status ~= "arrived" then return scenario.pick end
  return 0.5, scenario.choose_dock
end

function scenario.choose_dock(picker) return scenario.ship, picker.world:random(2) == 1 and "west" or "east" end

function scenario.ship(picker, side)
  picker:tag(side)
  local trip = picker:go_to(DOCKS[side].x + 0.5, picker.world:random(HEIGHT) - 0.5)
  return trip, scenario.reach_dock, trip, side
end

function scenario.reach_dock(_, trip, side)
  if trip.status ~= "arrived" then return scenario.ship, side end
  return 0.5, scenario.unload, side
end

function scenario.unload(picker, side)
  local world = picker.world
  picker:tag(side, false)
  picker.data.loads, world.data[side] = picker.data.loads + 1, world.data[side] + 1
  return scenario.pick
end

function scenario.setup(world, params)
  local grid = wend.grid { width = WIDTH, height = HEIGHT }
  grid:terrain("shelf", wend.WALL)
  for bank = 1, BANKS do
    for row = 1, ROWS do
      local i, j = shelf_corner(bank, row)
      grid:fill(i, j, SHELF_LENGTH, SHELF_DEPTH, "shelf")
    end
  end
  world.grid, world.data = grid, { west = 0, east = 0 }
  for n = 1, params.pickers or 70 do
    local inset, y = 0.5 + (APRON - 1) * world:random(), 0.5 + (HEIGHT - 1) * world:random()
    local x, speed = n % 2 == 0 and inset or WIDTH - inset, 3 + world:random()
    world:spawn { x = x, y = y, speed = speed, tags = "picker", data = { loads = 0 } }:behave(scenario.pick)
  end
end

function scenario.draw(world, canvas)
  for side, dock in pairs(DOCKS) do
    canvas:rectangle(dock.x, 0, 1, HEIGHT, { color = dock.color .. "30", fill = true })
    canvas:text(dock.x + 0.5, -0.8, world.data[side], { color = dock.color, size = 16 })
  end
end

function scenario.finish(world)
  print(("%d loads went west and %d east"):format(world.data.west, world.data.east))
end

return scenario
