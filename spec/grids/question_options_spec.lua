local expect = require "spec.support.expect"
local refusals = require "spec.support.refusals"
local wend = require "wend"

local WALL = wend.WALL
local DOOR = { i = 5, j = 2 }

-- Two rooms, with a door in the middle of the wall between them.
local function rooms()
  local grid = wend.grid { width = 11, height = 5 }
  grid:terrain("door", 3)
  grid:fill(5, 0, 1, 5, WALL)
  grid:set(DOOR.i, DOOR.j, "door")
  grid:class("raider", { door = WALL })
  grid:class("bird", { default = 1 })
  return grid
end

local function last_of(points) return points[#points] end

describe("grid:find_path", function()
  local grid = rooms()

  it("gives points, their length and their cost, and nothing else", function()
    for _, options in ipairs { {}, { smooth = false }, { fast = true } } do
      local found = { grid:find_path(0.5, 2.5, 10.5, 2.5, options) }
      assert.same({ 3, { 10.5, 2.5 }, 10 }, { #found, last_of(found[1]), found[2] })
      assert.near(12, found[3], 1e-9)
    end
  end)

  it("takes a class and a blocked area", function()
    assert.equal(10, select(3, grid:find_path(0.5, 0.5, 10.5, 0.5, { class = "bird" })))
    assert.same({ [2] = "unreachable" }, { grid:find_path(0.5, 2.5, 10.5, 2.5, { class = "raider" }) })
    assert.is_nil(grid:find_path(0.5, 2.5, 10.5, 2.5, { blocked = DOOR }))
    assert.equal(3, grid:get(DOOR.i, DOOR.j))
  end)

  it("ends short of the goal with touch or within", function()
    assert.same({ 4.5, 0.5 }, last_of(grid:find_path(0.5, 0.5, 5.5, 0.5, { touch = true })))
    local area = { i = 3, j = -2, width = 2, height = 4 }
    assert.same({ 2.5, 0.5 }, last_of(grid:find_path(0.5, 0.5, 4, 0.5, { touch = area })))
    local x = last_of(grid:find_path(0.5, 0.5, 6.5, 0.5, { within = 3 }))[1]
    assert.is_true(x >= 3.5 and x < 5)
  end)
end)

describe("grid:nearest", function()
  local grid = rooms()
  local goals = { { 6.5, 0.5 }, { x = 0.5, y = 0.5 }, { 5.5, 0.5 } }

  it("gives the goal that is the cheapest to walk to, from any form of list", function()
    for _, list in ipairs { goals, { 6.5, 0.5, 0.5, 0.5 }, wend.path(goals) } do
      assert.same({ 2, 4 }, { grid:nearest(4.5, 0.5, list) })
    end
    local many = {}
    for at = 1, 100 do many[at] = { at == 77 and 2.5 or 0.5, 0.5 } end
    assert.same({ 77, 2 }, { grid:nearest(4.5, 0.5, many, { fast = true }) })
  end)

  it("takes the options of a question", function()
    assert.same({ 3, 1 }, { grid:nearest(4.5, 0.5, goals, { class = "bird" }) })
    assert.equal(3, (grid:nearest(4.5, 0.5, goals, { touch = true })))
    assert.equal(1, (grid:nearest(4.5, 0.5, goals, { blocked = { i = 2, j = 0, height = 5 } })))
  end)

  it("gives nil if none is in reach, or there is none", function()
    assert.is_nil(grid:nearest(4.5, 0.5, goals, { max_cost = 3.9 }))
    assert.is_nil(grid:nearest(3, 2.5, { { 8, 2.5 } }, { radius = 0.9 }))
    assert.is_nil(grid:nearest(4.5, 0.5, {}))
  end)
end)

describe("grid:reachable and grid:raycast", function()
  it("take a table of options where they take a radius", function()
    local grid = rooms()
    for _, case in ipairs {
      { 0.4, true }, { 0.75, false }, { { radius = 0.75 }, false }, { {}, true }, { { class = "raider" }, false },
      { { blocked = DOOR }, false }, { { class = "raider", within = 4.5 }, true },
      { { class = "raider", touch = { i = 5, j = 2, width = 4 } }, true },
    } do
      assert.equal(case[2], grid:reachable(2.5, 2.5, 8.5, 2.5, case[1]))
      assert.equal(case[2], grid:raycast(2.5, 2.5, 8.5, 2.5, case[1]) == nil)
    end
    expect.near_point(4.75, 2.5, 1e-9, grid:raycast(2.5, 2.5, 8.5, 2.5, { class = "raider", radius = 0.25 }))
  end)
end)

describe("go_to", function()
  local world, agent
  before_each(function()
    world = wend.world { grid = rooms(), agent = { x = 0.5, y = 0.5, speed = 8 } }
    agent = world:spawn()
  end)

  for who, ordered in pairs {
    ["an agent"] = function() return agent end, ["a group"] = function() return world:group { agent } end,
  } do
    it("takes " .. who .. " beside a cell or an area with touch", function()
      for _, case in ipairs { { true, 4.5 }, { { i = 0, j = 0, width = 2, height = 5 }, 2.5 } } do
        local order = ordered():go_to(case[1] == true and 5.5 or 1, 0.5, { touch = case[1] })
        world:run(3)
        assert.equal("arrived", order.status)
        expect.resting_at(agent, case[2], 0.5)
      end
    end)

    it("takes " .. who .. " as near as it can get with partial", function()
      agent.class = "raider"
      local order = ordered():go_to(9.5, 0.5, { partial = true })
      world:run(3)
      assert.equal("unreachable", order.reason)
      assert.near(4.5, agent:position(), 0.2)
    end)
  end

  it("has an eta once it has a route, and until it arrives", function()
    assert.is_nil(agent:eta())
    local order = agent:go_to(10.5, 0.5)
    world:step(2)
    local eta = agent:eta()
    assert.near(eta, expect.arrival(order) / 60, 0.15 * eta)
    assert.is_nil(agent:eta())
    agent:move_to(8, 1)
    agent.speed = 0
    assert.equal(math.huge, agent:eta())
  end)
end)

describe("a bad option of a question or of go_to", function()
  it("is named, and changes nothing", function()
    local grid = rooms()
    local world = wend.world { grid = grid }
    local agent = world:spawn { x = 1, y = 1 }
    local group = world:group { agent }
    agent:go_to(9, 1)
    local function path_with(options) return function() grid:find_path(1, 1, 2, 2, options) end end
    refusals(world, {
      ["unknown class 'brid'; did you mean 'bird'?"] = path_with { class = "brid" },
      ["fast must be true or false"] = path_with { fast = 1 },
      ["within must"] = path_with { within = -1 },
      ["touch and within cannot be combined"] = path_with { touch = true, within = 1 },
      ["touch must be true, false or an area"] = path_with { touch = 1 },
      ["blocked must be an area"] = path_with { blocked = true },
      ["blocked.j must be a whole number from -32767 to 32767, got nil"] = path_with { blocked = { i = 1 } },
      ["blocked.i must be a whole number"] = path_with { blocked = { i = 2 ^ 32, j = 0 } },
      ["touch.width must be a whole number from 1"] = path_with { touch = { i = 0, j = 0, width = 0, height = 1 } },
      ["did you mean 'height'?"] = path_with { blocked = { i = 0, j = 0, heigth = 2 } },
      ["unknown field of an area: expected a name"] = path_with { blocked = { 1, 2 } },
      ["unknown find_path option 'max_cost'"] = path_with { max_cost = 1 },
      ["unknown reachable option 'smooth'"] = function() grid:reachable(1, 1, 2, 2, { smooth = true }) end,
      ["unknown class 'a'"] = function() grid:reachable(1, 1, 2, 2, { class = "a" }) end,
      ["unknown raycast option 'raduis'"] = function() grid:raycast(1, 1, 2, 2, { raduis = 1 }) end,
      ["unknown class 'b'"] = function() grid:raycast(1, 1, 2, 2, { class = "b" }) end,
      ["radius must be a number, got the string 'bird'"] = function() grid:raycast(1, 1, 2, 2, "bird") end,
      ["unknown class 'c'"] = function() grid:nearest(1, 1, {}, { class = "c" }) end,
      ["max_cost must not be negative"] = function() grid:nearest(1, 1, { 2, 2 }, { max_cost = -1 }) end,
      ["goals must be a list of points, got nil"] = function() grid:nearest(1, 1) end,
      ["not a table with keys"] = function() grid:nearest(1, 1, { x = 2, y = 2 }) end,
      ["goal 2 must be {x, y}"] = function() grid:nearest(1, 1, { { 2, 2 }, agent }) end,
      ["goal 2: y must be finite"] = function() grid:nearest(1, 1, { 2, 2, 3, 0 / 0 }) end,
      ["partial must be true or false"] = function() agent:go_to(2, 2, { partial = 1 }) end,
      ["touch.i must"] = function() agent:go_to(2, 2, { touch = { i = 0.5, j = 0 } }) end,
      ["touch and within"] = function() agent:go_to(2, 2, { touch = true, within = 1 }) end,
      ["cannot be combined"] = function() group:go_to(2, 2, { touch = true, within = 1 }) end,
      ["unknown move_to option 'touch'"] = function() agent:move_to(2, 2, { touch = true }) end,
      ["unknown move_to option 'partial'"] = function() group:move_to(2, 2, { partial = true }) end,
    })
  end)
end)
