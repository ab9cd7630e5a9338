local interpreted = require "spec.support.interpreted"
local soak = require "spec.support.soak"

describe("constant spawning, ordering, wall edits and reloads", function()
  it("keep memory flat in Lua and in C", function()
    local world, samples = interpreted(soak.run, 9, 60)
    assert.is_true(world:stats().arrivals > 1000)
    assert.is_true(world.data.heard > 1000)
    assert.is_true(soak.growth(samples, "lua") < soak.SLACK_BYTES)
    assert.is_true(soak.growth(samples, "c") < soak.SLACK_BYTES)
  end)
end)
