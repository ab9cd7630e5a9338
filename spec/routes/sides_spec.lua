-- Nothing is ever put through a wall that stood, and goals that move stay where they can be reached.
local expect = require "spec.support.expect"
local grids = require "spec.support.grids"
local stages = require "spec.support.stages"
local wend = require "wend"

local WALL = wend.WALL

local function expect_left_of(x, stage, agent)
  local at_x, at_y = stage:where(agent)
  expect.that(at_x < x, "agent %d is at %.2f, %.2f, beyond the wall", agent.id, at_x, at_y)
end

describe("an agent that is built over", function()
  for name, worker in pairs {
    ["a point"] = { radius = 0 }, ["a worker"] = {}, ["a cart"] = { radius = 1.2 }, ["an avoider"] = { avoid = true },
    ["one that is frozen"] = { time_scale = 0 },
  } do
    it("comes out on its own side of a long wall, as " .. name, function()
      for _, house in ipairs { { 15, 17, 5, 6 }, { 8, 8, 12, 24 }, { 15, 17, 6, 6 } } do
        stages.each(40, 40, function(stage)
          stage:fill(20, 0, 1, 40, WALL)
          local agent = stage:spawn(19.9 - (worker.radius or 0.4), 20, worker)
          stage.world:step()
          stage:fill(house[1], house[2], house[3], house[4], WALL)
          stage:run(0.1)
          expect_left_of(20, stage, agent)
        end)
      end
    end)
  end

  it("does not slip out between walls that touch at a corner", function()
    stages.each(20, 20, function(stage)
      for at = 0, 19 do stage:fill(at, 19 - at, 1, 1, WALL) end
      local agent = stage:spawn(9.5, 9.5, { radius = 0.1 })
      stage.world:step()
      for j = 5, 13 do stage:fill(5, j, 14 - j, 1, WALL) end
      stage:run(0.1)
      local x, y = stage:where(agent)
      assert.is_true(x + y < 20)
    end)
  end)

  it("stays in a room that is filled up, until an edit makes room on its side", function()
    stages.each(30, 20, function(stage)
      stage:fill(5, 5, 7, 7, WALL)
      stage:fill(6, 6, 5, 5, 1)
      local agent = stage:spawn(10.5, 8.5)
      stage.world:step()
      stage:fill(6, 6, 5, 5, WALL)
      stage.world:run(1)
      stage:fill(25, 15, 1, 1, WALL)
      stage.world:run(1)
      assert.is_true(stage:distance(agent, 10.5, 8.5) < 1e-6)
      stage:fill(9, 8, 1, 1, 1)
      stage:run(0.1)
      assert.is_true(stage:distance(agent, 9.5, 8.5) < 0.15)
    end)
  end)

  it("goes on to its goal", function()
    stages.each(40, 40, function(stage)
      stage:fill(20, 0, 1, 40, WALL)
      local agent = stage:spawn(19.5, 10)
      local order = stage:go_to(agent, 19.5, 35)
      stage:run(2)
      stage:fill(15, 17, 5, 6, WALL)
      stage:finish(order)
      expect.resting_at(agent, stage:point(19.5, 35))
    end)
  end)
end)

describe("an agent's side", function()
  -- Behind a long wall at x = 20, with a door in it. The ground before the wall is a porch.
  local function gatehouse(stage)
    stage.grid:terrain("door", 1)
    stage.grid:terrain("porch", 1)
    stage.grid:class("raider", {})
    stage.grid:class("barred", { door = WALL, porch = WALL })
    stage:fill(20, 0, 1, 30, WALL)
    stage:fill(20, 14, 1, 3, "door")
    stage:fill(15, 10, 5, 11, "porch")
  end

  for name, lock in pairs {
    ["its class"] = function(stage) stage.grid:class("raider", { door = WALL, porch = WALL }) end,
    ["a change of class"] = function(_, agent) agent.class = "barred" end,
    ["their terrains"] = function(stage)
      stage.grid:terrain("door", WALL)
      stage.grid:terrain("porch", WALL)
    end,
  } do
    it("is kept when a door and the ground before it are locked against it by " .. name, function()
      stages.each(40, 30, function(stage)
        gatehouse(stage)
        local agent = stage:spawn(19.5, 15.5, { class = "raider" })
        stage.world:step()
        lock(stage, agent)
        stage:run(0.1)
        expect_left_of(20, stage, agent)
      end)
    end)
  end

  it("is kept when it is built over, and the door beside it is locked in the same tick", function()
    stages.each(40, 30, function(stage)
      gatehouse(stage)
      local agent = stage:spawn(19.5, 15.5, { class = "raider" })
      stage.world:step()
      stage:fill(15, 10, 5, 11, WALL)
      stage.grid:class("raider", { door = WALL })
      stage:run(0.1)
      expect_left_of(20, stage, agent)
    end)
  end)

  it("is where its centre was when a door is locked on it, and its order then fails", function()
    for _, x in ipairs { 19.8, 20.2 } do
      stages.each(40, 30, function(stage)
        gatehouse(stage)
        local agent = stage:spawn(x, 15.5, { class = "raider" })
        stage.world:step()
        local order = stage:go_to(agent, 35, 15.5)
        stage.grid:class("raider", { door = WALL })
        stage:finish(order, "unreachable", 1)
        expect_left_of(20, stage, agent)
      end)
    end
  end)

  it("is kept when it grows in a passage too narrow for it, beside open ground", function()
    for _, radius in ipairs { 0.6, 1.4, 3 } do
      stages.each(40, 40, function(stage)
        stage:fill(20, 0, 1, 40, WALL)
        stage:fill(10, 12, 9, 16, WALL)
        local agent = stage:spawn(19.5, 20)
        stage.world:step()
        agent.radius = radius * stage.cell
        grids.expect_outside_walls(agent)
        stage:run(0.1)
        expect_left_of(20, stage, agent)
      end)
    end
  end)

  it("is kept when it outgrows a closed room, also before the first tick", function()
    for _, seconds in ipairs { 1, 0 } do
      stages.each(30, 20, function(stage)
        stage:fill(5, 5, 5, 5, WALL)
        stage:fill(6, 6, 3, 3, 1)
        local agent = stage:spawn(7.5, 7.5)
        stage.world:run(seconds)
        agent.radius = 2 * stage.cell
        stage.world:run(1)
        assert.is_true(stage:distance(agent, 7.5, 7.5) < 1.5)
      end)
    end
  end)

  it("is the nearer shore for a boat that becomes a walker", function()
    stages.each(40, 20, function(stage)
      stage.grid:terrain("water", WALL)
      stage.grid:class("boat", { water = 1, default = WALL })
      stage:fill(10, 0, 10, 20, "water")
      stage:fill(20, 0, 1, 20, WALL)
      local agent = stage:spawn(19, 10, { class = "boat" })
      stage.world:step()
      agent.class = nil
      stage:run(0.1)
      assert.is_true(stage:distance(agent, 9.6, 10) < 0.75)
    end)
  end)
end)

describe("a group that is sent on to a cliff", function()
  for _, formation in ipairs { "cluster", "line", "box", "keep" } do
    it("gathers at its foot, on its own side, as a " .. formation, function()
      for _, case in ipairs { { x = 26.8, radius = 0.4 }, { x = 27.9, radius = 0.7 } } do
        stages.each(50, 40, function(stage)
          stage:fill(25, 0, 3, 40, WALL)
          for at = 1, 6 do
            stage:spawn(5 + at % 2 * 2, 14 + at * 2, { speed = 10, avoid = true, radius = case.radius, tags = "squad" })
          end
          stage:finish(stage:go_to(stage.world:group "squad", case.x, 20, { formation = formation }))
          for agent in stage.world:agents() do
            expect.that(stage:where(agent) > 18, "agent %d stayed away from the cliff", agent.id)
          end
        end, 2)
      end
    end)
  end

  it("does not make for a sealed cave in it", function()
    stages.each(50, 40, function(stage)
      stage:fill(25, 0, 12, 40, WALL)
      stage:fill(31, 18, 4, 4, 1)
      local squad = { stage:spawn(10, 19, { avoid = true }), stage:spawn(10, 21, { avoid = true }) }
      stage:finish(stage:go_to(stage.world:group(squad), 30.5, 20))
      for _, agent in ipairs(squad) do assert.is_true(stage:distance(agent, 24.6, 20) < 2) end
    end)
  end)
end)

describe("an agent that flees", function()
  for name, case in pairs {
    ["one cell wide, straight ahead"] = { door = { 21, 16, 1, 1 }, radius = 0.4 },
    ["that it only just fits"] = { door = { 21, 16, 1, 1 }, radius = 0.5 },
    ["two cells wide, as a large one"] = { door = { 21, 16, 1, 2 }, radius = 0.9 },
    ["in a far corner"] = { door = { 21, 11, 1, 1 }, radius = 0.4 },
    ["in a side wall"] = { door = { 18, 21, 1, 1 }, radius = 0.4 },
  } do
    it("leaves a room by a door " .. name, function()
      for _, avoid in ipairs { false, true } do
        stages.each(60, 40, function(stage)
          stage:fill(10, 10, 12, 12, WALL)
          stage:fill(11, 11, 10, 10, 1)
          stage:fill(case.door[1], case.door[2], case.door[3], case.door[4], 1)
          local agent = stage:spawn(16, 16.5, { radius = case.radius, avoid = avoid })
          stage:finish(agent:flee(stage:spawn(12, 16.5), { within = 15 * stage.cell }), "arrived", 12)
        end, avoid and 1 or nil)
      end
    end)
  end

  it("takes neither a door that is locked against it nor a portal", function()
    stages.each(60, 40, function(stage)
      stage.grid:terrain("door", 1)
      stage.grid:class("deer", { door = WALL })
      stage:fill(10, 10, 12, 12, WALL)
      stage:fill(11, 11, 10, 10, 1)
      stage:fill(21, 16, 1, 2, "door")
      stage:portal(19, 16, 50, 30)
      local deer = stage:spawn(16, 16.5, { class = "deer" })
      stage:finish(deer:flee(stage:spawn(12, 16.5), { within = 15 * stage.cell }), "active", 5)
      expect_left_of(21, stage, deer)
    end, 2)
  end)
end)
