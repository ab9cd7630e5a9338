local subprocess = require "spec.support.subprocess"
local wend = require "wend"

local function ids(world, tag)
  local list = {}
  for agent in world:agents(tag) do list[#list + 1] = agent.id end
  return list
end

describe("a world", function()
  local world
  before_each(function() world = wend.world() end)

  it("is made without setting a global", function()
    assert.equal("ok", subprocess.on_this_vm [[
      setmetatable(_G, { __newindex = function(_, name) error("set the global " .. name) end })
      local world = require("wend").world()
      world:spawn():move_to(1, 1)
      world:run(3)
      io.write "ok"
    ]])
  end)

  it("has a data table of its own, which can be replaced", function()
    world.data.score = 3
    assert.same({ { score = 3 }, {} }, { world.data, wend.world().data })
    local data = {}
    world.data = data
    assert.equal(data, world.data)
  end)

  it("applies its spawn defaults, under the options of each spawn", function()
    world = wend.world { agent = { speed = 3, radius = 2, tags = "red", data = { hp = 5 } } }
    local plain, special = world:spawn(), world:spawn { speed = 0, tags = "blue" }
    plain.data.hp = 1
    assert.same({ 3, 2, true }, { plain.speed, plain.radius, plain:is "red" })
    assert.same({ 0, 2, false, 5 }, { special.speed, special.radius, special:is "red", special.data.hp })
  end)

  it("counts and lists its agents, all or by tag, in order of id", function()
    for i = 1, 6 do world:spawn { tags = i % 2 == 0 and "even" or nil } end
    world:agent(2):despawn()
    world:step()
    world:spawn { tags = "even" }
    assert.same({ 6, 3, 0 }, { world:count(), world:count "even", world:count "unused" })
    assert.same({ { 1, 3, 4, 5, 6, 7 }, { 4, 6, 7 }, {} }, { ids(world), ids(world, "even"), ids(world, "unused") })
  end)

  it("finds an agent by id, and nothing for one that is gone or never was", function()
    local kept, gone = world:spawn(), world:spawn()
    gone:despawn()
    assert.equal(kept, world:agent(kept.id))
    for _, id in ipairs { gone.id, 0, -1, 99 } do assert.is_nil(world:agent(id)) end
  end)

  it("survives spawning, despawning and stepping in a loop over its agents", function()
    for _ = 1, 200 do world:spawn() end
    local visited = {}
    for agent in world:agents() do
      visited[#visited + 1] = agent.id
      world:agent(agent.id + 1):despawn()
      agent:despawn()
      world:spawn()
      world:step()
    end
    assert.same({ 100, 100 }, { #visited, world:count() })
    for i, id in ipairs(visited) do assert.equal(2 * i - 1, id) end
  end)

  it("moves the others as before when most agents are despawned around them", function()
    local alone = wend.world()
    local twin = alone:spawn()
    for _ = 1, 300 do world:spawn():follow { 3, 0, 3, 3 } end
    twin:follow { 3, 0, 3, 3 }
    for id = 1, 299 do
      world:agent(id):despawn()
      world:step()
      alone:step()
      assert.same({ twin:position() }, { world:agent(300):position() })
    end
  end)

  it("is busy while an order, a shove, an event or a timer is left", function()
    local agent = world:spawn()
    for _, start in ipairs {
      function() agent:move_to(1, 0) end,
      function() agent:shove(1, 0, 0.5) end,
      function() world:after(1, function() end) end,
      function() agent:move_to(5, 5):cancel() end,
    } do
      assert.is_false(world:busy())
      start()
      assert.is_true(world:busy())
      world:run(5)
    end
    assert.is_false(world:busy())
  end)

  it("reports its back end, size and work in stats", function()
    world:spawn():move_to(1, 0)
    world:run(2)
    local stats = world:stats()
    assert.is_true(({ scalar = true, sse2 = true, avx2 = true, neon = true })[stats.simd])
    assert.same({ 1, 1, 120, 1, 0 }, { stats.threads, stats.agents, stats.ticks, stats.arrivals, stats.dropped })
    assert.is_true(stats.bytes > 0 and stats.phases.move >= 0 and stats.phases.settle >= 0)
  end)
end)

describe("world:random", function()
  local function draws(seed)
    local world = wend.world { seed = seed }
    return { world:random(), world:random(1000), world:random(-1e9, 1e9) }
  end

  it("repeats for a seed, which is 1 by default", function()
    assert.same(draws(1), draws(nil))
    assert.are_not.same(draws(1), draws(2))
  end)

  it("spreads evenly over the ranges of math.random", function()
    local world = wend.world()
    for _, case in ipairs {
      { low = 0, draw = function() return math.floor(world:random() * 5) end },
      { low = 1, draw = function() return world:random(5) end },
      { low = -2, draw = function() return world:random(-2, 2) end },
    } do
      local counts = { 0, 0, 0, 0, 0 }
      for _ = 1, 5000 do
        local bin = case.draw() - case.low + 1
        counts[bin] = counts[bin] + 1
      end
      for _, count in ipairs(counts) do assert.near(1000, count, 120) end
    end
    assert.equal("7", tostring(world:random(7, 7)))
  end)
end)
