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
  -- Or LuaJIT would find that it has the string already, and make none.
  local function play_and_forget()
    case.kept = nil
    collectgarbage()
    play()
  end
  local got = measure.interleaved {
    buffer = milliseconds(function() world:snapshot(buffer) end, play),
    copy = milliseconds(function() ffi.copy(copy, snapshot, #snapshot) end, play),
    restore = milliseconds(function() assert(world:restore(snapshot)) end, play),
    string = milliseconds(function() world:snapshot() end, play_and_forget),
    string_copy = milliseconds(function() case.kept = ffi.string(copy, #snapshot - 1) end, play_and_forget),
  }
  measure.heading("snapshots of 10,000 agents, " .. case.name)
  measure.row("size", #snapshot / 2 ^ 20, "MiB")
  measure.row("copying that into a buffer", got.copy, "ms")
  goal("snapshot into a buffer (1 ms, or 5 copies)", got.buffer, got.copy)
  goal("restore (likewise)", got.restore, got.copy)
  measure.row("copying it into a new string", got.string_copy, "ms")
  goal("snapshot as a new string (1 ms, or 5 of those)", got.string, got.string_copy)
  world:close()
end
