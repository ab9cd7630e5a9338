-- Haulers carry wood and stone along roads to the nearest stockpile, build walls, and break off to eat and to sleep.
-- They take turns at the doors, which are locked to the boars. The birds fly over the walls, and over everyone.
--   wend view scripts/colony.lua --set haulers=240 --set avoid=soft
-- Click or drag with the right button to plan walls, and with Shift to pull them down.
-- The behaviours are steps: each returns its wait and what comes next, so a save, a rollback or a reload loses nothing.
local wend = require "wend"

local scenario = {
  world = { seed = 7, agent = { radius = 0.42, accel = 4 } },
  seconds = 120,
  view = {
    colors = { hauler = "#b4c0d4", wood = "green", stone = "blue", hungry = "orange", tired = "purple",
      boar = "red", bird = "yellow" },
    terrains = { road = "#705828", mud = "#e89a4a", door = "#ffd84a", plan = "blue", rock = "#10131a" },
    area = { x = -1, y = -1.8, width = 66, height = 36.5 },
    paths = true,
  },
}

-- A cell is one unit wide. A place with doors is a room: walls go round it, but for two cells at each door.
local PLACES = {
  forest = { x = 2, y = 2, width = 10, height = 16, color = "#6fdc8c", yields = "wood" },
  quarry = { x = 54, y = 2, width = 8, height = 15, color = "#5cb8ff", yields = "stone" },
  shed = { x = 19, y = 3, width = 4, height = 3, color = "#e4e9f2" },
  store = { x = 22, y = 14, width = 8, height = 6, color = "#e4e9f2", doors = { { 21, 16 }, { 30, 16 } } },
  kitchen = { x = 37, y = 3, width = 9, height = 6, color = "#ffb454", doors = { { 36, 5 }, { 46, 5 } } },
  bunks = { x = 4, y = 24, width = 11, height = 7, color = "#c39bff", doors = { { 15, 26 } } },
  cellar = { x = 53, y = 25, width = 9, height = 6, color = "#e4e9f2" },
}
local LAND = { x = 0, y = 0, width = 51, height = 33 } -- All that lies west of the cellar's rock.
local STOCKPILES = { "shed", "store", "cellar" }
local GROUND = {
  mud = { { 13, 6, 5, 8 }, { 36, 11, 9, 4 }, { 22, 22, 7, 3 } },
  road = { { 12, 16, 9, 2 }, { 31, 16, 23, 2 }, { 32, 5, 2, 23 }, { 34, 5, 2, 2 }, { 47, 5, 7, 2 }, { 16, 26, 16, 2 } },
}
local HUNGER_A_TRIP, FATIGUE_A_TRIP, STONE_FOR_WALLS = 0.3, 0.17, 0.4

local function lay_out()
  local grid = wend.grid { width = 64, height = 33 }
  grid:terrain("road", 0.5)
  grid:terrain("mud", 3)
  grid:terrain("door", 1.5)
  grid:terrain("plan", 1)
  grid:terrain("rock", wend.WALL)
  grid:class("colonist", {})
  grid:class("wild", { door = wend.WALL, mud = 1 })
  grid:class("bird", { default = 1, rock = wend.WALL })

  for terrain, patches in pairs(GROUND) do
    for _, patch in ipairs(patches) do grid:fill(patch[1], patch[2], patch[3], patch[4], terrain) end
  end
  for _, place in pairs(PLACES) do
    if place.doors then
      grid:fill(place.x - 1, place.y - 1, place.width + 2, place.height + 2, wend.WALL)
      grid:fill(place.x, place.y, place.width, place.height, 1)
      for _, door in ipairs(place.doors) do grid:fill(door[1], door[2], 1, 2, "door") end
    end
  end

  -- Floors lie side by side in one grid. Rock seals the cellar off, and stairs lead to it from the kitchen.
  local cellar = PLACES.cellar
  grid:fill(cellar.x - 2, cellar.y - 2, cellar.width + 4, cellar.height + 4, "rock")
  grid:fill(cellar.x, cellar.y, cellar.width, cellar.height, 1)
  grid:portal(44, 7, cellar.x + 1, cellar.y + 1, { seconds = 0.6, classes = { "colonist" } })
  return grid
end

local function plan_wall(world, i, j)
  if world.grid:get(i, j) == wend.WALL or world.grid:terrain_at(i, j) == "plan" then return end
  world.grid:set(i, j, "plan")
  table.insert(world.data.sites, { i = i, j = j })
end

local function spot_in(world, place)
  return place.x + 0.5 + world:random() * (place.width - 1), place.y + 0.5 + world:random() * (place.height - 1)
end

-- Walks to a place, stays for a while, and goes on with `done`.
function scenario.visit(hauler, name, seconds, done)
  local trip = hauler:go_to(spot_in(hauler.world, PLACES[name]))
  return trip, scenario.stay, trip, name, seconds, done
end

function scenario.stay(_, trip, name, seconds, done)
  if trip.status ~= "arrived" then return 1, scenario.visit, name, seconds, done end -- It is walled off.
  return seconds, done, name
end

local function unload(hauler)
  local data = hauler.data
  hauler:tag(data.load, false)
  data.load, data.hunger, data.fatigue = nil, data.hunger + HUNGER_A_TRIP, data.fatigue + FATIGUE_A_TRIP
end

function scenario.decide(hauler)
  local needs = hauler.data
  hauler:tag("hungry", needs.hunger >= 1)
  hauler:tag("tired", needs.hunger < 1 and needs.fatigue >= 1)
  if hauler:is "hungry" then return scenario.eat end
  if hauler:is "tired" then return scenario.rest end
  return scenario.fetch, hauler.world:random() < 0.55 and "forest" or "quarry"
end

function scenario.fetch(_, source) return scenario.visit, source, 1.5, scenario.pick_up end

function scenario.pick_up(hauler, source)
  local world = hauler.world
  hauler.data.load = PLACES[source].yields
  hauler:tag(hauler.data.load)
  local site = hauler:is "stone" and world:random() < STONE_FOR_WALLS and table.remove(world.data.sites)
  if site then return scenario.build, site end
  return scenario.choose_stockpile
end

-- The nearest is the cheapest to walk to, by roads and stairs, and not as the crow flies.
function scenario.choose_stockpile(hauler)
  local middles = {}
  for index, name in ipairs(STOCKPILES) do
    local place = PLACES[name]
    middles[index] = { place.x + place.width / 2, place.y + place.height / 2 }
  end
  local x, y = hauler:position()
  local nearest = hauler.world.grid:nearest(x, y, middles, { radius = hauler.radius, class = hauler.class })
  return scenario.deliver, STOCKPILES[nearest or 1]
end

function scenario.deliver(hauler, name)
  local trip = hauler:go_to(spot_in(hauler.world, PLACES[name]))
  return trip, scenario.reach_stockpile, trip, name
end

function scenario.reach_stockpile(_, trip, name)
  if trip.status ~= "arrived" then return 1, scenario.choose_stockpile end
  return 0.3, scenario.put_down, name
end

function scenario.put_down(hauler, name)
  local stock, piles, load = hauler.world.data.stock, hauler.world.data.piles, hauler.data.load
  stock[load], piles[name] = stock[load] + 1, piles[name] + 1
  unload(hauler)
  return scenario.decide
end

-- With `touch` the hauler stops beside the cell, so it does not stand in its own wall.
function scenario.build(hauler, site)
  local x, y = hauler.world.grid:to_world(site.i, site.j)
  local trip = hauler:go_to(x, y, { touch = true })
  return trip, scenario.reach_site, trip, site
end

function scenario.reach_site(hauler, trip, site)
  if trip.status == "arrived" then return 2, scenario.raise_wall, site end
  table.insert(hauler.world.data.sites, 1, site) -- It is walled off, so the others come first.
  return scenario.choose_stockpile
end

function scenario.raise_wall(hauler, site)
  local grid = hauler.world.grid
  if grid:terrain_at(site.i, site.j) ~= "plan" then return scenario.choose_stockpile end
  grid:set(site.i, site.j, wend.WALL)
  unload(hauler)
  return scenario.decide
end

function scenario.eat() return scenario.visit, "kitchen", 3, scenario.finish_meal end

function scenario.finish_meal(hauler)
  hauler.data.hunger = 0
  return scenario.decide
end

function scenario.rest() return scenario.visit, "bunks", 7, scenario.wake_up end

function scenario.wake_up(hauler)
  hauler.data.fatigue = 0
  return scenario.decide
end

-- Boars and birds want the same, and only their classes differ. With `partial`, a boar gets as near as it can.
function scenario.raid(animal)
  local world, haunts = animal.world, { "forest", "kitchen", "store", "bunks" }
  local x, y = spot_in(world, PLACES[haunts[world:random(#haunts)]])
  return animal:go_to(x, y, { partial = true }), scenario.linger
end

function scenario.linger() return 2, scenario.raid end

function scenario.setup(world, params)
  world.grid = lay_out()
  world.data = { stock = { wood = 0, stone = 0 }, piles = { shed = 0, store = 0, cellar = 0 }, sites = {} }
  for i = 37, 47 do plan_wall(world, i, 30) end
  for j = 29, 22, -1 do plan_wall(world, 47, j) end
  for i = 47, 37, -1 do plan_wall(world, i, 21) end

  local function spawn(place, options)
    repeat
      options.x, options.y = spot_in(world, place)
    until world.grid:get(world.grid:to_cell(options.x, options.y)) ~= wend.WALL
    return world:spawn(options)
  end
  local avoid = params.avoid == nil or params.avoid
  for _ = 1, params.haulers or 90 do
    local needs = { hunger = world:random(), fatigue = world:random() }
    local speed = 2.5 + 1.5 * world:random()
    local hauler = spawn(LAND, { class = "colonist", tags = "hauler", speed = speed, avoid = avoid, data = needs })
    hauler:behave(scenario.decide)
  end
  for _ = 1, 6 do
    local boar = spawn(PLACES.forest, { class = "wild", tags = "boar", speed = 2.5, radius = 0.48, avoid = avoid })
    local bird = spawn(PLACES.forest, { class = "bird", tags = "bird", speed = 6, radius = 0.3 })
    boar:behave(scenario.raid)
    bird:behave(scenario.raid)
  end
end

function scenario.input(world, event)
  if event.button ~= "right" then return end
  local grid = world.grid
  local i, j = grid:to_cell(event.x, event.y)
  if i < 0 or j < 0 or i >= grid.width or j >= grid.height then return true end
  local terrain = grid:terrain_at(i, j)
  if not event.shift then
    plan_wall(world, i, j)
  elseif not terrain or terrain == "plan" then
    grid:set(i, j, 1)
  end
  return true
end

function scenario.draw(world, canvas)
  for _, place in pairs(PLACES) do
    canvas:rectangle(place.x, place.y, place.width, place.height, { color = place.color .. "1a", fill = true })
  end
  canvas:agents() -- What follows lies over them.
  for name, place in pairs(PLACES) do
    local above, pile = place.y - (place.doors and 1.6 or 0.7), world.data.piles[name]
    local label = pile and ("%s: %d"):format(name, pile) or name
    canvas:text(place.x + place.width / 2, above, label, { color = place.color, size = 15 })
  end
  canvas:screen_text(16, 8, ("%d wood, %d stone"):format(world.data.stock.wood, world.data.stock.stone), { size = 16 })
end

function scenario.finish(world)
  local piles = world.data.piles
  print(("The store holds %d loads, the shed %d and the cellar %d"):format(piles.store, piles.shed, piles.cellar))
end

return scenario
