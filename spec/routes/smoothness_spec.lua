-- What a player would see as a glitch where a route passes from one ground to another.
local expect = require "spec.support.expect"
local geometry = require "spec.support.geometry"
local wend = require "wend"

local WALL = wend.WALL

describe("over roads and doors,", function()
  it("eta runs down steadily on a diagonal leg", function()
    local grid = wend.grid { width = 64, height = 33 }
    grid:fill(47, 5, 7, 2, 0.5)
    grid:fill(46, 0, 1, 22, WALL)
    grid:fill(46, 5, 1, 2, 1.5)
    grid:fill(0, 22, 64, 1, WALL)
    grid:portal(44, 7, 54, 26, { seconds = 0.6 })
    local world = wend.world { grid = grid }
    local agent = world:spawn { x = 54.037, y = 13.85, speed = 3.811, accel = 4, radius = 0.42 }
    local order = agent:go_to(60.86, 28.93)
    world:step(3)
    local last = agent:eta()
    expect.arrival(order, function()
      local eta = agent:eta() or 0
      expect.that(math.abs(eta - last) < 0.3, "tick %d: eta went from %g to %g", world.tick, last, eta)
      last = eta
    end, 20)
  end)

  it("a route does not pass its goal and hook back, fast or not", function()
    local grid = wend.grid { width = 64, height = 33 }
    grid:fill(12, 16, 9, 2, 0.5)
    grid:fill(21, 13, 1, 8, WALL)
    grid:fill(21, 16, 1, 2, 1.5)
    for _, fast in ipairs { false, true } do
      local points = assert(grid:find_path(10.79, 16.589, 24.235, 17.712, { radius = 0.42, fast = fast }))
      for _, point in ipairs(points) do assert.is_true(point[1] <= 24.235) end
    end
  end)

  it("an agent does not stop to turn a wall's corner", function()
    local function least_speed(cost_at_corner)
      local grid = wend.grid { width = 20, height = 14 }
      grid:fill(0, 4, 10, 6, WALL)
      grid:fill(10, 10, 8, 2, cost_at_corner)
      local world = wend.world { grid = grid }
      local agent, least = world:spawn { x = 2.5, y = 10.5, speed = 3, accel = 4, radius = 0.42 }, math.huge
      agent:go_to(10.5, 1.5)
      world:run(0.5)
      assert.is_true(world:run(10, function()
        least = math.min(least, geometry.length(agent:velocity()))
        return agent:remaining() <= 2
      end))
      return least
    end
    assert.is_true(least_speed(0.5) > least_speed(1) / 2)
  end)
end)
