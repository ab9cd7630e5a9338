-- Agents on random levels, against a plain Dijkstra.
local expect = require "spec.support.expect"
local grids = require "spec.support.grids"
local length = require("spec.support.geometry").length
local new_dice = require "spec.support.dice"
local new_level = require "spec.support.level"
local new_oracle = require "spec.support.oracle"
local wend = require "wend"

local LEAST_COST = 0.25

local function spawn_on(world, oracle, node, options)
  options.x, options.y = oracle:centre(node)
  options.class, options.radius, options.speed = oracle.class, oracle.radius, options.speed * oracle.grid.cell
  return world:spawn(options)
end

-- Runs until the order ends, and returns how many portals it took. It may jump only as it comes out of one.
local function watch(order, oracle)
  local agent, grid, hops, came_out = order.agent, oracle.grid, 0, nil
  local handle = agent:on("portal", function(_, portal) came_out = portal end)
  local stride, x0, y0 = agent.speed / LEAST_COST / agent.world.tick_rate * 1.001, agent:position()
  assert.is_true(agent.world:run(600, function()
    local x, y = agent:position()
    grids.expect_outside_walls(agent)
    if came_out then
      local portal = oracle.open_portals[came_out.id]
      expect.that(portal, "it took a portal that is closed to it")
      local function is_by(i, j)
        local centre_x, centre_y = grid:to_world(i, j)
        return length(x - centre_x, y - centre_y) <= 1e-6 * grid.cell
      end
      expect.that(is_by(portal.i1, portal.j1) or not portal.options.one_way and is_by(portal.i0, portal.j0),
        "it came out at the wrong place")
      hops = hops + 1
    else
      expect.that(length(x - x0, y - y0) <= stride, "tick %d: it jumped", agent.world.tick)
    end
    x0, y0, came_out = x, y, nil
    return order.status ~= "active"
  end))
  handle:cancel()
  return hops
end

local function wait_for_route(order)
  local agent = order.agent
  assert.is_true(agent.world:run(60, function() return agent:eta() or order.status ~= "active" end))
end

describe("on random levels, with terrains, classes, portals and radii, an agent", function()
  it("lands on its very goal exactly when there is a route, and keeps out of its class's walls", function()
    local arrivals, failures, hops = 0, 0, 0
    expect.for_seeds(40, function(dice, seed)
      local level = new_level(dice, seed % 20 == 0)
      local world = wend.world { grid = level.grid, search_budget = dice:pick { 300, 20000 } }
      for _ = 1, 3 do
        local oracle = new_oracle(level)
        local start, goal = oracle:any_node(), oracle:any_node()
        if start then
          local agent = spawn_on(world, oracle, start,
            { speed = dice:magnitude(15, 300), accel = dice:pick { 2, 8, math.huge }, avoid = dice:chance(0.4) })
          local x0, y0 = agent:position()
          local x, y = oracle:centre(goal)
          local order = agent:go_to(x, y)
          hops = hops + watch(order, oracle)
          if oracle:flood(start)[goal] or oracle:has_clear_line(x0, y0, x, y) then
            assert.equal("arrived", order.reason or order.status)
            expect.resting_at(agent, x, y)
            arrivals = arrivals + 1
          else
            assert.equal("unreachable", order.reason)
            expect.resting_at(agent, x0, y0)
            failures = failures + 1
          end
          agent:despawn()
        end
        for _ = 1, 5 do level:edit() end
      end
    end)
    expect.that(arrivals > 50 and failures > 10 and hops > 5, "%d arrived, %d failed, %d hops",
      arrivals, failures, hops)
  end)

  it("ends where find_path allows, with touch or within", function()
    local arrivals = 0
    expect.for_seeds(50, function(dice, seed)
      local level = new_level(dice, seed % 25 == 0)
      local grid, oracle, area = level.grid, new_oracle(level), level:any_area()
      local start = oracle:any_node()
      if not start then return end
      local agent = spawn_on(wend.world { grid = grid }, oracle, start, { speed = 40, avoid = dice:chance(0.4) })
      local more = seed % 2 == 0 and { touch = area } or { within = dice:magnitude(0.5, 8) * grid.cell }
      local x0, y0 = agent:position()
      local x, y = grid:to_world(area.i, area.j)
      local order = agent:go_to(x, y, more)
      watch(order, oracle)
      assert.equal(grid:reachable(x0, y0, x, y, oracle:options(more)) and "arrived" or "unreachable",
        order.reason or order.status)
      if order.status ~= "arrived" then return end
      local at_x, at_y = agent:position()
      local node = oracle:node_at(at_x, at_y)
      if more.touch then
        expect.that(node and oracle:touches(node, area), "it does not stand beside the area")
      else
        expect.that(length(at_x - x, at_y - y) <= more.within + 1e-5 * grid.cell, "it is out of range")
      end
      arrivals = arrivals + 1
    end)
    expect.that(arrivals > 25, "%d arrived", arrivals)
  end)

  it("takes the route that a fast find_path gives, and about as long as eta says", function()
    local timed = 0
    expect.for_seeds(40, function(dice, seed)
      local level = new_level(dice, seed % 4 == 0)
      local oracle = new_oracle(level)
      local start, goal = oracle:any_node(), oracle:any_node()
      if not start then return end
      local world = wend.world { grid = level.grid }
      local agent = spawn_on(world, oracle, start,
        { speed = dice:between(2, 5), accel = dice:pick { 8, math.huge }, time_scale = dice:pick { 1, 1, 0.5, 2 } })
      local x0, y0 = agent:position()
      local x, y = oracle:centre(goal)
      local order, points = agent:go_to(x, y), level.grid:find_path(x0, y0, x, y, oracle:options { fast = true })
      wait_for_route(order)
      if order.status ~= "active" then return end
      local ahead = agent:path()
      expect.that(#ahead >= #points - 2, "it has %d points ahead, of %d", #ahead, #points)
      for back = 0, #ahead - 1 do assert.same(points[#points - back], ahead[#ahead - back]) end
      local eta, start_time = agent:eta(), world.time
      expect.arrival(order, nil, 2 * eta + 5)
      local taken = world.time - start_time
      -- A disc of even size walks on the lines between cells, where a hair decides which ground it is on.
      local share = oracle.size % 2 == 1 and 0.1 or 0.35
      expect.that(math.abs(taken - eta) <= share * taken + 0.25, "it took %.2f s, and eta said %.2f", taken, eta)
      assert.is_nil(agent:eta())
      timed = timed + 1
    end)
    expect.that(timed > 20, "%d were timed", timed)
  end)
end)

describe("on random levels that are edited as they walk, agents", function()
  -- Returns the world, and how many of its orders arrived.
  local function play(dice, is_large, each_tick)
    local level, orders = new_level(dice, is_large), {}
    local grid = level.grid
    local world = wend.world { grid = grid, search_budget = dice:pick { 500, 20000 } }
    for _ = 1, 6 do
      local oracle = new_oracle(level)
      local start, goal = oracle:any_node(), oracle:any_node()
      if start then
        local agent = spawn_on(world, oracle, start, { speed = dice:magnitude(10, 80) })
        orders[#orders + 1] = agent:go_to(oracle:centre(goal))
      end
    end
    for _ = 1, 20 do
      level:edit()
      for _ = 1, 3 do
        world:step()
        each_tick(world, orders)
      end
    end
    assert.is_true(world:run(600, function() return not world:busy() end))
    return world, orders
  end

  it("each get a true answer", function()
    local arrivals = 0
    expect.for_seeds(30, function(dice, seed)
      local goals, judged = {}, {}
      local function judge(world, orders)
        for _, order in ipairs(orders) do
          local agent = order.agent
          local path, x, y = agent:path(), agent:position()
          local goal = path[#path] or goals[order]
          goals[order] = goal
          if order.status ~= "active" and goal and not judged[order] then
            judged[order] = true
            if order.status == "arrived" then
              assert.same({ goal[1], goal[2] }, { x, y })
              arrivals = arrivals + 1
            else
              assert.equal("unreachable", order.reason)
              local options = { radius = agent.radius, class = agent.class }
              assert.is_false(world.grid:reachable(x, y, goal[1], goal[2], options))
            end
          end
        end
      end
      judge(play(dice, seed % 10 == 0, judge))
    end)
    expect.that(arrivals > 50, "%d arrived", arrivals)
  end)

  it("end the same whatever is asked meanwhile, and after a restore into cold caches", function()
    expect.for_seeds(4, function(_, seed)
      local is_large, asker = seed % 2 == 0, new_dice(seed + 1000)
      local last_snapshot
      local expected = play(new_dice(seed), is_large, function(world) last_snapshot = world:snapshot() end)
      local asked = play(new_dice(seed), is_large, function(world)
        local x0, y0 = grids.any_point(asker, world.grid)
        local x, y = grids.any_point(asker, world.grid)
        world.grid:find_path(x0, y0, x, y, { fast = asker:chance(0.8), class = asker:pick { "raider", "bird", "boat" },
          radius = asker:pick { 0, 0.4, 1 } * world.grid.cell })
      end)
      local restored = assert(wend.restore(last_snapshot))
      restored:step(expected.tick - restored.tick)
      assert.same({ expected:hash(), expected:hash() }, { asked:hash(), restored:hash() })
    end)
  end)
end)
