local collect = require "spec.support.collect"
local expect = require "spec.support.expect"
local refusals = require "spec.support.refusals"
local wend = require "wend"

local function expect_portals(grid, ...)
  local listed = grid:portals()
  assert.equal(select("#", ...), #listed)
  for at, portal in ipairs { ... } do assert.is_true(portal == listed[at] and portal:alive()) end
end

local world, grid

-- Two floors side by side.
before_each(function()
  grid = wend.grid { width = 11, height = 3 }
  grid:fill(5, 0, 1, 3, wend.WALL)
  grid:class("cart", {})
  grid:class("cat", {})
  world = wend.world { grid = grid, agent = { x = 0.5, y = 1.5, speed = 8 } }
end)

describe("a portal", function()
  local function fields(it) return { it.id, it.i0, it.j0, it.i1, it.j1, it.seconds, it.route_cost, it.one_way } end

  it("tells what it was made with", function()
    local plain = grid:portal(3, 1, 7, 2)
    assert.same({ { 1, 3, 1, 7, 2, 0, 1, false }, {}, "portal 1" }, { fields(plain), plain.data, tostring(plain) })
    assert.is_nil(plain.classes)
    local options = { seconds = 0.1, route_cost = 0, one_way = true, classes = { "cart", "cat" } }
    local flap = grid:portal(0, 0, 10, 1, options)
    assert.same({ { 2, 0, 0, 10, 1, 0.1, 0, true }, { "cart", "cat" } }, { fields(flap), flap.classes })
    assert.equal(grid, flap.grid)
    expect_portals(grid, plain, flap)
    assert.equal(16, wend.grid({ width = 2, height = 1, cell = 16 }):portal(0, 0, 1, 0).route_cost)
  end)

  it("keeps its data while it is there, and is let go once it is removed", function()
    local watch = setmetatable({ grid:portal(3, 1, 7, 1, { data = "up" }), grid:portal(3, 2, 7, 2) }, { __mode = "v" })
    watch[2]:remove()
    collect()
    assert.is_nil(watch[2])
    local stairs = grid:portals()[1]
    assert.equal("up", stairs.data)
    stairs:remove()
    stairs:remove()
    assert.same({ false, "up", 3 }, { stairs:alive(), stairs.data, stairs.i0 })
    assert.is_false(grid:reachable(0.5, 1.5, 10.5, 1.5))
  end)

  it("is collected with its grid, even if its data refers to the world", function()
    local watch = setmetatable({ world, grid, grid:portal(3, 1, 7, 1, { data = world }) }, { __mode = "v" })
    world, grid = nil, nil
    collect()
    assert.same({}, watch)
  end)

  it("is open only to its classes, and only its way", function()
    grid:portal(3, 1, 7, 1, { classes = "cat", one_way = true })
    assert.same({ true, false, false, false }, {
      grid:reachable(0.5, 1.5, 10.5, 1.5, { class = "cat" }), grid:reachable(10.5, 1.5, 0.5, 1.5, { class = "cat" }),
      grid:reachable(0.5, 1.5, 10.5, 1.5, { class = "cart" }), grid:reachable(0.5, 1.5, 10.5, 1.5),
    })
  end)

  it("names the cause of bad input, and changes nothing", function()
    local stairs = grid:portal(3, 1, 7, 1)
    local function with(options) return function() grid:portal(0, 0, 1, 1, options) end end
    refusals(world, {
      ["cell (-1, 0) is outside"] = function() grid:portal(-1, 0, 1, 1) end,
      ["cell (1, 3) is outside"] = function() grid:portal(0, 0, 1, 3) end,
      ["j1 must be a number"] = function() grid:portal(0, 0, 1) end,
      ["different cells, got (2, 1) twice"] = function() grid:portal(2, 1, 2, 1) end,
      ["did you mean 'one_way'?"] = with { oneway = true },
      ["one_way must be true or false"] = with { one_way = 1 },
      ["seconds must be finite and not negative, got NaN"] = with { seconds = 0 / 0 },
      ["route_cost must be finite and not negative, got -1"] = with { route_cost = -1 },
      ["route_cost must be from 0 to 1e18"] = with { route_cost = 1e19 },
      ["unknown class 'kart'; did you mean 'cart'?"] = with { classes = { "cat", "kart" } },
      ["at least one class"] = with { classes = {} },
      ["not a table with keys"] = with { classes = { cat = true } },
      ["classes must be a list of names, got 1"] = with { classes = 1 },
      ["portal.i0 is read-only"] = function() stairs.i0 = 2 end,
      ["your own values go in portal.data"] = function() stairs.floor = 2 end,
      ["expected a portal"] = function() stairs.remove() end,
    })
  end)
end)

describe("a route through a portal", function()
  local function hops(points)
    local found = {}
    for _, point in ipairs(points) do found[#found + 1] = point.portal and { point[1], point[2], point.portal.id } end
    return found
  end

  it("has the portal on its far point, and no length for the hop", function()
    local stairs = grid:portal(3, 1, 7, 1, { route_cost = 10 })
    local points, length, cost = grid:find_path(0.5, 1.5, 10.5, 1.5)
    assert.same({ { { 7.5, 1.5, 1 } }, 6, 16 }, { hops(points), length, cost })
    assert.equal(stairs, points[3].portal)
    local agent = world:spawn()
    agent:go_to(10.5, 1.5)
    world:step(2)
    assert.same({ { 7.5, 1.5, 1 } }, hops(agent:path()))
    assert.equal(stairs, agent:path()[2].portal)
  end)

  it("still names a portal that has gone since the last tick", function()
    local stairs, agent = grid:portal(3, 1, 7, 1), world:spawn()
    agent:go_to(10.5, 1.5)
    world:step(2)
    stairs:remove()
    assert.equal(stairs, agent:path()[2].portal)
    local unseen = assert(wend.restore(world:snapshot())):agent(agent.id):path()[2].portal
    assert.same({ stairs.id, false }, { unseen.id, unseen:alive() })
  end)

  it("is refused by follow and by wend.path, unlike a script's own field of that name", function()
    grid:portal(3, 1, 7, 1)
    local points, agent = grid:find_path(0.5, 1.5, 10.5, 1.5), world:spawn()
    refusals(world, {
      ["path point 3: the path goes through a portal"] = function() agent:follow(points) end,
      ["through a portal"] = function() wend.path(points) end,
      ["only go_to and chase"] = function() world:group({ agent }):follow(points) end,
    })
    expect.arrival(agent:follow { { 1, 1, portal = true }, { 2, 1, portal = { name = "north" } } })
  end)
end)

describe("the event portal", function()
  it("comes as the agent comes out, to its handlers and then the world's", function()
    local stairs, agent, heard = grid:portal(3, 1, 7, 1, { seconds = 0.5 }), world:spawn(), {}
    for _, owner in ipairs { world, agent } do
      owner:on("portal", function(who, portal)
        heard[#heard + 1] = { owner == agent, who == agent and portal == stairs, who:position() }
      end)
    end
    expect.arrival(agent:go_to(10.5, 1.5))
    assert.same({ { true, true, 7.5, 1.5 }, { false, true, 7.5, 1.5 } }, heard)
  end)

  it("has its agent and portal after an earlier handler has removed them, and then failed", function()
    local stairs, first, second, heard = grid:portal(3, 1, 7, 1), world:spawn(), world:spawn(), {}
    first:on("portal", function()
      stairs:remove()
      second:despawn()
      world.grid = nil
      error "broken"
    end)
    world:on("portal", function(agent, portal) heard[#heard + 1] = portal == stairs and agent end)
    first:go_to(10.5, 1.5)
    second:go_to(10.5, 1.5)
    assert.error_matches(function() world:run(5) end, "broken")
    world:step(0)
    assert.is_true(#heard == 2 and heard[1] == first and heard[2] == second)
  end)
end)

describe("a portal's object", function()
  it("has a twin with the same data in a clone, which goes its own way", function()
    local stairs = grid:portal(3, 1, 7, 1, { classes = { "cat" } })
    local clone = grid:clone()
    local twin = clone:portals()[1]
    assert.is_true(twin ~= stairs and twin.data == stairs.data and twin.grid == clone)
    assert.same({ stairs.id, { "cat" } }, { twin.id, twin.classes })
    twin:remove()
    expect_portals(grid, stairs)
  end)

  it("outlasts grid:assign only if the other has that very portal", function()
    local kept, lost = grid:portal(3, 1, 7, 1), grid:portal(3, 2, 7, 2)
    local before, other = grid:clone(), wend.grid { width = 9, height = 9 }
    other:portal(3, 1, 7, 1, { data = "other" })
    other:portal(3, 2, 7, 2, { seconds = 1 })
    grid:assign(other)
    assert.same({ true, "other", false, 2 }, { kept:alive(), kept.data, lost:alive(), grid:portals()[2].id })
    lost:remove()
    assert.equal(2, #grid:portals())
    grid:assign(before)
    grid:assign(grid)
    expect_portals(grid, kept, lost)
  end)

  it("goes and comes back with restores, as its id is given out again", function()
    local stairs = grid:portal(3, 1, 7, 1, { data = "stairs" })
    local start = world:snapshot()
    stairs:remove()
    local ladder = grid:portal(3, 2, 7, 2)
    local with_ladder = world:snapshot()
    assert(world:restore(start))
    expect_portals(grid, stairs)
    local hole = grid:portal(3, 0, 7, 0)
    assert.same({ ladder.id, false, "stairs" }, { hole.id, ladder:alive(), stairs.data })
    assert(world:restore(with_ladder))
    expect_portals(grid, ladder)
    assert.same({ false, false }, { stairs:alive(), hole:alive() })
  end)

  it("is held again once a restore has brought it back", function()
    local held = { grid:portal(3, 1, 7, 1, { data = "stairs" }) }
    local start = world:snapshot()
    held[1]:remove()
    assert(world:restore(start))
    held[1] = nil
    collect()
    assert.equal("stairs", grid:portals()[1].data)
  end)

  it("is a new one when the same portal is made again after a restore", function()
    local start = world:snapshot()
    local first = grid:portal(3, 1, 7, 1, { data = "first" })
    assert(world:restore(start))
    local second = grid:portal(3, 1, 7, 1)
    assert.same({ false, {} }, { first:alive(), second.data })
    expect_portals(grid, second)
  end)
end)
