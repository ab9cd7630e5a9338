-- Grids drawn as text or rolled at random, and slow, plain answers to check wend's against.
local expect = require "spec.support.expect"
local wend = require "wend"

local grids = {}

local WALL, floor, max, min, sqrt = wend.WALL, math.floor, math.max, math.min, math.sqrt

-- "#" is a wall, a digit a cost.
function grids.drawn(rows)
  local grid = wend.grid { width = #rows[1], height = #rows }
  for j, row in ipairs(rows) do
    for i = 1, #row do
      local mark = row:sub(i, i)
      grid:set(i - 1, j - 1, mark == "#" and WALL or tonumber(mark) or 1)
    end
  end
  return grid
end

function grids.world(grid, search_budget)
  return wend.world { grid = grid, search_budget = search_budget, agent = { speed = 5, accel = 4 } }
end

function grids.edit(dice, grid, muddy)
  local i, j = dice:whole(0, grid.width - 1), dice:whole(0, grid.height - 1)
  local cost = dice:chance(0.25) and 1 or muddy and dice:chance(0.5) and dice:whole(5, 24) / 4 or WALL
  grid:fill(i, j, min(dice:pick { 1, 1, 2, 7 }, grid.width - i), min(dice:pick { 1, 1, 2, 7 }, grid.height - j), cost)
end

function grids.random(dice, muddy, width, height)
  local grid = wend.grid {
    width = width or dice:whole(6, 40), height = height or dice:whole(6, 24), cell = dice:pick { 1, 1, 0.1, 16, 2.5 },
    x = dice:pick { 0, -7.3, -1e6 }, y = dice:pick { 0, -100, 12345.6 },
  }
  for _ = 1, floor(grid.width * grid.height * dice:between(0.005, 0.05)) do grids.edit(dice, grid, muddy) end
  return grid
end

function grids.any_point(dice, grid)
  return grid.x + dice:unit() * grid.width * grid.cell, grid.y + dice:unit() * grid.height * grid.cell
end

-- The distance to the nearest wall, if that is less than `reach`.
function grids.clearance(grid, x, y, reach, class)
  local cell = grid.cell
  x, y, reach = (x - grid.x) / cell, (y - grid.y) / cell, reach / cell
  local nearest = reach
  for j = floor(y - reach), floor(y + reach) do
    for i = floor(x - reach), floor(x + reach) do
      if grid:get(i, j, class) == WALL then
        local dx, dy = x - max(i, min(i + 1, x)), y - max(j, min(j + 1, y))
        nearest = min(nearest, sqrt(dx * dx + dy * dy))
      end
    end
  end
  return nearest * cell
end

function grids.fits(grid, x, y, radius, class)
  local i, j = grid:to_cell(x, y)
  if radius == 0 then return grid:get(i, j, class) ~= WALL end
  return grids.clearance(grid, x, y, radius, class) >= radius - 1e-6 * grid.cell
end

function grids.expect_outside_walls(agent)
  local x, y = agent:position()
  expect.that(grids.fits(agent.world.grid, x, y, agent.radius, agent.class),
    "tick %d: agent %d is in a wall at %.17g, %.17g", agent.world.tick, agent.id, x, y)
end

function grids.walk(order, seconds)
  return expect.arrival(order, function() grids.expect_outside_walls(order.agent) end, seconds)
end

-- Calls `visit(i, j, length)` for each cell that a leg crosses. One that it only touches is left out.
function grids.each_cell(grid, from, to, visit)
  local cell = grid.cell
  local x, y = (from[1] - grid.x) / cell, (from[2] - grid.y) / cell
  local dx, dy = (to[1] - from[1]) / cell, (to[2] - from[2]) / cell
  local cuts, length = { 0, 1 }, sqrt(dx * dx + dy * dy)
  for line = floor(min(x, x + dx)) + 1, math.ceil(max(x, x + dx)) - 1 do cuts[#cuts + 1] = (line - x) / dx end
  for line = floor(min(y, y + dy)) + 1, math.ceil(max(y, y + dy)) - 1 do cuts[#cuts + 1] = (line - y) / dy end
  table.sort(cuts)
  for at = 2, #cuts do
    local part, middle = (cuts[at] - cuts[at - 1]) * length, (cuts[at] + cuts[at - 1]) / 2
    if part > 1e-6 then visit(floor(x + dx * middle), floor(y + dy * middle), part * cell) end
  end
end

-- The sum of distance times cost along a list of points, without its hops through portals.
function grids.cost_along(grid, points)
  local total = 0
  local function add(i, j, length) total = total + length * grid:get(i, j) end
  for at = 2, #points do
    if not points[at].portal then grids.each_cell(grid, points[at - 1], points[at], add) end
  end
  return total
end

-- The cost of standing in the middle of each free square of `size` cells, by the square's first cell.
function grids.squares(grid, size)
  local costs, width = {}, grid.width
  for j = 0, grid.height - size do
    for i = 0, width - size do
      local is_free = true
      for dj = 0, size - 1 do
        for di = 0, size - 1 do is_free = is_free and grid:get(i + di, j + dj) ~= WALL end
      end
      if is_free then costs[j * (width + 1) + i] = grid:get(i + floor(size / 2), j + floor(size / 2)) end
    end
  end
  return function(i, j) return costs[j * (width + 1) + i] end
end

-- The cost of a step between neighbouring squares, or nil if it is blocked or cuts a corner.
function grids.step_cost(cost_at, i, j, di, dj)
  local there = cost_at(i + di, j + dj)
  return there and cost_at(i + di, j) and cost_at(i, j + dj) and sqrt(di * di + dj * dj) * (cost_at(i, j) + there) / 2
end

-- Returns a function that gives the least cost from (i0, j0) to a square, or nil.
function grids.dijkstra(cost_at, i0, j0)
  local function key(i, j) return j * 10000 + i end
  local settled, open = {}, { [key(i0, j0)] = 0 }
  while next(open) do
    local best, least = nil, math.huge
    for node, cost in pairs(open) do
      if cost < least then best, least = node, cost end
    end
    settled[best], open[best] = least, nil
    local i, j = best % 10000, floor(best / 10000)
    for dj = -1, 1 do
      for di = -1, 1 do
        local node, step = key(i + di, j + dj), grids.step_cost(cost_at, i, j, di, dj)
        if step and not settled[node] then open[node] = min(open[node] or math.huge, least + step) end
      end
    end
  end
  return function(i, j) return settled[key(i, j)] end
end

return grids
