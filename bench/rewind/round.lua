-- Prints the milliseconds of a round of rollback in the core alone, and in a scene, whole and in parts; and the KiB
-- that a first and a second checkpoint take.
local measure = require "bench.measure"
local wend = require "wend"

local ROUNDS, TICKS = 200, 8

local params = { agents = 200, side = 512, avoid = true, style = "steps" }
local scene = assert(wend.scenario("bench/rewind/haulers.lua", { params = params }))
scene.world:run(10)

local function kept_kib(job)
  collectgarbage()
  local before = collectgarbage "count"
  local kept = job()
  collectgarbage()
  return collectgarbage "count" - before, kept
end

assert(wend.scenario {}):checkpoint() -- Loads the modules.
local first, start = kept_kib(function() return scene:checkpoint() end)
scene.world:step(TICKS)
local later, checkpoint = kept_kib(function() return scene:checkpoint() end)

-- The same agents in the same places, with none of Lua's.
local bare, buffer = assert(wend.restore(scene.world:snapshot())), wend.snapshot_buffer()

local function milliseconds(job)
  return function()
    local begun = os.clock()
    for _ = 1, ROUNDS do job() end
    return 1000 * (os.clock() - begun) / ROUNDS
  end
end

local function core_round()
  bare:step(TICKS)
  bare:restore(buffer)
  bare:snapshot(buffer)
end

local function scene_round()
  scene.world:step(TICKS)
  scene:rollback(checkpoint)
  scene:checkpoint(checkpoint)
end

bare:snapshot(buffer)
local got = measure.interleaved {
  core = milliseconds(core_round),
  scene = milliseconds(scene_round),
  checkpoint = milliseconds(function() scene:checkpoint(checkpoint) end),
  rollback = milliseconds(function() scene:rollback(checkpoint) end),
}
assert(scene.world:hash() == bare:hash() and start.tick < checkpoint.tick)
print(got.core, got.scene, got.checkpoint, got.rollback, first, later)
