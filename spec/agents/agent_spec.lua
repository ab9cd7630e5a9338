local event_log = require "spec.support.event_log"
local expect = require "spec.support.expect"
local wend = require "wend"

describe("an agent", function()
  local world, agent
  before_each(function()
    world = wend.world()
    agent = world:spawn { speed = 6 }
  end)

  it("has the documented defaults", function()
    local plain = world:spawn()
    assert.same({ 1, 8, 0.4, 1, 0 }, { plain.speed, plain.accel, plain.radius, plain.time_scale, plain.heading })
    assert.same({ "idle", 0, {}, {} }, { plain:state(), plain:remaining(), plain:path(), plain.data })
    assert.equal(world, plain.world)
    assert.is_nil(plain.order)
    expect.resting_at(plain, 0, 0)
  end)

  it("gives back the very numbers and data that it was given", function()
    local values = { speed = 0.1, accel = 1 / 3, radius = 0.7, time_scale = 1.1, heading = 0.3, data = {} }
    local spawned = world:spawn(values)
    for field, value in pairs(values) do
      agent[field] = value
      assert.equal(value, agent[field], field)
      assert.equal(value, spawned[field], field)
    end
    expect.resting_at(world:spawn { x = 999999999.1, y = -1e-300 }, 999999999.1, -1e-300)
  end)

  it("is one Lua object, with an integer id that is never reused", function()
    local names = { [agent] = "scout" }
    collectgarbage()
    assert.equal("scout", names[world:agent(1)])
    assert.equal("scout", names[world:agents()()])
    agent:despawn()
    world:step()
    assert.equal("2", tostring(world:spawn().id))
  end)

  it("takes tags at spawn and later", function()
    local guard = world:spawn { tags = { "red", "guard" } }
    agent:tag "red"
    guard:tag("red", false)
    guard:tag("unused", false)
    assert.same({ true, false, true, false }, { agent:is "red", guard:is "red", guard:is "guard", guard:is "unused" })
    assert.same({ "guard" }, guard:tags())
  end)

  it("takes inherited options at spawn, and the world's defaults for the rest", function()
    local defaults = setmetatable({}, { __index = { tags = "red", ignores = "ghost", data = { hp = 3 }, speed = 2 } })
    world = wend.world { agent = defaults }
    local function traits(options)
      local spawned = world:spawn(options)
      return { spawned:tags(), spawned.ignores, spawned.data, spawned.speed }
    end
    assert.same({ { "red" }, { "ghost" }, { hp = 3 }, 2 }, traits { x = 1 })
    assert.are_not.equal(world:spawn().data, world:spawn().data)
    local own = { tags = "blue", ignores = {}, data = false, speed = 5 }
    assert.same({ { "blue" }, {}, false, 5 }, traits(own))
    assert.same({ { "blue" }, {}, false, 5 }, traits(setmetatable({}, { __index = own })))
  end)

  it("is not spawned if what it ignores would be one tag too many", function()
    for i = 1, 64 do agent:tag("tag " .. i) end
    assert.error_matches(function() world:spawn { ignores = "ghost" } end, "64")
    assert.equal(1, world:count())
    assert.is_nil(world:agent(2))
  end)

  it("heads where it moves, and stays so at rest", function()
    expect.arrival(agent:move_to(-3, 3), function() assert.near(0.75 * math.pi, agent.heading, 1e-6) end)
    agent.heading = 1
    world:run(1)
    assert.equal(1, agent.heading)
    expect.arrival(agent:move_to(-3, 0))
    assert.near(-0.5 * math.pi, agent.heading, 1e-6)
  end)

  it("holds its order at speed 0", function()
    local order = agent:move_to(10, 0)
    world:step(30)
    agent.speed = 0
    local x = agent:position()
    world:run(10)
    expect.resting_at(agent, x, 0)
    agent.speed = 2
    expect.arrival(order)
    expect.resting_at(agent, 10, 0)
  end)

  it("is frozen by time_scale 0, and then goes on as if it had not been", function()
    local twin = world:spawn { speed = 6 }
    local ticks = expect.arrival(twin:follow { 3, 0, 3, 3 })
    local order = agent:follow { 3, 0, 3, 3 }
    world:step(20)
    local before = { { agent:position() }, { agent:velocity() }, agent.heading }
    agent.time_scale = 0
    world:run(10)
    assert.same(before, { { agent:position() }, { agent:velocity() }, agent.heading })
    assert.equal(agent:position(), (agent:render_position()))
    agent.time_scale = 1
    assert.near(ticks - 20, expect.arrival(order), 1)
  end)

  it("takes half the ticks at time_scale 2", function()
    local ticks = expect.arrival(agent:move_to(20, 0))
    agent.time_scale = 2
    assert.near(ticks / 2, expect.arrival(agent:move_to(0, 0)), 1)
  end)

  it("is drawn between its last two ticks, by the frame remainder", function()
    agent:follow { 2, 0, 2, 2 }
    world:update(0.25 / 60)
    for _ = 1, 60 do
      local x0, y0 = agent:position()
      local heading0 = agent.heading
      world:update(1 / 60)
      local x1, y1 = agent:position()
      local x, y, heading = agent:render_position()
      expect.near_point(x0 + (x1 - x0) / 4, y0 + (y1 - y0) / 4, 1e-6, x, y)
      assert.near(heading0 + (agent.heading - heading0) / 4, heading, 1e-6)
    end
  end)

  it("is drawn turning the short way round", function()
    agent.accel = math.huge
    agent:steer(-1, 0.1)
    world:step()
    agent:steer(-1, -0.1)
    world:update(1.5 / 60)
    assert.near(math.pi, math.abs(select(3, agent:render_position())), 1e-6)
  end)

  describe("when teleported", function()
    local order
    before_each(function()
      order = agent:move_to(50, 0)
      world:update(10.5 / 60)
    end)

    it("stands still there, with its order cancelled", function()
      local log = event_log(world)
      agent:teleport(-7.1, 3)
      world:run(1)
      expect.resting_at(agent, -7.1, 3)
      assert.same({ { "cancel" }, "cancelled", "idle" }, { log, order.status, agent:state() })
    end)

    it("never streaks", function()
      agent:teleport(500, 500)
      expect.near_point(500, 500, 0, agent:render_position())
      world:update(1 / 60)
      expect.near_point(500, 500, 0, agent:render_position())
    end)

    it("can keep its order and take a velocity", function()
      agent:teleport(5, 5, { vx = 0, vy = -3, keep_order = true })
      expect.near_point(0, -3, 1e-6, agent:velocity())
      expect.arrival(order)
      expect.resting_at(agent, 50, 0)
    end)
  end)

  describe("when shoved", function()
    it("moves by that much over that time", function()
      agent:shove(3, -6, 0.5)
      world:step(15)
      expect.near_point(1.5, -3, 1e-9, agent:position())
      world:run(2)
      expect.near_point(3, -6, 1e-9, agent:position())
    end)

    it("adds up shoves", function()
      agent:shove(1, 0)
      agent:shove(0, 2, 0.1)
      world:run(2)
      expect.near_point(1, 2, 1e-9, agent:position())
    end)

    it("keeps its order", function()
      local log, order = event_log(world), agent:move_to(1, 0)
      agent:shove(0, 5, 1)
      expect.arrival(order)
      world:run(2)
      expect.resting_at(agent, 1, 0)
      assert.same({ "arrive" }, log)
    end)
  end)

  it("stays within the limit of coordinates when steered or shoved at it", function()
    local runner, victim = world:spawn { x = 1e9 - 100, speed = 1000 }, world:spawn { y = -1e9 }
    runner:steer(1, 0)
    victim:shove(0, -1e9)
    world:run(2)
    assert.same({ 1e9, -1e9 }, { runner:position(), (select(2, victim:position())) })
  end)

  it("keeps id, data, tags and position once despawned", function()
    agent:tag "red"
    agent.data.hp = 0
    agent:move_to(5, 5)
    world:step(10)
    local position = { agent:position() }
    assert.is_true(agent:alive())
    agent:despawn()
    world:spawn { x = 9 }
    world:run(1)
    assert.same({ false, 1, { hp = 0 } }, { agent:alive(), agent.id, agent.data })
    assert.same({ true, false }, { agent:is "red", agent:is "blue" })
    assert.same(position, { agent:position() })
  end)
end)
