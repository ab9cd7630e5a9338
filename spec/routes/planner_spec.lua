local expect = require "spec.support.expect"
local new_dice = require "spec.support.dice"
local stages = require "spec.support.stages"
local wend = require "wend"

local WALL = wend.WALL

describe("the planner, with long routes to find on a large map with mud,", function()
  local function busy(stage, side, count)
    local dice = new_dice(side)
    for at = 1, side * side * 0.006 do
      stage:fill(dice:whole(40, side - 44), dice:whole(40, side - 44), dice:whole(2, 9), dice:whole(2, 9),
        at % 5 == 0 and 3 or WALL)
    end
    stage:fill(20, 12, 1, 10, WALL)
    local long = {}
    for at = 1, count do
      local y = at * (side - 24) / count
      long[at] = stage:spawn(5, y + 1, { speed = 4 })
      stage:go_to(long[at], side - 14, side - 14 - y)
    end
    return long
  end

  for _, size in ipairs { { side = 1024, count = 1000, stages = 1 }, { side = 256, count = 400, stages = 2 } } do
    it(("starts a short walk at once, and obeys a held mouse button, on %d cells a side"):format(size.side), function()
      stages.each(size.side, size.side, function(stage)
        local long = busy(stage, size.side, size.count)
        local hero, steered = stage:spawn(15.5, 15.5, { speed = 4 }), stage:spawn(30, 30, { speed = 4 })
        stage:go_to(hero, 25.5, 15.5)
        stage.world:step(3)
        assert.is_true(stage:distance(hero, 15.5, 15.5) > 1e-3)
        assert.is_nil(long[#long]:eta())
        stage.world:run(30)
        for _, agent in ipairs(long) do expect.that(agent:eta(), "agent %d has no route after 30 s", agent.id) end
        for tick = 1, 300 do
          stage:go_to(steered, size.side - 24 + tick / 100, size.side - 24)
          stage.world:step()
        end
        assert.is_true(stage:distance(steered, 30, 30) > 12)
      end, size.stages)
    end)
  end

  it("starves no long route while short ones come in every tick", function()
    stages.each(256, 256, function(stage)
      local long, short = busy(stage, 256, 5), {}
      for at = 1, 200 do short[at] = stage:spawn(15.5, 15.5) end
      assert.is_true(stage.world:run(5, function()
        for at, agent in ipairs(short) do
          agent:teleport(stage:point(15.5, 15.5))
          stage:go_to(agent, 25.5 + at % 10, 10.5 + at / 20)
        end
        for _, agent in ipairs(long) do
          if not agent:eta() then return false end
        end
        return true
      end))
    end, 1)
  end)

  it("shares one search among those of a class and size that have one goal", function()
    stages.each(128, 128, function(stage)
      busy(stage, 128, 0)
      stage.grid:terrain("marsh", 3)
      stage.grid:class("cart", { marsh = WALL })
      stage:fill(30, 20, 3, 108, "marsh")
      stage:fill(100, 0, 1, 120, WALL)
      local orders = {}
      for _, kind in ipairs { {}, { class = "cart" }, { class = "cart", radius = 0.9 } } do
        kind.speed = 40
        for at = 1, 60 do orders[#orders + 1] = stage:go_to(stage:spawn(3 + at % 9, 25 + at, kind), 120, 30) end
      end
      stage.world:run(60, function() return not stage.world:busy() end)
      for _, order in ipairs(orders) do assert.equal("arrived", order.status) end
      assert.equal(3, stage:searches())
    end, 2)
  end)
end)

describe("an agent that plans again", function()
  local function maze(stage)
    for i = 1, 14 do stage:fill(i * 4, i % 2 == 0 and 0 or 3, 1, 61, WALL) end
  end

  local function expect_steady_walk(stage, creep, each_tick)
    local before = creep:remaining() / stage.cell
    for tick = 1, 30 do
      if each_tick then each_tick(tick) end
      stage.world:step()
      local remaining = creep:remaining() / stage.cell
      expect.that(math.abs(remaining - before) < 10, "tick %d: %.0f to go, after %.0f", tick, remaining, before)
      expect.that(#creep:path() > 5 and creep:eta(), "tick %d: it has no route", tick)
      expect.that(stage:pace(creep) > 1, "tick %d: it stopped", tick)
    end
  end

  for name, tower in pairs { ["a tower"] = WALL, ["a tar pit"] = 30 } do
    it("for " .. name .. " far ahead neither stops nor seems nearer its goal, among 2,000", function()
      stages.each(64, 64, function(stage)
        local world = stage.world
        maze(stage)
        world:every(0.1, function()
          stage:go_to(stage:spawn(1.5, 1.5 + world:random(), { speed = 4, radius = 0.25 }), 62.5, 32.5)
        end)
        world:run(200)
        local searches = stage:searches()
        stage:fill(56, 61, 1, 1, tower)
        expect_steady_walk(stage, world:agent(1900))
        assert.is_true(stage:searches() > searches)
      end, 1)
    end)
  end

  it("for a goal that is nudged in every tick keeps walking, and lands on the last one", function()
    stages.each(64, 64, function(stage)
      maze(stage)
      stage:fill(0, 63, 1, 1, 2)
      local creep = stage:spawn(2, 50, { speed = 4 })
      local order = stage:go_to(creep, 62.5, 32.5)
      stage.world:run(1)
      expect_steady_walk(stage, creep, function(tick) order = stage:go_to(creep, 62.5, 32.5 + tick / 20) end)
      creep.speed = 200 * stage.cell
      stage:finish(order)
      expect.resting_at(creep, stage:point(62.5, 34))
    end)
  end)
end)

describe("an edit", function()
  -- The way from 5, 5 to 35, 5 leads round a long wall, in which a door at 20, 5 would save most of it.
  local function round_the_wall(stage, class)
    stage.grid:terrain("door", WALL)
    stage.grid:terrain("lawn", 1)
    stage.grid:class("raider", {})
    stage.grid:class("other", {})
    stage:fill(20, 0, 1, 70, WALL)
    stage:fill(20, 5, 1, 1, "door")
    stage:fill(0, 79, 1, 1, 2)
    local agent = stage:spawn(5.5, 5.5, { class = class })
    local order = stage:go_to(agent, 35.5, 5.5)
    stage:run(1)
    assert.is_true(agent:remaining() > 100 * stage.cell)
    return agent, order
  end

  for name, open in pairs {
    ["a gap"] = function(stage) stage:fill(20, 8, 1, 1, 1) end,
    ["a terrain that is wall no longer"] = function(stage) stage.grid:terrain("door", 2) end,
    ["a key for its class"] = function(stage) stage.grid:class("raider", { door = 1 }) end,
    ["a portal"] = function(stage) stage:portal(3, 12, 38, 3) end,
  } do
    it("that opens a much better way, by " .. name .. ", is used within a second or so", function()
      stages.each(60, 80, function(stage)
        local agent, order = round_the_wall(stage, "raider")
        open(stage)
        assert.is_true(stage:run(1.5, function()
          expect.that(stage:pace(agent) > 0, "it stopped")
          return agent:remaining() < 50 * stage.cell
        end))
        assert.is_true(stage:finish(order) < 10)
      end)
    end)
  end

  it("that drains a swamp makes an agent cross it that was going round", function()
    stages.each(60, 80, function(stage)
      stage:fill(15, 0, 10, 70, 50)
      local order = stage:go_to(stage:spawn(5.5, 5.5), 35.5, 5.5)
      stage:run(1)
      stage:fill(15, 0, 10, 20, 1)
      assert.is_true(stage:finish(order) < 10)
    end)
  end)

  for name, edit in pairs {
    ["a wall off the route"] = function(stage) stage:fill(50, 30, 3, 3, WALL) end,
    ["mud off the route"] = function(stage) stage:fill(1, 50, 3, 3, 5) end,
    ["a wall on the part that it has walked"] = function(stage) stage:fill(5, 5, 1, 1, WALL) end,
    ["paint of the same cost"] = function(stage) stage:fill(0, 20, 20, 5, "lawn") end,
    ["a change to another class"] = function(stage) stage.grid:class("other", { door = 1, default = 9 }) end,
    ["a portal for another class"] = function(stage) stage:portal(3, 12, 38, 3, { classes = { "other" } }) end,
    ["a new terrain"] = function(stage) stage.grid:terrain("lava", WALL) end,
    ["a wall that is taken back at once"] = function(stage)
      stage:fill(0, 30, 20, 1, WALL)
      stage:fill(0, 30, 20, 1, 1)
    end,
  } do
    it("causes no search if it is " .. name, function()
      stages.each(60, 80, function(stage)
        local agent = round_the_wall(stage, "raider")
        local searches, path = stage:searches(), agent:path()
        edit(stage)
        stage:run(2)
        assert.equal(searches, stage:searches())
        assert.same(path, agent:path())
      end, 2)
    end)
  end

  it("causes no search if it opens a way too far off to help", function()
    stages.each(200, 80, function(stage)
      stage:fill(20, 0, 1, 12, WALL)
      stage:fill(150, 0, 1, 80, WALL)
      stage:go_to(stage:spawn(5.5, 5.5), 35.5, 5.5)
      stage:run(0.5)
      stage:fill(150, 40, 1, 3, 1)
      stage:run(2)
      assert.equal(1, stage:searches())
    end)
  end)

  it("makes only the class that it harms plan again", function()
    stages.each(40, 30, function(stage)
      stage.grid:terrain("door", 1)
      stage.grid:class("raider", {})
      stage:fill(20, 0, 1, 25, WALL)
      stage:fill(20, 5, 1, 1, "door")
      local settler, raider = stage:spawn(2.5, 9.5), stage:spawn(2.5, 9.5, { class = "raider" })
      local orders = { stage:go_to(settler, 35.5, 9.5), stage:go_to(raider, 35.5, 9.5) }
      stage:run(1)
      local searches, path = stage:searches(), settler:path()
      stage.grid:class("raider", { door = WALL })
      stage:run(0.5)
      assert.equal(searches + 1, stage:searches())
      assert.same(path, settler:path())
      stage:finish(orders[1])
      assert.is_true(stage:finish(orders[2]) > 2)
    end)
  end)

  it("that takes away its portal, or blocks the far end, sends an agent the long way", function()
    for _, closes in ipairs { "removed", "blocked" } do
      stages.each(40, 30, function(stage)
        stage:fill(20, 0, 1, 25, WALL)
        local portal, agent = stage:portal(15, 2, 25, 2), stage:spawn(2.5, 2.5)
        agent:on("portal", function() error "it took the portal" end)
        local order = stage:go_to(agent, 35.5, 2.5)
        stage:run(1)
        assert.is_true(agent:remaining() < 25 * stage.cell)
        if closes == "removed" then portal:remove() else stage:fill(25, 2, 1, 1, WALL) end
        assert.is_true(stage:finish(order) > 8)
      end, 2)
    end
  end)
end)
