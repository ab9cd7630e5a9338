local examples = require "spec.support.examples"
local new_dice = require "spec.support.dice"
local new_sandbox = require "spec.support.sandbox"
local outcome = require "spec.support.outcome"
local plays = require "spec.support.plays"
local subprocess = require "spec.support.subprocess"
local wend = require "wend"
require "wend.busted"

local SAVES = tonumber(os.getenv "WEND_SEEDS") or 2
local ROLLBACK_SECONDS = os.getenv "WEND_SEEDS" and math.huge or 3

-- The first line that differs says more than two long texts do.
local function assert_same_outcome(expected, actual, what)
  local next_actual = (actual .. "\n"):gmatch "(.-)\n"
  for line in (expected .. "\n"):gmatch "(.-)\n" do
    local other = next_actual()
    if line ~= other then error(("%s: %s, but in the unbroken run %s"):format(what, tostring(other), line), 2) end
  end
  assert.is_nil(next_actual())
end

-- Saves of one run, from a random tick in each of its equal parts.
local function random_saves(play)
  local scene, saves, dice = play.start(), {}, new_dice(play.last_tick + (jit and 1 or 0))
  for part = 1, SAVES do
    play.run(scene, math.floor((part - dice:unit()) * play.last_tick / SAVES))
    assert.is_true((scene:exact()))
    saves[part] = { tick = scene.world.tick, text = assert(scene:save()) }
  end
  return saves
end

for path, play in pairs(plays) do
  describe(path, function()
    it("ends as the unbroken run does from a save at any tick, on either VM", function()
      local sandbox, unbroken = new_sandbox(), play.run(play.start(), play.last_tick)
      finally(function() sandbox:remove() end)
      local expected = outcome(unbroken.world)
      for _, save in ipairs(random_saves(play)) do
        local loaded = play.run(play.start(save.text), play.last_tick)
        assert_same_outcome(expected, outcome(loaded.world), "from tick " .. save.tick)
        assert.same({}, loaded.warnings)
        assert.is_nil(wend.compare(assert(unbroken:save()), assert(loaded:save())))

        assert_same_outcome(expected, subprocess.on_other_vm(([[
          local play = require("spec.support.plays")[%q]
          local scene = play.run(play.start(io.open(%q, "rb"):read "*a"), play.last_tick)
          io.write(require "spec.support.outcome" (scene.world))
        ]]):format(path, sandbox:write("save", save.text))), "on the other VM from tick " .. save.tick)
      end
    end)

    it("survives a rollback at every tick", function()
      local seconds = math.min(play.seconds, ROLLBACK_SECONDS)
      local first_tick = math.floor((play.last_tick - 60 * seconds) * 0.7)
      assert.survives_rollback(function() return play.run(play.start(), first_tick) end, seconds)
    end)
  end)
end

describe("scripts/cutscene.lua", function()
  it("is the only example that is not tried above", function()
    for _, name in ipairs(examples) do assert.equal(name == "cutscene", not plays[("scripts/%s.lua"):format(name)]) end
  end)

  it("waits in a coroutine, says where, and starts again after a load", function()
    local scene = assert(wend.scenario "scripts/cutscene.lua")
    scene.world:run(5)
    local is_exact, why = scene:exact()
    assert.is_false(is_exact)
    assert.matches("cutscene%.lua:%d+", why)

    local loaded = assert(wend.scenario("scripts/cutscene.lua", { from = assert(scene:save()) }))
    for _, each in ipairs { scene, loaded } do
      assert.is_true(each.world:run(30, function(world) return world.data.has_crossed end))
      assert.is_true((each:exact()))
    end
    assert.equal(scene.world.tick + 5 * 60, loaded.world.tick)
  end)
end)
