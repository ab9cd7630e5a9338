local expect = require "spec.support.expect"
local geometry = require "spec.support.geometry"
local subprocess = require "spec.support.subprocess"
local vehicles = require "spec.support.vehicles"
local wend = require "wend"

local SEEDS = tonumber(os.getenv "WEND_SEEDS") or 150

local function speed_of(agent) return geometry.length(agent:velocity()) end

local function distance_to_path(points, x, y)
  local least = math.huge
  for i = 2, #points do least = math.min(least, geometry.distance_to_leg(x, y, points[i - 1], points[i])) end
  return least
end

describe("a vehicle", function()
  it("keeps to its turn rate, never slides, and lands exactly, wherever its goal lies", function()
    expect.for_seeds(SEEDS, function(dice)
      local world = wend.world { tick_rate = dice:pick { 10, 30, 60, 144 } }
      local trip = vehicles.send(world, dice)
      local agent, left = trip.agent, math.huge
      vehicles.drive(trip.order, trip.seconds, function()
        if trip.is_moving then return end -- It may have no room to brake.
        local swing = agent.speed * (1 / agent.turn_rate + 1 / world.tick_rate)
        local most = trip.corner and trip.corner + 1e-6 * agent.speed or swing
        assert(distance_to_path(trip.points, agent:position()) <= most, "it strayed")
        assert(trip.corner or agent:remaining() <= left + 1e-12 * agent.speed, "it overshot or circled")
        left = agent:remaining()
      end)
      assert.same(trip.points[#trip.points], { agent:position() })
      assert.same({ 0, 0 }, { agent:velocity() })
      if trip.facing then assert.equal(trip.facing, agent.heading) end
    end)
  end)

  it("keeps to its model through changes of order and of settings", function()
    expect.for_seeds(SEEDS / 10, function(dice)
      local world = wend.world()
      local agent, other = world:spawn { speed = 4, turn_rate = 2 }, world:spawn { x = 5, speed = 2 }
      other:wander { radius = 8 }
      local function near() return dice:between(-6, 6) end
      local changes = {
        function() agent:move_to(near(), near(), { facing = near(), queue = dice:chance(0.3) }) end,
        function() agent:follow({ near(), near(), near(), near(), near(), near() }, { mode = "loop" }) end,
        function() agent:face(near(), near(), { queue = dice:chance(0.3) }) end,
        function() agent:steer(near(), near()) end,
        function() agent:stop() end,
        function() agent:chase(other) end,
        function() agent:flee(other) end,
        function() agent:wander() end,
        function() agent:flock() end,
        function() agent.turn_rate = dice:magnitude(0.3, 30) end,
        function() agent.accel = dice:magnitude(0.5, 100) end,
        function() agent.time_scale = dice:pick { 0.3, 1, 4 } end,
      }
      local watch = vehicles.watcher(agent)
      for _ = 1, 600 do
        if dice:chance(0.05) then dice:pick(changes)() end
        world:step()
        watch()
      end
    end)
  end)

  it("gives the same hash at any time scale, on threads, and on every back end", function()
    local expected = vehicles.digest { time_scale = 1 }
    assert.equal(expected, vehicles.digest { time_scale = 0.3 })
    assert.equal(expected, vehicles.digest { time_scale = 70, threads = 3 })
    local code = "io.write(require('spec.support.vehicles').digest { time_scale = 8 })"
    for _, simd in ipairs { "scalar", "sse2", "avx2", "neon" } do
      local output = subprocess.on_this_vm(code, "WEND_SIMD=" .. simd)
      if simd == "scalar" or not output:find "WEND_SIMD must name" then assert.equal(expected, output) end
    end
  end)

  it("catches a slower quarry, gets away from one, and flocks", function()
    local world = wend.world { agent = { speed = 4, accel = 3, turn_rate = 1.5 } }
    local tank, quarry = world:spawn { heading = 3 }, world:spawn { x = 3, y = 1, speed = 2.5, turn_rate = math.huge }
    quarry:wander { radius = 4 }
    vehicles.drive(tank:chase(quarry, { within = 0.3 }), 15)
    vehicles.drive(tank:flee(quarry, { within = 15 }), 10)
    local boids, x, y = {}, 0, 0
    for i = 1, 16 do boids[i] = world:spawn { x = 100 + i % 4, y = i / 4, heading = i } end
    for _, boid in ipairs(boids) do boid:flock() end
    world:run(20)
    for _, boid in ipairs(boids) do x, y = x + boid:velocity(), y + select(2, boid:velocity()) end
    assert.is_true(geometry.length(x, y) > 16 * 2)
  end)

  it("takes a gentle corner at full speed, slows for a tighter one, and stops for a hairpin", function()
    local function slowest_at(degrees)
      local agent = wend.world():spawn { speed = 4, turn_rate = 2 }
      local angle, slowest = math.rad(degrees), math.huge
      vehicles.drive(agent:follow { 10, 0, 10 + 10 * math.cos(angle), 10 * math.sin(angle) }, 10, function()
        if agent.world.time > 1 and agent:remaining() > 2 then slowest = math.min(slowest, speed_of(agent)) end
      end)
      return slowest
    end
    assert.is_true(slowest_at(15) > 3.9)
    assert.near(1.5, slowest_at(90), 0.5)
    assert.equal(0, slowest_at(170))
  end)

  it("sleeps through straights, corners and pivots", function()
    local world = wend.world()
    world:spawn { speed = 4, turn_rate = 0.5 }:follow({ 20, 0, 20, 20, 0, 0 }, { mode = "loop" })
    world:run(120)
    assert.is_true(world:stats().decisions < 100)
  end)

  it("is drawn between the headings of two ticks while it pivots", function()
    local world = wend.world()
    local agent = world:spawn { heading = 3, turn_rate = 0.6 }
    agent:face(0, -1)
    for _ = 1, 30 do
      world:update(1 / 60)
      local before = agent.heading
      world:update(1.25 / 60)
      local drawn = select(3, agent:render_position())
      assert.near(0.0025, vehicles.angle_between(drawn, before), 1e-9)
      assert.near(0.0075, vehicles.angle_between(drawn, agent.heading), 1e-9)
      assert.equal(drawn, world:read({ "heading" })[1])
      world:update(0.75 / 60 + 1e-13)
    end
  end)

  it("keeps its speed when its heading is set, and its heading when it is shoved", function()
    local world = wend.world()
    local agent = world:spawn { speed = 4, turn_rate = 0.6 }
    agent:steer(1, 0)
    world:run(1)
    agent.heading = 0.5
    world:step()
    assert.near(0.49, agent.heading, 1e-5)
    assert.near(4, speed_of(agent), 1e-5)
    agent:stop()
    world:run(1)
    local heading = agent.heading
    agent:shove(-1, 3, 0.5)
    world:run(1)
    assert.equal(heading, agent.heading)
  end)

  it("gets round walls, over slow ground and through portals, in about its eta", function()
    expect.for_seeds(SEEDS / 15, function(dice)
      local grid = wend.grid { width = 40, height = 20 }
      grid:terrain("water", wend.WALL)
      grid:class("hovercraft", { water = 2 })
      for _ = 1, 12 do
        grid:fill(dice:whole(4, 33), dice:whole(2, 15), 2, 2, dice:pick { wend.WALL, "water", 0.5, 3 })
      end
      grid:fill(18, 0, 5, 20, 1)
      grid:fill(20, 0, 1, 20, wend.WALL)
      grid:portal(19, 0, 21, 19, { seconds = 0.3 })
      local world = wend.world { grid = grid }
      local agent = world:spawn {
        x = 1.5, y = 10, heading = dice:between(-3, 3), speed = dice:between(3, 9), turn_rate = dice:between(1, 5),
        class = dice:chance(0.5) and "hovercraft",
      }
      local order = agent:go_to(38.25, 3.5, { facing = -2 })
      world:step()
      local eta = agent:eta()
      vehicles.drive(order, 60, nil, true)
      assert.same({ 38.25, 3.5, -2 }, { agent:position(), select(2, agent:position()), agent.heading })
      assert.near(1, world.time / eta, 0.3)
    end)
  end)

  it("refuses a turn rate that is not above 0", function()
    local world = wend.world { agent = { turn_rate = 2 } }
    local agent = world:spawn()
    for _, bad in ipairs { 0, -1, 0 / 0 } do
      assert.error_matches(function() world:spawn { turn_rate = bad } end, "turn_rate must be above 0")
      assert.error_matches(function() agent.turn_rate = bad end, "turn_rate must be above 0")
    end
    assert.same({ 1, 2 }, { world:count(), agent.turn_rate })
    assert.equal(math.huge, world:spawn { turn_rate = math.huge }.turn_rate)
  end)

  it("goes on the same from a snapshot of any tick", function()
    local world = wend.world()
    local agent = world:spawn { speed = 6, turn_rate = 5 }
    agent:follow({ -2, 0, -2, 2, -1, -1 }, { facing = 2 })
    agent:face(9, -9, { queue = true })
    agent:move_to(0, 0, { facing = -3, queue = true })
    local snapshots = {}
    while world:busy() do
      snapshots[#snapshots + 1] = world:snapshot()
      world:step()
    end
    for tick, snapshot in ipairs(snapshots) do
      local copy = wend.restore(snapshot)
      copy:step(#snapshots - tick + 1)
      assert.equal(world:hash(), copy:hash())
    end
  end)
end)
