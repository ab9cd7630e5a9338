local event_log = require "spec.support.event_log"
local expect = require "spec.support.expect"
local grids = require "spec.support.grids"
local new_dice = require "spec.support.dice"
local wend = require "wend"

local WALL = wend.WALL

local function open_world() return grids.world(wend.grid { width = 30, height = 20 }) end

-- Walls across it with gaps at alternate ends. Mud keeps its searches from jumping.
local function switchbacks(muddy)
  local grid = wend.grid { width = 60, height = 40 }
  for wall = 1, 5 do grid:fill(wall * 10, wall % 2 * 3, 1, 37, WALL) end
  if muddy then grid:set(0, 39, 2) end
  return grid
end

local function all_arrive(world, orders)
  world:run(600, function() return not world:busy() end)
  for _, order in ipairs(orders) do assert.equal("arrived", order.status, order.reason) end
end

describe("agent:go_to", function()
  it("is move_to with no grid", function()
    local agent = wend.world():spawn()
    expect.arrival(agent:go_to(3, -4))
    expect.resting_at(agent, 3, -4)
  end)

  it("gets round an L-shaped corridor one cell wide, at any speed", function()
    for _, speed in ipairs { 10, 600 } do
      for _, radius in ipairs { 0, 0.4, 0.5 } do
        local world = grids.world(grids.drawn { "......", "#####.", "#####.", "#####." })
        local agent, log = world:spawn { x = 0.5, y = 0.5, speed = speed, radius = radius }, event_log(world)
        grids.walk(agent:go_to(5.5, 3.5), 3)
        expect.resting_at(agent, 5.5, 3.5)
        assert.same({ "arrive" }, log)
      end
    end
  end)

  it("takes an agent of no radius to a point on the face of a wall", function()
    local agent = grids.world(grids.drawn { "#...", "#..." }):spawn { x = 3, y = 1.5, radius = 0 }
    grids.walk(agent:go_to(1, 1))
    expect.near_point(1, 1, 1e-5, agent:position())
  end)

  it("fails once for a sealed room, with no search", function()
    local grid = wend.grid { width = 500, height = 500 }
    grid:fill(400, 400, 5, 5, WALL)
    grid:fill(401, 401, 3, 3, 1)
    local world = grids.world(grid, 1)
    local log, order = event_log(world), world:spawn { x = 1, y = 1 }:go_to(402, 402)
    world:step()
    assert.same({ "failed", "unreachable", 0 }, { order.status, order.reason, world:stats().searches })
    world:run(5)
    assert.same({ "fail" }, log)
  end)

  it("arrives beside a goal in a wall if within allows, on its own side", function()
    local world = open_world()
    world.grid:set(9, 9, WALL)
    local agent = world:spawn { x = 20, y = 9.5 }
    grids.walk(agent:go_to(9.5, 9.5, { within = 1 }))
    expect.near_point(10.5, 9.5, 1e-3, agent:position())
    local order = agent:go_to(9.5, 9.5, { within = 0.5 })
    world:step()
    assert.equal("unreachable", order.reason)
  end)

  it("does not walk round a long wall to get within reach of a cell of it", function()
    local world = open_world()
    world.grid:fill(9, 0, 1, 19, WALL)
    local agent = world:spawn { x = 3, y = 2.5 }
    assert.is_true(grids.walk(agent:go_to(9.9, 2.5, { within = 2 })) < 120)
  end)

  it("goes round a new wall without touching it, and fails once when there is no way round", function()
    local world = open_world()
    local agent, log = world:spawn { x = 1.5, y = 10.5 }, event_log(world)
    local order = agent:go_to(28.5, 10.5)
    world:run(1)
    world.grid:fill(10, 3, 1, 17, WALL)
    expect.arrival(order, function()
      local x, y = agent:position()
      expect.that(grids.clearance(world.grid, x, y, 1) > 0.4 - 1e-9, "it touched at %g, %g", x, y)
    end)
    order = agent:go_to(1.5, 10.5)
    world:run(1)
    world.grid:fill(10, 0, 1, 3, WALL)
    world:run(10)
    assert.same({ "unreachable", { "arrive", "fail" } }, { order.reason, log })
    assert.same({ 0, 0 }, { agent:velocity() })
  end)

  for name, displace in pairs {
    shoved = function(agent) agent:shove(0, 3, 0.2) end,
    teleported = function(agent) agent:teleport(4, 5.5, { keep_order = true }) end,
    widened = function(agent) agent.radius = 1.4 end,
  } do
    it("plans again within a second of being " .. name, function()
      local world = open_world()
      world.grid:fill(6, 3, 1, 10, WALL)
      local agent = world:spawn { x = 1.5, y = 2.5 }
      local order = agent:go_to(20.5, 2.5)
      world:step(25)
      displace(agent)
      world:run(1)
      assert.equal(2, world:stats().searches)
      grids.walk(order, 10)
    end)
  end

  it("plans again only the routes that an edit affects", function()
    local world = open_world()
    for row = 0, 9 do world:spawn { x = 0.5, y = 2 * row + 0.5 }:go_to(29.5, 2 * row + 0.5) end
    world:run(1)
    for _, edit in ipairs { { 20, 1, WALL, 10 }, { 1, 4, WALL, 10 }, { 20, 8, WALL, 11 }, { 20, 16, 9, 12 } } do
      world.grid:set(edit[1], edit[2], edit[3])
      world:step(2)
      assert.equal(edit[4], world:stats().searches)
    end
  end)

  it("arrives about as soon when given again every tick, on any budget", function()
    for _, budget in ipairs { 20000, 100 } do
      local function ticks(repeats)
        local world = grids.world(switchbacks(true), budget)
        local agent = world:spawn { x = 1, y = 20 }
        local order = agent:go_to(35, 20)
        assert.is_true(world:run(60, function()
          if order.status == "arrived" then return true end
          if repeats then order = agent:go_to(35, 20) end
        end))
        return world.tick
      end
      assert.near(ticks(false), ticks(true), 6)
    end
  end)

  it("finds a door that has opened when it is given again", function()
    local world = grids.world(switchbacks())
    local agent = world:spawn { x = 1.5, y = 30.5 }
    agent:go_to(15.5, 30.5)
    world:step()
    world.grid:set(10, 30, 1)
    world:step()
    assert.is_true(grids.walk(agent:go_to(15.5, 30.5)) < 200)
  end)

  it("plans a queued order from where the last one ended", function()
    local agent = grids.world(switchbacks()):spawn { x = 1, y = 20 }
    agent:go_to(25, 20)
    grids.walk(agent:go_to(5, 30, { queue = true }))
    expect.resting_at(agent, 5, 30)
  end)

  it("goes straight once the grid is taken away", function()
    local world = grids.world(switchbacks())
    local order = world:spawn { x = 1, y = 20 }:go_to(16, 20)
    world:step(5)
    world.grid = nil
    assert.is_true(expect.arrival(order) < 220)
  end)

  it("arrives wherever reachable says, on grids of any cell size and origin", function()
    local arrivals = 0
    expect.for_seeds(60, function(dice, seed)
      local grid = grids.random(dice, seed % 2 == 0)
      local world, radius = grids.world(grid, dice:pick { 20, 20000 }), dice:pick { 0, 0.4, 0.5, 0.7, 1.2 } * grid.cell
      local agent = world:spawn { radius = radius, speed = dice:magnitude(10, 500) * grid.cell,
        accel = dice:pick { 2, 8, math.huge } }
      for _ = 1, 3 do
        agent:teleport(grids.any_point(dice, grid))
        local x0, y0 = agent:position()
        local x, y = grids.any_point(dice, grid)
        local order = agent:go_to(x, y)
        if grid:reachable(x0, y0, x, y, agent.radius) then
          grids.walk(order)
          expect.resting_at(agent, x, y)
          arrivals = arrivals + 1
        else
          world:step(2)
          assert.equal("unreachable", order.reason)
        end
      end
    end)
    assert.is_true(arrivals > 60)
  end)
end)

describe("the search budget", function()
  local function burst(world, count, goal_of, within)
    local orders, dice = {}, new_dice(5)
    for at = 1, count do
      local agent = world:spawn { x = dice:between(1, 9), y = dice:between(1, 38), speed = 40 }
      local x, y = goal_of(at)
      orders[at] = agent:go_to(x, y, { within = within })
    end
    return orders
  end
  local function scattered(at) return 51.5 + at % 8, 0.5 + at % 39 end

  it("spreads a burst over ticks, first come first served", function()
    local world = grids.world(switchbacks(true), 500)
    local orders = burst(world, 40, scattered)
    world:step(10)
    local searches = world:stats().searches
    assert.is_true(searches > 1 and searches < 20, searches)
    assert.is_true(#orders[1].agent:path() > 2)
    assert.same({ 0, 0 }, { orders[40].agent:velocity() })
    all_arrive(world, orders)
    assert.equal(40, world:stats().searches)
  end)

  it("starves no one while the grid is edited every tick", function()
    for _, goal_of in ipairs { scattered, function() return 55, 20 end } do
      local world = grids.world(switchbacks(true), 50)
      local orders = burst(world, 10, goal_of)
      local edits = world:every(1 / 60, function() world.grid:set(0, 0, world.tick % 2 == 0 and WALL or 1) end)
      world:run(20)
      for _, order in ipairs(orders) do assert.equal("arrived", order.status) end
      edits:cancel()
    end
  end)

  it("moves on when the agent being served is despawned or sent elsewhere", function()
    local world = grids.world(switchbacks(true), 50)
    local orders = burst(world, 3, scattered)
    world:step(3)
    orders[1].agent:despawn()
    world:step(3)
    all_arrive(world, { orders[2].agent:go_to(15, 5), orders[3] })
  end)

  it("is spent once on a goal that many share", function()
    for _, muddy in ipairs { false, true } do
      local world = grids.world(switchbacks(muddy), 300)
      all_arrive(world, burst(world, 100, function() return 55, 20 end))
      assert.equal(1, world:stats().searches)
    end
  end)

  it("is spent once for each side of a building that many are sent to", function()
    local world, orders, dice = grids.world(wend.grid { width = 41, height = 41 }), {}, new_dice(1)
    world.grid:fill(19, 19, 3, 3, WALL)
    for at = 1, 300 do
      local angle = dice:between(0, 2 * math.pi)
      local agent = world:spawn { x = 20 + 15 * math.cos(angle), y = 20 + 15 * math.sin(angle) }
      orders[at] = agent:go_to(20.5, 20.5, { within = 2.1 })
    end
    world.grid:set(0, 0, 2)
    all_arrive(world, orders)
    assert.is_true(world:stats().searches <= 8, world:stats().searches)
  end)

  it("gives the same searches and hash at any time scale and thread count, whatever else is asked", function()
    local function play(time_scale, threads, asks)
      local grid, dice = switchbacks(true), new_dice(2)
      local world = wend.world { grid = grid, search_budget = 900, time_scale = time_scale, threads = threads }
      world:on("arrive", function(agent) agent:go_to(world:random(1, 58), world:random(1, 38)) end)
      world:every(0.2, function() grids.edit(dice, grid, true) end)
      world:after(5, function() world.time_scale = 0 end)
      burst(world, 40, scattered)
      while world.time_scale > 0 do
        world:update(1 / 60)
        if asks then grid:find_path(5, 20, 5, 25, { radius = world.tick % 11 / 2 }) end
      end
      return { world.tick, world:stats().searches, world:hash() }
    end
    local expected = play(1, 1)
    assert.is_true(expected[2] > 40)
    assert.same(expected, play(10, 3))
    assert.same(expected, play(1, 1, true))
  end)
end)
