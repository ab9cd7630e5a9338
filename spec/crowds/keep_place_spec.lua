local wend = require "wend"

local function distance(agent, x, y)
  local at_x, at_y = agent:position()
  return math.sqrt((at_x - x) ^ 2 + (at_y - y) ^ 2)
end

local function run_until_idle(world, most_seconds)
  local limit = world.time + most_seconds
  while world:busy() and world.time < limit do world:step(1) end
  assert.is_false(world:busy())
end

describe("keep_place", function()
  local world, guard, heard
  before_each(function()
    world, heard = wend.world { agent = { speed = 4, avoid = true } }, {}
    guard = world:spawn { x = 5.5, y = 5.5, keep_place = true }
    for _, event in ipairs { "arrive", "waypoint", "fail", "cancel" } do
      guard:on(event, function() heard[#heard + 1] = event end)
    end
    world:step(1)
  end)

  it("is a field, a spawn option and a world's default", function()
    assert.is_true(guard.keep_place)
    assert.is_false(world:spawn().keep_place)
    local other = wend.world { agent = { keep_place = true } }
    assert.is_true(other:spawn().keep_place)
    assert.is_false(other:spawn({ keep_place = false }).keep_place)
    assert.is_true(world:spawn(setmetatable({}, { __index = { keep_place = true } })).keep_place)
    assert.error_matches(function() guard.keep_place = 1 end, "keep_place must be true or false")
    assert.error_matches(function() world:spawn { keep_place = "yes" } end, "keep_place must be true or false")
    assert.is_true(guard.keep_place)
  end)

  for _, avoid in ipairs { true, false } do
    it(("walks back after a shove, idle and with no event, with avoid = %s"):format(tostring(avoid)), function()
      guard.avoid = avoid
      guard:shove(3, 0)
      world:run(0.5)
      assert.is_true(guard:velocity() < 0)
      assert.same({ "idle" }, { guard:state(), guard.order })
      run_until_idle(world, 3)
      assert.same({ 5.5, 5.5 }, { guard:position() })
      assert.same({}, heard)
    end)
  end

  it("lets a column pass before it walks back", function()
    local orders, furthest = {}, 0
    for i = 1, 8 do orders[i] = world:spawn({ x = 2 - i, y = 5.4, priority = 1 }):move_to(30 - i, 5.4) end
    local was_back, returns = true, 0
    while world:busy() and world.time < 20 do
      world:step(1)
      local off = distance(guard, 5.5, 5.5)
      furthest, returns = math.max(furthest, off), returns + (off < 0.1 and not was_back and 1 or 0)
      was_back = off < 0.1
    end
    for _, order in ipairs(orders) do assert.equal("arrived", order.status) end
    assert.is_true(furthest > 0.5)
    assert.equal(1, returns)
    assert.same({ 5.5, 5.5 }, { guard:position() })
  end)

  it("waits while its spot is taken, without keeping the world busy", function()
    guard:shove(3, 0)
    world:step(1)
    local squatter = world:spawn { x = 5.5, y = 5.6 }
    run_until_idle(world, 2)
    world:run(5)
    assert.is_true(distance(guard, 5.5, 5.5) > 2)
    assert.same({ 5.5, 5.6 }, { squatter:position() })
    squatter:despawn()
    world:run(3)
    assert.same({ 5.5, 5.5 }, { guard:position() })
  end)

  it("changes places with one that was pushed onto its spot", function()
    local other = world:spawn { x = 8.5, y = 5.5, keep_place = true }
    world:step(1)
    guard:shove(3, 0)
    other:shove(-3, 0)
    run_until_idle(world, 10)
    assert.is_true(distance(guard, 5.5, 5.5) < 0.03 and distance(other, 8.5, 5.5) < 0.03)
  end)

  it("goes round a wall, and waits for a way if there is none", function()
    world.grid = wend.grid { width = 12, height = 12 }
    guard:shove(4, 0)
    world:step(1)
    world.grid:fill(7, 0, 1, 12, wend.WALL)
    run_until_idle(world, 5)
    assert.is_true(guard:position() > 8)
    world.grid:set(7, 10, 1)
    world:step(1)
    run_until_idle(world, 10)
    assert.same({ 5.5, 5.5 }, { guard:position() })
    assert.same({}, heard)
  end)

  it("takes a new spot from an order or a teleport", function()
    for _, move in ipairs { guard.move_to, guard.teleport } do
      local x = guard:position() + 2
      guard:shove(0, 3)
      world:run(0.4)
      move(guard, x, 1)
      run_until_idle(world, 5)
      guard:shove(0, 1)
      run_until_idle(world, 5)
      assert.same({ x, 1 }, { guard:position() })
    end
    assert.same({ "arrive" }, heard)
  end)

  it("stops walking back when it is turned off", function()
    guard:shove(6, 0)
    world:run(0.5)
    guard.keep_place = false
    run_until_idle(world, 1)
    assert.is_true(distance(guard, 5.5, 5.5) > 3)
  end)

  it("gives up where two can never pass each other", function()
    world.grid = wend.grid { width = 12, height = 12 }
    world.grid:fill(0, 0, 12, 12, wend.WALL)
    world.grid:fill(4, 5, 4, 1, 1)
    local other = world:spawn { x = 6.5, y = 5.5, keep_place = true, avoid = false }
    world:step(1)
    other:shove(-2, 0)
    world:step(1)
    other.avoid = true
    run_until_idle(world, 120)
    for _ = 1, 20 do
      world:run(0.25)
      assert.is_false(world:busy())
    end
  end)

  it("lets another into a dead end, however often that has to push it out", function()
    world.grid = wend.grid { width = 12, height = 12 }
    world.grid:fill(5, 4, 4, 3, wend.WALL)
    world.grid:fill(5, 5, 3, 1, 1)
    local order = world:spawn({ x = 1.5, y = 5.5 }):go_to(7.5, 5.5)
    run_until_idle(world, 30)
    assert.same({ "arrived" }, { order.status, order.miss })
    assert.is_true(distance(guard, 5.5, 5.5) < 0.03)
  end)

  it("lets a gathering come to rest", function()
    for i = 1, 60 do world:spawn({ x = i % 8, y = 10 + math.floor(i / 8), keep_place = true }):move_to(20, 5) end
    run_until_idle(world, 20)
  end)

  it("goes on exactly from a snapshot at any tick", function()
    world:spawn({ x = 3, y = 5.4, priority = 1 }):move_to(8, 5.4)
    local snapshots = {}
    for tick = 1, 150 do
      snapshots[tick] = world:snapshot()
      world:step(1)
    end
    assert.same({ 5.5, 5.5 }, { guard:position() })
    local hash = world:hash()
    for tick, snapshot in ipairs(snapshots) do
      world:restore(snapshot)
      world:step(151 - tick)
      assert.equal(hash, world:hash())
    end
  end)
end)
