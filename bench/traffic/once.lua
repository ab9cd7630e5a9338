-- One trip each on the public multi-agent benchmarks. Those that have arrived stand in the way of the rest.
local levels = require "bench.traffic.levels"
local measure = require "bench.measure"
local play = require "bench.traffic.play"

local SECONDS_TO_RETURN, ON_THE_GOAL = 60, 0.01 -- The latter is in cells.

local public = levels.public "traffic.once"
if not public[1] then return end

local function one_trip_each(level, avoid)
  local world = play.populate(level, avoid)
  local result, answers = { arrivals = 0, seconds = 0, astray = 0 }, 0
  world:on("arrive", function()
    answers, result.arrivals, result.seconds = answers + 1, result.arrivals + 1, result.seconds + world.time
  end)
  world:on("fail", function() answers = answers + 1 end)
  for agent in world:agents() do
    agent.keep_place = true
    agent:go_to(level.goals[agent.id][1], level.goals[agent.id][2])
  end
  result.overlap = play.watch(world, function() return answers == level.agents end)
  world:run(SECONDS_TO_RETURN)
  for agent in world:agents() do
    if play.distance(agent, level.goals[agent.id]) > ON_THE_GOAL then result.astray = result.astray + 1 end
  end
  world:close()
  return result
end

measure.heading("traffic: one trip each, with keep_place")
for _, level in ipairs(public) do
  local result, free = one_trip_each(level, true), one_trip_each(level, false)
  measure.row(("%s, %d agents, mean trip"):format(level.name, level.agents), result.seconds / result.arrivals, "s",
    ("free flow %.1f"):format(free.seconds / free.arrivals))
  measure.goal("  agents that did not arrive", level.agents - result.arrivals, "", "at most", 0)
  measure.goal("  agents off their goal a minute later", result.astray, "", "at most", 0)
  measure.goal("  worst overlap", result.overlap, "%", "at most", 10)
end
