-- Haulers carry wood and stone to a store, and break off to eat and to sleep.
--   wend view scripts/colony.lua --set haulers=300
-- Click or drag with the right button to build walls, and with Shift to pull them down.
-- Each behaviour waits first and changes things last, so a reload may start it again at any point and do no harm.
local wend = require "wend"

local scenario = {
  world = { seed = 7, agent = { radius = 0.42, accel = 4 } },
  seconds = 120,
  view = {
    area = { x = -32, y = -17, width = 64, height = 34 },
    colors = { hauler = "#b4c0d4", wood = "green", stone = "blue", hungry = "orange", tired = "purple" },
    paths = true,
  },
}

-- A place with doors is a room: walls go round it, but for two cells at each door.
local PLACES = {
  store = { x = -4, y = -3, width = 8, height = 6, color = "#e4e9f2", doors = { { -5, -1 }, { 4, -1 } } },
  forest = { x = -29, y = -13, width = 11, height = 11, color = "#6fdc8c", yields = "wood" },
  quarry = { x = 20, y = 4, width = 9, height = 10, color = "#5cb8ff", yields = "stone" },
  kitchen = { x = 13, y = -13, width = 9, height = 6, color = "#ffb454", doors = { { 12, -10 } } },
  bunks = { x = -22, y = 7, width = 11, height = 7, color = "#c39bff", doors = { { -11, 9 } } },
}
local MUD = { { -14, -9, 4, 10 }, { -13, 1, 4, 2 }, { 9, -2, 5, 9 }, { 7, 5, 4, 5 }, { -3, -14, 8, 4 } }
local HUNGER_A_TRIP, FATIGUE_A_TRIP, MUD_COST = 0.3, 0.17, 3

local function lay_out()
  local grid = wend.grid { width = 62, height = 32, x = -31, y = -16 }
  local function fill(x, y, width, height, cost) grid:fill(x - grid.x, y - grid.y, width, height, cost) end
  for _, patch in ipairs(MUD) do fill(patch[1], patch[2], patch[3], patch[4], MUD_COST) end
  for _, place in pairs(PLACES) do
    if place.doors then
      fill(place.x - 1, place.y - 1, place.width + 2, place.height + 2, wend.WALL)
      fill(place.x, place.y, place.width, place.height, 1)
      for _, door in ipairs(place.doors) do fill(door[1], door[2], 1, 2, 1) end
    end
  end
  return grid
end

local function spot_in(world, place)
  return place.x + 0.5 + world:random() * (place.width - 1), place.y + 0.5 + world:random() * (place.height - 1)
end

local function visit(hauler, name, seconds)
  while not hauler:go_to(spot_in(hauler.world, PLACES[name])):await() do hauler:sleep(1) end -- It is walled off.
  hauler:sleep(seconds)
end

function scenario.decide(hauler)
  local needs = hauler.data
  hauler:tag("hungry", needs.hunger >= 1)
  hauler:tag("tired", needs.hunger < 1 and needs.fatigue >= 1)
  if hauler:is "hungry" then return scenario.eat end
  if hauler:is "tired" then return scenario.rest end
  return scenario.fetch, hauler.world:random() < 0.55 and "forest" or "quarry"
end

function scenario.fetch(hauler, source)
  visit(hauler, source, 1.5)
  hauler.data.load = PLACES[source].yields
  hauler:tag(hauler.data.load)
  return scenario.deliver
end

function scenario.deliver(hauler)
  visit(hauler, "store", 0.3)
  local data, stock = hauler.data, hauler.world.data.stock
  stock[data.load] = stock[data.load] + 1
  hauler:tag(data.load, false)
  data.load, data.hunger, data.fatigue = nil, data.hunger + HUNGER_A_TRIP, data.fatigue + FATIGUE_A_TRIP
  return scenario.decide
end

function scenario.eat(hauler)
  visit(hauler, "kitchen", 3)
  hauler.data.hunger = 0
  return scenario.decide
end

function scenario.rest(hauler)
  visit(hauler, "bunks", 7)
  hauler.data.fatigue = 0
  return scenario.decide
end

function scenario.setup(world, params)
  world.grid = lay_out()
  world.data.stock = { wood = 0, stone = 0 }
  for _ = 1, params.haulers or 120 do
    local x, y = spot_in(world, PLACES.bunks)
    local needs = { hunger = world:random(), fatigue = world:random() }
    world:spawn { x = x, y = y, speed = 3 + 2 * world:random(), tags = "hauler", data = needs }:behave(scenario.decide)
  end
end

function scenario.input(world, event)
  if event.button ~= "right" then return end
  local grid = world.grid
  local i, j = grid:to_cell(event.x, event.y)
  if i >= 0 and j >= 0 and i < grid.width and j < grid.height then grid:set(i, j, event.shift and 1 or wend.WALL) end
  return true
end

function scenario.draw(world, canvas)
  for _, place in pairs(PLACES) do
    canvas:rectangle(place.x, place.y, place.width, place.height, { color = place.color .. "1a", fill = true })
  end
  canvas:agents() -- What follows lies over them.
  for name, place in pairs(PLACES) do
    local above = place.y - (place.doors and 1.7 or 0.7)
    canvas:text(place.x + place.width / 2, above, name, { color = place.color, size = 15 })
  end
  local stock = world.data.stock
  canvas:screen_text(56, 30, ("%d wood, %d stone"):format(stock.wood, stock.stone), { size = 18 })
end

function scenario.finish(world)
  print(("The store holds %d wood and %d stone"):format(world.data.stock.wood, world.data.stock.stone))
end

return scenario
