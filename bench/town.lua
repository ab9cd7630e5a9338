-- Scene "town": the frames of a whole game, at its usual size and at ten times that. Each figure is from one run.
-- WEND_BASELINE may name a built checkout of an earlier release, which then plays the same town.
local measure = require "bench.measure"

local TOWN, CITY = { walkers = 3000, blocks = 16 }, { walkers = 30000, blocks = 51 }
local SECONDS, FRAME = 240, 1000 / 60 -- The second in milliseconds.
local KINDS = {
  { avoid = "false", speed_up = 8 }, { avoid = "true", speed_up = 4, of_free_flow = 0.7 },
  { avoid = "soft", of_free_flow = 0.9 },
}

local function described(size, threads) return ("%d,%d,%d"):format(size.walkers, size.blocks, threads) end

---@param lua string The command that runs a checkout's tools/lua.
---@param ... string Towns.
---@return { trips: number, failures: number, mean: number, slowest: number } ... One for each.
local function play(lua, vm, avoid, ...)
  local towns = table.concat({ ... }, " ")
  local figures, results = { measure.command("%s %s bench/town/play.lua %d %s %s", lua, vm, SECONDS, avoid, towns) }, {}
  for at = 1, #figures, 4 do
    table.insert(results,
      { trips = figures[at], failures = figures[at + 1], mean = figures[at + 2], slowest = figures[at + 3] })
  end
  return unpack(results)
end

local function report_against_baseline(checkout, vm, kind, now)
  -- make exports these two, and they would lead the baseline to this checkout's build.
  local before = play(("env -u OUT -u CONFIG '%s/tools/lua'"):format(checkout), vm, kind.avoid, described(TOWN, 1))
  measure.row("the baseline's mean frame", before.mean, "ms", ("%d trips"):format(before.trips))
  measure.goal("speed, against the baseline", before.mean / now.mean, "x", "at least", kind.speed_up)
  measure.goal("trips, against the baseline", now.trips / before.trips, "x", "at least", 1)
end

local function report_growth(vm, kind)
  local town, one, two = play("tools/lua", vm, kind.avoid, described(TOWN, 1), described(CITY, 1), described(CITY, 2))
  measure.row("ten times the town: mean frame", one.mean, "ms")
  measure.goal("  for each walker, against the town", one.mean / CITY.walkers / (town.mean / TOWN.walkers), "x",
    "at most", 1.5)
  measure.goal("  speed of two threads", one.mean / two.mean, "x", "at least", 1.4)
end

local baseline = os.getenv("WEND_BASELINE")
for _, vm in ipairs { { "5.1", "LuaJIT" }, { "5.4", "Lua 5.4" } } do
  local free_flow
  for _, kind in ipairs(KINDS) do
    measure.heading(("town on %s, with avoid = %s"):format(vm[2], kind.avoid))
    local town = play("tools/lua", vm[1], kind.avoid, described(TOWN, 1))
    free_flow = free_flow or town.trips
    measure.row("mean frame", town.mean, "ms", ("%.0f times real time"):format(FRAME / town.mean))
    measure.goal("the slowest in a hundred, over the mean", town.slowest / town.mean, "x", "at most", 3)
    measure.row("trips", town.trips, "", ("%d failed"):format(town.failures))
    if kind.of_free_flow then
      measure.goal("  over free flow", town.trips / free_flow, "x", "at least", kind.of_free_flow)
    end
    if kind.speed_up and baseline then report_against_baseline(baseline, vm[1], kind, town) end
    if kind.speed_up and vm[1] == "5.1" then report_growth(vm[1], kind) end
  end
end
