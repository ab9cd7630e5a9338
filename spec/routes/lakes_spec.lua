-- Large walls: agents that are deep inside a new one, and groups that are sent into one.
local expect = require "spec.support.expect"
local grids = require "spec.support.grids"
local stages = require "spec.support.stages"
local wend = require "wend"

local WALL = wend.WALL

describe("agents that are deep inside a new lake", function()
  for name, flood in pairs {
    ["a fill"] = function(stage) stage:fill(4, 4, 56, 56, WALL) end,
    ["a tide"] = function(stage) stage.grid:terrain("flats", WALL) end,
  } do
    it("are all ashore after one tick of " .. name .. ", on their own side of a dike", function()
      stages.each(64, 64, function(stage)
        stage.grid:terrain("flats", 1)
        stage:fill(4, 4, 56, 56, "flats")
        stage:fill(20, 0, 1, 64, WALL)
        local starts = {}
        for at = 1, 60 do
          local x = 15.5 + at * 7 % 30
          if x ~= 20.5 then starts[stage:spawn(x, 17.5 + at * 13 % 29)] = x end
        end
        stage.world:step()
        flood(stage)
        stage.world:step()
        for agent, x in pairs(starts) do
          grids.expect_outside_walls(agent)
          expect.that((stage:where(agent) < 20) == (x < 20), "agent %d has crossed the dike", agent.id)
        end
      end)
    end)
  end

  it("leave along a row or a column, though an island lies nearer", function()
    stages.each(48, 48, function(stage)
      local agent = stage:spawn(22.5, 24.5)
      stage.world:step()
      stage:fill(2, 2, 44, 44, WALL)
      stage:fill(31, 33, 2, 2, 1)
      stage.world:step()
      expect.near_point(1.6, 24.5, 0.11, stage:where(agent))
    end)
  end)
end)

describe("a group of two sizes that is sent into a lake", function()
  it("gathers on the nearest shore that each member can get to", function()
    stages.each(40, 20, function(stage)
      stage:fill(10, 0, 20, 20, WALL)
      local agents = {}
      for at = 1, 12 do
        agents[at] = stage:spawn(at % 3 == 0 and 37 or 3, 3 + at, { radius = at % 2 == 0 and 0.4 or 0.9 })
      end
      stage:go_to(stage.world:group(agents), 18, 10, { formation = "cluster" })
      stage:run(10, function() return not stage.world:busy() end)
      for at, agent in ipairs(agents) do assert.is_true(stage:distance(agent, at % 3 == 0 and 30 or 10, 10) < 2) end
    end)
  end)
end)
