local wend = require "wend"

describe("order.miss", function()
  local world, walker
  before_each(function()
    world = wend.world { agent = { speed = 4, avoid = true } }
    world:spawn { x = 10, y = 0, radius = 1, speed = 0 }
    walker = world:spawn { x = 0, y = 0 }
  end)

  it("is nil unless others kept the agent from its goal", function()
    local order = walker:move_to(5, 0)
    assert.is_nil(order.miss)
    world:run(5)
    assert.same({ "arrived" }, { order.status, order.miss })
    assert.has_error(function() order.miss = 1 end)
  end)

  it("is how far it stands from the goal, or from `within` it, by the time of its handler", function()
    for _, within in ipairs { 0, 0.5 } do
      local heard
      walker:teleport(0, 0)
      walker:move_to(10, 0, { within = within, on_arrive = function(_, order) heard = order.miss end })
      world:run(20)
      local x, y = walker:position()
      assert.near(math.sqrt((x - 10) ^ 2 + y ^ 2) - within, heard, 0.01)
      assert.near(1.4 - within, heard, 0.3)
    end
  end)

  it("is the largest of the members' for a group, also in a restored world", function()
    local order = world:group({ walker, world:spawn { x = -90, y = 0, radius = 0.1 } }):move_to(10, 0)
    local near, far = order:orders()[1], order:orders()[2]
    world:run(15)
    assert.same({ "active", "arrived" }, { order.status, near.status })
    local miss, snapshot = near.miss, world:snapshot()
    assert.is_true(miss > 1)
    world:run(30)
    assert.equal("arrived", order.status)
    assert.equal(math.max(miss, far.miss), order.miss)

    world:restore(snapshot)
    assert.equal(miss, order.group.order:orders()[1].miss)
  end)
end)

describe("agent:waits_for", function()
  it("names the one that it gives way to in a corridor, and else nobody", function()
    local grid = wend.grid { width = 24, height = 9 }
    grid:fill(8, 0, 8, 9, wend.WALL)
    grid:fill(8, 4, 8, 1, 1)
    local world = wend.world { grid = grid, agent = { speed = 4, avoid = true } }
    local first, second = world:spawn { x = 6.5, y = 4.5 }, world:spawn { x = 17.5, y = 4.5 }
    assert.is_nil(second:waits_for())
    first:go_to(22.5, 4.5)
    second:go_to(1.5, 4.5)
    while not second:waits_for() and world.time < 5 do world:step(1) end
    assert.equal(first, second:waits_for())
    assert.is_nil(first:waits_for())
    first:despawn()
    assert.is_nil(second:waits_for())
    assert.error_matches(function() first:waits_for() end, "despawned")
  end)
end)
