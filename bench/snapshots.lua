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

local function goal(label, got, copy) measure.goal(label, got, "ms", "at most", math.max(1, 5 * copy)) end

local cases = {
  { name = "each going to a point", world = travellers(false) },
  { name = "each on a path of its own", world = require("bench.looping")(AGENTS, 100) },
  { name = "all avoiding each other", world = travellers(true) },
}

for _, case in ipairs(cases) do
  local world = case.world
  world:step(60)
  local snapshot, buffer = world:snapshot(), wend.snapshot_buffer()
  local copy = ffi.new("char[?]", #snapshot)
  local function play() world:step(8) end
  local got = measure.interleaved {
    buffer = milliseconds(function() world:snapshot(buffer) end, play),
    copy = milliseconds(function() ffi.copy(copy, snapshot, #snapshot) end, play),
    restore = milliseconds(function() assert(world:restore(snapshot)) end, play),
    snapshot = milliseconds(function() world:snapshot() end, play),
  }
  measure.heading("snapshots of 10,000 agents, " .. case.name)
  measure.row("size", #snapshot / 2 ^ 20, "MiB")
  measure.row("copying that", got.copy, "ms")
  goal("snapshot (1 ms, or 5 copies)", got.snapshot, got.copy)
  goal("snapshot into a buffer (likewise)", got.buffer, got.copy)
  goal("restore (likewise)", got.restore, got.copy)
  case.copy = got.copy
end

-- Each round above comes to the same states, so LuaJIT mostly finds that it has the string already. A new one also
-- costs its pages.
measure.heading("snapshots as strings that LuaJIT does not have yet")
for _, case in ipairs(cases) do
  local world = case.world
  local got = measure.interleaved {
    snapshot = milliseconds(function() world:snapshot() end, function()
      collectgarbage()
      world:step()
    end),
  }
  goal(case.name, got.snapshot, case.copy)
  world:close()
end
