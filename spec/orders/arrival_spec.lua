-- Faults that movement code is known for. The rows about game speed are in determinism_spec and clock_spec.
local event_log = require "spec.support.event_log"
local expect = require "spec.support.expect"
local geometry = require "spec.support.geometry"
local wend = require "wend"

describe("arrival", function()
  local world, agent
  before_each(function()
    world = wend.world { agent = { speed = 5, accel = 4 } }
    agent = world:spawn()
  end)

  it("never passes the goal at speed 300 with instant turning", function()
    agent.speed, agent.accel = 300, math.huge
    expect.arrival(agent:move_to(102.5, 0), function() assert.is_true(agent:position() <= 102.5) end)
    expect.resting_at(agent, 102.5, 0)
  end)

  it("is final: position and heading never change again", function()
    expect.arrival(agent:move_to(10, 0))
    for _ = 1, 600 do
      world:step()
      expect.resting_at(agent, 10, 0)
      assert.equal(0, agent.heading)
    end
  end)

  it("brakes for a corner and for a short last leg", function()
    agent.accel = 0.4
    expect.arrival(agent:follow { { 0, 0 }, { 10, 0 }, { 10, 1 } }, function()
      local x, y = agent:position()
      expect.that(y <= 1 and x <= 10.4, "overshot to %.17g, %.17g", x, y)
    end)
    expect.resting_at(agent, 10, 1)
  end)

  for _, speed in ipairs { 1, 10, 100 } do
    for _, accel in ipairs { 0.05, 1, 50 } do
      it(("is exact at speed %g and accel %g"):format(speed, accel), function()
        agent.speed, agent.accel = speed, accel
        expect.arrival(agent:move_to(7.3, -2.1))
        expect.resting_at(agent, 7.3, -2.1)
      end)

      it(("does not orbit a point beside its track at speed %g and accel %g"):format(speed, accel), function()
        agent.speed, agent.accel = speed, accel
        agent:teleport(0, 0, { vx = 0, vy = speed })
        local swept, angle = 0, math.pi
        expect.arrival(agent:move_to(0.5, 0), function()
          local x, y = agent:position()
          if geometry.length(x - 0.5, y) < 1e-6 then return end
          local now = wend.atan2(y, x - 0.5)
          swept, angle = swept + math.abs((now - angle + math.pi) % (2 * math.pi) - math.pi), now
        end)
        expect.resting_at(agent, 0.5, 0)
        assert.is_true(swept < math.pi)
      end)
    end
  end

  it("keeps its pace when slow and far from the origin", function()
    local snail = world:spawn { x = 1e6, speed = 0.05 }
    assert.near(20, expect.arrival(snail:move_to(1e6 + 1, 0)) / 60, 0.4)
    expect.resting_at(snail, 1e6 + 1, 0)
  end)

  it("comes as soon when the order is given again every tick", function()
    local once, nagged = expect.arrival(agent:move_to(10, 3)), world:spawn()
    for tick = 1, once do
      local order = nagged:move_to(10, 3)
      world:step()
      assert.equal(tick == once and "arrived" or "active", order.status)
    end
    expect.resting_at(nagged, 10, 3)
  end)

  it("is replaced by one cancel when the agent is stopped, which brakes at accel", function()
    local log = event_log(world)
    agent:move_to(100, 0)
    world:run(1)
    agent:stop()
    for tick = 1, 30 do
      world:step()
      assert.near(math.max(0, 5 - tick * 5 * 4 / 60), agent:velocity(), 1e-5)
    end
    world:run(60)
    assert.same({ 0, 0 }, { agent:velocity() })
    assert.same({ "cancel" }, log)
  end)

  it("happens 100 times for 100 legs, each ordered on the last one's arrival", function()
    local log, legs = event_log(world), 0
    local function next_leg()
      legs = legs + 1
      if legs <= 100 then agent:move_to(legs, legs % 2, { on_arrive = next_leg }) end
    end
    next_leg()
    world:run(300)
    assert.equal(("arrive"):rep(100), table.concat(log))
    expect.resting_at(agent, 100, 0)
  end)

  for name, points in pairs {
    ["a repeated point"] = { { 3, 0 }, { 3, 0 }, { 3, 3 } },
    ["one point"] = { { 3, 4 } },
    ["only the point that it stands on"] = { { 0, 0 }, { 0, 0 } },
    ["an end 0.1 from an earlier leg"] = { { 10, 0 }, { 10, 5 }, { 5, 5 }, { 5, 0.1 } },
  } do
    it("comes once, after every point in order, on a path with " .. name, function()
      local log, expected = event_log(world), {}
      for i = 1, #points do expected[i] = "waypoint " .. i end
      expected[#points + 1] = "arrive"
      agent:follow(points)
      world:run(60)
      assert.same(expected, log)
      expect.resting_at(agent, points[#points][1], points[#points][2])
    end)
  end

  it("is refused, with the point named, for a path that is empty, has a NaN or has an odd count", function()
    assert.error_matches(function() agent:follow {} end, "at least one point")
    assert.error_matches(function() agent:follow { { 1, 1 }, { 2, 0 / 0 } } end, "point 2: y .*NaN")
    assert.error_matches(function() agent:follow { 1, 1, 2, 2, 3 } end, "point 3 has an x but no y")
  end)
end)
