local wend = require "wend"

describe("a world's clock", function()
  it("starts at tick 0, with the documented defaults", function()
    local world = wend.world()
    assert.same({ 0, 0, 60, 1, 0.25 }, { world.tick, world.time, world.tick_rate, world.time_scale, world.max_dt })
  end)

  it("takes its settings as options", function()
    local world = wend.world { tick_rate = 20, time_scale = 3, max_dt = 1 }
    assert.same({ 60, 0 }, { world:update(1) })
    assert.same({ 60, 3, 20 }, { world.tick, world.time, world.tick_rate })
  end)
end)

describe("world:update", function()
  local world
  before_each(function() world = wend.world() end)

  for _, rate in ipairs { 7, 30, 50, 60, 144, 165 } do
    it("runs exactly 60 ticks in every second of frames at " .. rate .. " fps", function()
      for second = 1, 100 do
        local ticks = 0
        for _ = 1, rate do ticks = ticks + world:update(1 / rate) end
        assert.same({ 60, 60 * second }, { ticks, world.tick })
      end
    end)
  end

  it("keeps each world to its own time scale", function()
    local slow = wend.world { time_scale = 0.1 }
    for _ = 1, 60 do
      slow:update(1 / 60)
      world:update(1 / 60)
    end
    assert.same({ 6, 60 }, { slow.tick, world.tick })
  end)

  it("carries the remainder, across a pause too", function()
    assert.equal(0, (world:update(0.01)))
    world.time_scale = 0
    assert.same({ 0, 0 }, { world:update(5) })
    world.time_scale = 1
    assert.equal(1, (world:update(0.01)))
  end)

  it("drops the time beyond max_dt, and counts it", function()
    assert.same({ 15, 45 }, { world:update(1) })
    world.max_dt = 0.5
    assert.same({ 30, 30 }, { world:update(1) })
    assert.same({ 0, 0 }, { world:update(0) })
    assert.equal(75, world:stats().dropped)
  end)

  it("drops the backlog once the budget is spent, but always makes progress", function()
    world.time_scale = 100
    world:every(0, function() end)
    assert.same({ 1, 599 }, { world:update(0.1, 0) })
    assert.same({ 0, 0 }, { world:update(0) })
    assert.same({ 600, 0 }, { world:update(0.1, math.huge) })
  end)

  it("ends a 100x frame on the tick whose handler pauses, and owes nothing afterwards", function()
    local paused_at
    world.time_scale = 100
    world:spawn():move_to(1, 0, { on_arrive = function() world.time_scale, paused_at = 0, world.tick end })
    local ticks = world:update(0.1)
    assert.is_true(ticks < 600)
    assert.same({ paused_at, paused_at }, { ticks, world.tick })
    world.time_scale = 1
    assert.equal(1, (world:update(1 / 60)))
  end)

  it("applies a scale set in a handler to the frame's unspent time", function()
    for scale, ticks in pairs { [1] = 33, [20] = 90 } do
      local fast = wend.world { time_scale = 10 }
      fast:after(0.5, function() fast.time_scale = scale end)
      assert.equal(ticks, (fast:update(0.1)))
    end
  end)

  it("runs a frame at the highest time scale", function()
    world.time_scale = 1e6
    assert.same({ 1e6, 0 }, { world:update(1 / 60) })
  end)
end)

describe("world:step and world:run", function()
  local world
  before_each(function() world = wend.world { time_scale = 0 } end)

  it("step runs one tick, or n, whatever the time scale", function()
    world:step()
    world:step(0)
    world:step(29)
    assert.same({ 30, 0.5 }, { world.tick, world.time })
  end)

  it("run takes simulated seconds, without an extra tick for rounding", function()
    for tenths = 1, 30 do
      local before = world.tick
      assert.is_falsy(world:run(tenths * 0.1))
      assert.equal(6 * tenths, world.tick - before)
    end
  end)

  it("run returns true as soon as done does", function()
    assert.is_true(world:run(10, function(asked) return asked.tick == 7 end))
    assert.equal(7, world.tick)
    assert.is_falsy(world:run(1, function() return false end))
    assert.equal(67, world.tick)
  end)

  it("keep agents and timers working past 2^32 ticks", function()
    local sleeper, walker, fired = world:spawn { x = 3 }, world:spawn(), nil
    world:step(2 ^ 32 - 30)
    walker:move_to(2, 0)
    world:after(1, function() fired = world.tick end)
    world:run(5)
    assert.same({ 3, 2, 2 ^ 32 + 30 }, { sleeper:position(), (walker:position()), fired })
  end)
end)
