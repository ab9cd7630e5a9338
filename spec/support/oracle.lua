-- The answers of a plain Dijkstra over a level's model, for one class and size of disc. Costs are in world units.
local expect = require "spec.support.expect"
local geometry = require "spec.support.geometry"
local grids = require "spec.support.grids"
local wend = require "wend"

local WALL, ceil, floor, max, min, sqrt = wend.WALL, math.ceil, math.floor, math.max, math.min, math.sqrt

local Oracle = {}
Oracle.__index = Oracle

local function push(heap, cost, node)
  local at = #heap + 1
  while at > 1 and heap[floor(at / 2)][1] > cost do heap[at], at = heap[floor(at / 2)], floor(at / 2) end
  heap[at] = { cost, node }
end

local function pop(heap)
  local best, last, at = heap[1], table.remove(heap), 1
  local count = #heap
  while 2 * at <= count do
    local child = 2 * at < count and heap[2 * at + 1][1] < heap[2 * at][1] and 2 * at + 1 or 2 * at
    if last[1] <= heap[child][1] then break end
    heap[at], at = heap[child], child
  end
  if count > 0 then heap[at] = last end
  return best[1], best[2]
end

-- A node is a free square, by its first cell. Rows are one longer than the grid's, so no step wraps round.
function Oracle:node(i, j) return j * self.stride + i end
function Oracle:square(node) return node % self.stride, floor(node / self.stride) end

function Oracle:centre(node)
  local grid, i, j = self.grid, self:square(node)
  return grid.x + (i + self.size / 2) * grid.cell, grid.y + (j + self.size / 2) * grid.cell
end

-- Nil if no square is free.
function Oracle:any_node() return self.nodes[1] and self.level.dice:pick(self.nodes) end

local function find_squares(oracle)
  local size, half, cost_at = oracle.size, floor(oracle.size / 2), oracle.cost_at
  for j = 0, oracle.level.height - size do
    local free_columns = 0
    for i = 0, oracle.level.width - 1 do
      free_columns = free_columns + 1
      for row = j, j + size - 1 do free_columns = cost_at(i, row) == WALL and 0 or free_columns end
      if free_columns >= size then
        local node = oracle:node(i - size + 1, j)
        oracle.costs[node], oracle.nodes[#oracle.nodes + 1] = cost_at(i - size + 1 + half, j + half), node
      end
    end
  end
end

-- The squares from which a disc steps on to a cell's centre: one if its size is odd, else four. Every width that the
-- specs use fits there only if all of those are free.
local function squares_at(oracle, i, j)
  local nodes, size = {}, oracle.size
  for first_j = j - floor(size / 2), j - floor((size - 1) / 2) do
    for first_i = i - floor(size / 2), i - floor((size - 1) / 2) do
      if not oracle.costs[oracle:node(first_i, first_j)] then return {} end
      nodes[#nodes + 1] = oracle:node(first_i, first_j)
    end
  end
  return nodes
end

local function add_hops(oracle, portal)
  local options, first, second = portal.options, squares_at(oracle, portal.i0, portal.j0),
    squares_at(oracle, portal.i1, portal.j1)
  if options.classes and options.classes[1] ~= oracle.class or not first[1] or not second[1] then return end
  local cost = options.route_cost and options.route_cost / oracle.grid.cell or 1
  oracle.open_portals[portal.object.id] = portal
  for _, way in ipairs { { first, second }, not options.one_way and { second, first } or nil } do
    for _, from in ipairs(way[1]) do
      oracle.hops[from] = oracle.hops[from] or {}
      for _, to in ipairs(way[2]) do table.insert(oracle.hops[from], { to = to, cost = cost }) end
    end
  end
end

-- The least cost of every node that can be reached.
function Oracle:flood(start)
  local costs, stride, least, settled, heap = self.costs, self.stride, { [start] = 0 }, {}, { { 0, start } }
  local function offer(node, cost)
    if cost >= (least[node] or math.huge) then return end
    least[node] = cost
    push(heap, cost, node)
  end
  while heap[1] do
    local cost, node = pop(heap)
    if not settled[node] then
      settled[node] = cost * self.grid.cell
      for down = -stride, stride, stride do
        for across = -1, 1 do
          local there = costs[node + across] and costs[node + down] and costs[node + across + down]
          local length = across ~= 0 and down ~= 0 and sqrt(2) or 1
          if there then offer(node + across + down, cost + length * (costs[node] + there) / 2) end
        end
      end
      for _, hop in ipairs(self.hops[node] or self.none) do offer(hop.to, cost + hop.cost) end
    end
  end
  return settled
end

-- Whether a disc on that node stands beside the area, with no wall between.
function Oracle:touches(node, area)
  local i, j = self:square(node)
  local gap_x, gap_y = max(area.i - i - self.size, i - area.i - area.width),
    max(area.j - j - self.size, j - area.j - area.height)
  if max(gap_x, gap_y) ~= 0 then return false end
  if gap_x ~= gap_y then return true end
  local inner_i, inner_j = i < area.i and area.i or i - 1, j < area.j and area.j or j - 1
  local outer_i, outer_j = i < area.i and area.i - 1 or i, j < area.j and area.j - 1 or j
  return self.cost_at(inner_i, outer_j) ~= WALL or self.cost_at(outer_i, inner_j) ~= WALL
end

-- The node whose centre a point is, if any.
function Oracle:node_at(x, y)
  local grid = self.grid
  local i, j = (x - grid.x) / grid.cell - self.size / 2, (y - grid.y) / grid.cell - self.size / 2
  local whole_i, whole_j = floor(i + 0.5), floor(j + 0.5)
  return geometry.length(i - whole_i, j - whole_j) < 1e-5 and self:node(whole_i, whole_j) or nil
end

local function gap_to_cell(from, to, i, j)
  local gap = math.huge
  for _, point in ipairs { from, to } do
    gap = min(gap, geometry.length(point[1] - max(i, min(i + 1, point[1])), point[2] - max(j, min(j + 1, point[2]))))
  end
  for corner = 0, 3 do gap = min(gap, geometry.distance_to_leg(i + corner % 2, j + floor(corner / 2), from, to)) end
  return gap
end

local function cost_of_leg(oracle, from, to)
  local grid, cost, reach = oracle.grid, 0, ceil(oracle.width / 2)
  local function in_cells(point) return { (point[1] - grid.x) / grid.cell, (point[2] - grid.y) / grid.cell } end
  local start, finish = in_cells(from), in_cells(to)
  grids.each_cell(grid, from, to, function(i, j, length)
    cost = cost + length * oracle.cost_at(i, j)
    for near_j = j - reach, j + reach do
      for near_i = i - reach, i + reach do
        expect.that(oracle.cost_at(near_i, near_j) ~= WALL
          or gap_to_cell(start, finish, near_i, near_j) >= oracle.width / 2 - 1e-5,
          "a route brushes the wall at %d, %d", near_i, near_j)
      end
    end
  end)
  expect.that(cost < WALL, "a route goes through a wall")
  return cost
end

local function cost_of_hop(oracle, from, to)
  local portal, grid = oracle.open_portals[to.portal.id], oracle.grid
  expect.that(portal, "a route takes a portal that is closed to it")
  local function is_on(point, i, j)
    local x, y = grid:to_world(i, j)
    return geometry.length(point[1] - x, point[2] - y) < 1e-5 * grid.cell
  end
  expect.that(is_on(from, portal.i0, portal.j0) and is_on(to, portal.i1, portal.j1)
    or not portal.options.one_way and is_on(from, portal.i1, portal.j1) and is_on(to, portal.i0, portal.j0),
    "a hop does not lead from its portal's entrance to its exit")
  return portal.options.route_cost or grid.cell
end

-- Checks that the disc fits all along a route, and may take its portals. Returns its length, cost and hops.
function Oracle:follow(points)
  local length, cost, hops = 0, 0, 0
  for at = 2, #points do
    local from, to = points[at - 1], points[at]
    if to.portal then
      cost, hops = cost + cost_of_hop(self, from, to), hops + 1
    else
      length, cost = length + geometry.length(to[1] - from[1], to[2] - from[2]), cost + cost_of_leg(self, from, to)
    end
  end
  return length, cost, hops
end

-- The options of a question for this disc, and those of `more`.
function Oracle:options(more)
  local options = { radius = self.radius, class = self.class, blocked = self.blocked }
  for name, value in pairs(more or {}) do options[name] = value end
  return options
end

-- A disc wider than a cell may also pass, in a straight line, where no row of squares does.
function Oracle:has_clear_line(x0, y0, x, y, more)
  return self.size > 1 and not self.grid:raycast(x0, y0, x, y, self:options(more))
end

-- It picks a class and a width, in cells. It is good until the level is next edited.
return function(level, blocked)
  local width, class = level.dice:pick { 0, 0.8, 0.8, 1, 1.6, 2, 2.6 }, level:any_class()
  local oracle = setmetatable({
    level = level, grid = level.grid, class = class, blocked = blocked, width = width, size = max(1, ceil(width)),
    radius = width / 2 * level.grid.cell, stride = level.width + 1, cost_at = level:route_costs(class, blocked),
    costs = {}, nodes = {}, hops = {}, open_portals = {}, none = {},
  }, Oracle)
  find_squares(oracle)
  for _, portal in ipairs(level.portals) do add_hops(oracle, portal) end
  -- A disc of even size steps aside to use a portal, at a price that the promises leave open.
  oracle.is_exact = oracle.size % 2 == 1 or not next(oracle.open_portals)
  return oracle
end
