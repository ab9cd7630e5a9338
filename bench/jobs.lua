-- The jobs of the scene "scripting". Each runs in a process of its own, and prints one figure.
local wend = require "wend"

local jobs = {}

local function seconds_for(fn, ...)
  local start = wend.now()
  fn(...)
  return wend.now() - start
end

function jobs.spawn()
  local world = wend.world()
  return seconds_for(function()
    for i = 1, 1e6 do world:spawn { x = i % 1000, y = i / 1000, speed = 4 } end
  end)
end

function jobs.bytes()
  local stats = require("bench.looping")(1e5, 100):stats()
  return (stats.bytes - stats.path_bytes) / stats.agents
end

function jobs.small()
  local world = wend.world { agent = { speed = 4 } }
  local function roam(agent) agent:move_to(world:random() * 100, world:random() * 100) end
  world:on("arrive", roam)
  for _ = 1, 100 do roam(world:spawn()) end
  return 1 / seconds_for(world.step, world, 1e6)
end

-- Each agent walks for about three seconds, rests for one, and orders again.
local ROAMERS = [[
  local scenario = { world = { agent = { speed = 4 } } }
  function scenario.roam(agent)
    while true do
      agent:move_to(agent.world:random() * 20, agent.world:random() * 20):await()
      agent:sleep(%s)
    end
  end
  function scenario.setup(world, params)
    for _ = 1, params.agents do world:spawn { data = { hp = 3 } }:behave(scenario.roam) end
  end
  return scenario
]]

local function roamers(count)
  local rest = 1
  local scene = assert(wend.scenario("roamers.lua", {
    params = { agents = count },
    read = function() return ROAMERS:format(rest) end,
  }))
  scene.world:run(3)
  return scene, function() rest = rest + 0.5 end
end

function jobs.behaviours()
  local world = roamers(1e5).world
  return seconds_for(world.step, world, 300) / 300 * 1000
end

function jobs.reload()
  local scene, edit = roamers(1e4)
  edit()
  return 1000 * seconds_for(function()
    assert(scene:poll())
    scene.world:step()
  end)
end

print(jobs[arg[1]]())
