-- What another class costs in memory, and a ninth size of agent in time.
local levels = require "bench.ground.levels"
local measure = require "bench.measure"
local new_dice = require "spec.support.dice"

local SIDE, COVERING_TRIPS, TRIPS_A_SIZE = 1024, 1500, 30

local function bytes_a_cell(agent)
  local grid = agent.world.grid
  return grid.bytes / grid.width / grid.height
end

local large, dice = levels.country(SIDE), new_dice(1)
local walker = levels.planner(large)
measure.heading("ground: memory on 1024 x 1024, after trips all over it")
measure.row("a cell, with two classes that nobody uses", bytes_a_cell(walker), "bytes")
for _, class in ipairs { false, "cart", "scout" } do
  local before = bytes_a_cell(walker)
  local agent = walker.world:spawn { x = 20.5, y = 20.5, speed = walker.speed, class = class or nil }
  levels.plan_all(agent, levels.trips(dice, large, COVERING_TRIPS, { class = class or nil }))
  agent:stop()
  local label = class and ("more for the class %q in use"):format(class) or "more for agents of no class"
  measure.goal(label, bytes_a_cell(walker) - before, "bytes", "at most", 12)
end
walker.world:close()

-- Agents of 1 to `sizes` cells across take turns, which is the worst order for a cache of the sizes last used.
local function taking_turns(grid, sizes)
  local world, agents, trips = levels.planner(grid).world, {}, {}
  for size = 1, sizes do
    local radius = size / 2 - 0.1
    trips[size] = levels.trips(new_dice(size), grid, TRIPS_A_SIZE, { radius = radius })
    agents[size] = world:spawn { x = trips[size][1][1], y = trips[size][1][2], radius = radius, speed = 0.001 }
  end
  local function plan_all()
    local total = 0
    for at = 1, TRIPS_A_SIZE do
      for size, agent in ipairs(agents) do total = total + levels.plan(agent, trips[size][at]) end
    end
    return total / TRIPS_A_SIZE / sizes
  end
  plan_all()
  return plan_all
end

local open = levels.country(512, 0.0005)
local us = measure.interleaved { eight = taking_turns(open, 8), nine = taking_turns(open, 9) }
measure.heading("ground: agents of many sizes that plan in turn, on 512 x 512")
measure.row("a trip, among nine sizes", us.nine, "us", ("among eight %.1f"):format(us.eight))
measure.goal("nine sizes over eight", us.nine / us.eight, "x", "at most", 2)
