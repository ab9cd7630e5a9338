-- Prints the milliseconds of a save of 10,000 scripted agents, its MiB, and the milliseconds of its load. The argument
-- is "steps" or "coroutines"; with the second it also runs on releases that have no steps.
local wend = require "wend"

local PATH = "bench/rewind/haulers.lua"

local scene = assert(wend.scenario(PATH, { params = { agents = 10000, style = arg[1] } }))
scene.world:run(5)

local function median_milliseconds(job)
  local times, result = {}, nil
  for at = 1, 5 do
    collectgarbage()
    local begun = os.clock()
    result = assert(job())
    times[at] = 1000 * (os.clock() - begun)
  end
  table.sort(times)
  return times[3], result
end

local save, text = median_milliseconds(function() return scene:save() end)
local load, loaded = median_milliseconds(function() return wend.scenario(PATH, { from = text }) end)
assert(loaded.world:hash() == scene.world:hash())
print(save, #text / 2 ^ 20, load)
