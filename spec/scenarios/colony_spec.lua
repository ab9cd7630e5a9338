local wend = require "wend"

local PATH = "scripts/colony.lua"
local ROOMS = {
  { x = 21, y = 13, width = 10, height = 8 }, { x = 36, y = 2, width = 11, height = 8 },
  { x = 3, y = 23, width = 13, height = 9 },
}
local CELLAR = { x = 53, y = 25, width = 9, height = 6 }

local function start(haulers)
  local scene = assert(wend.scenario(PATH, { params = { haulers = haulers } }))
  return scene.world, scene.script, scene
end

local function count_in(world, area, tag)
  return #world:find { x = area.x, y = area.y, width = area.width, height = area.height, tag = tag }
end

-- A colony whose one hauler stands at a point with a load, and waits to be told what to do.
local function lone_hauler(x, y, load)
  local world, script, scene = start(1)
  local hauler = world:agent(1)
  hauler:behave(nil)
  hauler:teleport(x, y)
  hauler:tag(load)
  hauler.data.load = load
  return hauler, world, script, scene
end

local function right_click(world, script, x, y, shift)
  assert.is_true(script.input(world, { type = "press", button = "right", x = x, y = y, shift = shift }))
end

describe(PATH, function()
  it("keeps the boars out of the rooms, while birds fly in over the walls", function()
    local world = start(0)
    local turned_away, birds_in_walls, birds_inside = 0, 0, 0
    world:on("fail", function(agent, reason)
      assert.same({ true, "unreachable" }, { agent:is "boar", reason })
      local x, y = agent:position()
      assert.is_true(x > 12 or y > 18, "it gave up without leaving the forest")
      turned_away = turned_away + 1
    end)
    for _ = 1, 300 do
      world:run(0.2)
      for _, room in ipairs(ROOMS) do
        assert(count_in(world, room, "boar") == 0, "a boar got in")
        birds_inside = birds_inside + count_in(world, room, "bird")
      end
      for bird in world:agents "bird" do
        if world.grid:get(world.grid:to_cell(bird:position())) == wend.WALL then birds_in_walls = birds_in_walls + 1 end
      end
    end
    assert.is_true(turned_away >= 6 and birds_in_walls > 0 and birds_inside > 0)
  end)

  it("fills every stockpile, the cellar by its stairs, and builds the planned walls", function()
    local world = start(40)
    local hops, planned = { down = 0, up = 0 }, {}
    for at, site in ipairs(world.data.sites) do planned[at] = site end
    world:on("portal", function(hauler)
      local way = select(2, hauler:position()) > CELLAR.y and "down" or "up"
      hops[way] = hops[way] + 1
    end)
    world:on("fail", function(agent, reason) assert(agent:is "boar", reason) end)
    world:run(180)
    local piles, stock = world.data.piles, world.data.stock
    assert.is_true(piles.shed > 0 and piles.store > 0 and piles.cellar > 0)
    assert.equal(stock.wood + stock.stone, piles.shed + piles.store + piles.cellar)
    assert.is_true(hops.down >= piles.cellar)
    assert.equal(count_in(world, CELLAR), hops.down - hops.up)
    assert.equal(30, #planned)
    for _, site in ipairs(planned) do assert.equal(wend.WALL, world.grid:get(site.i, site.j)) end
  end)

  it("delivers to the stockpile that is nearest to walk to", function()
    for _, case in ipairs {
      { 10, 3, "shed" }, { 10, 17, "store" },
      { 55, 4, "cellar" },
      { 52, 22, "store" }, -- The cellar is a few cells away, but its stairs are not.
    } do
      local hauler, world, script = lone_hauler(case[1], case[2], "wood")
      hauler:behave(script.choose_stockpile)
      assert.is_true(world:run(20, function() return world.data.stock.wood == 1 end))
      assert.equal(1, world.data.piles[case[3]], case[3])
    end
  end)

  it("chooses another stockpile when the stairs go on the way there", function()
    local hauler, world, script = lone_hauler(55, 4, "stone")
    hauler:behave(script.choose_stockpile)
    world:run(0.5)
    world.grid:portals()[1]:remove()
    assert.is_true(world:run(20, function() return world.data.piles.store == 1 end))
  end)

  it("builds a wall that the mouse has planned from beside it, also across a save", function()
    local hauler, world, script, scene = lone_hauler(40.5, 25.5, "stone")
    right_click(world, script, 43.2, 25.9)
    assert.equal("plan", world.grid:terrain_at(43, 25))
    hauler:behave(script.build, table.remove(world.data.sites))
    world:run(0.5)

    world = assert(wend.scenario(PATH, { from = assert(scene:save()) })).world
    assert.is_true(world:run(10, function() return world.grid:get(43, 25) == wend.WALL end))
    assert.same({ 42.5, 25.5 }, { world:agent(1):position() })
    assert.is_nil(world:agent(1).data.load)
    right_click(world, script, 43.2, 25.9, true)
    assert.equal(1, world.grid:get(43, 25))
  end)

  it("takes the stone to a stockpile if its plan is withdrawn", function()
    local hauler, world, script = lone_hauler(40.5, 25.5, "stone")
    right_click(world, script, 43.5, 25.5)
    hauler:behave(script.build, table.remove(world.data.sites))
    right_click(world, script, 43.5, 25.5, true)
    assert.is_true(world:run(20, function() return world.data.stock.stone == 1 end))
    assert.equal(1, world.grid:get(43, 25))
  end)

  it("goes on through a reload as if there had been none", function()
    local world, _, scene = start(10)
    local unbroken = start(10)
    world:run(20)
    assert.same({ true, {} }, { scene:reload() })
    world:run(20)
    unbroken:run(40)
    assert.same({ unbroken:hash(), unbroken.data.piles }, { world:hash(), world.data.piles })
  end)
end)
