local expect = require "spec.support.expect"
local grids = require "spec.support.grids"
local wend = require "wend"

local WALL = wend.WALL

local function route_of(agent)
  local points = agent:path()
  table.insert(points, 1, { agent:position() })
  return points
end

local function is_free(agent)
  local points = route_of(agent)
  for at = 2, #points do
    local from, to = points[at - 1], points[at]
    local radius = (at == 2 and 0.5 or 0.999) * agent.radius -- It may be a little off its first leg, after a corner.
    if agent.world.grid:raycast(from[1], from[2], to[1], to[2], { radius = radius }) then return false end
  end
  return true
end

local function await_free_route(agent)
  for _ = 1, 30 do
    agent.world:step()
    if not agent.order or agent:eta() and is_free(agent) then return end
  end
  expect.that(false, "agent %d has no free route", agent.id)
end

local function expect_nearly_cheapest(agent, x, y, most)
  local grid, own_x, own_y = agent.world.grid, agent:position()
  local _, _, cheapest = grid:find_path(own_x, own_y, x, y, { radius = agent.radius, smooth = false, fast = true })
  local cost = grids.cost_along(grid, route_of(agent))
  expect.that(cost <= most * cheapest, "its route costs %g, and a new one %g", cost, cheapest)
end

describe("a route that a new wall blocks", function()
  -- A street that winds down the map, so that the route has many turns. The slow cell keeps searches from jumping.
  local function in_street(search_budget)
    local grid = wend.grid { width = 120, height = 60 }
    for row = 1, 5 do grid:fill(row % 2 == 0 and 8 or 0, 10 * row, 112, 1, WALL) end
    grid:set(0, 59, 2)
    local agent = grids.world(grid, search_budget):spawn { x = 2.5, y = 4.5, radius = 0.4, speed = 0.5 }
    local order = agent:go_to(2.5, 55.5)
    while not agent:eta() do agent.world:step() end
    return agent, grid, order
  end

  it("is led round a crate for a small part of a search's work, and keeps its other turns", function()
    local agent, grid, order = in_street(200)
    local searching, before = agent.world.tick, agent:path()
    local from, to = before[4], before[5]
    assert.is_true(math.abs(from[1] - to[1]) > 50)
    local i, j = grid:to_cell((from[1] + to[1]) / 2, (from[2] + to[2]) / 2)
    grid:set(i, j, WALL)
    await_free_route(agent)
    assert.is_true(agent.world.tick - searching == 1 and searching > 5)
    local after = agent:path()
    assert.same({ before[1], before[#before - 1] }, { after[1], after[#after - 1] })
    agent.speed = 20
    grids.walk(order, 60)
  end)

  it("takes a door that opens in the same tick, or while it waits", function()
    for wait = 0, 1 do
      local agent, grid = in_street(200)
      -- Their long searches keep the planner busy.
      for x = 1, 10 * wait do agent.world:spawn { x = x, y = 2.5 }:go_to(x, 55.5) end
      agent.world:step()
      local from, to = agent:path()[4], agent:path()[5]
      local i, j = grid:to_cell((from[1] + to[1]) / 2, (from[2] + to[2]) / 2)
      grid:set(i, j, WALL)
      agent.world:step(wait)
      grid:fill(1, 10, 2, 1, 1)
      agent.world:run(3)
      expect_nearly_cheapest(agent, 2.5, 55.5, 1.05)
    end
  end)

  it("goes the other way round a wall that grows across it cell by cell", function()
    for _, floor in ipairs { 1, 0.25, 3 } do
      local grid = wend.grid { width = 200, height = 80 }
      grid:fill(0, 0, 200, 80, floor)
      local agent = grids.world(grid):spawn { x = 2.5, y = 20.5, radius = 0.4, speed = 0.01 }
      agent:go_to(197.5, 20.5)
      grid:fill(100, 14, 1, 6, WALL)
      for j = 20, 60 do
        await_free_route(agent)
        expect_nearly_cheapest(agent, 197.5, 20.5, 1.03)
        grid:set(100, j, WALL)
      end
    end
  end)

  it("takes a gate that it had given up on, if its order is given again before it is mended", function()
    local grid, agents = wend.grid { width = 200, height = 120 }, {}
    grid:fill(100, 0, 1, 110, WALL)
    local world = grids.world(grid)
    local function send_all()
      for at = 1, 6 do
        agents[at] = agents[at] or world:spawn { x = 2.5, y = 5.5, radius = 0.4, speed = 0.01 }
        agents[at]:go_to(197.5, at + 0.5)
      end
    end
    send_all()
    for _, gate in ipairs { WALL, 1, WALL, 1, WALL, 1 } do
      grid:set(100, 5, gate)
      world:step(30)
    end
    assert.is_true(agents[6]:remaining() > 250)
    local turn = agents[6]:path()[1]
    local i, j = grid:to_cell((2.5 + turn[1]) / 2, (5.5 + turn[2]) / 2)
    grid:set(i, j, WALL)
    world:step()
    send_all()
    world:step(60)
    for _, agent in ipairs(agents) do assert.is_true(agent:remaining() < 200) end
  end)

  it("stays free and nearly the cheapest through many crates, on any ground, for any size", function()
    local crates = 0
    expect.for_seeds(tonumber(os.getenv "WEND_SEEDS") or 15, function(dice)
      local grid = grids.random(dice, dice:chance(0.7), 120, 50)
      local radius = dice:pick { 0.2, 0.45, 1.2 } * grid.cell -- Discs of an even width walk on the edges of ground.
      local x, y = grids.any_point(dice, grid)
      local avoid = dice:chance(0.3)
      local agent = grids.world(grid):spawn { x = x, y = y, radius = radius, speed = grid.cell, avoid = avoid }
      for _ = 1, 12 do
        local own_x, own_y = agent:position()
        if not agent.order then
          x, y = grids.any_point(dice, grid)
          if grid:reachable(own_x, own_y, x, y, radius) then agent:go_to(x, y) await_free_route(agent) end
        else
          local points = route_of(agent)
          local leg, share = dice:whole(2, #points), dice:unit()
          local from, to = points[leg - 1], points[leg]
          local i, j = grid:to_cell(from[1] + share * (to[1] - from[1]), from[2] + share * (to[2] - from[2]))
          grid:set(i, j, WALL)
          agent.world:step(5)
          await_free_route(agent)
          if agent.order and agent:remaining() > 20 * grid.cell then
            expect_nearly_cheapest(agent, x, y, 1.15)
            crates = crates + 1
          end
        end
      end
    end)
    assert.is_true(crates > 50)
  end)
end)
