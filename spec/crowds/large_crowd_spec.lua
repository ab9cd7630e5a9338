-- A large crowd takes short cuts: those at rest leave it, newcomers wait, and thin parts share packs. None may show.
local expect = require "spec.support.expect"
local new_dice = require "spec.support.dice"
local scenes = require "spec.support.crowd_scenes"
local wend = require "wend"

local SIDE, SPACING = 30, 1.5

-- A camp of 900 at rest, from 0 to 43.5, and a guard on a far round who keeps the crowd awake.
local function camp(options)
  options = options or {}
  options.agent = { avoid = true, radius = 0.5, speed = 4 }
  local world, campers = wend.world(options), {}
  for at = 0, SIDE * SIDE - 1 do
    campers[at + 1] = world:spawn { x = at % SIDE * SPACING, y = math.floor(at / SIDE) * SPACING }
  end
  world:spawn { x = -90, y = -90 }:follow({ { -80, -90 }, { -90, -90 } }, { mode = "loop" })
  world:run(3)
  return world, campers
end

local function worst_overlap(world, seconds)
  local gauge, worst = scenes.overlap_gauge(world, 0.5), 0
  for _ = 1, seconds * 10 do
    world:run(0.1)
    worst = math.max(worst, gauge())
  end
  return worst
end

describe("avoiders at rest in a large crowd", function()
  it("make way for one that comes from afar", function()
    local world = camp()
    local order = world:spawn { x = -30, y = 21 }:move_to(9.75, 21.75)
    assert.is_true(worst_overlap(world, 15) < 0.1)
    assert.equal("arrived", order.status)
  end)

  it("make way for one of their own that sets out", function()
    local world, campers = camp()
    local order = campers[5 * SIDE + 5]:move_to(-10, 7.5)
    assert.is_true(worst_overlap(world, 8) < 0.1)
    assert.equal("arrived", order.status)
  end)

  it("move apart from one that is knocked on to them, even at the edge of those that are awake", function()
    local world, campers = camp()
    world:spawn { x = -3, y = 10 }:follow({ { -3, 12 }, { -3, 10 } }, { mode = "loop" })
    world:run(4)
    local before = world:snapshot()
    for file = 1, SIDE - 1 do
      world:restore(before)
      local knocked, struck = campers[7 * SIDE + file], campers[7 * SIDE + file + 1]
      knocked:shove(1.3, 0)
      world:run(1)
      expect.that(struck:position() - knocked:position() > 0.9, "the two in file %d still overlap", file)
    end
  end)

  it("plan alike in a restored world, which has counted no traffic yet", function()
    expect.for_seeds(3, function(layout, seed)
      local grid = wend.grid { width = 120, height = 120 }
      for _ = 1, 60 do grid:fill(layout:whole(0, 110), layout:whole(0, 110), layout:whole(1, 9), 1, wend.WALL) end
      local world = wend.world { grid = grid, agent = { avoid = true, speed = 6 } }
      for at = 0, 599 do world:spawn { x = 2 + at % 30 * 3.9, y = 2 + math.floor(at / 30) * 4 } end
      world:agent(1):go_to(5, 4)
      world:run(4)
      local worlds = { world, assert(wend.restore(world:snapshot())) }
      for _, each in ipairs(worlds) do
        local dice = new_dice(seed)
        for agent in each:agents() do agent:go_to(dice:between(1, 119), dice:between(1, 119)) end
      end
      for _ = 1, 3 do
        for _, each in ipairs(worlds) do each:step() end
        assert.equal(worlds[1]:hash(), worlds[2]:hash())
      end
    end)
  end)

  for how, put in pairs {
    spawned = function(world) world:spawn { x = 15.2, y = 15 } end,
    teleported = function(_, campers) campers[1]:teleport(15.2, 15) end,
    shoved = function(_, campers) campers[10 * SIDE + 10]:shove(1.2, 0, 0.1) end,
  } do
    it(("move apart from one that is %s on to them"):format(how), function()
      local world, campers = camp()
      put(world, campers)
      world:run(1)
      assert.is_true(worst_overlap(world, 1) < 0.02)
    end)
  end
end)

describe("a large crowd on the move", function()
  it("lets a shove act in the very next tick", function()
    local crowd = scenes.cross { count = 900 }
    for tick = 1, 12 do
      crowd.world:step()
      local agent = crowd.agents[70 * tick]
      local x = agent:position()
      agent:shove(3, 0, 0)
      crowd.world:step()
      expect.that(math.abs(agent:position() - x - 3) < 0.1, "it moved by %.2f", agent:position() - x)
    end
  end)

  it("goes on alike from a snapshot that was taken just after a despawn", function()
    local crowd = scenes.cross { count = 900 }
    crowd.world:run(0.5)
    crowd.agents[1]:despawn()
    local restored = assert(wend.restore(crowd.world:snapshot()))
    crowd.world:run(0.5)
    restored:run(0.5)
    assert.equal(crowd.world:hash(), restored:hash())
  end)

  it("keeps pairs apart that are spread thinly", function()
    local crowd, dice = scenes.empty(), new_dice(3)
    for _ = 1, 300 do
      local x, y = dice:between(0, 1e5), dice:between(0, 1e3)
      scenes.send(crowd, x - 6, y, x + 6, y)
      scenes.send(crowd, x + 6, y, x - 6, y)
    end
    local result = scenes.run(crowd)
    assert.equal(600, result.arrivals)
    assert.is_true(result.overlap < 0.06)
  end)

  it("tells priorities apart that are the same as floats", function()
    local world = wend.world { agent = { avoid = true, speed = 4 } }
    local first = world:spawn { x = -5, priority = 1 + 2 ^ -40 }
    first:move_to(5, 0)
    world:spawn { x = 5, y = 0.1, priority = 1 }:move_to(-5, 0.1)
    for _ = 1, 200 do
      world:step()
      assert.equal(0, select(2, first:position()))
    end
  end)
end)

describe("a large crowd that is meddled with", function()
  local ACTS = {
    function(agent, dice) agent:go_to(dice:between(-5, 50), dice:between(-5, 50)) end,
    function(agent) agent:stop() end,
    function(agent, dice) agent:shove(dice:between(-1, 1), 0.5, dice:between(0, 0.3)) end,
    function(agent, dice) agent.speed = dice:between(0, 9) end,
    function(agent, dice) agent.world:spawn { x = dice:between(-99, 50), y = 3 } end,
    function(agent) agent.world:spawn { x = -2, y = 3, avoid = "soft" } end,
    function(agent, dice) agent:teleport(dice:between(-5, 50), 20) end,
    function(agent) agent.avoid = not agent.avoid end,
    function(agent) agent.keep_place = true end,
    function(agent) agent.priority = 1 end,
    function(agent) agent:despawn() end,
  }

  local function play(seed, threads, is_restored)
    local grid = seed % 2 == 0 and wend.grid { width = 160, height = 160, x = -100, y = -100 } or nil
    if grid then grid:fill(90, 110, 3, 20, wend.WALL) end
    local world, campers = camp { grid = grid, threads = threads }
    local dice = new_dice(seed)
    for tick = 1, 400 do
      -- Spells of meddling in one corner, with time to fall quiet between.
      local agent = campers[math.floor(dice:between(1, 4)) + SIDE * math.floor(dice:between(0, 3))]
      local act = ACTS[math.floor(dice:between(1, #ACTS + 1))]
      if tick % 200 < 40 and agent:alive() then act(agent, dice) end
      if tick % 200 == 50 then
        for other in world:agents() do
          if other.id <= #campers then other:stop() end
        end
      end
      if is_restored and tick % 7 == 0 then assert(world:restore(world:snapshot())) end
      world:step()
    end
    return world:hash()
  end

  for seed = 1, 4 do
    it(("has one future, whatever the threads and restores, with seed %d"):format(seed), function()
      local hash = play(seed, 1, false)
      assert.equal(hash, play(seed, 2, false))
      assert.equal(hash, play(seed, 1, true))
    end)
  end
end)
