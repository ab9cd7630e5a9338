local wend = require "wend"

local PATH = "scripts/towers.lua"

describe(PATH, function()
  local scene, world
  before_each(function()
    scene = assert(wend.scenario(PATH))
    world = scene.world
  end)

  -- Returns why it was refused, if it was.
  local function click(i, j)
    scene.script.input(world, { type = "click", button = "right", x = i + 0.5, y = j + 0.5 })
    return world.data.refusal and world.data.refusal.reason
  end

  local function assert_refused(reason, i, j)
    local before = { world:hash(), world.data.gold, #world.data.towers }
    assert.matches(reason, click(i, j))
    assert.same(before, { world:hash(), world.data.gold, #world.data.towers })
  end

  -- The only creep, which no tower can kill.
  local function tough_creep()
    world:behave(nil)
    scene.script.send_creep(world, "grunt", 1000)
    return world:agent(1)
  end

  it("sends a creep that is on its way round a new tower, and back when that is sold", function()
    local creep, gold = tough_creep(), world.data.gold
    world:run(0.5)
    local direct = creep:remaining()
    assert.is_nil(click(6, 10) or click(6, 11))
    world:run(0.2)
    assert.is_true(creep:remaining() > direct + 2)
    assert.is_nil(click(6, 10) or click(6, 11) or click(6, 7))
    world:run(1)
    assert.is_true(creep:remaining() < direct - 4)
    assert.equal(gold + 3, world.data.gold)
    assert.is_true(world:run(60, function() return world.data.leaked == 1 end))
  end)

  it("refuses a tower that would block the way", function()
    assert.is_nil(click(6, 10) or click(6, 11))
    assert_refused("block the way", 6, 12)
    assert_refused("block the way", 7, 12)
    assert_refused("block the way", 0, 6)
    assert_refused("block the way", 27, 6)
  end)

  it("refuses a tower that would only cut off a creep on its way, until that has left", function()
    local creep = tough_creep()
    assert.is_true(world:run(10, function() return creep:position() > 6.5 end))
    creep.speed = 0
    assert.same({ 6, 10 }, { world.grid:to_cell(creep:position()) })
    assert.is_nil(click(6, 7)) -- Selling this one opens another way for those that come later.
    assert.is_nil(click(4, 10) or click(4, 11) or click(4, 12) or click(5, 9))
    assert.is_nil(click(7, 9) or click(8, 10) or click(8, 11))
    assert_refused("shut a creep in", 8, 12)
    assert_refused("creep is in the way", 6, 10)

    creep.speed = 2
    assert.is_true(world:run(10, function() return creep:position() > 10 end))
    assert.is_nil(click(8, 12))
    assert.is_true(world:run(60, function() return world.data.leaked == 1 end))
  end)

  it("refuses a tower on a wall, in the bog, off the map or on credit", function()
    for _, cell in ipairs { { 6, 0 }, { 16, 6 }, { -1, 3 } } do assert_refused("open ground", cell[1], cell[2]) end
    world.data.gold = 2
    assert_refused("gold", 2, 2)
  end)

  it("earns gold from towers until they are sold, also after a save", function()
    local gold = world.data.gold
    world:run(25)
    assert.is_true(world.data.gold > gold)
    scene = assert(wend.scenario(PATH, { from = assert(scene:save()) }))
    world = scene.world
    while world.data.towers[1] do click(world.data.towers[1].i, world.data.towers[1].j) end
    gold = world.data.gold
    world:run(25)
    assert.is_true(world.data.gold == gold and world.data.leaked > 0)
  end)
end)
