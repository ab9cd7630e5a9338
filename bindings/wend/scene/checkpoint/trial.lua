-- The trial behind assert.survives_rollback: every tick is played, taken back and played again.
local behaviours = require "wend.behaviours"
local checkpoints = require "wend.scene.checkpoint"
local compare = require "wend.compare"
local core = require "wend.core"
local save = require "wend.scene.save"
local timers = require "wend.timers"

local USUAL_CAUSE = "does a script change a variable outside `data`, or depend on the order of `pairs`?"

---@param run wend.Run
---@return string save Only for comparing.
local function state_of(run) return assert(save.write(run, true)) end

---The runs come one after the other, because they may share variables.
---@param start fun(): wend.Run
---@param seconds number
---@return string? difference
return function(start, seconds)
  local unbroken, hashes = start(), {}
  for tick = 1, timers.whole_ticks((seconds + 0.0) * unbroken.world.tick_rate) do
    unbroken.world:step()
    hashes[tick] = unbroken.world:hash()
  end
  local expected, run = state_of(unbroken), start()
  local world, played, checkpoint, cause = run.world, 0, nil, nil
  while played < #hashes and (played == 0 or world:hash() == hashes[played]) do
    cause = cause or select(2, behaviours.are_exact(core.state(world)))
    checkpoint = checkpoints.take(run, checkpoint)
    world:step()
    checkpoints.roll_back(run, checkpoint)
    world:step()
    played = played + 1
  end
  local got = state_of(run)
  if played < #hashes then
    unbroken = start()
    unbroken.world:step(played)
    expected = state_of(unbroken)
  end
  local difference = compare.or_raise(got, expected) or played < #hashes and "two unbroken runs differ"
  if not difference then return nil end
  return ("it differs from the unbroken run at tick %d: %s\n  %s"):format(world.tick, difference, cause or USUAL_CAUSE)
end
