local traffic = require "spec.support.traffic"
local wend = require "wend"

local HELD = { speed = 0 }

for _, setting in ipairs(traffic.SETTINGS) do
  describe("an avoider's route, " .. setting.name, function()
    for _, radius in ipairs { 0.25, 0.4, 0.9 } do
      it(("passes a guard by a wall on the open side, with a radius of %g"):format(radius), function()
        for _, y in ipairs { radius + 0.1, 9.9 - radius } do
          local stage = traffic.stage(setting, 40, 10)
          stage:spawn(20, y, { radius = radius, speed = 0 })
          stage:send(stage:spawn(10, y, { radius = radius, speed = 5 }), 30, y)
          stage:expect_arrivals(12)
        end
      end)
    end

    for _, row in ipairs { { count = 3, radius = 0.4 }, { count = 9, radius = 0.4 }, { count = 3, radius = 1.2 } } do
      it(("goes round %d of radius %g that are held abreast in the open"):format(row.count, row.radius), function()
        local stage = traffic.stage(setting, 40, 40)
        for nth = 1, row.count do
          stage:spawn(20, 20 + (nth - (row.count + 1) / 2) * 2.5 * row.radius, { radius = row.radius, speed = 0 })
        end
        stage:send(stage:spawn(10, 20.1, { speed = 5 }), 30, 20)
        stage:expect_arrivals(15)
      end)
    end

    for _, marsh in ipairs(setting.mirrored and { 4 } or { 4, 10 }) do
      it(("leads back to a road through a marsh that costs %d"):format(marsh), function()
        local stage = traffic.stage(setting, 60, 20)
        stage:fill(10, 0, 40, 20, marsh)
        stage:fill(10, 9, 40, 2, 1)
        for nth = 0, 11 do
          local x, y = nth % 4, 8 + math.floor(nth / 4)
          stage:send(stage:spawn(2 + x, y, { speed = 5 }), 54 + x, y)
        end
        stage:expect_arrivals(marsh == 4 and 30 or 40) -- Wading all the way takes 35 s, or 83.
      end)
    end

    describe("through a wall with a near door and a far one", function()
      local NEAR, FAR = 10, 17
      local stage, by_far_door
      before_each(function()
        stage, by_far_door = traffic.stage(setting, 41, 24), {}
        stage:fill(20, 0, 1, 24, wend.WALL)
        stage:fill(20, NEAR, 1, 1, 1)
        stage:fill(20, FAR, 1, 1, 1)
      end)

      local function watch_far_door()
        for agent in stage.world:agents() do
          local x, y = stage:position(agent)
          if math.floor(x) == 20 and math.floor(y) == FAR then by_far_door[agent] = true end
        end
      end

      local function walker() return stage:send(stage:spawn(8, NEAR + 0.5), 32, NEAR + 0.5).agent end

      it("takes the near one if it is free", function()
        walker()
        stage:expect_arrivals(7, watch_far_door)
        assert.same({}, by_far_door)
      end)

      it("takes the far one if a guard holds the near one", function()
        stage:spawn(20.5, NEAR + 0.5, HELD)
        local agent = walker()
        stage:expect_arrivals(20, watch_far_door)
        assert.is_true(by_far_door[agent])
      end)

      it("turns to the far one if someone freezes in the near one", function()
        local agent = walker()
        stage.world:run(1)
        stage:spawn(20.5, NEAR + 0.5).time_scale = 0
        stage:expect_arrivals(20, watch_far_door)
        assert.is_true(by_far_door[agent])
      end)

      it("takes the far one if the near one is jammed", function()
        for nth = 0, 89 do
          local x, y = 9.5 + nth % 9, 4.5 + math.floor(nth / 9)
          stage:send(stage:spawn(x, y), x + 16, y)
        end
        stage:expect_arrivals(75, watch_far_door)
        local count = 0
        for _ in pairs(by_far_door) do count = count + 1 end
        assert(count >= 6, count .. " of 90 took the far door")
      end)
    end)
  end)
end
