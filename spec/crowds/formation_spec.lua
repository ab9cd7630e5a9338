local expect = require "spec.support.expect"
local length = require("spec.support.geometry").length
local wend = require "wend"

local function scatter(world, dice, count, left, top, side)
  local agents = {}
  for at = 1, count do agents[at] = world:spawn { x = left + side * dice:unit(), y = top + side * dice:unit() } end
  return agents
end

local function slots_of(agents, x, y, options)
  agents[1].world:group(agents):move_to(x, y, options)
  local slots = {}
  for at, agent in ipairs(agents) do slots[at] = agent:path()[1] end
  return slots
end

local function least_gap(slots)
  local least = math.huge
  for i = 1, #slots do
    for j = 1, i - 1 do least = math.min(least, length(slots[i][1] - slots[j][1], slots[i][2] - slots[j][2])) end
  end
  return least
end

local function column(world, count)
  local agents = {}
  for at = 1, count do agents[at] = world:spawn { x = 2.5, y = 1.5 + at } end
  return agents
end

describe("a formation", function()
  it("in line stands abreast, three radii apart, in the order that its members stood", function()
    local world = wend.world { agent = { radius = 0.5 } }
    assert.same({ { 20, 2 }, { 20, 3.5 }, { 20, 5 } }, slots_of(column(world, 3), 20, 3.5, { formation = "line" }))
  end)

  it("in a box fills ranks and files round the goal, and turns its members to a given facing", function()
    local world = wend.world { agent = { speed = 9 } }
    local agents, taken = column(world, 6), {}
    for _, slot in ipairs(slots_of(agents, 20, 0, { formation = "box", spacing = 2, facing = math.pi / 2 })) do
      taken[("%.3f %.3f"):format(slot[1], slot[2])] = true
    end
    for x = 18, 22, 2 do
      for y = -1, 1, 2 do assert.is_true(taken[("%.3f %.3f"):format(x, y)]) end
    end
    world:run(9)
    for _, agent in ipairs(agents) do assert.near(math.pi / 2, agent.heading, 1e-6) end
  end)

  it("keeps every member's place when a box moves on", function()
    local world = wend.world { agent = { speed = 50 } }
    local agents = column(world, 900)
    local before = slots_of(agents, 0, 400, { formation = "box", facing = 0.7 })
    world:run(20)
    for at, slot in ipairs(slots_of(agents, 30, 380, { formation = "box", facing = 0.7 })) do
      expect.that(length(slot[1] - 30 - before[at][1], slot[2] + 20 - before[at][2]) < 1e-6, "%d changed places", at)
    end
  end)

  it("seldom has two members change sides on the way", function()
    expect.for_seeds(6, function(dice, seed)
      local count = seed <= 4 and dice:whole(2, 200) or 1000
      local agents, starts = scatter(wend.world(), dice, count, 0, 0, 2 * math.sqrt(count)), {}
      for at, agent in ipairs(agents) do starts[at] = { agent:position() } end
      local options = { formation = seed % 2 == 0 and "box" or "line", facing = dice:between(0, 7) }
      local slots, reversed = slots_of(agents, 100, 40, options), 0
      for i = 1, count do
        for j = 1, i - 1 do
          local along = (starts[i][1] - starts[j][1]) * (slots[i][1] - slots[j][1])
            + (starts[i][2] - starts[j][2]) * (slots[i][2] - slots[j][2])
          if along < -1e-9 then reversed = reversed + 1 end
        end
      end
      expect.that(reversed <= count / 50, "%d pairs of %d members change sides", reversed, count)
    end)
  end)

  for _, formation in ipairs { "line", "box", "keep" } do
    it(("'%s' stays on the goal's side of a wall"):format(formation), function()
      expect.for_seeds(10, function(dice)
        local world = wend.world { grid = wend.grid { width = 60, height = 60 } }
        world.grid:fill(40, 3, 1, 57, wend.WALL)
        local options = { formation = formation, facing = dice:unit() }
        local slots = slots_of(scatter(world, dice, 80, 2, 2, 20), 38, 40, options)
        for _, slot in ipairs(slots) do expect.that(slot[1] <= 39.601, "a slot is at x = %g", slot[1]) end
      end)
    end)

    it(("'%s' gives each a free slot that it reaches, among random walls, in any unit"):format(formation), function()
      expect.for_seeds(12, function(dice)
        local unit = dice:pick { 1, 32 }
        local grid = wend.grid { width = 50, height = 40, cell = unit }
        for _ = 1, 25 do
          grid:fill(dice:whole(15, 44), dice:whole(0, 34), dice:whole(1, 3), dice:whole(1, 3), wend.WALL)
        end
        grid:fill(28, 0, 4, 40, 1)
        grid:fill(0, 18, 30, 4, 1)
        local world, agents = wend.world { grid = grid, agent = { speed = 20 * unit } }, {}
        for at = 0, 29 do
          local x, y = (2 + at % 5 * 2.5) * unit, (9 + math.floor(at / 5) * 2.5) * unit
          agents[at + 1] = world:spawn { x = x, y = y, radius = dice:between(0.2, 0.8) * unit }
        end
        local options = { formation = formation, spacing = 2 * unit, facing = dice:between(0, 7) }
        local order, slots = world:group(agents):go_to(30 * unit, dice:between(1, 39) * unit, options), {}
        world:run(30)
        assert.equal("arrived", order.status)
        for at, agent in ipairs(agents) do slots[at] = { agent:position() } end
        assert.is_true(least_gap(slots) > 1.99 * unit)
      end)
    end)
  end

  it("folds a line into ranks in a narrow hall", function()
    local world = wend.world { grid = wend.grid { width = 40, height = 5 } }
    local ranks = {}
    for _, slot in ipairs(slots_of(column(world, 15), 30, 2.5, { formation = "line", spacing = 1, facing = 0 })) do
      ranks[slot[1]] = (ranks[slot[1]] or 0) + 1
    end
    assert.same({ [28] = 5, [29] = 5, [30] = 5 }, ranks)
  end)

  it("strings out round the bend of a corridor that is just wide enough", function()
    local world = wend.world { grid = wend.grid { width = 20, height = 20 }, agent = { radius = 0.5 } }
    world.grid:fill(1, 1, 19, 19, wend.WALL)
    local slots = slots_of(column(world, 12), 0.5, 0.5, { formation = "box", facing = 0.6 })
    for _, slot in ipairs(slots) do assert.near(0.5, math.min(slot[1], slot[2]), 1e-6) end
    assert.is_true(least_gap(slots) > 1.49)
  end)

  it("sends those for whom a room has no space to the goal", function()
    local world = wend.world { grid = wend.grid { width = 3, height = 3 } }
    local at_goal = 0
    for _, slot in ipairs(slots_of(column(world, 30), 1.3, 1.3, { formation = "box" })) do
      assert.is_nil(world.grid:raycast(1.3, 1.3, slot[1], slot[2], 0.399))
      if slot[1] == 1.3 and slot[2] == 1.3 then at_goal = at_goal + 1 end
    end
    assert.is_true(at_goal >= 21 and at_goal < 30)
  end)

  it("moves a goal that is in a wall to the nearest free spot", function()
    local world = wend.world { grid = wend.grid { width = 30, height = 10 } }
    world.grid:fill(20, 0, 5, 10, wend.WALL)
    local slots = slots_of(column(world, 3), 21, 5.5)
    for _, slot in ipairs(slots) do expect.near_point(19.6, 5.5, 0.01, slot[1], slot[2]) end
  end)
end)
