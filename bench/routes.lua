-- Scene "routes": the Moving AI queries beside a plain A*, shared goals, edits, and what a grid costs.
local looping = require "bench.looping"
local measure = require "bench.measure"
local wend = require "wend"

local MAPS = {
  { "Aftershock", 4 }, { "Berlin_0_256", 2 }, { "arena", 1 }, { "brc202d", 6 }, { "den312d", 1 }, { "lak303d", 2 },
  { "maze512-8-0", 60 }, { "random512-25-0", 12 }, -- With how many queries make one step, to keep A* short.
}

local function queries_of(path, every)
  local queries, seen = {}, 0
  for line in io.lines(path) do
    local x0, y0, x1, y1 = line:match("%.map%s+%d+%s+%d+%s+(%d+)%s+(%d+)%s+(%d+)%s+(%d+)")
    if x0 and seen % every == 0 then queries[#queries + 1] = { x0 + 0.5, y0 + 0.5, x1 + 0.5, y1 + 0.5 } end
    seen = seen + (x0 and 1 or 0)
  end
  return queries
end

local function finding(grid, queries, options)
  return function()
    local start = wend.now()
    for _, query in ipairs(queries) do assert(grid:find_path(query[1], query[2], query[3], query[4], options)) end
    return (wend.now() - start) * 1e6 / #queries
  end
end

local function planning_for_crowd(grid, goal)
  local world = wend.world { grid = grid:clone() }
  local last
  while world:count() < 10000 do
    local x, y = grid:to_world(world:random(0, grid.width - 1), world:random(0, grid.height - 1))
    if grid:reachable(x, y, goal[3], goal[4]) then
      last = world:spawn { x = x, y = y }
      last:go_to(goal[3], goal[4])
    end
  end
  assert(world:run(60, function() return last:velocity() ~= 0 or select(2, last:velocity()) ~= 0 end))
  return world:stats().phases.plan * 1000
end

-- Each edit is followed by a question, so that the regions have to catch up with it.
local function editing(grid, query)
  local dice, start = wend.world(), wend.now()
  for _ = 1, 1000 do
    local i, j = dice:random(0, grid.width - 1), dice:random(0, grid.height - 1)
    local before = grid:get(i, j)
    for _, cost in ipairs { before == 1 and wend.WALL or 1, before } do
      grid:set(i, j, cost)
      grid:reachable(query[1], query[2], query[3], query[4])
    end
  end
  return (wend.now() - start) * 1e6 / 2000
end

local data = measure.data("routes on real maps")
if data then measure.heading("routes: microseconds a query, as a Lua table of points") end
for _, map in ipairs(data and MAPS or {}) do
  local name, path = map[1], ("%s/movingai/%s.map"):format(data, map[1])
  local grid, queries = assert(wend.load_map(path)).grid, queries_of(path .. ".scen", map[2])
  local is_headline = name == "Aftershock"
  local got = measure.interleaved {
    astar = function()
      return measure.command("%s astar '%s' '%s.scen' %d", measure.program("baselines"), path, path, map[2])
    end,
    plain = finding(grid, queries, { smooth = false }),
    smooth = finding(grid, queries),
    crowd = is_headline and function() return planning_for_crowd(grid, queries[#queries]) end or nil,
    edit = is_headline and function() return editing(grid, queries[#queries]) end or nil,
  }
  measure.row(name .. ": plain C A*", got.astar, "us", ("wend %.1f, smoothed %.1f"):format(got.plain, got.smooth))
  measure.goal(name .. ": against that", got.astar / got.plain, "x", "at least", is_headline and 40 or 1)
  if is_headline then
    measure.goal(name .. ": planning for 10,000 agents with one goal", got.crowd, "ms", "at most", 100)
    measure.goal(name .. ": an edit, then a question", got.edit, "us", "at most", 100)
  end
end

local function ticking(options)
  local world = looping(1e5, 100, options)
  return function()
    local start = wend.now()
    world:step(1200)
    return wend.now() - start
  end
end

measure.heading("routes: what a grid costs")
local got = measure.interleaved {
  without = ticking(), with = ticking { grid = wend.grid { width = 102, height = 102, x = -1, y = -1 } },
}
measure.goal("\"paths\" on an open grid, over without", got.with / got.without, "x", "at most", 2)
local large = wend.grid { width = 4096, height = 4096 }
large:fill(2000, 0, 1, 4000, wend.WALL)
assert(large:find_path(0.5, 0.5, 4095.5, 0.5))
measure.goal("a cell of 4096 x 4096, after a search", large.bytes / 4096 ^ 2, "bytes", "at most", 16)
