-- Plays a level of the scene "traffic", and reports the goals that its parts share.
local levels = require "bench.traffic.levels"
local measure = require "bench.measure"
local new_dice = require "spec.support.dice"
local pibt = require "bench.traffic.pibt"
local scenes = require "spec.support.crowd_scenes"
local wend = require "wend"

local play = { SECONDS = 600 }

local RADIUS, SPEED, LARGEST_RADIUS, LONGEST_TRIP, PIBT_SEEDS = 0.4, 4, 0.48, 180, 5
local TICKS_A_LOOK = 7 -- Out of step with the crowd's round of six, so that overlap is seen at every stage of it.

---@param level bench.Level
---@param avoid boolean|"soft"
---@param is_mixed? boolean Radii from 0.25 to 0.48, and speeds from 2.5 to 5.5.
---@return wend.World
function play.populate(level, avoid, is_mixed)
  local world, dice = wend.world { grid = level.grid:clone(), agent = { avoid = avoid } }, new_dice(1)
  for nth = 1, level.agents do
    world:spawn {
      x = level.starts[nth][1], y = level.starts[nth][2],
      radius = is_mixed and dice:between(0.25, LARGEST_RADIUS) or RADIUS,
      speed = is_mixed and dice:between(2.5, 5.5) or SPEED,
    }
  end
  return world
end

---@param agent wend.Agent
---@param goal number[]
---@return number
function play.distance(agent, goal)
  local x, y = agent:position()
  return math.sqrt((x - goal[1]) ^ 2 + (y - goal[2]) ^ 2)
end

---Runs for `play.SECONDS`, or until `is_done`.
---@param world wend.World
---@param is_done? fun(): boolean
---@return number overlap The worst, in percent of two radii.
function play.watch(world, is_done)
  local gauge, worst, last_tick = scenes.overlap_gauge(world, LARGEST_RADIUS), 0, play.SECONDS * world.tick_rate
  while world.tick < last_tick and not (is_done and is_done()) do
    world:step(math.min(TICKS_A_LOOK, last_tick - world.tick))
    worst = math.max(worst, gauge())
  end
  return 100 * worst
end

---@class bench.Shift
---@field trips integer Those that ended within a cell of their goal.
---@field failures integer
---@field longest number Seconds. Trips that are still under way count too.
---@field overlap? number Only with `avoid = true`.

---Every agent gets a new goal on each answer.
---@param level bench.Level
---@param avoid boolean|"soft"
---@param is_mixed? boolean
---@return bench.Shift
function play.shift(level, avoid, is_mixed)
  local world, shift = play.populate(level, avoid, is_mixed), { trips = 0, failures = 0, longest = 0 }
  local function send(agent)
    local data = agent.data
    data.trips = data.trips and data.trips + 1 or 0
    data.goal, data.since = levels.goal(level, agent.id, data.trips), world.time
    agent:go_to(data.goal[1], data.goal[2])
  end
  local function time_trip(agent) shift.longest = math.max(shift.longest, world.time - agent.data.since) end
  world:on("arrive", function(agent)
    if play.distance(agent, agent.data.goal) <= level.grid.cell then shift.trips = shift.trips + 1 end
    time_trip(agent)
    send(agent)
  end)
  world:on("fail", function(agent)
    shift.failures = shift.failures + 1
    time_trip(agent)
    send(agent)
  end)
  for agent in world:agents() do send(agent) end
  if avoid == true then shift.overlap = play.watch(world) else world:run(play.SECONDS) end
  for agent in world:agents() do time_trip(agent) end
  world:close()
  return shift
end

---@param level bench.Level
---@return integer trips With no avoidance.
function play.free_flow(level)
  level.free_flow = level.free_flow or play.shift(level, false).trips
  return level.free_flow
end

---@param shift bench.Shift
---@param most_overlap? number
function play.report_health(shift, most_overlap)
  measure.goal("  orders that failed", shift.failures, "", "at most", 0)
  measure.goal("  longest trip", shift.longest, "s", "at most", LONGEST_TRIP)
  if most_overlap then measure.goal("  worst overlap", shift.overlap, "%", "at most", most_overlap) end
end

---@param level bench.Level
---@param trips integer
---@param note string
function play.report_trips(level, trips, note)
  measure.row(("%s, %d agents"):format(level.name, level.agents), trips, "trips", note)
end

---PIBT can be caught for long at a dead end, so its count varies much with the seed.
---@param level bench.Level
---@return integer trips
local function best_of_pibt(level)
  local best = 0
  for seed = 1, PIBT_SEEDS do best = math.max(best, pibt(level, play.SECONDS * SPEED, seed)) end
  return best
end

---A shift with `avoid = true`, beside PIBT at the same speed and free flow.
---@param level bench.Level
---@return number share Of PIBT's trips.
function play.against_pibt(level)
  local shift, planned, free = play.shift(level, true), best_of_pibt(level), play.free_flow(level)
  play.report_trips(level, shift.trips, ("PIBT %d, free flow %d"):format(planned, free))
  if level.of_pibt then
    measure.goal("  over PIBT", shift.trips / planned, "x", "at least", level.of_pibt)
  else
    measure.goal("  over free flow", shift.trips / free, "x", "at least", level.of_free_flow)
  end
  play.report_health(shift, 10)
  return shift.trips / planned
end

return play
