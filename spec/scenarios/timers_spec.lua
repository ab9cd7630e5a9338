local new_dice = require "spec.support.dice"
local wend = require "wend"

describe("timers", function()
  local world, ticks
  local function note_tick() ticks[#ticks + 1] = world.tick end
  before_each(function() world, ticks = wend.world(), {} end)

  it("get the world and their arguments, nils included", function()
    local got
    world:after(1, function(...) got = { n = select("#", ...), ... } end, nil, "b", nil)
    world:run(2)
    assert.same({ world, nil, "b", n = 4 }, got)
  end)

  it("round up to whole ticks, and fire once", function()
    for _, seconds in ipairs { 0, 0.001, 1 / 60, 0.02, 0.1 * 3, 1 } do world:after(seconds, note_tick) end
    world:run(5)
    assert.same({ 1, 1, 1, 2, 18, 60 }, ticks)
  end)

  it("repeat without drifting", function()
    world:step(7)
    world:every(0.11, note_tick)
    world:run(1100)
    assert.equal(10000, #ticks)
    for _, call in ipairs { 1, 2, 3, 4, 5, 9999, 10000 } do assert.equal(7 + math.ceil(call * 66 / 10), ticks[call]) end
  end)

  it("fire by time and then by creation, without those cancelled", function()
    local dice, handles, fired, expected = new_dice(1), {}, {}, {}
    for i = 1, 300 do
      local due = dice:whole(1, 20)
      handles[i] = { key = due * 1000 + i, timer = world:after(due / 60, function()
        fired[#fired + 1] = world.tick * 1000 + i
      end) }
    end
    for _, handle in ipairs(handles) do
      if dice:chance(0.4) then handle.timer:cancel() else expected[#expected + 1] = handle.key end
    end
    table.sort(expected)
    world:run(1)
    assert.same(expected, fired)
  end)

  it("keep their place in a tie when they repeat", function()
    world:every(0.5, function() ticks[#ticks + 1] = "every" end)
    world:after(1, function() ticks[#ticks + 1] = "after" end)
    world:run(1)
    assert.same({ "every", "every", "after" }, ticks)
  end)

  it("can cancel themselves, and be cancelled twice", function()
    local timer
    timer = world:every(1, function()
      note_tick()
      if #ticks == 2 then timer:cancel() end
    end)
    world:after(6, note_tick)
    world:run(5)
    timer:cancel()
    world:run(5)
    assert.same({ 60, 120, 360 }, ticks)
  end)

  it("started by a timer wait for the next tick", function()
    local function again()
      note_tick()
      world:after(0, again)
    end
    world:after(0, again)
    world:step(3)
    assert.same({ 1, 2, 3 }, ticks)
  end)

  it("run on simulated time", function()
    world.time_scale = 100
    world:every(10, note_tick)
    world:update(0.25)
    assert.same({ 600, 1200 }, ticks)
  end)

  it("are neither lost nor repeated when one throws", function()
    world:every(1, function()
      note_tick()
      if #ticks == 1 then error "boom" end
    end)
    world:after(1, note_tick)
    assert.error_matches(function() world:run(2) end, "boom")
    world:run(1)
    assert.same({ 60, 60, 120 }, ticks)
  end)
end)
