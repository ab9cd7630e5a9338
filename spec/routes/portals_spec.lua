-- Agents at portals, whatever happens to them on the way.
local expect = require "spec.support.expect"
local stages = require "spec.support.stages"
local wend = require "wend"

local WALL = wend.WALL

-- Two floors, and stairs from 5, 9 to 34, 6.
local function two_floors(stage, seconds)
  stage:fill(20, 0, 1, 12, WALL)
  return stage:portal(5, 9, 34, 6, { seconds = seconds })
end

describe("an agent that takes stairs", function()
  -- Plays the trip once for each of its ticks up to a little past the stairs, and calls `interrupt` after that tick.
  local function at_every_tick(interrupt, judge)
    for _, walker in ipairs { { seconds = 0 }, { seconds = 0.1 }, { seconds = 0, avoid = true } } do
      for tick = 1, 30 do
        stages.each(40, 12, function(stage)
          local stairs, hops = two_floors(stage, walker.seconds), 0
          local agent = stage:spawn(3.5, 8.5, { speed = 20, avoid = walker.avoid })
          local order = stage:go_to(agent, 26.5, 8.5)
          agent:on("portal", function() hops = hops + 1 end)
          stage.world:step(tick)
          local was_across = hops > 0
          order = interrupt(stage, agent, stairs) or order
          stage.world:run(10, function() return not stage.world:busy() end)
          judge(stage, order, hops, was_across)
        end, 1)
      end
    end
  end

  for name, interrupt in pairs {
    ["its route beyond them is blocked"] = function(stage) stage:fill(28, 7, 1, 3, WALL) end,
    ["it is sent there again"] = function(stage, agent) return stage:go_to(agent, 26.5, 8.5) end,
    ["it grows"] = function(stage, agent) agent.radius = 0.9 * stage.cell end,
    ["it is shoved"] = function(stage, agent) agent:shove(stage.cell, stage.cell, 0.05) end,
    ["the world is restored"] = function(stage) assert(stage.world:restore(stage.world:snapshot())) end,
  } do
    it("goes through once and lands on its goal, in whichever tick " .. name, function()
      at_every_tick(interrupt, function(stage, order, hops)
        assert.same({ "arrived", 1 }, { order.status, hops })
        expect.resting_at(order.agent, stage:point(26.5, 8.5))
      end)
    end)
  end

  it("stays on its floor if they are removed before it is through", function()
    at_every_tick(function(_, _, stairs) stairs:remove() end, function(stage, order, hops, was_across)
      assert.same(was_across and { "arrived", 1 } or { "unreachable", 0 }, { order.reason or order.status, hops })
      assert.equal(was_across, stage:where(order.agent) > 20)
    end)
  end)

  it("starts from the entrance if it is called back before it is through", function()
    local function call_back(stage, agent) return stage:go_to(agent, 2.5, 2.5) end
    at_every_tick(call_back, function(stage, order, hops, was_across)
      assert.same({ "arrived", was_across and 2 or 0 }, { order.status, hops })
      expect.resting_at(order.agent, stage:point(2.5, 2.5))
    end)
  end)
end)

describe("avoiders that take stairs", function()
  it("all get through, in both directions at once", function()
    stages.each(40, 12, function(stage)
      two_floors(stage, 0.2)
      local orders = {}
      for at = 1, 8 do
        orders[#orders + 1] = stage:go_to(stage:spawn(12, at + 1, { avoid = true }), 24, at + 1)
        orders[#orders + 1] = stage:go_to(stage:spawn(28, at + 1, { avoid = true }), 16, at + 1)
      end
      stage.world:run(60, function() return not stage.world:busy() end)
      for at, order in ipairs(orders) do
        assert.equal("arrived", order.reason or order.status)
        assert.is_true(stage:distance(order.agent, at % 2 == 1 and 24 or 16, math.ceil(at / 2) + 1) < 1.5)
      end
    end)
  end)
end)
