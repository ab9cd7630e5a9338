local expect = require "spec.support.expect"
local length = require("spec.support.geometry").length
local wend = require "wend"

local WALL = wend.WALL

-- Every scene is played in three layouts. Its numbers are in cells, whatever the unit, and before it is turned.
local LAYOUTS = {
  { name = "in cells", unit = 1, turns = 0, radius = 0.4, speed = 5 },
  { name = "in pixels, turned", unit = 32, turns = 1, radius = 0.35, speed = 4 },
  { name = "in small units, turned about", unit = 0.05, turns = 2, radius = 0.3, speed = 3.5 },
}

local function stage(layout, side)
  local unit, scene = layout.unit, { radius = layout.radius }
  local grid = side and wend.grid { width = side, height = side, cell = unit }
  local defaults = { avoid = true, radius = layout.radius * unit, speed = layout.speed * unit }
  local world = wend.world { grid = grid, agent = defaults }
  scene.world = world

  local function turned(x, y)
    for _ = 1, layout.turns do x, y = (side or 0) - y, x end
    return x, y
  end

  function scene.at(x, y)
    x, y = turned(x, y)
    return x * unit, y * unit
  end

  function scene.area(i, j, width, height)
    local x0, y0 = turned(i, j)
    local x1, y1 = turned(i + width, j + height)
    return { i = math.min(x0, x1), j = math.min(y0, y1), width = math.abs(x1 - x0), height = math.abs(y1 - y0) }
  end

  function scene.fill(i, j, width, height, cost)
    local area = scene.area(i, j, width, height)
    world.grid:fill(area.i, area.j, area.width, area.height, cost)
  end

  function scene.spawn(x, y, radius, speed)
    x, y = scene.at(x, y)
    return world:spawn { x = x, y = y, radius = radius and radius * unit, speed = speed and speed * unit }
  end

  -- A square block round a point, each of which gets the order that `give` returns.
  function scene.block(count, x, y, give)
    local files, orders = math.ceil(math.sqrt(count)), {}
    for at = 0, count - 1 do
      local agent = scene.spawn(x + at % files - files / 2, y + math.floor(at / files) - files / 2)
      orders[at + 1] = give(agent)
    end
    return orders
  end

  function scene.send(count, x, y, verb, goal_x, goal_y, options)
    goal_x, goal_y = scene.at(goal_x, goal_y)
    return scene.block(count, x, y, function(agent) return agent[verb](agent, goal_x, goal_y, options) end)
  end

  function scene.where(agent)
    local x, y = agent:position()
    x, y = x / unit, y / unit
    for _ = 1, layout.turns do x, y = y, (side or 0) - x end
    return x, y
  end

  function scene.distance(agent, x, y)
    local own_x, own_y = scene.where(agent)
    return length(own_x - x, own_y - y)
  end

  -- The seconds are for a speed of 5.
  function scene.expect(answer, orders, seconds, is_fixed)
    local first = 1
    world:run(is_fixed and seconds or seconds * 5 / layout.speed, function()
      while orders[first] and orders[first].status ~= "active" do first = first + 1 end
      return not orders[first]
    end)
    for _, order in ipairs(orders) do
      local got = order.reason or order.status
      expect.that(got == answer, "one is %s at %.1f, %.1f", got, scene.where(order.agent))
    end
  end

  return scene
end

for _, layout in ipairs(LAYOUTS) do
  local unit, radius = layout.unit, layout.radius

  describe(("arrival among others, %s,"):format(layout.name), function()
    it("comes to both of two that meet head-on at one point", function()
      local scene = stage(layout)
      local a, b = scene.spawn(-10, 0):move_to(0, 0), scene.spawn(10, 0):move_to(0, 0)
      scene.expect("arrived", { a, b }, 4)
      assert.is_true(scene.distance(a.agent, 0, 0) + scene.distance(b.agent, 0, 0) < 5 * radius)
    end)

    it("comes to two whose goals differ by less than their size", function()
      local scene = stage(layout)
      scene.expect("arrived", { scene.spawn(-9, 0):move_to(scene.at(0.1, 0)), scene.spawn(9, 0):move_to(0, 0) }, 7)
    end)

    it("is beside one that holds the goal and will not move, and says by how far it missed", function()
      for _, size in ipairs { radius, 1.5 } do
        local scene = stage(layout)
        scene.spawn(10, 0, size, 0)
        local order = scene.spawn(0, 0.2):move_to(scene.at(10, 0))
        scene.expect("arrived", { order }, 7)
        local distance = scene.distance(order.agent, 10, 0)
        assert.is_true(distance < 1.4 * (size + radius))
        assert.near(distance, order.miss / unit, 0.01)
      end
    end)

    it("comes beside one that only grazes the goal", function()
      for _, gap in ipairs { 0.01, 0.05, 0.09 } do
        local scene = stage(layout)
        scene.spawn(10, 2 * radius * (1 + gap), nil, 0)
        local order = scene.spawn(3, 3):move_to(scene.at(10, 0))
        scene.expect("arrived", { order }, 8)
        assert.is_true(scene.distance(order.agent, 10, 0) < radius)
      end
    end)

    it("is on the very goal if an idler there can be moved aside", function()
      for _, has_walls in ipairs { false, true } do
        local scene = stage(layout, 20)
        if has_walls then scene.fill(0, 11, 20, 1, WALL) end
        scene.spawn(10.5, 10.5)
        local order = scene.spawn(3.5, 10.5):go_to(scene.at(10.5, 10.5))
        scene.expect("arrived", { order }, 5)
        assert.is_nil(order.miss)
        assert.is_true(scene.distance(order.agent, 10.5, 10.5) < 1e-6)
      end
    end)

    it("is never behind a wall", function()
      local scene, outside = stage(layout, 40), 0
      scene.fill(20, 15, 9, 9, WALL)
      scene.fill(21, 16, 7, 7, 1)
      scene.fill(28, 19, 1, 2, 1)
      scene.world:on("arrive", function(agent)
        local x, y = scene.where(agent)
        if x < 20 or x > 29 or y < 15 or y > 24 then outside = outside + 1 end
      end)
      scene.expect("arrived", scene.send(30, 7, 16, "go_to", 22, 19.5), 40)
      assert.equal(0, outside)
    end)

    it("spills out of a room that is too small for all", function()
      local scene = stage(layout, 30)
      scene.fill(15, 12, 5, 5, WALL)
      scene.fill(16, 13, 3, 3, 1)
      scene.fill(15, 14, 1, 1, 1)
      scene.expect("arrived", scene.send(40, 6, 15, "go_to", 17.5, 14.5), 40)
    end)

    it("reaches the end of a file that fills a long dead end", function()
      local scene = stage(layout, 50)
      scene.fill(15, 0, 35, 50, WALL)
      scene.fill(15, 25, 34, 1, 1)
      scene.expect("arrived", scene.send(36, 8, 25, "go_to", 48.5, 25.5), 60)
    end)

    it("takes no notice of a crowd at another goal", function()
      local scene = stage(layout)
      scene.expect("arrived", scene.send(150, 0, 0, "move_to", 0, 0), 15)
      local orders = {}
      for nth = 1, 40 do
        for _, order in ipairs(scene.send(4, 40, 12 * nth, "move_to", 50, 12 * nth)) do orders[#orders + 1] = order end
      end
      scene.expect("arrived", orders, 8)
      for _, order in ipairs(orders) do assert.is_true((order.miss or 0) / unit < 6 * radius) end
    end)

    it("takes a gathering beside a wall little longer than its walk", function()
      local scene = stage(layout, 60)
      scene.fill(55, 0, 1, 60, WALL)
      local orders = scene.send(150, 10, 30, "go_to", 54.5, 30)
      scene.expect("arrived", orders, 22)
      for _, order in ipairs(orders) do assert.is_true(scene.distance(order.agent, 54.5, 30) < 32 * radius) end
    end)

    it("lets a crowd flow past queued points", function()
      local scene = stage(layout, 60)
      local army, last = scene.world:group(scene.block(60, 7, 17, function(agent) return agent end)), nil
      for _, point in ipairs { { 30, 30 }, { 50, 30 }, { 50, 50 }, { 30, 50 } } do
        local x, y = scene.at(point[1], point[2])
        last = army:go_to(x, y, { queue = true }):orders()
      end
      scene.expect("arrived", last, 42)
    end)

    it("lets a patrol go by whoever is parked on a corner of it", function()
      for _, parked in ipairs { { 1.5 }, { 1.5, 0 }, { 4, 0 }, { radius, 0 } } do
        local scene, passed, beat = stage(layout), 0, {}
        scene.spawn(15, 0, parked[1], parked[2])
        for at, point in ipairs { { 0, 0 }, { 15, 0 }, { 15, 15 }, { 0, 15 } } do
          beat[at] = { scene.at(point[1], point[2]) }
        end
        local function count() passed = passed + 1 end
        local order = scene.spawn(0, 0):follow(beat, { mode = "loop", on_waypoint = count })
        scene.world:run(200 / layout.speed)
        expect.that(order.status == "active" and passed >= 10, "%s after %d points", order.status, passed)
      end
    end)

    it("lets a large one through a field of small idlers", function()
      for _, size in ipairs { 2, 3, 3.8, 5 } do
        local scene = stage(layout)
        for at = 0, 35 do scene.spawn(10 + at % 6 * 2.25 * radius, (math.floor(at / 6) - 2.5) * 2.25 * radius) end
        scene.expect("arrived", { scene.spawn(0, 0.1, size * radius):move_to(scene.at(25, 0)) }, 14)
      end
    end)
  end)

  describe(("attackers, %s,"):format(layout.name), function()
    it("all get in range of a quarry while there is room", function()
      for _, case in ipairs { { 12, 5 }, { 40, 5 }, { 7, 4.5 * radius } } do
        local scene = stage(layout)
        local quarry = scene.spawn(25, 0, nil, 0)
        local function attack(agent) return agent:chase(quarry, { within = case[2] * unit }) end
        scene.expect("arrived", scene.block(case[1], 0, 0, attack), 22)
      end
    end)

    it("take the place of one that leaves a full ring, and never arrive out of range", function()
      local scene, reach = stage(layout), 2.5 * radius
      local quarry = scene.spawn(10, 0, nil, 0)
      local orders = scene.block(14, 0, 0, function(agent) return agent:chase(quarry, { within = reach * unit }) end)
      scene.world:on("arrive", function(agent)
        assert.is_true(scene.distance(agent, 10, 0) <= reach * 1.001)
        scene.world:after(8, function() agent:despawn() end)
      end)
      scene.world:run(45)
      for _, order in ipairs(orders) do assert.equal("arrived", order.status) end
    end)

    it("all get within reach of a point", function()
      for _, verb in ipairs { "move_to", "go_to" } do
        local scene = stage(layout, 50)
        local orders = scene.send(50, 8, 25, verb, 30, 25, { within = 5 * unit })
        scene.expect("arrived", orders, 25)
        for _, order in ipairs(orders) do assert.is_nil(order.miss) end
      end
    end)

    it("go round a building to where there is room in range", function()
      local scene = stage(layout, 50)
      scene.fill(30, 18, 4, 4, WALL)
      local orders, x, y = {}, scene.at(32, 20)
      for i = 1, 12 do orders[i] = scene.spawn(8 - i % 5, 18 + math.floor(i / 5)):go_to(x, y, { within = 3 * unit }) end
      scene.expect("arrived", orders, 24)
      for _, order in ipairs(orders) do
        assert.is_nil(order.miss)
        expect.that(scene.distance(order.agent, 32, 20) < 3.1, "one was pushed to %.1f, %.1f", scene.where(order.agent))
      end
    end)

    it("touch a building on all sides, and those for whom there is no room arrive behind them", function()
      for _, count in ipairs { 14, 45 } do
        local scene, touching = stage(layout, 50), 0
        scene.fill(30, 18, 4, 4, WALL)
        local orders = scene.send(count, 10, 20, "go_to", 32, 20, { touch = scene.area(30, 18, 4, 4) })
        scene.expect("arrived", orders, 40)
        for _, order in ipairs(orders) do touching = touching + (order.miss and 0 or 1) end
        expect.that(touching >= math.min(count, 17), "%d of %d touch it", touching, count)
      end
    end)

    it("do not wait for spots in range that no route leads to", function()
      local scene = stage(layout, 40)
      scene.fill(21, 0, 1, 40, WALL)
      scene.expect("arrived", scene.send(30, 8, 20, "go_to", 20.5, 20, { within = 2.5 * unit }), 30)
    end)

    it("come to rest beside one that they only follow, and do not push it away", function()
      for _, count in ipairs { 1, 12 } do
        local scene = stage(layout)
        local master = scene.spawn(10, 0)
        local orders = scene.block(count, 0, 1, function(dog) return dog:chase(master) end)
        scene.world:run(20)
        expect.that(scene.distance(master, 10, 0) < 1, "it was pushed to %.1f, %.1f", scene.where(master))
        master:move_to(scene.at(20, 10))
        scene.world:run(20)
        for _, order in ipairs(orders) do
          assert.same({ "active", 0, 0 }, { order.status, order.agent:velocity() })
          assert.is_true(scene.distance(order.agent, scene.where(master)) < (2 + count) * radius)
        end
      end
    end)
  end)

  describe(("a jam, %s,"):format(layout.name), function()
    local function walled(doors)
      local scene = stage(layout, 80)
      scene.fill(40, 0, 2, 80, WALL)
      for _, y in ipairs(doors) do
        scene.fill(40, y, 2, 2, 1)
        for guard = 0.5, 1.5 do scene.spawn(40.5, y + guard, 0.5, 0) end
      end
      return scene
    end

    it("hears 'stuck' within 45 s if it is hopeless, whatever its size", function()
      for _, count in ipairs { 1, 3, 20, 100 } do
        local x = 37 - math.sqrt(count) / 2
        for verb, doors in pairs { move_to = {}, go_to = { 39 } } do
          local scene = walled(doors)
          scene.expect("stuck", scene.send(count, x, 40, verb, 70, 40), 45, true)
        end
      end
    end)

    it("hears it too if its members go to and fro between two blocked doors", function()
      local scene = walled { 35, 44 }
      scene.expect("stuck", scene.send(40, 30, 40, "go_to", 70, 40), 45, true)
    end)

    it("never hears it in streams that cross in the open", function()
      local scene = stage(layout)
      local orders = scene.block(200, 0.5, 0.5, function(agent)
        local x, y = agent:position()
        return agent:move_to(-1.5 * x, -1.5 * y)
      end)
      scene.expect("arrived", orders, 90)
    end)

    it("never hears it at a portal that takes a long time", function()
      local scene = stage(layout, 30)
      scene.fill(15, 0, 1, 30, WALL)
      local from, to = scene.area(10, 15, 1, 1), scene.area(20, 15, 1, 1)
      scene.world.grid:portal(from.i, from.j, to.i, to.j, { seconds = 30 })
      scene.expect("arrived", scene.send(9, 5, 15, "go_to", 26, 15), 300)
    end)

    it("never hears it at a gate that lets a few through now and then", function()
      local scene = stage(layout, 40)
      scene.fill(20, 0, 1, 40, WALL)
      scene.fill(20, 20, 1, 1, 1)
      local gate = scene.spawn(20.5, 20.5, 0.5, 0)
      scene.world:every(10, function()
        gate.avoid = false
        scene.world:after(2, function() gate.avoid = true end)
      end)
      scene.expect("arrived", scene.send(20, 15, 20, "go_to", 34, 20), 120)
    end)

    it("never hears it behind a leader who takes minutes", function()
      local scene = stage(layout, 40)
      scene.fill(10, 0, 12, 40, WALL)
      scene.fill(10, 20, 12, 1, 1)
      scene.spawn(10.5, 20.5, 0.45, 0.15):go_to(scene.at(24, 20.5))
      scene.expect("arrived", scene.send(25, 5, 20, "go_to", 34, 30), 130)
    end)
  end)
end
