-- Haulers carry wood and stone to a store, and break off to eat and to sleep.
--   wend view scripts/colony.lua --set haulers=300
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

local PLACES = {
  store = { x = 0, y = 0, radius = 3.6, color = "#e4e9f2" },
  forest = { x = -21, y = -6, radius = 6.5, color = "#6fdc8c", yields = "wood" },
  quarry = { x = 23, y = 7, radius = 6, color = "#5cb8ff", yields = "stone" },
  kitchen = { x = 16, y = -10, radius = 3.8, color = "#ffb454" },
  bunks = { x = -13, y = 10, radius = 4, color = "#c39bff" },
}
local HUNGER_A_TRIP, FATIGUE_A_TRIP = 0.3, 0.17

local function spot_in(world, place)
  local angle, distance = world:random() * 2 * math.pi, math.sqrt(world:random()) * (place.radius - 0.7)
  return place.x + distance * wend.cos(angle), place.y + distance * wend.sin(angle)
end

local function visit(hauler, name, seconds)
  hauler:move_to(spot_in(hauler.world, PLACES[name])):await()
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
  world.data.stock = { wood = 0, stone = 0 }
  for _ = 1, params.haulers or 120 do
    local x, y = spot_in(world, PLACES.bunks)
    local needs = { hunger = world:random(), fatigue = world:random() }
    world:spawn { x = x, y = y, speed = 3 + 2 * world:random(), tags = "hauler", data = needs }:behave(scenario.decide)
  end
end

function scenario.draw(world, canvas)
  for _, place in pairs(PLACES) do
    canvas:circle(place.x, place.y, place.radius, { color = place.color .. "1a", fill = true })
    canvas:circle(place.x, place.y, place.radius, place.color .. "80")
  end
  canvas:agents() -- What follows lies over them.
  for name, place in pairs(PLACES) do
    canvas:text(place.x, place.y - place.radius - 0.9, name, { color = place.color, size = 15 })
  end
  local stock = world.data.stock
  canvas:screen_text(16, 16, ("%d wood, %d stone"):format(stock.wood, stock.stone), { size = 18 })
end

function scenario.finish(world)
  print(("The store holds %d wood and %d stone"):format(world.data.stock.wood, world.data.stock.stone))
end

return scenario
