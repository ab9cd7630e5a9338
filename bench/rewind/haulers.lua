-- A scenario of agents that walk, rest and count, with small `data`. Its parameter `style` is "steps" or "coroutines".
local wend = require "wend"

local scenario = { world = { agent = { speed = 4 } } }

local function set_off(agent)
  local world, data = agent.world, agent.data
  return agent:go_to(data.home_x + world:random() * 40 - 20, data.home_y + world:random() * 40 - 20)
end

function scenario.walk(agent)
  local trip = set_off(agent)
  return trip, scenario.rest, trip
end

function scenario.rest(agent, trip)
  if trip.status == "arrived" then agent.data.trips = agent.data.trips + 1 end
  return 0.5, scenario.walk
end

function scenario.walk_and_rest(agent)
  if set_off(agent):await() then agent.data.trips = agent.data.trips + 1 end
  agent:sleep(0.5)
  return scenario.walk_and_rest
end

function scenario.setup(world, params)
  if params.side then
    world.grid = wend.grid { width = params.side, height = params.side }
    for _ = 1, params.side do
      world.grid:fill(world:random(params.side - 8), world:random(params.side - 8), 3, 3, wend.WALL)
    end
  end
  local across = math.ceil(math.sqrt(params.agents))
  for at = 0, params.agents - 1 do
    local x, y = 30 + at % across * 4, 30 + math.floor(at / across) * 4
    local data = { home_x = x, home_y = y, trips = 0, hp = 10, job = "hauler" }
    local agent = world:spawn { x = x, y = y, avoid = params.avoid, data = data }
    agent:behave(params.style == "steps" and scenario.walk or scenario.walk_and_rest)
  end
end

return scenario
