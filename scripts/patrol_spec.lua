-- How to test a scenario of your own. From the checkout: tools/test scripts/patrol_spec.lua
local wend = require "wend"
require "wend.busted"

local function load_patrol()
  return assert(wend.scenario("scripts/patrol.lua", { params = { guards = 1, quiet = true } }))
end

local function first(world, tag) return world:agents(tag)() end

describe("the patrol", function()
  it("sends the courier from post to post", function()
    local courier = first(load_patrol().world, "courier")
    assert.arrives(courier, 2)
    assert.is_at(courier, 4, 3)
    assert.arrives(courier, 4)
    assert.is_at(courier, 16, 9)
  end)

  it("keeps a guard to its beat", function()
    local world = load_patrol().world
    assert.stays_within(first(world, "guard"), { x = -4, y = -0.5, width = 24.5, height = 13 }, 60)
    assert.is_true(world.data.corners >= 12)
  end)

  it("plays the same when fast-forwarded", function()
    assert.same_at_any_time_scale(load_patrol, 30)
  end)
end)
