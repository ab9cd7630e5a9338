local wend = require "wend"

describe("scripts/rts.lua", function()
  it("selects with a box, sends with a right click, and queues with Shift", function()
    local scene = assert(wend.scenario("scripts/rts.lua", { params = { units = 4 } }))
    local world, input = scene.world, scene.script.input
    world:run(20)
    for _, kind in ipairs { "press", "drag", "release" } do
      local event = { type = kind, button = "left", start_x = 63, start_y = 35, x = 51, y = 25, shift = false }
      assert.is_true(input(world, event))
    end
    assert.equal(20, world:count("selected"))

    input(world, { type = "key", key = "1" })
    input(world, { type = "press", button = "right", x = 30, y = 30, shift = false })
    input(world, { type = "key", key = "2" })
    input(world, { type = "press", button = "right", x = 30, y = 16, shift = true })
    assert.equal(2, #world.data.flags)
    world:run(40)
    assert.equal(0, #world.data.flags)
    assert.equal(20, #world:find { x = 15, y = 13, width = 30, height = 6, tag = "selected" })
  end)
end)

describe("scripts/evacuation.lua", function()
  it("gets everyone out", function()
    local world = assert(wend.scenario("scripts/evacuation.lua")).world
    world:run(120)
    assert.same({ 0, 360 }, { world:count(), world.data.out })
  end)
end)
