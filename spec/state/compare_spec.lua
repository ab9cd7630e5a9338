local contents_of = require "spec.support.contents_of"
local damage = require "spec.support.damage"
local new_dice = require "spec.support.dice"
local sealed = require("spec.support.save_bytes").sealed
local wend = require "wend"

local script = {}
function script.ring() end
function script.bell() end
function script.nap(_, seconds) return seconds, script.ring, "wood" end

function script.setup(world)
  world.grid, world.data.spare = wend.grid { width = 9, height = 9 }, wend.grid { width = 3, height = 2 }
  world.grid:class("boat", {})
  for id = 1, 12 do world:spawn { x = id / 2, y = 1, speed = 4 } end
  world:agent(12).data = { hp = 3, bag = { "axe" } }
  world:step()
end

-- Of the saves of two scenes, to which the two functions have been applied.
local function difference(first, second)
  local saves = {}
  for at, change in ipairs { first, second or script.ring } do
    local scene = assert(wend.scenario(script))
    change(scene.world, scene.world:agent(12), scene.world.data)
    saves[at] = assert(scene:save())
  end
  return wend.compare(saves[1], saves[2])
end

describe("wend.compare", function()
  local function finds(expected, first, second)
    it("finds that " .. expected, function() assert.equal(expected, difference(first, second)) end)
  end

  finds("agent 12: speed is 4, and 3.5 in the other", script.ring, function(_, agent) agent.speed = 3.5 end)
  finds("agent 12: class is boat, and none in the other", function(_, agent) agent.class = "boat" end)
  finds("world: tick is 2, and 1 in the other", function(world) world:step() end)
  finds("agent 12 is only in the other", function(_, agent) agent:despawn() end)
  finds("agent 13 is missing in the other", function(world) world:spawn() end)
  finds("cell (2, 7): cost is 3, and 1 in the other", function(world) world.grid:set(2, 7, 3) end)
  finds("world.data.spare: cell (2, 1): cost is 3, and 1 in the other",
    function(_, _, data) data.spare:set(2, 1, 3) end)
  finds("agent 12.data.hp is 3.0000000000000004, and 3 in the other",
    function(_, agent) agent.data.hp = 3 + 2 ^ -51 end)
  finds("agent 12.data.bag[2] is nil, and 'saw' in the other",
    script.ring, function(_, agent) agent.data.bag[2] = "saw" end)
  finds("agent 1.data.x is 1, and nil in the other", function(world) world:agent(1).data.x = 1 end)
  finds("world.data[agent 12] is true, and nil in the other", function(_, agent, data) data[agent] = true end)
  finds("world.data.foe is agent 12, and agent 1 in the other",
    function(_, agent, data) data.foe = agent end, function(world, _, data) data.foe = world:agent(1) end)
  finds("world.data.b is the same as world.data.a, and one of its own in the other",
    function(_, _, data) data.a = {} data.b = data.a end, function(_, _, data) data.a, data.b = {}, {} end)
  finds("timer 1 is the function 'ring', and the function 'bell' in the other",
    function(world) world:after(1, script.ring) end, function(world) world:after(1, script.bell) end)
  finds("the due tick of the behaviour of agent 12 is 62, and 122 in the other",
    function(world, agent) agent:behave(script.nap, 1) world:step() end,
    function(world, agent) agent:behave(script.nap, 2) world:step() end)
  finds("on_fail of order 1 is the function 'ring', and nil in the other",
    function(_, agent) agent:move_to(1, 1, { on_fail = script.ring }) end, function(_, agent) agent:move_to(1, 1) end)
  finds("the 'arrive' handler of world is a handler, and nil in the other",
    function(world) world:on("arrive", script.ring) end)
  finds("world.time_scale is 2, and 1 in the other", function(world) world.time_scale = 2 end)
  finds("agent 12.data.hp is 1, and 3 in the other", function(world, agent) world.time_scale, agent.data.hp = 2, 1 end)

  it("finds none between a whole number and its float, two NaNs, or data that has only been read", function()
    assert.is_nil(difference(
      function(world, _, data) data.n, data.nan = #world:agent(1).data + 1, 0 / 0 end,
      function(_, _, data) data.n, data.nan = 1.0, 0 / 0 end))
  end)

  it("pairs the tables that are keys, whatever their order", function()
    local function fill(step, last)
      return function(_, _, data)
        data.set, data.list = {}, {}
        for at = 1, 20 do
          local number = at * step % 21
          data.list[number] = {}
          data.set[data.list[number]], data.set[{ number }] = number, number == 20 and last or number
        end
      end
    end
    assert.is_nil(difference(fill(1, 20), fill(5, 20)))
    assert.equal("world.data.set[a table] is 20, and 99 in the other", difference(fill(1, 20), fill(5, 99)))
  end)

  it("takes snapshots, buffers and saves in any mix, and of any version", function()
    local scene = assert(wend.scenario(script))
    local save, buffer = assert(scene:save()), scene.world:snapshot(wend.snapshot_buffer())
    scene.world.data.unseen = true
    assert.is_nil(wend.compare(save, scene.world:snapshot()) or wend.compare(buffer, save))
    scene.world:agent(2).radius = 0.25
    assert.equal("agent 2: radius is 0.4, and 0.25 in the other", wend.compare(buffer, scene.world:snapshot()))
    for name, scenario in pairs { version1 = "save", version2 = "save", version3 = "save", groups2 = "groups" } do
      local old = contents_of(("spec/fixtures/%s.save"):format(name))
      local loaded = assert(wend.scenario(("spec/fixtures/%s.lua"):format(scenario), { from = old }))
      assert.is_nil(wend.compare(old, assert(loaded:save())))
    end
  end)

  it("raises for what it cannot read, and says which that is", function()
    local scene = assert(wend.scenario(script))
    local save = assert(scene:save())
    assert.error_matches(function() wend.compare(save:sub(1, 99), save) end, "first cannot be read: it is cut short")
    assert.error_matches(function() wend.compare(save, "hello") end, "the second cannot be read")
    assert.error_matches(function() wend.compare(save, scene) end, "takes snapshots, saves or snapshot buffers")
    assert.error_matches(function() wend.compare(scene:checkpoint(), save) end, "roll back to it and save")
  end)

  it("finds, or refuses, damage under a good checksum", function()
    local good, dice, found, refused = contents_of "spec/fixtures/version4.save", new_dice(4), 0, 0
    for _ = 1, 150 do
      local damaged = damage(dice, good, good:find("\5\0\0\0kinds", 1, true), false)
      local ok, message = pcall(wend.compare, good, sealed(damaged))
      if not ok then assert.matches("cannot compare: the second cannot be read: it", message) end
      found, refused = found + (ok and message and 1 or 0), refused + (ok and 0 or 1)
    end
    assert.is_true(found > 10 and refused > 10)
  end)
end)
