-- Assertions that many specs share.
local assert = require "luassert"

local expect = {}

-- Much cheaper than luassert, for checks made on every tick.
function expect.that(condition, format, ...)
  if not condition then error(format:format(...), 2) end
end

function expect.resting_at(agent, x, y)
  assert.same({ x, y }, { agent:position() })
  assert.same({ 0, 0 }, { agent:velocity() })
end

function expect.near_point(x, y, tolerance, actual_x, actual_y)
  assert.near(x, actual_x, tolerance)
  assert.near(y, actual_y, tolerance)
end

-- Runs until the order ends, and returns the ticks that took. `each_tick` sees every tick, the last included.
function expect.arrival(order, each_tick, seconds)
  local world = order.agent.world
  local start = world.tick
  world:run(seconds or 600, function()
    if each_tick and world.tick > start then each_tick() end
    return order.status ~= "active"
  end)
  assert.equal("arrived", order.status)
  return world.tick - start
end

-- Calls `trial` with dice for each seed, and names the seed that fails.
function expect.for_seeds(count, trial)
  local new_dice = require "spec.support.dice"
  for seed = 1, count do
    local passed, problem = pcall(trial, new_dice(seed), seed)
    if not passed then
      error(("seed %d: %s"):format(seed, type(problem) == "table" and problem.message or tostring(problem)), 0)
    end
  end
end

return expect
