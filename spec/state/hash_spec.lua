local everything = require "spec.support.everything"
local new_dice = require "spec.support.dice"
local new_trace = require "spec.support.trace"
local wend = require "wend"

local function setting(name, other)
  return function(_, agent)
    local before = agent[name]
    agent[name] = other(before)
    return function() agent[name] = before end
  end
end

local function cells(cost)
  return function(world, agent)
    local i, j = world.grid:to_cell(agent:position())
    local before = world.grid:clone()
    world.grid:fill(math.min(i, world.grid.width - 2), math.min(j, world.grid.height - 2), 2, 2, cost)
    return function() world.grid:assign(before) end
  end
end

-- Each makes an edit, and returns what undoes it.
local EDITS = {
  speed = setting("speed", function(speed) return speed + 1 end),
  accel = setting("accel", function() return 3 end),
  radius = setting("radius", function(radius) return radius / 2 end),
  heading = setting("heading", function(heading) return heading + 1 end),
  time_scale = setting("time_scale", function(scale) return scale == 1 and 0 or 1 end),
  priority = setting("priority", function(priority) return priority + 1 end),
  avoid = setting("avoid", function(avoids) return not avoids end),
  softness = setting("avoid", function(avoids) return avoids == "soft" or "soft" end),
  keep_place = setting("keep_place", function(keeps) return not keeps end),
  ignores = setting("ignores", function() return "blue" end),
  wall = cells(wend.WALL),
  slow_ground = cells(5),
  terrain = cells "road",
  class = setting("class", function(class) return class ~= "bird" and "bird" or nil end),
  terrain_cost = function(world, agent)
    world.grid:terrain("road", agent.id % 2 == 0 and wend.WALL or 3)
    return function() world.grid:terrain("road", everything.ROAD) end
  end,
  class_costs = function(world)
    world.grid:class("bird", { road = wend.WALL, water = 2 })
    return function() world.grid:class("bird", everything.BIRD) end
  end,
  portals = function(world)
    local before = world.grid:clone()
    for _, portal in ipairs(world.grid:portals()) do portal:remove() end
    world.grid:portal(9, 9, 11, 9)
    return function() world.grid:assign(before) end
  end,
  tag = function(_, agent)
    local had = agent:is "red"
    agent:tag("red", not had)
    return function() agent:tag("red", had) end
  end,
  new_tags = function(_, agent)
    for _, name in ipairs { "picked", "shown" } do agent:tag(name) end
    return function()
      for _, name in ipairs { "picked", "shown" } do agent:tag(name, false) end
    end
  end,
}
local NAMES = {}
for name in pairs(EDITS) do NAMES[#NAMES + 1] = name end
table.sort(NAMES)

local function twins(seed, ticks)
  local a, b = everything.new(2 * seed + 1, 20), everything.new(2 * seed + 1, 20)
  everything.play(a, ticks)
  everything.play(b, ticks)
  return a, b
end

-- To thaw a mirror moves it at once, which is no edit to undo.
local function editable_id(world, dice)
  local agent = dice:pick(world:find())
  return agent:state() == "mirror" and agent.time_scale == 0 and editable_id(world, dice) or agent.id
end

local function expect_one_future(a, b, ticks)
  assert.equal(new_trace(a):run(ticks), new_trace(b):run(ticks))
  assert.equal(everything.play(a, ticks), everything.play(b, ticks))
end

describe("an edit that is undone before the next tick", function()
  for _, name in ipairs(NAMES) do
    it("changes nothing at all: " .. name, function()
      local dice, a, b = new_dice(#name), twins(#name, 20)
      for _ = 1, 8 do
        EDITS[name](b, b:agent(editable_id(b, dice)))()
        assert.same({ a:hash(), a:busy() }, { b:hash(), b:busy() })
        expect_one_future(a, b, 7)
      end
    end)
  end

  it("changes nothing with a snapshot and a restore in between", function()
    for seed, name in ipairs(NAMES) do
      local a, b = twins(seed, 33)
      local undo = EDITS[name](b, b:agent(editable_id(b, new_dice(seed))))
      assert(b:restore(b:snapshot()))
      undo()
      assert.equal(a:hash(), b:hash())
      expect_one_future(a, b, 10)
    end
  end)

  it("takes none of the world's 64 names of tags", function()
    local agent = wend.world {}:spawn()
    for number = 1, 200 do
      agent:tag("passing " .. number)
      agent:tag("passing " .. number, false)
    end
    for number = 1, 64 do agent:tag("passing " .. number) end
    assert.same({ 64, "passing 64" }, { #agent:tags(), agent:tags()[64] })
  end)

  it("does not disturb a file of avoiders in a maze", function()
    local function make()
      local grid = wend.grid { width = 64, height = 64 }
      for i = 1, 14 do grid:fill(i * 4, i % 2 == 0 and 0 or 3, 1, 61, wend.WALL) end
      local world = wend.world { grid = grid, agent = { speed = 4, radius = 0.25, avoid = true } }
      for i = 1, 20 do world:spawn { x = 1.5, y = 1.5 + i, tags = i == 2 and "t" or nil }:go_to(62.5, 32.5) end
      world:step(303)
      return world
    end
    local a, b = make(), make()
    b.grid:set(56, 61, wend.WALL)
    b.grid:set(56, 61, 1)
    b:agent(1):tag "t"
    b:agent(1):tag("t", false)
    assert.is_true(a:snapshot() == b:snapshot())
    assert.equal(new_trace(a):run(300), new_trace(b):run(300))
  end)
end)

describe("an edit that stands", function()
  it("keeps a new tag's name for a zone that was made meanwhile", function()
    local world = wend.world {}
    local agent = world:spawn()
    agent:tag "guest"
    local zone = world:zone { x = 0, y = 0, radius = 1, tag = "guest" }
    agent:tag("guest", false)
    agent:tag "other"
    local entered = 0
    zone:on("enter", function() entered = entered + 1 end)
    world:step()
    assert.equal(0, entered)
    agent:tag "guest"
    world:step()
    assert.equal(1, entered)
  end)

  it("is read back at once, in every way", function()
    local world = wend.world {}
    local agent = world:spawn { speed = 2 }
    agent:steer(1, 0)
    world:run(1)
    agent.speed, agent.radius, agent.heading = 5, 0.75, 1
    assert.same({ 5, 0.75, 1, 5, 0 }, { agent.speed, agent.radius, agent.heading, agent:velocity() })
    assert.same({ 5, 0.75, 1, 5 }, (world:read { "speed", "radius", "heading", "vx" }))
  end)
end)

describe("two worlds with equal hashes", function()
  -- Few calls with few values, so that different lists of them often end in one state.
  local function meddle(world, ids, dice)
    local undos = {}
    for _ = 1, dice:whole(0, 2) do undos[#undos + 1] = EDITS[dice:pick(NAMES)](world, world:agent(dice:pick(ids))) end
    if dice:chance(0.3) then world:snapshot() end
    if dice:chance(0.2) then world:agent(dice:pick(ids)):stop() end
    return function()
      for at = #undos, 1, -1 do
        if dice:chance(0.9) then undos[at]() end
      end
      if dice:chance(0.3) then assert(world:restore(world:snapshot())) end
    end
  end

  it("stay equal, whatever calls made them so", function()
    local equal = 0
    for seed = 1, 120 do
      local dice = new_dice(seed)
      local a, b = twins(seed, dice:whole(1, 40))
      local ids = { dice:pick(a:find()).id, dice:pick(a:find()).id }
      local undo_a, undo_b, ticks = meddle(a, ids, dice), meddle(b, ids, dice), dice:pick { 0, 0, 1, 7 }
      a:step(ticks)
      b:step(ticks)
      undo_a()
      undo_b()
      if a:hash() == b:hash() then
        equal = equal + 1
        expect_one_future(a, b, 15)
      end
    end
    assert.is_true(equal > 25 and equal < 100, equal .. " pairs were equal")
  end)

  it("have one search budget", function()
    assert.are_not.equal(wend.world { search_budget = 5 }:hash(), wend.world { search_budget = 6 }:hash())
  end)

  it("may differ in what they once used", function()
    local a, b = wend.world {}, wend.world {}
    local plain, ranked = a:spawn(), b:spawn()
    ranked.priority = 1
    b:step()
    a:step()
    ranked.priority = 0
    plain:move_to(3, 3)
    ranked:move_to(3, 3)
    a:step(9)
    b:step(9)
    assert.equal(a:hash(), b:hash())
  end)
end)
