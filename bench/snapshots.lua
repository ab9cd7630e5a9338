-- Scene "snapshots": taking and restoring 10,000 agents through Lua, beside a copy of as many bytes.
local ffi = require "ffi"
local measure = require "bench.measure"
local wend = require "wend"

local AGENTS, REPEATS = 10000, 30

local function travellers(avoid)
  local world = wend.world { agent = { speed = 4, avoid = avoid } }
  for i = 0, AGENTS - 1 do
    world:spawn { x = i % 100 * 2, y = math.floor(i / 100) * 2 }:move_to(world:random() * 200, world:random() * 200)
  end
  return world
end

local function milliseconds(job, before)
  return function()
    local times = {}
    for i = 1, REPEATS do
      if before then before() end
      local start = wend.now()
      job()
      times[i] = 1000 * (wend.now() - start)
    end
    return measure.median(times)
  end
end

for _, case in ipairs {
  { "each going to a point", travellers(false) },
  { "each on a path of its own", require("bench.looping")(AGENTS, 100) },
  { "all avoiding each other", travellers(true) },
} do
  local world = case[2]
  world:step(60)
  local snapshot = world:snapshot()
  local copy = ffi.new("char[?]", #snapshot)
  local function play() world:step(8) end
  local got = measure.interleaved {
    copy = milliseconds(function() ffi.copy(copy, snapshot, #snapshot) end, play),
    restore = milliseconds(function() assert(world:restore(snapshot)) end, play),
    snapshot = milliseconds(function() world:snapshot() end, play),
  }
  measure.heading("snapshots of 10,000 agents, " .. case[1])
  measure.row("size", #snapshot / 2 ^ 20, "MiB")
  measure.row("copying that", got.copy, "ms")
  for _, name in ipairs { "snapshot", "restore" } do
    measure.goal(name .. " (1 ms, or 5 copies)", got[name], "ms", "at most", math.max(1, 5 * got.copy))
  end
  world:close()
end
