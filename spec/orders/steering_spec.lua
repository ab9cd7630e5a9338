local expect = require "spec.support.expect"
local grids = require "spec.support.grids"
local wend = require "wend"

local function length(x, y) return math.sqrt(x * x + y * y) end

for _, variant in ipairs { { 1, false }, { 32, false }, { 1, true }, { 32, true } } do
  local unit, avoid = variant[1], variant[2]
  local world

  local function new_world(width, height, seed)
    local grid = width and wend.grid { width = width, height = height, cell = unit }
    world = wend.world { grid = grid, seed = seed, agent = { radius = 0.4 * unit, avoid = avoid } }
    return grid
  end

  local function spawn(x, y, speed, tags)
    return world:spawn { x = x * unit, y = y * unit, speed = (speed or 4) * unit, tags = tags }
  end

  local function distance_to(agent, x, y)
    local own_x, own_y = agent:position()
    return length(own_x / unit - x, own_y / unit - y)
  end

  local function gap(a, b)
    local x, y = b:position()
    return distance_to(a, x / unit, y / unit)
  end

  local function pace(agent) return length(agent:velocity()) / agent.speed end

  local function spawn_flock(count, side, options, tags)
    local boids = {}
    for index = 1, count do
      boids[index] = spawn(1 + side * world:random(), 1 + side * world:random(), 4, tags)
      boids[index]:flock(options)
    end
    return boids
  end

  local function nearest_to(boid)
    local x, y = boid:position()
    return world:find { x = x, y = y, except = boid, sort = "distance", limit = 1 }[1]
  end

  -- 1 when each flies the way of its nearest.
  local function unison(boids)
    local sum = 0
    for _, boid in ipairs(boids) do sum = sum + wend.cos(boid.heading - nearest_to(boid).heading) end
    return sum / #boids
  end

  describe(("with lengths x %d and avoid = %s,"):format(unit, tostring(avoid)), function()
    before_each(function() new_world() end)

    describe("agent:chase", function()
      it("cuts off a quarry that crosses its way", function()
        local hunter, quarry = spawn(0, 0), spawn(10, 0, 3)
        quarry:steer(0, 1)
        local ticks = expect.arrival(hunter:chase(quarry, { within = unit }))
        assert.is_true(gap(hunter, quarry) <= 1)
        assert.is_true(ticks < 4 * 60) -- The shortest way takes 3.5 s.
      end)

      it("comes to rest within reach of a resting quarry", function()
        local hunter, quarry = spawn(0, 0), spawn(10, 3)
        expect.arrival(hunter:chase(quarry, { within = 2 * unit }))
        world:run(1)
        assert.near(2, gap(hunter, quarry), 0.05)
        assert.equal("idle", hunter:state())
      end)

      it("keeps up for good without within", function()
        local hunter, quarry = spawn(0, 0), spawn(5, 0, 2)
        local order = hunter:chase(quarry)
        world:run(5)
        quarry:move_to(5 * unit, 20 * unit)
        world:run(5)
        assert.same({ "active", "chase" }, { order.status, hunter:state() })
        assert.is_true(gap(hunter, quarry) < 1.2)
        assert.near(gap(hunter, quarry), hunter:remaining() / unit, 1e-9)
      end)

      it("plans round walls, with few searches, and again when its door shuts", function()
        local grid = new_world(30, 20)
        grid:fill(15, 2, 1, 16, wend.WALL)
        local hunter, quarry = spawn(3, 5), spawn(25, 5, 1.5)
        quarry:wander()
        world:after(1, function() grid:fill(15, 0, 1, 2, wend.WALL) end)
        grids.walk(hunter:chase(quarry, { within = unit }), 20)
        assert.is_true(world:stats().searches < 20)
      end)

      it("brings a whole pack to a quarry behind a wall", function()
        new_world(30, 20):fill(15, 0, 1, 16, wend.WALL)
        local quarry, caught = spawn(25, 5, 1), 0
        world:on("arrive", function(hunter)
          caught = caught + 1
          hunter:despawn()
        end)
        for index = 0, 19 do spawn(2 + index % 5, 2 + math.floor(index / 5)):chase(quarry, { within = unit }) end
        assert.is_true(world:run(40, function() return caught == 20 end))
      end)

      it("takes a pack that has gathered round its quarry along when that moves off", function()
        local quarry, pack = spawn(10, 0, 2), {}
        for index = 1, 12 do
          pack[index] = spawn(0, index - 6)
          pack[index]:chase(quarry)
        end
        world:run(8)
        quarry:teleport(10 * unit, 20 * unit)
        quarry:steer(1, 0)
        world:run(15)
        for _, hunter in ipairs(pack) do assert.is_true(gap(hunter, quarry) < 3) end
      end)

      it("fails when the quarry is walled in, unless within reaches over the wall", function()
        new_world(20, 10):fill(10, 0, 1, 10, wend.WALL)
        local quarry = spawn(12, 5)
        local biting, shooting = spawn(2, 2):chase(quarry), spawn(2, 8):chase(quarry, { within = 4 * unit })
        world:run(5)
        assert.same({ "unreachable", "arrived" }, { biting.reason, shooting.status })
      end)
    end)

    describe("agent:flee", function()
      it("arrives once it is far enough, and runs on without within", function()
        local threat, wary, frantic = spawn(0, 0), spawn(1, 0), spawn(0, -1)
        local endless = frantic:flee(threat)
        expect.arrival(wary:flee(threat, { within = 8 * unit }))
        assert.near(8.04, gap(wary, threat), 0.04)
        world:run(3)
        assert.same({ "active", "flee" }, { endless.status, frantic:state() })
        assert.is_true(gap(frantic, threat) > 18)
      end)

      it("gets away from the very spot of the threat", function()
        assert.is_true(expect.arrival(spawn(0, 0):flee(spawn(0, 0), { within = 4 * unit })) < 120)
      end)

      it("breaks out of a corner, and runs along a wall", function()
        for _, start in ipairs { { 3, 3, 6, 6 }, { 0.4, 0.4, 3, 3 }, { 15, 2, 15, 5 } } do
          new_world(30, 30)
          grids.walk(spawn(start[1], start[2]):flee(spawn(start[3], start[4]), { within = 12 * unit }), 8)
        end
      end)
    end)

    describe("agent:wander", function()
      it("takes a way of its own that follows from the world's seed", function()
        local function ends(seed)
          new_world(nil, nil, seed)
          local a, b = spawn(0, 0), spawn(1000, 0)
          a:wander()
          b:wander()
          world:run(5)
          assert.is_true(distance_to(a, 0, 0) > 1 and math.abs(a.heading - b.heading) > 1e-3)
          return { a:position() }
        end
        assert.same(ends(1), ends(1))
        assert.not_same(ends(1), ends(2))
      end)

      it("goes home, and roams all round it within the radius", function()
        for _, radius in ipairs { 1, 6 } do
          local agent, quarters = spawn(0, 0), {}
          agent:wander { home = { 20 * unit, 0 }, radius = radius * unit }
          world:run(10)
          world:run(60, function()
            expect.that(distance_to(agent, 20, 0) <= radius, "it strayed to %g", distance_to(agent, 20, 0))
            local x, y = agent:position()
            quarters[(x > 20 * unit and 1 or 2) + (y > 0 and 0 or 2)] = true
          end)
          assert.same({ true, true, true, true }, quarters)
          agent:despawn()
        end
      end)

      it("keeps off walls", function()
        local grid, touching = new_world(20, 14), 0
        grid:fill(9, 0, 2, 9, wend.WALL)
        local agent = spawn(4, 4)
        agent:wander()
        world:run(40, function()
          local x, y = agent:position()
          if grids.clearance(grid, x, y, unit) < 0.41 * unit then touching = touching + 1 end
        end)
        assert.is_true(touching < 24) -- A tick in a hundred.
      end)
    end)

    describe("agent:flock", function()
      it("lines up, stays together and keeps its distance", function()
        local boids = spawn_flock(40, 12)
        world:step()
        assert.is_true(unison(boids) < 0.5)
        world:run(20)
        assert.is_true(unison(boids) > 0.98)
        for _, boid in ipairs(boids) do
          local nearest = gap(boid, nearest_to(boid))
          expect.that(nearest > 0.8 and nearest < 3 and pace(boid) > 0.5, "%g apart at pace %g", nearest, pace(boid))
        end
      end)

      it("spreads out from one point", function()
        local boids = spawn_flock(150, 0)
        world:run(8)
        for _, boid in ipairs(boids) do
          local x, y = boid:position()
          expect.that(#world:find { x = x, y = y, radius = 0.3 * unit } == 1, "%s has company", boid)
        end
      end)

      it("follows those with its tag, whatever their order", function()
        local leader = spawn(2, 2, 3, "geese")
        leader:steer(0, 1)
        local goose = spawn(0, 2, 4, "geese")
        goose:teleport(0, 2 * unit, { vx = 0.5 * unit, vy = unit })
        goose:flock { tag = "geese" }
        world:run(20)
        assert.is_true(gap(goose, leader) < 4.8)
      end)

      it("keeps away from those it fears", function()
        local function closest(fear)
          new_world()
          local boids, least = spawn_flock(20, 6, { home = { 0, 0 }, radius = 14 * unit, fear = fear }), math.huge
          local hawk = spawn(-7, 0, 1, "hawk")
          for _ = 1, 400 do
            world:step(9)
            for _, boid in ipairs(boids) do least = math.min(least, gap(boid, hawk)) end
          end
          return least
        end
        assert.is_true(closest(nil) < 1.5)
        assert.is_true(closest("hawk") > 3)
      end)

      it("keeps flying between walls", function()
        new_world(30, 20):fill(14, 6, 3, 8, wend.WALL)
        local boids, paces = spawn_flock(25, 8), 0
        for _ = 1, 60 do
          world:run(0.5)
          for _, boid in ipairs(boids) do
            grids.expect_outside_walls(boid)
            paces = paces + pace(boid)
          end
        end
        assert.is_true(paces / (60 * #boids) > 0.6)
      end)
    end)
  end)
end

describe("steering orders", function()
  local world, agent, other
  before_each(function()
    world = wend.world { agent = { speed = 4 } }
    agent, other = world:spawn(), world:spawn { x = 10.1, y = 0.7 }
  end)

  it("land on the very spot of a resting quarry with within = 0", function()
    expect.arrival(agent:chase(other, { within = 0 }))
    world:run(1)
    expect.resting_at(agent, 10.1, 0.7)
  end)

  it("fail as lost when the other is despawned, under way or waiting, and go on with the queue", function()
    local answers = {}
    world:on("fail", function(_, reason) answers[#answers + 1] = reason end)
    agent:chase(other)
    agent:flee(other, { queue = true })
    local home = agent:move_to(0, 0, { queue = true })
    world:run(1)
    other:despawn()
    expect.arrival(home)
    assert.same({ "lost", "lost" }, answers)
  end)

  it("are cancelled like any other, and wander and flock have no answer", function()
    local order = agent:chase(other)
    assert.equal(order, agent.order)
    assert.same({}, { agent:wander() })
    assert.same({ "cancelled", "wander" }, { order.status, agent:state() })
    assert.same({}, { agent:flock() })
    assert.is_nil(agent.order)
    agent:stop()
    world:run(1)
    assert.is_false(world:busy())
  end)

  it("wait while the agent is frozen or has no speed", function()
    agent.time_scale, other.speed = 0, 0
    local order = agent:chase(other, { within = 1 })
    other:wander()
    world:run(2)
    expect.resting_at(agent, 0, 0)
    expect.resting_at(other, 10.1, 0.7)
    agent.time_scale, other.speed = 1, 1
    expect.arrival(order, nil, 5)
  end)

  it("name a bad argument and keep the old order", function()
    local order, gone = agent:move_to(1, 1), world:spawn()
    gone:despawn()
    for message, give in pairs {
      ["itself"] = function() agent:chase(agent) end,
      ["another world"] = function() agent:flee(wend.world():spawn()) end,
      ["agent 3 is despawned"] = function() agent:chase(gone) end,
      ["expected an agent"] = function() agent:chase { x = 1, y = 1 } end,
      ["within must be"] = function() agent:chase(other, { within = -1 }) end,
      ["home needs a radius"] = function() agent:wander { home = { 0, 0 } } end,
      ["home's y"] = function() agent:wander { home = { 0 }, radius = 1 } end,
      ["home must be positive"] = function() agent:wander { radius = 0 } end,
      ["sight must be positive"] = function() agent:flock { sight = 0 } end,
      ["from 0 to 1000"] = function() agent:flock { cohesion = 0 / 0 } end,
      ["did you mean 'fear'"] = function() agent:flock { fears = "hawk" } end,
    } do
      assert.error_matches(give, message, 1, true)
    end
    assert.equal(order, agent.order)
  end)

  it("give one hash at any time scale and on any threads", function()
    local function hash_at(time_scale, threads)
      local options = { params = { birds = 900 }, world = { time_scale = time_scale, threads = threads } }
      world = assert(wend.scenario("scripts/boids.lua", options)).world
      for _ = 1, 200 / time_scale do world:update(1 / 50) end
      assert.equal(240, world.tick)
      return world:hash()
    end
    assert.equal(hash_at(1, 1), hash_at(20, 2))
  end)

  it("keep agents finite and out of walls, and answer once, whatever the settings", function()
    expect.for_seeds(12, function(dice)
      local grid, agents, orders, answers = dice:chance(0.7) and grids.random(dice, true) or nil, {}, 0, 0
      local cell = grid and grid.cell or 1
      world = wend.world { grid = grid, tick_rate = dice:pick { 5, 60, 240 } }
      for _, event in ipairs { "arrive", "fail", "cancel" } do
        world:on(event, function() answers = answers + 1 end)
      end
      for index = 1, 12 do
        local x, y = dice:unit(), dice:unit()
        if grid then x, y = grids.any_point(dice, grid) end
        agents[index] = world:spawn {
          x = x, y = y, speed = cell * dice:magnitude(1e-3, 1e3), accel = dice:pick { 1e-9, 1, 8, math.huge },
          radius = cell * dice:pick { 0, 0.3, 0.7 }, time_scale = dice:pick { 1, 1, 0, 1e-3, 50 }, tags = "all",
          avoid = dice:chance(0.3),
        }
      end
      for _ = 1, 60 do
        local index, kind = dice:whole(1, 12), dice:pick { "chase", "chase", "flee", "wander", "flock" }
        agent, other = agents[index], agents[index % 12 + 1]
        if kind == "chase" or kind == "flee" then
          agent[kind](agent, other, { within = dice:chance(0.5) and cell or nil, queue = dice:chance(0.3) })
          orders = orders + 1
        else
          agent[kind](agent, { radius = cell * dice:magnitude(1e-3, 1e3), fear = kind == "flock" and "all" or nil })
        end
        if grid and dice:chance(0.1) then grids.edit(dice, grid, true) end
        world:step(5)
        for _, each in ipairs(agents) do
          expect.that(length(each:position()) < 2e9, "%s is lost", each)
          expect.that(length(each:velocity()) <= each.speed * 1.001, "%s is too fast", each)
          if grid then grids.expect_outside_walls(each) end
        end
      end
      for _, each in ipairs(agents) do each:stop() end
      world:step()
      assert.equal(orders, answers)
    end)
  end)
end)
