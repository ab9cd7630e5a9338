-- Many goals for one agent, and one goal for many agents, on 256 x 256 cells with roads.
local levels = require "bench.ground.levels"
local measure = require "bench.measure"
local new_dice = require "spec.support.dice"
local wend = require "wend"

local QUESTIONS, GOALS, AGENTS, CROSSROADS = 200, 30, 2000, { 116.5, 116.5 }

local grid, dice = levels.country(256), new_dice(1)
local trips, goals = levels.trips(dice, grid, QUESTIONS), {}
for at, trip in ipairs(levels.trips(dice, grid, GOALS, { to = CROSSROADS })) do goals[at] = { trip[1], trip[2] } end

local function asking(question, fast)
  local options = { radius = levels.RADIUS, fast = fast }
  local function ask_all()
    local start = wend.now()
    for _, trip in ipairs(trips) do question(trip, options) end
    return (wend.now() - start) * 1e6 / #trips
  end
  ask_all()
  return ask_all
end

local function route(trip, options) assert(grid:find_path(trip[1], trip[2], trip[3], trip[4], options)) end
local function nearest(trip, options) grid:nearest(trip[1], trip[2], goals, options) end

local us = measure.interleaved {
  route = asking(route), fast_route = asking(route, true),
  nearest = asking(nearest), fast_nearest = asking(nearest, true),
}
measure.heading(("ground: the nearest of %d goals, on 256 x 256 with roads"):format(GOALS))
measure.row("find_path between two random cells", us.route, "us", ("fast %.1f"):format(us.fast_route))
measure.row("nearest", us.nearest, "us", ("fast %.1f"):format(us.fast_nearest))
measure.goal("nearest over find_path", us.nearest / us.route, "x", "at most", 2)
measure.goal("the same, both fast", us.fast_nearest / us.fast_route, "x", "at most", 2)
measure.row("the exact nearest over the fast find_path", us.nearest / us.fast_route, "x")

---@param classes (string|false)[] Each gets its own crowd. False is no class.
local function sharing(classes)
  local starts, searches = {}, nil
  for at, class in ipairs(classes) do
    starts[at] = levels.trips(dice, grid, AGENTS, { to = CROSSROADS, class = class or nil })
  end
  local ms = measure.interleaved {
    plan = function()
      local world = wend.world { grid = grid:clone(), agent = { speed = 0.001 } }
      for at, class in ipairs(classes) do
        for _, trip in ipairs(starts[at]) do
          world:spawn { x = trip[1], y = trip[2], class = class or nil }:go_to(trip[3], trip[4])
        end
      end
      assert(world:run(60, function()
        for agent in world:agents() do
          if not agent:eta() then return false end
        end
        return true
      end))
      local stats = world:stats()
      searches = stats.searches
      world:close()
      return stats.phases.plan * 1000
    end,
  }
  return searches, ms.plan
end

measure.heading("ground: 2,000 agents of a class with one goal, there")
for _, case in ipairs {
  { "no class", { false } }, { "carts", { "cart" } }, { "scouts", { "scout" } },
  { "all three at once", { false, "cart", "scout" } },
} do
  local searches, ms = sharing(case[2])
  measure.goal(case[1], searches, "searches", "at most", #case[2])
  measure.row(case[1] .. ", all the planning", ms, "ms")
end
