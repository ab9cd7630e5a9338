local expect = require "spec.support.expect"
local grids = require "spec.support.grids"
local wend = require "wend"

local function distance(a, b)
  local ax, ay = a:position()
  local bx, by = b:position()
  return math.sqrt((ax - bx) ^ 2 + (ay - by) ^ 2)
end

describe("avoidance", function()
  local world
  before_each(function() world = wend.world { agent = { speed = 5, accel = 4, avoid = true } } end)

  local function closest_in_swap(a, b)
    a:move_to(b:position())
    b:move_to(a:position())
    local closest = math.huge
    assert.is_true(world:run(20, function()
      closest = math.min(closest, distance(a, b))
      return not world:busy()
    end))
    return closest
  end

  it("has settings that read back, and names a bad one", function()
    local agent = world:spawn { priority = 2.5, ignores = "ghost" }
    assert.same({ true, 2.5, { "ghost" } }, { agent.avoid, agent.priority, agent.ignores })
    agent.avoid, agent.priority, agent.ignores = false, -1, nil
    assert.same({ false, -1, {} }, { agent.avoid, agent.priority, agent.ignores })
    assert.error_matches(function() agent.avoid = 1 end, "avoid must be true or false")
    assert.error_matches(function() agent.priority = 0 / 0 end, "priority must be finite")
    assert.error_matches(function() world:spawn { ignores = { 7 } } end, "a tag must be a string")
    assert.equal(1, world:count())
  end)

  it("lets an agent and those that it ignores pass through each other", function()
    local seer, ghost = world:spawn { x = -5, ignores = "ghost" }, world:spawn { x = 5, tags = "ghost" }
    assert.is_true(closest_in_swap(seer, ghost) < 0.1)
  end)

  it("begins and ends with the setting", function()
    local a, b = world:spawn { x = -5 }, world:spawn { x = 5 }
    assert.is_true(closest_in_swap(a, b) > 0.78)
    a.avoid = false
    assert.is_true(closest_in_swap(a, b) < 0.1)
  end)

  it("never pushes a frozen agent, one with no speed or a mirror", function()
    local mirror = world:spawn { x = 0, y = 4 }
    mirror:mirror(world:tracks():add(0, 4))
    for _, post in ipairs { world:spawn { time_scale = 0 }, world:spawn { y = 2, speed = 0 }, mirror } do
      local _, y = post:position()
      local walker, closest = world:spawn { x = -5, y = y }, math.huge
      local order = walker:move_to(5, y)
      world:run(10, function() closest = math.min(closest, distance(walker, post)) end)
      assert.same({ "arrived", 0, y }, { order.status, post:position() })
      assert.is_true(closest > 0.76)
      walker:despawn()
    end
  end)

  it("lands on the very point among neighbours, far from the origin too", function()
    for _, at in ipairs { 0, 5e8 } do
      for side = -1, 1, 2 do world:spawn { x = at + 10, y = side * 1.1 } end
      local agent = world:spawn { x = at, y = 0.3 }
      local order = agent:move_to(at + 10.1, 0.01)
      world:run(8)
      assert.same({ "arrived", at + 10.1, 0.01 }, { order.status, agent:position() })
    end
  end)

  it("lets a crowd arrive anywhere within reach of a routed goal", function()
    local function seconds_for(order)
      world = wend.world { agent = { speed = 2, avoid = true }, grid = wend.grid { width = 60, height = 60 } }
      world:on("arrive", function(agent) agent:despawn() end)
      for at = 0, 99 do
        local agent = world:spawn { x = 5 + at % 10 * 1.5, y = 22 + math.floor(at / 10) * 1.5 }
        agent[order](agent, 40, 30, { within = 2.5 })
      end
      assert.is_true(world:run(200, function() return world:count() == 0 end))
      return world.time
    end
    assert.is_true(seconds_for("go_to") < 1.3 * seconds_for("move_to"))
  end)

  it("makes small agents give way to a giant", function()
    local giant, deepest = world:spawn { x = -40, radius = 20 }, 0
    for at = 0, 99 do world:spawn { x = at % 10 * 2, y = math.floor(at / 10) * 2 - 9 } end
    local order = giant:move_to(60, 0)
    world:run(25, function()
      for agent in world:agents() do
        if agent ~= giant then deepest = math.max(deepest, 20.4 - distance(agent, giant)) end
      end
    end)
    assert.same({ "arrived", 60, 0 }, { order.status, giant:position() })
    assert.is_true(deepest < 0.4, tostring(deepest))
  end)

  it("lets very fast agents settle round a shared goal without circling it", function()
    for _, speed in ipairs { 30, 100, 300 } do
      for seed = 1, 5 do
        local fast, arrivals = wend.world { seed = seed, agent = { avoid = true, speed = speed } }, 0
        fast:on("arrive", function() arrivals = arrivals + 1 end)
        for _ = 1, 40 do fast:spawn { x = 12 * fast:random(), y = 8 * fast:random() }:move_to(20, 5) end
        fast:run(6)
        assert.equal(40, arrivals)
      end
    end
  end)

  it("stops at once between two decisions, also on the way to the origin", function()
    for phase = 0, 5 do
      world = wend.world { tick_rate = 64, agent = { avoid = true, speed = 4, accel = math.huge } }
      local agent = world:spawn { x = 4 }
      world:spawn { x = 5, y = 1 }
      for i = 1, 600 do world:spawn { x = i % 25, y = 20 + math.floor(i / 25) }:steer(0, 1) end
      world:step(12 + phase)
      agent:move_to(0, 0)
      world:step()
      agent:stop()
      local x, y = agent:position()
      world:step()
      assert(wend.restore(world:snapshot()))
      world:step(12)
      expect.resting_at(agent, x, y)
    end
  end)

  it("keeps within the limit of coordinates when avoiders are as far apart as can be", function()
    world = wend.world { agent = { avoid = true, radius = 0.05 } }
    world:spawn { x = -1e9 }
    world:spawn { x = 5e8 }
    for i = 0, 1 do world:spawn { x = 1e9 - 0.5, y = 0.2 * i }:steer(1, 0) end
    world:run(2)
    assert.equal(1e9, (world:agent(3):position()))
  end)

  it("lets a restored crowd sleep for more ticks than 32 bits count", function()
    world:spawn():follow({ { 1, 0 } }, { mode = "loop" })
    world:spawn { x = 1, y = 1 }
    world:run(10)
    local restored = assert(wend.restore(world:snapshot()))
    restored:step(2 ^ 32 + 10)
    assert.same({ world:agent(1):position() }, { restored:agent(1):position() })
  end)

  it("does no work for a crowd at rest", function()
    for at = 0, 99 do world:spawn { x = at % 10 * 0.7, y = math.floor(at / 10) * 0.7 } end
    world:run(20)
    local before = world:stats()
    world:run(100)
    assert.same({ before.decisions, before.phases }, { world:stats().decisions, world:stats().phases })
  end)

  it("stays finite at the limits of size and speed", function()
    for _, options in ipairs {
      { radius = 0 }, { radius = 0 }, { radius = 1e9 }, { speed = 1e12 }, { speed = 1e-20 }, { accel = math.huge },
      { accel = 1e-20 }, { time_scale = 1e6 }, { x = 1e9 }, { x = 1e9 }, { radius = 1e-20 },
    } do
      world:spawn(options):move_to(3, 1)
      world:step(20)
      for agent in world:agents() do
        local x, y = agent:position()
        assert.is_true(math.abs(x) <= 1e9 and math.abs(y) <= 1e9 and agent.heading == agent.heading)
      end
    end
  end)

  it("keeps every disc out of walls and answers every order, whatever is done to a crowd", function()
    expect.for_seeds(tonumber(os.getenv("WEND_SEEDS")) or 12, function(_, seed)
      local grid = wend.grid { width = 20, height = 20 }
      world = wend.world { seed = seed, grid = grid, agent = { avoid = true } }
      local agents, orders = {}, {}
      local function anywhere() return world:random() * 20, world:random() * 20 end
      local costs = { wend.WALL, 3, 1 }
      local function edit() grid:set(world:random(0, 19), world:random(0, 19), costs[world:random(3)]) end
      local function spawn(at)
        local x, y = anywhere()
        agents[at] = world:spawn { x = x, y = y, radius = 0.2 + world:random() * 0.3, speed = 1 + world:random() * 8,
          accel = 2 + world:random() * 10, priority = seed % 2 * world:random(0, 1) }
      end
      for _ = 1, 60 do edit() end
      for at = 1, 40 do spawn(at) end
      for _ = 1, 300 do
        local at, luck = world:random(40), world:random(10)
        local agent = agents[at]
        if luck <= 3 then orders[#orders + 1] = agent:go_to(anywhere())
        elseif luck == 4 then orders[#orders + 1] = agent:go_to(10.5, 10.5)
        elseif luck == 5 then orders[#orders + 1] = agent:move_to(anywhere())
        elseif luck == 6 then agent:shove(world:random(-3, 3), 1, 0.2)
        elseif luck == 7 then agent:teleport(anywhere())
        elseif luck == 8 then edit()
        elseif luck == 9 then agent.speed = 1 + world:random() * 8
        else agent:despawn() spawn(at) end
        world:step()
        for _, each in ipairs(agents) do grids.expect_outside_walls(each) end
      end
      world:run(300, function() return not world:busy() end)
      for _, order in ipairs(orders) do expect.that(order.status ~= "active", "%s", tostring(order)) end
    end)
  end)
end)
