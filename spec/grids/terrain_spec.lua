local expect = require "spec.support.expect"
local refusals = require "spec.support.refusals"
local wend = require "wend"

local WALL = wend.WALL

-- Columns 0 to 5 are plain, road, water, tar, plain wall, and of cost 4.
local function striped()
  local grid = wend.grid { width = 6, height = 3 }
  grid:terrain("road", 0.5)
  grid:terrain("water", WALL)
  grid:terrain("tar", { cost = 3, route_cost = 1 })
  for i, ground in ipairs { "road", "water", "tar", WALL, 4 } do grid:fill(i, 0, 1, 3, ground) end
  grid:class("boat", { water = 1, default = WALL })
  grid:class("bird", { default = 1 })
  grid:class("wader", { water = 2.3 })
  return grid
end

local function costs(grid, class)
  local row = {}
  for i = 0, grid.width - 1 do row[i + 1] = grid:get(i, 1, class) end
  return row
end

describe("a terrain", function()
  it("gives its cells their cost and its name, until they are set again", function()
    local grid = striped()
    assert.same({ 1, 0.5, WALL, 3, WALL, 4 }, costs(grid))
    assert.same({ "road", "water" }, { grid:terrain_at(1, 0), grid:terrain_at(2, 2) })
    assert.same({}, { grid:terrain_at(0, 0), grid:terrain_at(4, 0), grid:terrain_at(1, -1) })
    grid:set(1, 1, 0.05)
    grid:set(4, 1, "road")
    grid:terrain("road", 0.7)
    assert.same({ 1, 0.05, WALL, 3, 0.7, 4 }, costs(grid))
    assert.is_nil(grid:terrain_at(1, 1))
    assert.same({ { "road", "water", "tar" }, { "boat", "bird", "wader" } }, { grid:terrains(), grid:classes() })
  end)

  it("has a cost to speed and one to routes, and either may be left out", function()
    for _, case in ipairs {
      { { cost = 3, route_cost = 2 }, 3, 2 }, { { cost = 3 }, 3, 3 }, { { route_cost = 5 }, 1, 5 },
      { { cost = WALL }, WALL }, { { route_cost = WALL }, WALL },
    } do
      local grid = wend.grid { width = 2, height = 1 }
      grid:terrain("it", case[1])
      grid:fill(0, 0, 2, 1, "it")
      assert.same({ case[2], case[3] }, { grid:get(0, 0), (select(3, grid:find_path(0.5, 0.5, 1.5, 0.5))) })
    end
  end)

  it("goes with its classes into a clone, an assigned grid and a snapshot", function()
    local grid, assigned = striped(), wend.grid { width = 1, height = 1 }
    assigned:terrain("old", 2)
    assigned:assign(grid)
    local copies = { assigned, grid:clone(), assert(wend.restore(wend.world({ grid = grid }):snapshot())).grid }
    grid:terrain("road", 9)
    grid:class("wader", {})
    for _, copy in ipairs(copies) do
      assert.same({ 1, 0.5, 2.3, 3, WALL, 4 }, costs(copy, "wader"))
      assert.same({ grid:terrains(), grid:classes() }, { copy:terrains(), copy:classes() })
      assert.equal("tar", copy:terrain_at(3, 0))
    end
  end)

  it("is one of at most 255, as a class is, with a name of up to 63 bytes", function()
    local grid, all = wend.grid { width = 1, height = 1 }, { default = 1 }
    local function name(number) return ("%063d"):format(number) end
    for number = 1, 255 do
      grid:terrain(name(number), number)
      all[name(number)] = 2 * number
    end
    for number = 1, 255 do grid:class(name(number), number == 255 and all or {}) end
    grid:set(0, 0, name(255))
    assert.same({ name(255), 255, 510 }, { grid:terrain_at(0, 0), grid:get(0, 0), grid:get(0, 0, name(255)) })
    assert.error_matches(function() grid:terrain("more", 1) end, "'more': a grid has at most 255 terrains")
    assert.error_matches(function() grid:class("more", {}) end, "'more': a grid has at most 255 classes")
  end)
end)

describe("a class", function()
  it("has its own costs, and its default for every other cell but those outside", function()
    local grid = striped()
    assert.same({ WALL, WALL, 1, WALL, WALL, WALL }, costs(grid, "boat"))
    assert.same({ 1, 1, 1, 1, 1, 1 }, costs(grid, "bird"))
    assert.same({ 1, 0.5, 2.3, 3, WALL, 4 }, costs(grid, "wader"))
    assert.equal(WALL, grid:get(-1, 0, "bird"))
  end)

  it("is wholly replaced when it is defined again", function()
    local grid = striped()
    grid:class("boat", { tar = { cost = 7, route_cost = 2 } })
    assert.same({ 1, 0.5, WALL, 7, WALL, 4 }, costs(grid, "boat"))
  end)

  it("comes from spawn, from the world's default, or from a metatable", function()
    local world = wend.world { grid = striped(), agent = { class = "bird" } }
    local boat = world:spawn { x = 2.5, y = 1.5, class = "boat", tags = "navy" }
    assert.same({ "boat", 2.5, 1.5 }, { boat.class, boat:position() })
    assert.equal("bird", world:spawn().class)
    assert.is_nil(world:spawn { class = false }.class)
    assert.equal("wader", world:spawn(setmetatable({}, { __index = { class = "wader" } })).class)
  end)

  it("can be set at any time, and then decides the agent's walls", function()
    local world = wend.world { grid = striped(), agent = { x = 0.5, y = 1.5, speed = 9 } }
    local agent = world:spawn()
    local grounded = agent:go_to(5.5, 1.5)
    world:step(3)
    assert.equal("unreachable", grounded.reason)
    agent.class = "bird"
    assert.equal("bird", agent.class)
    expect.arrival(agent:go_to(4.5, 1.5))
    agent.class = nil
    world:step()
    assert.is_nil(agent.class)
    assert.are_not.equal(WALL, world.grid:get(world.grid:to_cell(agent:position())))
  end)

  it("stays an agent's on a grid without it, where the agent moves as anyone", function()
    local world = wend.world { grid = striped() }
    local bird = world:spawn { x = 0.5, y = 0.5, class = "bird" }
    world.grid = wend.grid { width = 3, height = 1 }
    world.grid:set(1, 0, WALL)
    local order = bird:go_to(2.5, 0.5)
    world:step(3)
    assert.same({ "bird", "unreachable" }, { bird.class, order.reason })
  end)

  it("decides the walls of a set of tracks", function()
    local world = wend.world { grid = striped() }
    for _, sets in ipairs {
      { wend.tracks { grid = world.grid }, wend.tracks { grid = world.grid, class = "boat" } },
      { world:tracks(), world:tracks { class = "boat" } },
    } do
      assert.same({ [2] = "boat" }, { sets[1].class, sets[2].class })
      assert.is_true(sets[1]:add(2.2, 1.5):value() <= 2)
      assert.equal(2.2, (sets[2]:add(2.2, 1.5):value()))
    end
    assert.equal("boat", assert(wend.restore(world:snapshot())):track_sets()[2].class)
  end)
end)

describe("a bad terrain, class or cost", function()
  it("is named, and changes nothing", function()
    local grid = striped()
    local world, bare = wend.world { grid = grid }, wend.grid { width = 1, height = 1 }
    local agent = world:spawn { x = 2.5, y = 1.5, class = "boat" }
    refusals(world, {
      ["unknown terrain 'raod'; did you mean 'road'?"] = function() grid:set(0, 0, "raod") end,
      ["unknown terrain 'default'"] = function() grid:fill(0, 0, 2, 2, "default") end,
      ["unknown terrain 'road': the grid has none"] = function() bare:set(0, 0, "road") end,
      ["cell (6, 0) is outside"] = function() grid:set(6, 0, "road") end,
      ["or a terrain's name, got 0.01"] = function() grid:set(0, 0, 0.01) end,
      ["or a terrain's name, got a table"] = function() grid:set(0, 0, { cost = 2 }) end,
      ["j must be a whole number"] = function() grid:terrain_at(0, 0.5) end,
      ["'default' is no terrain's name"] = function() grid:terrain("default", 1) end,
      ["terrain's name must be a string, got 3"] = function() grid:terrain(3, 1) end,
      ["1 to 63 bytes, got ''"] = function() grid:terrain("", 1) end,
      ["1 to 63 bytes, got 'xxx"] = function() grid:terrain(("x"):rep(64), 1) end,
      ["zero byte"] = function() grid:terrain("a\0b", 1) end,
      ["the cost of 'road' must be from 0.05 to 1e6, or wend.WALL, got 0"] = function() grid:terrain("road", 0) end,
      ["wend.WALL, got nil"] = function() grid:terrain "new" end,
      ["wend.WALL, got NaN"] = function() grid:terrain("new", 0 / 0) end,
      ["the route_cost of 'new'"] = function() grid:terrain("new", { route_cost = 2e6 }) end,
      ["did you mean 'route_cost'?"] = function() grid:terrain("new", { routecost = 2 }) end,
      ["both be wend.WALL, or neither"] = function() grid:terrain("new", { cost = WALL, route_cost = 1 }) end,
      ["unknown terrain 'watre'; did you mean 'water'?"] = function() grid:class("boat", { watre = 1 }) end,
      ["the cost of 'default'"] = function() grid:class("boat", { water = 1, default = "road" }) end,
      ["class 'new' must be a table"] = function() grid:class "new" end,
      ["terrain's name must be a string, got 1"] = function() grid:class("new", { "water" }) end,
      ["unknown class 'baot'; did you mean 'boat'?"] = function() grid:get(0, 0, "baot") end,
      ["unknown class 'brid'; did you mean 'bird'?"] = function() world:spawn { class = "brid", tags = "new" } end,
      ["class's name must be a string, got true"] = function() world:spawn { class = true } end,
      ["class's name must be a string, got 2"] = function() wend.world { agent = { class = 2 } } end,
      ["unknown class 'wadre'; did you mean 'wader'?"] = function() agent.class = "wadre" end,
      ["unknown class 'bird': there is no grid"] = function() wend.world():spawn { class = "bird" } end,
      ["unknown class 'ship'"] = function() world:tracks { class = "ship" } end,
      ["unknown class 'boat': there is no grid"] = function() wend.tracks { class = "boat" } end,
      ["call methods with ':'"] = function() grid.terrain("road", 1) end,
    })
    assert.equal(1, world:count())
  end)
end)
