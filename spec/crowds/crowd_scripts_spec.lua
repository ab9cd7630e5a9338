local wend = require "wend"

describe("scripts/rts.lua", function()
  local world, input
  before_each(function()
    local scene = assert(wend.scenario("scripts/rts.lua", { params = { infantry = 6 } }))
    world, input = scene.world, function(event) return scene.script.input(scene.world, event) end
  end)

  local function select_box(x, y, start_x, start_y)
    for _, kind in ipairs { "press", "drag", "release" } do
      assert.is_true(input { type = kind, button = "left", start_x = start_x, start_y = start_y, x = x, y = y,
        shift = false })
    end
  end

  local function count_near(x, y, radius) return #world:find { x = x, y = y, radius = radius, tag = "selected" } end

  it("selects its own units with a box, marches with a right click, and queues with Shift", function()
    select_box(12, 0, 64, 25)
    assert.equal(9, world:count("selected"))
    input { type = "key", key = "3" }
    input { type = "press", button = "right", x = 8, y = 8 }
    input { type = "press", button = "right", x = 8, y = 20, shift = true }
    assert.equal(2, #world:find { tag = "selected" }[1]:orders())
    world:run(25)
    assert.equal(9, count_near(8, 20, 4))
  end)

  it("fights on an attack-move, and then goes on to where it was sent", function()
    for unit in world:agents("red") do
      if unit.data.kind ~= "infantry" then unit:despawn() end
    end
    select_box(0, 0, 20, 25)
    input { type = "press", button = "right", x = 58, y = 5, ctrl = true }
    world:run(45)
    assert.same({ 0, world:count("selected") }, { world:count("red"), count_near(58, 5, 9) })
    assert.is_true(world:count("selected") > 6)
  end)

  it("holds position, and builds only where nobody stands", function()
    input { type = "key", key = "s" }
    input { type = "key", key = "b", x = 15.5, y = 15.5 }
    assert.equal("Someone is in the way", world.data.refusal.reason)
    input { type = "key", key = "b", x = 5.5, y = 5.5 }
    world:run(3)
    assert.same({ "bunker", 11 }, { world.grid:terrain_at(6, 6), count_near(12, 16, 7) })
  end)
end)

describe("scripts/evacuation.lua", function()
  it("gets everyone out", function()
    local world = assert(wend.scenario("scripts/evacuation.lua")).world
    world:run(120)
    assert.same({ 0, 360 }, { world:count(), world.data.out })
  end)
end)
