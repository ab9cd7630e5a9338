local expect = require "spec.support.expect"
local traffic = require "spec.support.traffic"
local wend = require "wend"

for _, setting in ipairs(traffic.SETTINGS) do
  describe("avoiders in a narrow place, " .. setting.name, function()
    -- Two halls, joined from x = 20 by a passage whose top is at y = 10.
    local function halls(length, width)
      local stage = traffic.stage(setting, 50, 21)
      stage:fill(20, 0, length, 21, wend.WALL)
      stage:fill(20, 10, length, width, 1)
      return stage
    end

    local function send_parties(stage, count, options_of)
      for nth = 0, count - 1 do
        local x, y = 10.5 + math.floor(nth / 5), 8.5 + nth % 5
        stage:send(stage:spawn(x, y, options_of and options_of(2 * nth)), x + 30, y)
        stage:send(stage:spawn(x + 26, y, options_of and options_of(2 * nth + 1)), x - 6, y)
      end
    end

    for _, case in ipairs { { count = 1, seconds = 20 }, { count = 5, seconds = 30 }, { count = 20, seconds = 50 } } do
      it(("pass a corridor one cell wide from both ends, %d a side"):format(case.count), function()
        local stage = halls(10, 1)
        send_parties(stage, case.count)
        stage:expect_arrivals(case.seconds)
      end)
    end

    it("pass it with mixed sizes and speeds", function()
      local stage = halls(10, 1)
      send_parties(stage, 8, function(nth) return { radius = 0.25 + nth % 3 * 0.115, speed = 2.5 + nth % 4 } end)
      stage:expect_arrivals(60)
    end)

    it("pass a corridor two cells wide that each of them fills", function()
      local stage = halls(10, 2)
      for y = 9, 13, 2 do
        stage:send(stage:spawn(12, y, { radius = 0.85 }), 44, y)
        stage:send(stage:spawn(38, y, { radius = 0.85 }), 6, y)
      end
      stage:expect_arrivals(40)
    end)

    it("settle who backs out when they meet in the middle, and say who waits for whom", function()
      local stage, waits = halls(10, 1), 0
      local one, other = stage:spawn(23.5, 10.5), stage:spawn(26.5, 10.5)
      stage:send(one, 40, 10.5)
      stage:send(other, 10, 10.5)
      stage:expect_arrivals(20, function()
        if one:waits_for() == other or other:waits_for() == one then waits = waits + 1 end
      end)
      assert.is_true(waits > 0)
      stage.world:run(1)
      assert.same({}, { one:waits_for(), other:waits_for() })
    end)

    it("let one out of a dead end before the next goes in", function()
      local stage = halls(10, 1)
      stage:fill(29, 10, 1, 1, wend.WALL)
      local entering = stage:send(stage:spawn(17.5, 10.5), 28.5, 10.5)
      stage.world:run(1)
      stage:send(stage:spawn(28.5, 10.5), 10, 10.5)
      stage:expect_arrivals(25)
      assert.is_nil(entering.miss)
    end)

    for _, case in ipairs {
      { place = "a doorway", length = 1, idlers = 1 }, { place = "a short passage", length = 3, idlers = 3 },
      { place = "a corridor", length = 10, idlers = 4 },
    } do
      it(("get by those that idle in %s, who raise no event"):format(case.place), function()
        local stage, events = halls(case.length, 1), 0
        for nth = 1, case.idlers do
          local idler = stage:spawn(20 + case.length * (nth - 0.5) / case.idlers, 10.5)
          for _, event in ipairs { "arrive", "fail", "cancel" } do
            idler:on(event, function() events = events + 1 end)
          end
        end
        local order = stage:send(stage:spawn(12, 8), 38, 13)
        stage:expect_arrivals(16) -- With nobody in the way it takes 7 s.
        expect.resting_at(order.agent, stage:to_world(38, 13))
        assert.equal(0, events)
      end)
    end
  end)
end

for _, setting in ipairs(traffic.SETTINGS) do
  describe("an avoider in a corridor with a bend, " .. setting.name, function()
    -- From a hall on the left, one cell wide along y = 10 to x = 29, and then down into another.
    local function bend()
      local stage = traffic.stage(setting, 40, 30)
      stage:fill(20, 0, 20, 20, wend.WALL)
      stage:fill(0, 19, 20, 1, wend.WALL)
      stage:fill(20, 10, 10, 1, 1)
      stage:fill(29, 10, 1, 10, 1)
      return stage
    end

    it("backs round it for one with an older order", function()
      local stage = bend()
      stage:send(stage:spawn(22.5, 10.5), 29.5, 26)
      stage:send(stage:spawn(27.5, 10.5), 10, 10.5)
      stage:expect_arrivals(25)
    end)

    it("gets by one that idles at the bend", function()
      local stage = bend()
      stage:spawn(29.5, 10.5)
      stage:send(stage:spawn(15, 10.5), 29.5, 26)
      stage:expect_arrivals(25)
    end)
  end)
end
