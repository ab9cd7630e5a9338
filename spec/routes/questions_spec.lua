-- Questions about routes on random levels, against a plain Dijkstra.
local expect = require "spec.support.expect"
local length = require("spec.support.geometry").length
local new_level = require "spec.support.level"
local new_oracle = require "spec.support.oracle"

local WAYS = { plain = { smooth = false }, smooth = {}, fast = { fast = true } }

-- Calls `trial(oracle, least, x, y)` from a free square, between edits, on small levels and then on a large one or two.
local function from_random_starts(small, large, trial)
  expect.for_seeds(small + large, function(dice, seed)
    local is_large = (seed - 1) % (small + large) >= small
    local level = new_level(dice, is_large)
    for _ = 1, 3 do
      local oracle = new_oracle(level, dice:chance(0.25) and level:any_area() or nil)
      local start = oracle:any_node()
      if start then trial(oracle, oracle:flood(start), oracle:centre(start)) end
      for _ = 1, is_large and 12 or 4 do level:edit() end
    end
  end)
end

local function slack(oracle, cost) return 1e-4 * (cost + oracle.grid.cell) end

local function expect_cost(oracle, expected, cost, what)
  expect.that(math.abs(cost - expected) <= slack(oracle, expected), "%s is %.9g, not %.9g", what, cost, expected)
end

-- Asks in every way, sees that all agree on whether there is a route, and checks each. Returns them by way, or nil.
local function ask(oracle, x0, y0, x, y, more)
  local routes, is_reachable = {}, oracle.grid:reachable(x0, y0, x, y, oracle:options(more))
  for _, way in ipairs { "fast", "plain", "smooth" } do
    local options = oracle:options(more)
    for name, value in pairs(WAYS[way]) do options[name] = value end
    local points, told_length, told_cost = oracle.grid:find_path(x0, y0, x, y, options)
    expect.that((points ~= nil) == is_reachable, "reachable says %s, but not the %s route", tostring(is_reachable), way)
    if points then
      local walked, paid, hops = oracle:follow(points)
      assert.same({ x0, y0 }, points[1])
      expect_cost(oracle, walked, told_length, "the length of the " .. way .. " route")
      -- A disc of even size walks on the lines between cells, where either side's cost may count.
      if oracle.size % 2 == 1 then expect_cost(oracle, paid, told_cost, "the cost of the " .. way .. " route") end
      routes[way] = { cost = told_cost, last = points[#points], hops = hops }
    end
  end
  if not is_reachable then return nil end
  expect.that(routes.smooth.cost <= routes.plain.cost + slack(oracle, routes.plain.cost),
    "smoothing raised the cost from %.9g to %.9g", routes.plain.cost, routes.smooth.cost)
  return routes
end

local function cheapest(least, counts)
  local best
  for node, cost in pairs(least) do
    if (not best or cost < best) and counts(node) then best = cost end
  end
  return best
end

describe("on random levels, with terrains, classes, portals, radii and edits,", function()
  it("a route is found exactly when one exists, fits all along, and is the cheapest or near it", function()
    local found, refused, hops, compared, excess = 0, 0, 0, 0, 0
    from_random_starts(24, 3, function(oracle, least, x0, y0)
      for _ = 1, 6 do
        local goal = oracle:any_node()
        local x, y = oracle:centre(goal)
        local routes = ask(oracle, x0, y0, x, y)
        if least[goal] then
          expect.that(routes, "no route, though there is one of cost %g", least[goal])
          for _, route in pairs(routes) do assert.same({ x, y }, { route.last[1], route.last[2] }) end
          found, hops = found + 1, hops + routes.plain.hops
          if oracle.is_exact then expect_cost(oracle, least[goal], routes.plain.cost, "the least cost") end
          if oracle.is_exact and least[goal] > 0 then
            local ratio = routes.fast.cost / least[goal]
            expect.that(ratio < 1.3, "the fast route costs %.3f times the least", ratio)
            compared, excess = compared + 1, excess + ratio - 1
          end
        elseif not oracle:has_clear_line(x0, y0, x, y) then
          expect.that(not routes, "a route where there is none")
          refused = refused + 1
        end
      end
    end)
    expect.that(found > 200 and refused > 30 and hops > 20, "%d found, %d refused, %d hops", found, refused, hops)
    expect.that(excess / compared < 0.02, "fast routes cost %.3f times the least on average", 1 + excess / compared)
  end)

  it("touch ends on the cheapest square beside the area", function()
    local found, refused = 0, 0
    from_random_starts(20, 1, function(oracle, least, x0, y0)
      for _ = 1, 4 do
        local area = oracle.level:any_area()
        local x, y = oracle.grid:to_world(area.i, area.j)
        local routes = ask(oracle, x0, y0, x, y, { touch = area.width * area.height == 1 or area })
        local best = cheapest(least, function(node) return oracle:touches(node, area) end)
        expect.that((routes ~= nil) == (best ~= nil), "the cheapest square beside it costs %s", tostring(best))
        for way, route in pairs(routes or {}) do
          local node = oracle:node_at(route.last[1], route.last[2])
          expect.that(node and oracle:touches(node, area), "the %s route does not end beside the area", way)
        end
        if routes and oracle.is_exact then expect_cost(oracle, best, routes.plain.cost, "the least cost") end
        found, refused = found + (routes and 1 or 0), refused + (routes and 0 or 1)
      end
    end)
    expect.that(found > 100 and refused > 20, "%d found, %d refused", found, refused)
  end)

  it("within ends in range, at no more cost than any square in range", function()
    local found, refused = 0, 0
    from_random_starts(20, 1, function(oracle, least, x0, y0)
      local dice, grid = oracle.level.dice, oracle.grid
      for _ = 1, 4 do
        local x, y = grid.x + dice:between(-1, grid.width) * grid.cell, grid.y + dice:unit() * grid.height * grid.cell
        local within = dice:magnitude(0.3, 9) * grid.cell
        local function cheapest_within(range)
          return cheapest(least, function(node)
            local at_x, at_y = oracle:centre(node)
            return length(at_x - x, at_y - y) <= range
          end)
        end
        local routes, best = ask(oracle, x0, y0, x, y, { within = within }), cheapest_within(within - 1e-4 * grid.cell)
        for way, route in pairs(routes or {}) do
          local distance = length(route.last[1] - x, route.last[2] - y)
          expect.that(distance <= within + 1e-5 * grid.cell, "the %s route ends %g away, of %g", way, distance, within)
        end
        if best then
          expect.that(routes, "no route, though a square in range costs %g", best)
          expect.that(not oracle.is_exact or routes.plain.cost <= best + slack(oracle, best),
            "it costs %.9g, and a square in range %.9g", routes.plain.cost, best)
          found = found + 1
        elseif not cheapest_within(within + oracle.size * grid.cell)
          and not oracle:has_clear_line(x0, y0, x, y, { within = within }) then
          expect.that(not routes, "a route, though no square that can be reached is near the range")
          refused = refused + 1
        end
      end
    end)
    expect.that(found > 100 and refused > 10, "%d found, %d refused", found, refused)
  end)

  it("nearest names the goal whose route costs least, and that cost", function()
    local found, refused = 0, 0
    from_random_starts(24, 2, function(oracle, least, x0, y0)
      local dice, grid, goals, costs, best = oracle.level.dice, oracle.grid, {}, {}, math.huge
      local more = dice:pick { {}, {}, { touch = true }, { within = 2.2 * grid.cell } }
      local plain = oracle:options(more)
      plain.smooth = false
      for at = 1, dice:pick { 1, 2, 5, 12 } do
        local node = oracle:any_node()
        goals[at] = { oracle:centre(node) }
        costs[at] = select(3, grid:find_path(x0, y0, goals[at][1], goals[at][2], plain)) or math.huge
        best = math.min(best, costs[at])
        if least[node] and oracle.is_exact and not next(more) then
          expect_cost(oracle, least[node], costs[at], "the cost of a goal")
        end
      end
      local options = oracle:options(more)
      local index, cost = grid:nearest(x0, y0, goals, options)
      options.fast = true
      local fast_index = grid:nearest(x0, y0, goals, options)
      if best == math.huge then
        refused = refused + 1
        return assert.same({}, { index, fast_index })
      end
      found = found + 1
      expect.that(index and fast_index, "none is the nearest, though one costs %g", best)
      expect_cost(oracle, best, cost, "the cost of the nearest")
      expect_cost(oracle, best, costs[index], "the cost of the goal that it names")
      expect.that(costs[fast_index] <= 1.3 * best + grid.cell, "fast names one of %g, not %g", costs[fast_index], best)
      options.fast, options.max_cost = nil, best + 2 * slack(oracle, best)
      assert.is_number((grid:nearest(x0, y0, goals, options)))
      options.max_cost = best - 2 * slack(oracle, best)
      if options.max_cost > 0 then assert.is_nil((grid:nearest(x0, y0, goals, options))) end
    end)
    expect.that(found > 40 and refused > 2, "%d found, %d refused", found, refused)
  end)

  it("answers depend neither on the order of edits nor on earlier questions", function()
    local function answers(grid, x0, y0, x, y, options)
      local points, walked, cost = grid:find_path(x0, y0, x, y, options)
      for _, point in ipairs(points or {}) do point.portal = point.portal and true end
      return { points, walked, cost, { grid:nearest(x0, y0, { { x, y }, { x, y0 }, { x0, y } }, options) } }
    end
    local found = 0
    expect.for_seeds(8, function(dice, seed)
      local level = new_level(dice, seed % 2 == 0)
      local grid, questions = level.grid, {}
      for at = 1, 12 do
        local x0, y0 = grid:to_world(level:any_cell())
        local x, y = grid:to_world(level:any_cell())
        local options = { class = level:any_class(), radius = dice:pick { 0, 0.4, 0.4, 0.9 } * grid.cell,
          fast = dice:chance(0.75), blocked = dice:chance(0.2) and level:any_area() or nil }
        questions[at] = function(asked) return answers(asked, x0, y0, x, y, options) end
      end
      for _ = 1, 3 do
        for _ = 1, 15 do
          level:edit()
          dice:pick(questions)(grid)
        end
        local fresh, expected = level:rebuilt(), {}
        for at = #questions, 1, -1 do expected[at] = questions[at](fresh) end
        for at, question in ipairs(questions) do
          assert.same(expected[at], question(grid))
          found = found + (expected[at][1] and 1 or 0)
        end
      end
    end)
    expect.that(found > 80, "%d found", found)
  end)
end)
