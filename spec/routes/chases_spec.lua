-- Chases of a quarry that is on another floor, or on ground that is wall to the chaser.
local stages = require "spec.support.stages"
local wend = require "wend"

local WALL = wend.WALL

describe("a chase that is given again", function()
  for _, every in ipairs { 1, 30 } do
    it(("every %d ticks gets through stairs that take longer than that"):format(every), function()
      stages.each(16, 6, function(stage)
        stage:fill(8, 0, 1, 6, WALL)
        stage:portal(4, 3, 11, 3, { seconds = 1 })
        local chaser, quarry = stage:spawn(2, 2), stage:spawn(14, 1)
        for tick = 0, 240 do
          if tick % every == 0 then chaser:chase(quarry) end
          stage.world:step()
        end
        assert.near(0, stage:distance(chaser, 14, 1), 0.1)
      end)
    end)
  end
end)

describe("a chase with within, of a boat,", function()
  -- The boat rests on a lake that covers columns 10 to 19, and the chaser starts on its right.
  local function chase_boat(stage, boat_x, within)
    stage.grid:terrain("water", WALL)
    stage.grid:class("boat", { water = 1, default = WALL })
    stage:fill(10, 0, 10, 8, "water")
    local boat = stage:spawn(boat_x, 4, { class = "boat" })
    return stage:spawn(30, 4):chase(boat, { within = within * stage.cell })
  end

  it("arrives on its own bank if that is in range, though the other is nearer to the boat", function()
    stages.each(32, 8, function(stage)
      local order = chase_boat(stage, 14, 8)
      stage:finish(order, "arrived", 5)
      assert.is_true(stage:distance(order.agent, 14, 4) < 8 + 1e-6)
    end)
  end)

  it("fails if no spot is in range, and does not wait on the shore", function()
    stages.each(32, 8, function(stage) stage:finish(chase_boat(stage, 16, 1), "unreachable", 5) end)
  end)
end)
