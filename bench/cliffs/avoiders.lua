-- What a game may do to a crowd, each against a crowd that is left alone.
local measure = require "bench.measure"
local scenes = require "spec.support.crowd_scenes"

local COUNT, MOVERS, RESTERS = 10000, 400, 40000
local WARM_UP, TICKS = 30, 300

local function cross() return scenes.cross { count = COUNT } end
local function few() return scenes.cross { count = MOVERS } end

local function with_resters()
  local crowd = few()
  for at = 0, RESTERS - 1 do crowd.world:spawn { x = 1000 + at % 200 * 1.5, y = math.floor(at / 200) * 1.5 } end
  return crowd
end

local function spread_thinly()
  local crowd = scenes.empty()
  for _ = 1, COUNT do
    local x, y = 1e5 * crowd.world:random(), 1e5 * crowd.world:random()
    scenes.send(crowd, x, y, -x, -y)
  end
  return crowd
end

local function cross_with(prepare)
  return function()
    local crowd = cross()
    for at, agent in ipairs(crowd.agents) do prepare(agent, at) end
    return crowd
  end
end

local function someone(crowd) return crowd.agents[crowd.world:random(COUNT)] end

local bytes = {}

---@param act? fun(crowd: spec.Crowd, tick: integer) Called before each tick.
---@return fun(): number run Gives the microseconds of a tick.
local function ticking(build, act)
  return function()
    local crowd = build()
    crowd.world:step(WARM_UP)
    collectgarbage()
    local start = os.clock()
    for tick = 1, TICKS do
      if act then act(crowd, tick) end
      crowd.world:step()
    end
    local seconds = os.clock() - start
    bytes[build] = crowd.world:stats().bytes
    crowd.world:close()
    return 1e6 * seconds / TICKS
  end
end

local us = measure.interleaved {
  cross = ticking(cross), few = ticking(few), resters = ticking(with_resters), thin = ticking(spread_thinly),
  spawn = ticking(cross, function(crowd, tick) scenes.send(crowd, 2 * tick - TICKS, 110, 0, -110) end),
  shove = ticking(cross, function(crowd) someone(crowd):shove(0.5, 0, 0.2) end),
  speed = ticking(cross, function(crowd) someone(crowd).speed = 1.5 + crowd.world:random() end),
  priorities = ticking(cross_with(function(agent, at) agent.priority = at % 3 end)),
  ignores = ticking(cross_with(function(agent, at)
    if at % 2 == 0 then agent:tag "ghost" else agent.ignores = "ghost" end
  end)),
}

measure.heading("cliffs among avoiders: a tick, against that of 10,000 that cross")
measure.row("10,000 that cross", us.cross, "us")
measure.goal("with a spawn in each tick", us.spawn / us.cross, "x", "at most", 1.3)
measure.goal("with a shove in each tick", us.shove / us.cross, "x", "at most", 1.3)
measure.goal("with a change of speed in each tick", us.speed / us.cross, "x", "at most", 1.3)
measure.goal("with three priorities", us.priorities / us.cross, "x", "at most", 1.5)
measure.goal("with half that ignore the other half", us.ignores / us.cross, "x", "at most", 1.5)
measure.goal("10,000 spread thinly", us.thin / us.cross, "x", "at most", 2)
measure.goal("  their memory", bytes[spread_thinly] / bytes[cross], "x", "at most", 2)
measure.row("400 that cross", us.few, "us")
measure.goal("with 40,000 at rest far off, against those", us.resters / us.few, "x", "at most", 2)
