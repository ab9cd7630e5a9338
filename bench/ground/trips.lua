-- go_to on real maps with three kinds of slow ground, beside a plain A* over the same costs.
local ffi = require "ffi"
local grids = require "spec.support.grids"
local levels = require "bench.ground.levels"
local measure = require "bench.measure"
local new_dice = require "spec.support.dice"
local wend = require "wend"

local MAPS, TRIPS, SHORT, EDITS = { "Aftershock", "brc202d", "Berlin_0_256" }, 300, 30, 100

---@return string path A temporary file for the baseline.
local function write_problem(grid, trips)
  local path, costs = os.tmpname(), ffi.new("float[?]", grid.width * grid.height)
  for j = 0, grid.height - 1 do
    for i = 0, grid.width - 1 do costs[j * grid.width + i] = grid:get(i, j) end
  end
  local file = assert(io.open(path, "wb"))
  local function write(array) assert(file:write(ffi.string(array, ffi.sizeof(array)))) end
  write(ffi.new("int[2]", grid.width, grid.height))
  write(costs)
  for _, trip in ipairs(trips) do write(ffi.new("int[4]", trip)) end
  file:close()
  return path
end

---@return number microseconds The mean.
---@return number[] least The cost of each trip's cheapest 8-way path.
local function run_astar(problem)
  local figures, total, least = { measure.command("%s ground '%s'", measure.program("baselines"), problem) }, 0, {}
  for at = 1, #figures / 2 do total, least[at] = total + figures[2 * at - 1], figures[2 * at] end
  return total / #least, least
end

---@return number mean
---@return number worst
local function cost_ratios(agent, trips, least)
  local total, worst = 0, 0
  for at, trip in ipairs(trips) do
    local _, route = levels.plan(agent, trip)
    assert(route[#route][1] == trip[3] and route[#route][2] == trip[4], "a route does not end on its goal")
    table.insert(route, 1, { trip[1], trip[2] })
    local ratio = grids.cost_along(agent.world.grid, route) / least[at]
    total, worst = total + ratio, math.max(worst, ratio)
  end
  return total / #trips, worst
end

-- A cell in the middle of a route gets dearer, and the trip is planned again. The edit's price is what that takes more
-- than the next time. Putting the cell back, and what that spoils, is not timed.
local function editing(agent, trips)
  local grid, extra = agent.world.grid, 0
  for at = 1, EDITS do
    local _, route = levels.plan(agent, trips[at])
    local middle = route[math.ceil(#route / 2)]
    local i, j = grid:to_cell(middle[1], middle[2])
    local before, start = grid:get(i, j), wend.now()
    grid:set(i, j, before + 1)
    extra = extra + (wend.now() - start) * 1e6 + levels.plan(agent, trips[at])
    extra = extra - levels.plan(agent, trips[at])
    grid:set(i, j, before)
    levels.plan(agent, trips[at])
  end
  return extra / EDITS
end

local function report(title, grid, dice)
  local others, long = levels.trips(dice, grid, TRIPS), levels.trips(dice, grid, TRIPS)
  local short = levels.trips(dice, grid, TRIPS, { under = SHORT })
  local long_problem, short_problem = write_problem(grid, long), write_problem(grid, short)
  local least_long, least_short

  -- Every round starts afresh, so that no trip is timed on caches that it has warmed itself.
  local function on_copy(warming, job, trips)
    return function()
      local agent = levels.planner(grid)
      if warming then levels.plan_all(agent, warming) end
      local figure = job(agent, trips)
      agent.world:close()
      return figure
    end
  end
  local us = measure.interleaved {
    astar = function()
      local mean
      mean, least_long = run_astar(long_problem)
      return mean
    end,
    astar_short = function()
      local mean
      mean, least_short = run_astar(short_problem)
      return mean
    end,
    warm = on_copy(others, levels.plan_all, long),
    warm_short = on_copy(others, levels.plan_all, short),
    cold = on_copy(nil, levels.plan_all, long),
    first = on_copy(nil, levels.plan, long[1]),
    edit = on_copy(long, editing, long),
  }
  os.remove(long_problem)
  os.remove(short_problem)
  local agent = levels.planner(grid)
  local mean, worst = cost_ratios(agent, long, least_long)
  local short_mean, short_worst = cost_ratios(agent, short, least_short)
  agent.world:close()

  measure.heading("ground: " .. title)
  measure.row("go_to, until it has its route", us.warm, "us", ("plain C A* %.0f"):format(us.astar))
  measure.goal("against plain C A*", us.astar / us.warm, "x", "at least", 15)
  measure.goal("cost over that of the cheapest 8-way path, mean", mean, "x", "at most", 1.02)
  measure.goal("the same, worst", worst, "x", "at most", 1.15)
  measure.row(("the first %d trips, from cold caches"):format(TRIPS), us.cold, "us",
    ("the very first %.0f"):format(us.first))
  measure.row("an edit on a route, to the next trip there", us.edit, "us")
  measure.row(("trips under %d cells"):format(SHORT), us.warm_short, "us",
    ("plain C A* %.1f; cost %.3f, worst %.3f"):format(us.astar_short, short_mean, short_worst))
end

local data = measure.data("ground on real maps")
for seed, name in ipairs(data and MAPS or {}) do
  for _, ground in ipairs(levels.GROUNDS) do
    local grid, dice = assert(wend.load_map(("%s/movingai/%s.map"):format(data, name))).grid, new_dice(seed)
    ground.lay(grid, dice)
    report(name .. ", " .. ground.name, grid, dice)
  end
end
