-- Every request gets a route and a true answer, however often it is repeated and whatever shares its search.
local expect = require "spec.support.expect"
local new_dice = require "spec.support.dice"
local stages = require "spec.support.stages"
local wend = require "wend"

local WALL = wend.WALL

describe("a search that many share", function()
  it("does not hold up those whose goal is near theirs, but across a river", function()
    local grid = wend.grid { width = 200, height = 100 }
    grid:fill(0, 50, 200, 1, WALL)
    grid:fill(100, 10, 1, 80, WALL)
    grid:set(0, 0, 2)
    local world, orders = wend.world { grid = grid, agent = { speed = 50 } }, {}
    for at = 1, 20 do orders[at] = world:spawn { x = 2, y = 20 + at }:go_to(190, 48) end
    for at = 21, 22 do orders[at] = world:spawn { x = 2, y = 40 + at }:go_to(190, 52) end
    world:run(10)
    for _, order in ipairs(orders) do assert.equal("arrived", order.status) end
  end)

  it("gets them all moving while their goal is nudged in every tick", function()
    local grid, dice = wend.grid { width = 192, height = 192 }, new_dice(1)
    grid:fill(0, 4, 192, 1, 0.5)
    for at = 1, 90 do grid:fill(dice:whole(10, 170), dice:whole(10, 170), 13, 1, at % 3 == 0 and 3 or WALL) end
    local world, agents = wend.world { grid = grid, search_budget = 500 }, {}
    for at = 1, 30 do agents[at] = world:spawn { x = 150.5 + at, y = 188.5, radius = 0.4, speed = 5 } end
    for tick = 1, 120 do
      for _, agent in ipairs(agents) do agent:go_to(2.5, 20.5 + tick * 0.05) end
      world:step()
    end
    for at, agent in ipairs(agents) do assert.are_not.same({ 150.5 + at, 188.5 }, { agent:position() }) end
  end)
end)

describe("a long search", function()
  for name, edit in pairs {
    ["scattered cells wear"] = function(grid, dice)
      for _ = 1, 20 do grid:set(dice:whole(65, 127), dice:whole(0, 127), dice:between(1, 1.2)) end
    end,
    ["a terrain's cost drifts"] = function(grid, _, tick) grid:terrain("snow", 2 + tick / 1000) end,
  } do
    it("finds its route while " .. name .. " in every tick", function()
      local grid, dice = wend.grid { width = 128, height = 128 }, new_dice(2)
      grid:terrain("snow", 2)
      for i = 8, 120, 8 do
        for j = 8, 120, 8 do grid:set(i, j, "snow") end
      end
      grid:fill(64, 0, 1, 120, WALL)
      local world = wend.world { grid = grid, search_budget = 2000 }
      local agent = world:spawn { x = 2, y = 2 }
      agent:go_to(122, 2)
      assert.is_true(world:run(3, function()
        edit(grid, dice, world.tick)
        return agent:eta() ~= nil
      end))
    end)
  end
end)

describe("the first routes of many classes", function()
  it("are spread over ticks even if they are short, as each class needs tables of its own", function()
    local grid = wend.grid { width = 256, height = 256 }
    grid:fill(0, 5, 8, 1, WALL)
    local world, orders = wend.world { grid = grid, search_budget = 2000, agent = { speed = 20 } }, {}
    for at = 1, 20 do
      grid:class("team" .. at, {})
      orders[at] = world:spawn { x = 2, y = 2, class = "team" .. at }:go_to(2, 8)
    end
    world:step()
    assert.is_number(orders[1].agent:eta())
    assert.is_nil(orders[20].agent:eta())
    world:run(2)
    for _, order in ipairs(orders) do assert.equal("arrived", order.status) end
  end)
end)

describe("avoiders that crowd a portal", function()
  it("do not arrive on its exit, however often they are sent again", function()
    for every = 1, 12 do
      stages.each(60, 20, function(stage)
        stage:fill(20, 0, 1, 20, WALL)
        stage:portal(10, 10, 30, 10, { seconds = 0.3 })
        local agents, orders = {}, {}
        for at = 1, 12 do agents[at] = stage:spawn(2 + at % 3, 2 + at, { speed = 4, avoid = true }) end
        for tick = 0, 600 do
          for at, agent in ipairs(agents) do
            if tick % every == 0 then orders[at] = stage:go_to(agent, 55, 10 + tick / 1000) end
          end
          stage.world:step()
          for at, agent in ipairs(agents) do
            expect.that(orders[at].status ~= "arrived" or stage:where(agent) > 45, "agent %d arrived early", at)
          end
        end
        for _, agent in ipairs(agents) do assert.is_true(stage:where(agent) > 20) end
      end, 1)
    end
  end)
end)
