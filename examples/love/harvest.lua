-- The rules of the game. Edit this file or farm.tmj while it runs. It knows nothing of LÖVE, so `wend run` runs it too.
local wend = require "wend"

local REAP_SECONDS = 1.5

local map = assert(wend.load_map("farm.tmj", { wall_property = "solid" }))

local scenario = {
  world = { agent = { radius = 4, accel = 6 } }, -- In the map's pixels.
  seconds = 60,
  map = map,
}

local function spot_in(world, name)
  local place = map:object(name)
  return place.x + 6 + world:random() * (place.width - 12), place.y + 6 + world:random() * (place.height - 12)
end

-- The behaviours are steps: each returns its wait and what comes next, so a load goes on exactly where the save was.
function scenario.walk(worker, name, next_step)
  local trip = worker:go_to(spot_in(worker.world, name))
  return trip, scenario.arrive, trip, name, next_step
end

function scenario.arrive(_, trip, name, next_step)
  if trip.status ~= "arrived" then return 1, scenario.walk, name, next_step end -- It is walled off.
  return next_step
end

function scenario.reap(worker) return scenario.walk, worker.data.field, scenario.cut end

function scenario.cut() return REAP_SECONDS, scenario.carry end

function scenario.carry(worker)
  worker:tag("laden")
  return scenario.walk, "barn", scenario.store
end

function scenario.store(worker)
  worker:tag("laden", false)
  worker.world.data.sheaves = worker.world.data.sheaves + 1
  return scenario.reap
end

function scenario.hire(world, x, y)
  local data = { field = world:random() < 0.5 and "north" or "south" }
  world:spawn { x = x, y = y, speed = 30 + 25 * world:random(), data = data }:behave(scenario.reap)
end

function scenario.toggle_wall(world, x, y)
  local grid = world.grid
  local i, j = grid:to_cell(x, y)
  if i < 0 or j < 0 or i >= grid.width or j >= grid.height then return end
  grid:set(i, j, grid:get(i, j) == wend.WALL and 1 or wend.WALL)
end

function scenario.setup(world)
  world.grid, world.data.sheaves = map.grid, 0
  for _ = 1, 40 do scenario.hire(world, spot_in(world, "barn")) end
end

return scenario
