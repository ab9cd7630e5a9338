-- Where go_to ends.
local event_log = require "spec.support.event_log"
local expect = require "spec.support.expect"
local stages = require "spec.support.stages"
local wend = require "wend"

local WALL = wend.WALL

describe("go_to with within", function()
  for name, length in pairs { ["no gap"] = 60, ["a far gap"] = 55 } do
    it("gets in range on its own side of a wall with " .. name, function()
      for _, archer in ipairs { {}, { radius = 0 }, { radius = 1.3 }, { avoid = true } } do
        for _, mud in ipairs { 1, 3 } do
          stages.each(60, 60, function(stage)
            stage:fill(30, 0, 1, length, WALL)
            stage:fill(0, 59, 1, 1, mud)
            local agent = stage:spawn(10, 5, archer)
            assert.is_true(stage:finish(stage:go_to(agent, 33, 5, { within = 6 })) < 4)
            assert.near(6, stage:distance(agent, 33, 5), 0.6)
          end, 2)
        end
      end
    end)
  end

  it("stays on its own side on a long trip too", function()
    stages.each(200, 150, function(stage)
      stage:fill(170, 0, 1, 140, WALL)
      stage:fill(80, 0, 3, 30, WALL)
      stage:fill(0, 149, 1, 1, 3)
      local agent = stage:spawn(10, 5, { speed = 50 })
      assert.is_true(stage:finish(stage:go_to(agent, 175, 5, { within = 12 })) < 4)
    end)
  end)

  it("takes the gap if no spot on its own side is in range", function()
    stages.each(60, 60, function(stage)
      stage:fill(30, 0, 1, 55, WALL)
      local agent = stage:spawn(10, 5, { speed = 30 })
      stage:finish(stage:go_to(agent, 37, 5, { within = 6 }))
      assert.is_true(stage:where(agent) > 31 and stage:distance(agent, 37, 5) < 6.001)
    end)
  end)

  it("prefers a spot down the road to a nearer one in a swamp", function()
    stages.each(50, 30, function(stage)
      stage:fill(15, 0, 35, 30, 10)
      stage:fill(0, 19, 50, 1, 0.5)
      local agent = stage:spawn(10, 14.5)
      stage:finish(stage:go_to(agent, 35, 14.5, { within = 6 }), "arrived", 6)
      assert.near(19.5, select(2, stage:where(agent)), 0.6)
    end)
  end)
end)

describe("go_to with touch", function()
  it("stops on the near side of a building, without entering it even if it could", function()
    for _, cost in ipairs { WALL, 1 } do
      stages.each(40, 30, function(stage)
        stage:fill(20, 10, 4, 6, cost)
        local agent = stage:spawn(5.5, 12.5)
        stage:finish(stage:go_to(agent, 21, 12, { touch = stage:area(20, 10, 4, 6) }))
        assert.is_true(stage:distance(agent, 19.5, 12.5) < 1e-6)
      end)
    end
  end)

  it("steps off the cell where it is to build", function()
    stages.each(20, 20, function(stage)
      local agent = stage:spawn(10.5, 10.5)
      stage:finish(stage:go_to(agent, 10.5, 10.5, { touch = true }))
      assert.near(1, stage:distance(agent, 10.5, 10.5), 1e-6)
    end)
  end)

  it("goes round to the inside to work on a room's corner, and never reaches through one", function()
    stages.each(30, 30, function(stage)
      stage:fill(10, 10, 8, 8, WALL)
      stage:fill(11, 11, 6, 6, 1)
      local agent = stage:spawn(5.5, 5.5, { speed = 20 })
      stage:finish(stage:go_to(agent, 11.5, 11.5, { touch = true }), "unreachable")
      stage:fill(17, 14, 1, 1, 1)
      stage:finish(stage:go_to(agent, 11.5, 11.5, { touch = true }))
      assert.is_true(stage:distance(agent, 12.5, 12.5) < 1.001)
    end)
  end)
end)

describe("go_to with partial", function()
  it("walks to the nearest spot that it can reach, and fails there once", function()
    for _, walker in ipairs { { radius = 0.4 }, { radius = 1.4 }, { radius = 0.4, avoid = true } } do
      stages.each(60, 40, function(stage)
        stage:fill(30, 0, 2, 40, WALL)
        stage:fill(15, 0, 1, 30, WALL)
        walker.speed = 20
        local agent = stage:spawn(5, 5, walker)
        local log = event_log(agent)
        stage:finish(stage:go_to(agent, 50, 10.5, { partial = true }), "unreachable")
        assert.is_true(stage:distance(agent, 30 - walker.radius, 10.5) < 0.6)
        assert.equal(0, stage:pace(agent))
        stage:run(0.5)
        assert.same({ "fail" }, log)
      end)
    end
  end)

  it("makes for a goal in a wall or outside the grid", function()
    stages.each(150, 100, function(stage)
      stage:fill(120, 40, 11, 11, WALL)
      stage:fill(60, 20, 5, 60, 3)
      local agent = stage:spawn(5, 45, { speed = 60 })
      stage:finish(stage:go_to(agent, 128.5, 45.5, { partial = true }), "unreachable")
      assert.is_true(stage:distance(agent, 131.5, 45.5) < 0.6)
      stage:finish(stage:go_to(agent, 20.5, -500, { partial = true }), "unreachable")
      assert.is_true(stage:distance(agent, 20.5, 0.5) < 0.6)
    end)
  end)

  it("arrives as usual if there is a route, and fails at once if it is as near as it can get", function()
    stages.each(30, 20, function(stage)
      stage:fill(20, 0, 1, 20, WALL)
      local agent = stage:spawn(5, 5)
      stage:finish(stage:go_to(agent, 19.5, 9.5, { partial = true }))
      expect.resting_at(agent, stage:point(19.5, 9.5))
      assert.is_true(stage:finish(stage:go_to(agent, 25.5, 9.5, { partial = true }), "unreachable") < 0.5)
    end)
  end)

  it("goes by its class and through portals", function()
    stages.each(60, 20, function(stage)
      stage.grid:terrain("door", 1)
      stage.grid:class("raider", { door = WALL })
      stage:fill(15, 0, 1, 20, WALL)
      stage:fill(40, 0, 1, 20, "door")
      stage:portal(2, 2, 20, 17, { one_way = true })
      local raider = stage:spawn(10, 10, { class = "raider", speed = 15 })
      stage:finish(stage:go_to(raider, 50, 8.5, { partial = true }), "unreachable")
      assert.is_true(stage:distance(raider, 39.5, 8.5) < 0.6)
    end)
  end)

  it("walks on when its way is shut, and arrives after all if one opens", function()
    for _, reopens in ipairs { false, true } do
      stages.each(60, 20, function(stage)
        local agent = stage:spawn(2, 10.5, { speed = 10 })
        local order = stage:go_to(agent, 55, 10.5, { partial = true })
        stage:run(0.5)
        stage:fill(45, 0, 1, 20, WALL)
        stage:run(1)
        if reopens then stage:fill(45, 3, 1, 1, 1) end
        stage:finish(order, reopens and "arrived" or "unreachable")
        assert.is_true(stage:distance(agent, reopens and 55 or 44.5, 10.5) < 0.6)
      end)
    end
  end)
end)

describe("go_to over a road", function()
  it("lands exactly on it and just past it, without overshooting, alone or among avoiders", function()
    for _, cost in ipairs { 0.5, 0.05 } do
      for _, goal in ipairs { 5.01, 20, 29.99, 30.01, 31 } do
        for _, walker in ipairs { { accel = 1 }, { accel = 8 }, { accel = 8, avoid = true } } do
          stages.each(40, 3, function(stage)
            stage:fill(5, 0, 25, 3, cost)
            local agent = stage:spawn(0.5, 0.5, walker)
            if walker.avoid then stage:spawn(goal, 2, walker) end
            local order = stage:go_to(agent, goal, 0.5)
            expect.arrival(order, function()
              expect.that(stage:where(agent) < goal + 0.01, "it ran past %g to %g", goal, (stage:where(agent)))
            end, 20)
            expect.resting_at(agent, stage:point(goal, 0.5))
          end, 1)
        end
      end
    end
  end)
end)

describe("a goal on the very edge of other ground", function()
  it("is landed on, whichever side rounding puts it", function()
    expect.for_seeds(300, function(dice)
      local cell, x, y = dice:pick { 0.1, 0.1, 0.3 }, dice:pick { 0, -7.3 }, dice:pick { -100, 12345.6 }
      local grid = wend.grid { width = 20, height = 20, cell = cell, x = x, y = y }
      grid:fill(dice:pick { 7, 9, 10 }, dice:pick { 6, 8, 9 }, 3, 3, dice:pick { 2.5, 2.5, 0.4 })
      local agent = wend.world { grid = grid }:spawn {
        x = x + dice:whole(2, 18) * cell, y = y + dice:whole(2, 18) * cell, speed = 4 * cell,
        accel = dice:pick { 8, math.huge }, radius = dice:pick { 0.4, 0.8 } * cell,
      }
      expect.arrival(agent[dice:pick { "move_to", "go_to" }](agent, x + 10 * cell, y + 9 * cell), nil, 10)
      expect.resting_at(agent, x + 10 * cell, y + 9 * cell)
    end)
  end)
end)
