-- Scene "cliffs": what scripts do to many things at once must cost about the same for each among ten times as many.
local measure = require "bench.measure"

local FEW, MANY = 10000, 100000
local MOST_GROWTH = 2.5 -- n log n alone gives 1.25, and the rest is for leaving the cache. A square gives 10.
local JOBS = {
  { "nearest", "the nearest foe" },
  { "teleports", "the nearest foe, and a teleport" },
  { "claims", "the nearest without a tag, and tagging it" },
  { "free_spots", "a find in a circle, and a spawn if it is free" },
  { "handlers", "adding and cancelling a handler" },
  { "timers", "a timer that fires or is cancelled" },
  { "zones", "120 ticks of a walker, with a zone for every 30" },
  { "zones_come_and_go", "making and removing a zone for every 10 agents" },
  { "despawns", "despawning an agent that awaits an order" },
  { "steps", "10 steps of a behaviour" },
  { "coroutines", "10 sleeps of a coroutine" },
}

for _, vm in ipairs { { "5.1", "LuaJIT" }, { "5.4", "Lua 5.4" } } do
  measure.heading(("cliffs on %s: for each of 10,000, and the growth of that among 100,000"):format(vm[2]))
  for _, job in ipairs(JOBS) do
    local few, many = measure.command("tools/lua %s bench/cliffs/run.lua %s %d %d", vm[1], job[1], FEW, MANY)
    measure.row(job[2], few, "us")
    measure.goal("", many / few, "x", "at most", MOST_GROWTH)
  end
end

require "bench.cliffs.frames"
require "bench.cliffs.avoiders"
