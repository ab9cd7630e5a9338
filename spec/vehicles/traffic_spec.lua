local columns = require "spec.support.columns"
local expect = require "spec.support.expect"
local subprocess = require "spec.support.subprocess"
local vehicles = require "spec.support.vehicles"
local wend = require "wend"

local SEEDS = tonumber(os.getenv "WEND_SEEDS") or 1

local function run_until_arrived(world, orders, seconds, watch)
  world:run(seconds, function()
    watch()
    return not world:busy()
  end)
  for _, order in ipairs(orders) do assert.equal("arrived", order.reason or order.status) end
end

local function watch_all(world, is_pushed)
  local watchers = {}
  for agent in world:agents() do watchers[#watchers + 1] = vehicles.watcher(agent, is_pushed) end
  return function()
    for _, watch in ipairs(watchers) do watch() end
  end
end

describe("tanks and infantry that cross a gap in both directions", function()
  for name, options in pairs {
    ["of four"] = {},
    ["of two, in pixels"] = { gap = 2, cell = 32, tick_rate = 30 },
    ["of three, if the tanks are slow to turn"] = {
      gap = 3, tank = { speed = 3, accel = 2, turn_rate = 0.5, radius = 0.9 },
    },
  } do
    it(name .. " all arrive", function()
      for seed = 1, SEEDS do
        options.seed = seed
        local world, orders, watch = columns(options)
        run_until_arrived(world, orders, 120, watch)
      end
    end)
  end

  it("go the same on every back end, and from a snapshot", function()
    local world = columns {}
    world:run(7)
    local copy = assert(wend.restore(world:snapshot()))
    world:run(2)
    copy:run(2)
    assert.equal(world:hash(), copy:hash())
    local code = "local world = require('spec.support.columns') {} world:run(9) io.write(world:hash())"
    for _, simd in ipairs { "scalar", "sse2", "neon" } do
      local output = subprocess.on_this_vm(code, "WEND_SIMD=" .. simd)
      if simd == "scalar" or not output:find "WEND_SIMD must name" then assert.equal(world:hash(), output) end
    end
  end)
end)

describe("vehicles that avoid", function()
  local function new_world(dice)
    local tank = {
      avoid = true, speed = dice:between(2, 7), accel = dice:magnitude(1, 10), turn_rate = dice:magnitude(0.5, 5),
    }
    return wend.world { agent = tank, grid = dice:chance(0.5) and wend.grid { width = 60, height = 60 } or nil }
  end

  it("land exactly beside each other, and never slide", function()
    expect.for_seeds(10 * SEEDS, function(dice)
      local world, orders, goals = new_world(dice), {}, {}
      for i = 1, 2 do
        goals[i] = { 20 + dice:between(-0.6, 0.6), 20 + 2.4 * i + dice:between(-0.3, 0.3) }
        local tank = world:spawn { x = 20, y = 20 + 2.4 * i, heading = dice:between(-3, 3) }
        orders[i] = tank:move_to(goals[i][1], goals[i][2], { facing = 1 })
      end
      run_until_arrived(world, orders, 20, watch_all(world))
      for i, order in ipairs(orders) do
        assert.same(goals[i], { order.agent:position() })
        assert.equal(1, order.agent.heading)
      end
    end)
  end)

  it("form a box, and turn to its facing at their own rate", function()
    expect.for_seeds(2 * SEEDS, function(dice)
      local world, tanks, faced = new_world(dice), {}, 0
      for i = 1, 9 do tanks[i] = world:spawn { x = 10 + i % 3, y = 20 + i / 3, heading = dice:between(-3, 3) } end
      world:on("arrive", function(tank) faced = faced + (tank.heading == 2 and 1 or 0) end)
      local order = world:group(tanks):go_to(25, 30, { formation = "box", facing = 2 })
      run_until_arrived(world, { order }, 90, watch_all(world, true))
      assert.equal(9, faced)
    end)
  end)

  it("pass each other in a corridor of their own width", function()
    expect.for_seeds(2 * SEEDS, function(dice)
      local world, orders = new_world(dice), {}
      world.grid = wend.grid { width = 40, height = 20 }
      world.grid:fill(15, 0, 10, 20, wend.WALL)
      world.grid:fill(15, 10, 10, 1, 1)
      for y = 7, 13, 3 do
        table.insert(orders, (world:spawn { x = 10, y = y }:go_to(35, y)))
        table.insert(orders, (world:spawn { x = 30, y = y }:go_to(5, y)))
      end
      run_until_arrived(world, orders, 150, watch_all(world, true))
    end)
  end)
end)

describe("the heading of an avoider with no turn rate", function()
  it("follows where it is going through a door, and never flicks round", function()
    local grid = wend.grid { width = 50, height = 30 }
    grid:fill(25, 0, 1, 30, wend.WALL)
    grid:fill(25, 14, 1, 2, 1)
    local world, seen = wend.world { grid = grid, agent = { speed = 5, avoid = true } }, {}
    for i = 0, 29 do world:spawn { x = 12 + i % 5, y = 13 + math.floor(i / 5), tags = "all" } end
    local order, walking, aligned = world:group("all"):go_to(40, 15, { formation = "box" }), 0, 0
    world:step(5)
    run_until_arrived(world, { order }, 60, function()
      for agent in world:agents() do
        local heading, vx, vy = agent.heading, agent:velocity()
        assert(vehicles.angle_between(heading, seen[agent] or heading) < math.pi / 2, "it flicked")
        seen[agent] = heading
        if vx * vx + vy * vy > 9 then
          walking = walking + 1
          aligned = aligned + (vehicles.angle_between(heading, wend.atan2(vy, vx)) < 0.5 and 1 or 0)
        end
      end
    end)
    assert.is_true(walking > 5000 and aligned > 0.95 * walking)
  end)

  it("turns about when it does, stays put at rest, and can be set", function()
    local world = wend.world { agent = { speed = 4, avoid = true } }
    local agent = world:spawn { heading = 1 }
    world:spawn { y = 1.5 }:steer(0, 0)
    world:run(0.5)
    assert.equal(1, agent.heading)
    agent:steer(1, 0)
    world:run(0.2)
    agent:steer(-1, 0)
    world:run(0.9)
    assert.near(0, vehicles.angle_between(math.pi, agent.heading), 0.05)
    agent:stop()
    world:run(0.5)
    local heading = agent.heading
    agent:shove(0, -0.2)
    world:run(0.5)
    assert.equal(heading, agent.heading)
    agent.heading = -2
    world:run(0.5)
    assert.equal(-2, agent.heading)
  end)
end)
