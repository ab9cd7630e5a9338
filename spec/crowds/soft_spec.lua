local wend = require "wend"

-- The least distance between any two, as a share of their two radii.
local function tightest(agents)
  local least = math.huge
  for i, a in ipairs(agents) do
    local ax, ay = a:position()
    for j = 1, i - 1 do
      local bx, by = agents[j]:position()
      least = math.min(least, math.sqrt((ax - bx) ^ 2 + (ay - by) ^ 2) / (a.radius + agents[j].radius))
    end
  end
  return least
end

-- Returns the tightest that `watched` ever were.
local function run_until_idle(world, most_seconds, watched)
  local least = math.huge
  while world:busy() and world.time < most_seconds do
    world:step(2)
    least = math.min(least, tightest(watched or {}))
  end
  assert.is_false(world:busy())
  return least
end

-- Two rooms of 8 by 9 cells, and between them a corridor that is one cell wide and 8 long.
local function corridor(cell, options)
  local grid = wend.grid { width = 24, height = 9, cell = cell }
  grid:fill(8, 0, 8, 9, wend.WALL)
  grid:fill(8, 4, 8, 1, 1)
  options.grid, options.agent = grid, { radius = 0.4 * cell, speed = (options.speed or 4) * cell, avoid = "soft" }
  options.speed = nil
  return wend.world(options)
end

local function send_both_ways(world, cell, count)
  local agents, orders = {}, {}
  for i = 1, count do
    local x, y = 0.5 + math.floor((i - 1) / 18), 0.5 + math.floor((i - 1) / 2) % 9
    if i % 2 == 0 then x = 24 - x end
    agents[i] = world:spawn { x = x * cell, y = y * cell }
    orders[i] = agents[i]:go_to((24 - x) * cell, y * cell)
  end
  return agents, orders
end

describe('avoid = "soft"', function()
  it("is a field, a spawn option and a world's default", function()
    local world = wend.world { agent = { avoid = "soft" } }
    local agent = world:spawn()
    assert.equal("soft", agent.avoid)
    assert.is_true(world:spawn({ avoid = true }).avoid)
    assert.is_false(world:spawn({ avoid = false }).avoid)
    assert.equal("soft", wend.world():spawn(setmetatable({}, { __index = { avoid = "soft" } })).avoid)
    for _, value in ipairs { true, "soft", false, "soft" } do
      agent.avoid = value
      world:step(1)
      assert.equal(value, agent.avoid)
    end
    for _, bad in ipairs { "hard", "soft\0", 2 } do
      assert.error_matches(function() agent.avoid = bad end, 'avoid must be true or false, or "soft"')
      assert.error_matches(function() world:spawn { avoid = bad } end, 'avoid must be true or false, or "soft"')
    end
    assert.equal("soft", agent.avoid)
    assert.equal(3, world:count())
  end)

  it("steers round another where there is room", function()
    local world = wend.world { agent = { speed = 4, avoid = "soft" } }
    local pair = { world:spawn { x = 0 }, world:spawn { x = 20 } }
    pair[1]:move_to(20, 0)
    pair[2]:move_to(0, 0)
    assert.is_true(run_until_idle(world, 6, pair) > 0.95)
  end)

  for _, case in ipairs { { cell = 1, speed = 4 }, { cell = 32, speed = 1 }, { cell = 0.01, speed = 10 } } do
    it(("passes both ways in a corridor, with cells of %g at %g a second"):format(case.cell, case.speed), function()
      local world = corridor(case.cell, { speed = case.speed })
      local agents, orders = send_both_ways(world, case.cell, 36)
      local longest_walk = 26 / case.speed
      run_until_idle(world, 1.6 * longest_walk + 1)
      for _, order in ipairs(orders) do assert.same({ "arrived" }, { order.status, order.miss }) end
      world:run(2)
      assert.is_true(tightest(agents) > 0.95)
    end)
  end

  it("gets past one that rests in a corridor, without sweeping it along", function()
    for _, speed in ipairs { 4, 0 } do
      local world = corridor(1, {})
      local idler = world:spawn { x = 10.5, y = 4.5, speed = speed }
      local order = world:spawn({ x = 2.5, y = 4.5 }):go_to(21.5, 4.5)
      run_until_idle(world, 7)
      assert.equal("arrived", order.status)
      assert.is_true(math.abs(idler:position() - 10.5) < 1)
    end
  end)

  it("never squeezes past one that avoids in full", function()
    local world = corridor(1, {})
    local pair = { world:spawn { x = 2.5, y = 4.5 }, world:spawn { x = 21.5, y = 4.5, avoid = true } }
    local orders = { pair[1]:go_to(21.5, 4.5), pair[2]:go_to(2.5, 4.5) }
    assert.is_true(run_until_idle(world, 30, pair) > 0.9)
    assert.same({ "arrived", "arrived" }, { orders[1].status, orders[2].status })
  end)

  it("settles round a shared goal, with nobody on top of another", function()
    local world, agents, orders = wend.world { agent = { speed = 4, avoid = "soft" } }, {}, {}
    for i = 1, 60 do
      agents[i] = world:spawn { x = i % 8, y = math.floor(i / 8) }
      orders[i] = agents[i]:move_to(20, 4)
    end
    run_until_idle(world, 10)
    world:run(3)
    assert.is_true(tightest(agents) > 0.95)
    for i, agent in ipairs(agents) do
      local x, y = agent:position()
      assert.equal("arrived", orders[i].status)
      assert.is_true(math.sqrt((x - 20) ^ 2 + (y - 4) ^ 2) < 5)
    end
  end)

  it("gives the same results with threads, and from a snapshot at any tick", function()
    local function new_world(threads)
      local world = corridor(1, { threads = threads })
      for i, agent in ipairs((send_both_ways(world, 1, 126))) do
        if i % 9 == 0 then agent.avoid = true end
      end
      return world
    end
    local steady, restored = new_world(1), new_world(2)
    steady:step(120)
    for _ = 1, 120 do
      restored:step(1)
      restored:restore(restored:snapshot())
    end
    assert.equal(steady:hash(), restored:hash())
  end)
end)
