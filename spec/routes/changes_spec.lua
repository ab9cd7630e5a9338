-- Edits that change which way, or which end of it, is the right one for an agent that is already walking.
local expect = require "spec.support.expect"
local stages = require "spec.support.stages"
local wend = require "wend"

local WALL = wend.WALL

describe("an agent on its way", function()
  it("takes a bridge that is laid over a swamp late in a long trip", function()
    stages.each(300, 22, function(stage)
      stage:fill(280, 0, 2, 22, 50)
      local agent = stage:spawn(2, 2, { speed = 10 })
      local order = stage:go_to(agent, 290, 2)
      stage.world:run(26)
      assert.is_true(agent:eta() > 12)
      stage:fill(280, 20, 2, 1, 1)
      assert.is_true(stage:finish(order) < 7)
    end, 2)
  end)

  it("gives up on a timed gate that keeps shutting before it, and takes a gap further on", function()
    stages.each(40, 20, function(stage)
      stage:fill(20, 0, 1, 10, WALL)
      stage:fill(20, 11, 1, 7, WALL)
      stage:fill(20, 19, 1, 1, WALL)
      local order = stage:go_to(stage:spawn(10, 2, { speed = 2 }), 30, 2)
      for turn = 1, 24 do
        stage.world:step(90)
        stage:fill(20, 10, 1, 1, turn % 2 == 0 and 1 or WALL)
      end
      assert.equal("arrived", order.status)
    end)
  end)

  it("does not touch its goal through a corner that has been built meanwhile", function()
    stages.each(12, 12, function(stage)
      local order = stage:go_to(stage:spawn(1.5, 1.5, { radius = 0.3 }), 8.5, 8.5, { touch = true })
      stage:run(0.5)
      stage:fill(0, 8, 8, 1, WALL)
      stage:fill(8, 0, 1, 8, WALL)
      stage:finish(order, "unreachable")
    end)
  end)

  for name, options_on in pairs {
    within = function() return { within = 5 } end,
    touch = function(stage) return { touch = stage:area(11, 4, 9, 9) } end,
  } do
    it("arrives after all, with partial and " .. name .. ", if a spot opens on the far side of its goal", function()
      stages.each(24, 17, function(stage)
        stage:fill(10, 3, 11, 11, WALL)
        local agent, options = stage:spawn(1, 8.5), options_on(stage)
        options.partial = true
        local order = stage:go_to(agent, 15.5, 8.5, options)
        stage:run(0.5)
        stage:fill(20, 8, 1, 1, 1)
        stage:finish(order)
        assert.is_true(stage:distance(agent, 20.5, 8.5) < 0.5)
      end)
    end)
  end

  for name, case in pairs {
    ["takes to the road when the ground that covers the map gets dearer"] = { before = 1, after = 4 },
    ["leaves the road when the ground that covers the map gets cheaper"] = { before = 4, after = 1 },
  } do
    it(name, function()
      stages.each(136, 136, function(stage)
        stage.grid:terrain("grass", case.before)
        stage:fill(0, 0, 136, 136, "grass")
        stage:fill(0, 30, 136, 1, 1)
        stage:fill(2, 0, 1, 30, 1)
        stage:fill(62, 0, 1, 30, 1)
        local agent = stage:spawn(2.5, 2.5)
        local order = stage:go_to(agent, 62.5, 2.5)
        local function goes_by_road() return agent:remaining() > 90 * stage.cell end
        stage.world:step(10)
        assert.equal(case.before == 4, goes_by_road())
        stage.grid:terrain("grass", case.after)
        stage.world:step(10)
        assert.equal(case.after == 4, goes_by_road())
        expect.arrival(order)
      end, 2)
    end)
  end
end)
