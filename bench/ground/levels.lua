-- The grids of the scene "ground", and trips over them.
local new_dice = require "spec.support.dice"
local wend = require "wend"

local levels = {}

local WALL, sin = wend.WALL, math.sin

---@alias bench.Trip number[] From x, y to x, y, each the centre of a cell.

levels.RADIUS, levels.NO_BUDGET = 0.4, 2 ^ 31

---@param grid wend.Grid
---@param cost_at fun(i: integer, j: integer): number
local function cover(grid, cost_at)
  for j = 0, grid.height - 1 do
    for i = 0, grid.width - 1 do
      if grid:get(i, j) ~= WALL then grid:set(i, j, cost_at(i, j)) end
    end
  end
end

local function patch_at(i, j)
  local v = sin(i / 17 + 2 * sin(j / 29)) + sin(j / 13 + 2 * sin(i / 23))
  return v > 1.1 and 4 or v > 0.3 and 2 or v > -0.6 and 1.4 or 1
end

---@param dice table
---@param grid wend.Grid
---@return integer i
---@return integer j
function levels.free_cell(dice, grid)
  while true do
    local i, j = dice:whole(0, grid.width - 1), dice:whole(0, grid.height - 1)
    if grid:get(i, j) ~= WALL then return i, j end
  end
end

---@type { name: string, lay: fun(grid: wend.Grid, dice: table) }[]
levels.GROUNDS = {
  { name = "one slow cell", lay = function(grid, dice)
    local i, j = levels.free_cell(dice, grid)
    grid:set(i, j, 3)
  end },
  { name = "patches", lay = function(grid) cover(grid, patch_at) end },
  { name = "speckled", lay = function(grid, dice)
    cover(grid, function() return dice:chance(0.25) and dice:whole(2, 4) or 1 end)
  end },
}

---Open country with rocks, marshes and a net of roads. The class "cart" keeps out of marshes, and "scout" likes them.
---@param side integer
---@param rocks? number How many to a cell. Default 0.004.
---@return wend.Grid
function levels.country(side, rocks)
  local grid, dice = wend.grid { width = side, height = side }, new_dice(side)
  grid:terrain("road", 0.5)
  grid:terrain("marsh", 3)
  grid:class("cart", { marsh = WALL })
  grid:class("scout", { marsh = 1.2, road = 0.8 })
  local function scatter(share, largest, ground)
    for _ = 1, side * side * share do
      grid:fill(dice:whole(0, side - largest), dice:whole(0, side - largest), dice:whole(2, largest),
        dice:whole(2, largest), ground)
    end
  end
  scatter(0.001, 20, "marsh")
  scatter(rocks or 0.004, 9, WALL)
  for at = 20, side - 2, 48 do
    grid:fill(at, 0, 2, side, "road")
    grid:fill(0, at, side, 2, "road")
  end
  return grid
end

---Trips that can be made. They are chosen on a copy, so the grid's caches stay as they are.
---@param dice table
---@param grid wend.Grid
---@param count integer
---@param options? { under: number?, to: number[]?, radius: number?, class: string? } `under` limits the distance.
---@return bench.Trip[]
function levels.trips(dice, grid, count, options)
  options = options or {}
  local copy, trips, under = grid:clone(), {}, options.under or math.huge
  local who = options.class and { radius = options.radius or levels.RADIUS, class = options.class }
    or options.radius or levels.RADIUS
  while #trips < count do
    local x0, y0 = grid:to_world(levels.free_cell(dice, grid))
    local x1, y1 = grid:to_world(levels.free_cell(dice, grid))
    if options.to then x1, y1 = options.to[1], options.to[2] end
    if options.under then x1, y1 = x0 + dice:whole(-under, under), y0 + dice:whole(-under, under) end
    local distance = math.sqrt((x1 - x0) ^ 2 + (y1 - y0) ^ 2)
    if distance > 0 and distance < under and copy:reachable(x0, y0, x1, y1, who) then
      trips[#trips + 1] = { x0, y0, x1, y1 }
    end
  end
  return trips
end

---An agent that plans with no budget, and is too slow to pass a point in the tick that gives it its route.
---@param grid wend.Grid It gets a copy, whose caches are cold.
---@return wend.Agent
function levels.planner(grid)
  local world = wend.world { grid = grid:clone(), search_budget = levels.NO_BUDGET }
  local x, y = grid:to_world(levels.free_cell(new_dice(1), grid))
  return world:spawn { x = x, y = y, radius = levels.RADIUS, speed = 0.001 }
end

---@param agent wend.Agent
---@param trip bench.Trip
---@return number microseconds From the order until the agent has its route.
---@return number[][] route
function levels.plan(agent, trip)
  local world = agent.world
  agent:teleport(trip[1], trip[2])
  local start = wend.now()
  local order = agent:go_to(trip[3], trip[4])
  while true do
    world:step()
    local route = agent:path()
    if route[1] then return (wend.now() - start) * 1e6, route end
    assert(order.status == "active", "a trip that can be made got no route")
  end
end

---@param agent wend.Agent
---@param trips bench.Trip[]
---@return number microseconds The mean.
function levels.plan_all(agent, trips)
  local total = 0
  for _, trip in ipairs(trips) do total = total + levels.plan(agent, trip) end
  return total / #trips
end

return levels
