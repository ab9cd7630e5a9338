local new_dice = require "spec.support.dice"
local parades = require "spec.support.parade"
local wend = require "wend"

local SEEDS = tonumber(os.getenv "WEND_SEEDS") or 6
local wall_with_gap = parades.wall_with_gap

local function statuses(order)
  local counts = {}
  for _, part in ipairs(order:orders()) do
    local status = part.status == "failed" and part.reason or part.status
    counts[status] = (counts[status] or 0) + 1
  end
  return counts
end

describe("a march", function()
  for name, options in pairs {
    ["with no grid"] = { map = false },
    ["of avoiders"] = { agent = { avoid = true } },
    ["in pixels"] = { cell = 32, agent = { avoid = true } },
    ["of vehicles"] = { agent = { turn_rate = 2, accel = 2 } },
  } do
    it(name .. " keeps its shape at the pace of its slowest, and ends in its slots with one answer", function()
      local parade, answers = parades.new(options), 0
      local order = parade:march(40, 25.5, { on_arrive = function() answers = answers + 1 end })
      parade:watch(order, function(error) assert.is_true(error < 1) end)
      assert.near(30 / 3, parade.world.time, 1.5)
      parade.world:run(1)
      assert.same({ 1, { arrived = 25 } }, { answers, statuses(order) })
      assert.near(0, parade:miss(order), 0.05)
      assert.near(40, select(2, parade:shape()), 0.05)
      assert.is_false(parade.world:busy())
    end)
  end

  for _, avoid in ipairs { false, true } do
    for name, map in pairs {
      ["a gap of three"] = wall_with_gap(3, 24),
      ["a gap of three off to one side"] = wall_with_gap(3, 38),
      ["a corridor one cell wide"] = wall_with_gap(1, 25, 8),
    } do
      it(("with avoid = %s files through %s, and is a box again"):format(tostring(avoid), name), function()
        local parade, nearest = parades.new { map = map, agent = { avoid = avoid } }, math.huge
        local order = parade:march(66, 25.5)
        parade:watch(order, function(error, x)
          assert.is_true(error < 1 or x > 15 and x < 52)
          for a = 2, x > 25 and x < 40 and 25 or 0 do
            for b = 1, a - 1 do
              local ax, ay = parade:position(a)
              local bx, by = parade:position(b)
              nearest = math.min(nearest, math.sqrt((ax - bx) ^ 2 + (ay - by) ^ 2))
            end
          end
        end)
        assert.same({ arrived = 25 }, statuses(order))
        assert.is_true(nearest > 0.6 and parade:miss(order) < 0.3 and parade.world.time < 40)
      end)
    end
  end

  it("wheels round a corner, and a line ends facing the way that it came", function()
    local parade = parades.new { side = 3, map = function(grid) grid:fill(0, 30, 40, 20, wend.WALL) end }
    local order = parade:march(46, 46, { formation = "line" })
    parade:watch(order)
    local first_x, first_y = order:orders()[1]:goal()
    for _, part in ipairs(order:orders()) do
      local x, y = part:goal()
      assert.near(0, (x - first_x) * 6 + (y - first_y) * 16, 6) -- The last leg runs from about (40, 30).
      assert.near(wend.atan2(16, 6), part.agent.heading, 0.1)
    end
    assert.equal(0, parade:miss(order))
  end)

  it("that keeps its formation wheels too, and turns back to end on the slots of \"keep\"", function()
    local parade, angle_on_second_leg = parades.new { map = false }, nil
    local order = parade.group:follow({ 30, 25.5, 30, 50 }, { march = true })
    parade:watch(order, function(error, _, y, angle)
      assert.is_true(error < 1.5)
      if y > 38 and y < 42 then angle_on_second_leg = angle end
    end)
    assert.near(math.pi / 2, angle_on_second_leg, 0.05)
    for at, offset in ipairs(parade.offsets) do
      local x, y = parade:position(at)
      assert.near(0, math.abs(30 + offset.x - x) + math.abs(50 + offset.y - y), 1e-9)
    end
  end)

  it("patrols a path that repeats, and each member passes its points", function()
    for mode, expected in pairs { loop = { 1, 2, 3, 1, 2 }, pingpong = { 1, 2, 3, 2, 1 } } do
      local parade, heard = parades.new { side = 2 }, {}
      local order = parade.group:follow({ 20, 25, 30, 25, 25, 35 }, {
        march = true, mode = mode,
        on_waypoint = function(agent, index) heard[#heard + 1] = agent == parade.agents[4] and index or nil end,
      })
      assert.is_true(parade.world:run(40, function() return #heard == 5 end))
      assert.same({ "active", expected }, { order.status, heard })
    end
  end)

  it("turns vehicles to a facing no faster than they can", function()
    local parade = parades.new { side = 2, agent = { turn_rate = 1.5 } }
    local order, tank = parade:march(20, 25.5, { formation = "box", facing = 2 }), parade.agents[1]
    while order.status == "active" do
      local before = tank.heading
      parade.world:step()
      assert.is_true(math.abs((tank.heading - before + math.pi) % (2 * math.pi) - math.pi) <= 1.5 / 60 + 1e-6)
    end
    assert.same({ "arrived", 2 }, { order.status, tank.heading })
  end)

  describe("waits", function()
    local parade, order, straggler
    before_each(function()
      parade = parades.new {}
      order, straggler = parade:march(60, 25.5), parade.agents[13]
      parade.world:run(2)
    end)

    it("for one that is held up", function()
      straggler.speed = 0
      parade.world:run(5)
      assert.is_true(parade:shape() < 1.2)
      straggler.speed = 3
      parade:watch(order, function(error) assert.is_true(error < 1.2) end)
      assert.same({ arrived = 25 }, statuses(order))
    end)

    it("but not for ever", function()
      straggler.time_scale = 0
      parade.world:run(30)
      assert.same({ arrived = 24, active = 1 }, statuses(order))
      straggler.time_scale = 1
      parade:watch(order)
      assert.same({ "arrived", 0 }, { order.status, parade:miss(order) })
    end)

    for name, case in pairs {
      dead = { "cancelled", function() straggler:despawn() end },
      ["given another order"] = { "cancelled", function() straggler:move_to(5, 5) end },
      ["walled in where it stands"] = { "unreachable", function()
        straggler = parade.agents[25]
        local i, j = parade.grid:to_cell(straggler:position())
        straggler:teleport(i + 1.5, j + 2.5, { keep_order = true })
        parade.grid:fill(i, j + 1, 3, 3, wend.WALL)
        parade.grid:set(i + 1, j + 2, 1)
      end },
      ["walled off"] = { "unreachable", function()
        parade.grid:fill(2, 2, 3, 3, wend.WALL)
        parade.grid:set(3, 3, 1)
        straggler:teleport(3.5, 3.5, { keep_order = true })
      end },
    } do
      it("not for one that is " .. name, function()
        case[2]()
        parade:watch(order)
        assert.same({ arrived = 24, [case[1]] = 1 }, statuses(order))
        assert.near(50 / 3, parade.world.time, 2)
      end)
    end
  end)

  it("works through one that comes the other way, and round avoiders that cannot move", function()
    for _, speed in ipairs { 4, 0 } do
      local parade, others = parades.new { side = 4, agent = { avoid = true } }, {}
      for at = 0, speed > 0 and 15 or 3 do
        local x, y = 40 + 1.2 * math.floor(at / 4), 24 + 1.2 * (at % 4)
        others[at + 1] = parade.world:spawn { x = x, y = y, speed = speed }
      end
      local order = parade:march(90, 25.5)
      parade.world:group(others):go_to(5, 25.5, { march = true })
      parade:watch(order, function(error, x) assert.is_true(error < 1 or x < 80) end)
      assert.same({ arrived = 16 }, statuses(order))
      assert.is_true(parade.world.time < 60)
    end
  end)

  it("goes faster once its slowest has dropped out", function()
    local parade = parades.new { side = 2 }
    parade:march(90, 25.5)
    parade.world:run(2)
    assert.near(3, parade.agents[2]:velocity(), 0.1)
    assert.near(74 / 3, parade.agents[2]:eta(), 1)
    assert.near(74, parade.agents[2]:remaining(), 1)
    parade.agents[1]:stop()
    parade.world:run(2)
    assert.near(4.5, parade.agents[2]:velocity(), 0.1)
  end)

  it("finds another way when its own is shut, and fails if there is none", function()
    for _, has_other_way in ipairs { true, false } do
      local parade = parades.new { side = 3, map = wall_with_gap(4, 24) }
      local order = parade:march(60, 25.5)
      parade.world:run(2)
      parade.grid:fill(30, 24, 2, 4, wend.WALL)
      if has_other_way then parade.grid:fill(30, 40, 2, 6, 1) end
      parade:watch(order, function(error, x) assert.is_true(error < 1 or x < 45) end)
      assert.same(has_other_way and { arrived = 9 } or { unreachable = 9 }, statuses(order))
    end
  end)

  it("goes through a portal, and forms up beyond it", function()
    local parade, passed = parades.new { side = 3, map = wall_with_gap(0), agent = { avoid = true } }, 0
    parade.grid:portal(25, 25, 40, 10, { seconds = 0.5 })
    parade.world:on("portal", function() passed = passed + 1 end)
    local order = parade:march(70, 10)
    parade:watch(order, function(error, x) assert.is_true(error < 1 or x < 50) end)
    assert.same({ 9, { arrived = 9 } }, { passed, statuses(order) })
  end)

  it("takes flyers along the way of those on foot, while boats go by themselves", function()
    local parade = parades.new { side = 3, map = wall_with_gap(4, 10) }
    parade.grid:terrain("water", wend.WALL)
    parade.grid:fill(0, 44, 100, 6, "water")
    parade.grid:class("bird", { default = 1 })
    parade.grid:class("boat", { water = 1, default = wend.WALL })
    parade.agents[2].class = "bird"
    local members = parade.group:agents()
    for at = 1, 2 do members[9 + at] = parade.world:spawn { x = 5 + 2 * at, y = 47, speed = 2 * at, class = "boat" } end
    local order = parade.world:group(members):go_to(60, 35, { march = true, formation = "box" })
    parade:watch(order, function()
      local bird_x, bird_y = parade:position(2)
      assert.is_true(math.abs(bird_x - 31) > 1 or bird_y < 15)
      assert.near(members[10]:position(), members[11]:position(), 3)
    end)
    assert.same({ arrived = 11 }, statuses(order))
  end)

  it("keeps its files off ground that routes shun", function()
    local parade = parades.new { map = function(grid)
      grid:terrain("lava", { cost = 1, route_cost = 50 })
      grid:fill(25, 27, 10, 23, "lava")
    end }
    parade:watch(parade:march(50, 25.5), function()
      for at = 1, 25 do
        local x, y = parade:position(at)
        assert.is_nil(parade.grid:terrain_at(math.floor(x), math.floor(y - 0.1)))
      end
    end)
  end)

  it("may be queued, and given again in every frame", function()
    local parade = parades.new { side = 3 }
    for _ = 1, 120 do
      parade:march(30, 25.5)
      parade.world:step()
    end
    assert.near(16, select(2, parade:shape()), 1)
    local second = parade:march(30, 45, { queue = true })
    parade:watch(second, function(error) assert.is_true(error < 1) end)
    assert.same({ "arrived", 0 }, { second.status, parade:miss(second) })
  end)

  it("may be queued behind an order whose goal is a wall", function()
    local parade = parades.new { side = 3, map = function(grid) grid:fill(20, 24, 3, 3, wend.WALL) end }
    parade.group:go_to(21.5, 25.5, { touch = { i = 20, j = 24, width = 3, height = 3 } })
    local order = parade:march(70, 25.5, { queue = true, formation = "box" })
    parade:watch(order, function(_, x)
      for at = 1, x > 35 and 9 or 0 do assert.near(x, parade:position(at), 2.5) end
    end)
    assert.same({ arrived = 9 }, statuses(order))
  end)

  it("takes touch, within and partial, and a straight one is stuck at a wall", function()
    for _, case in ipairs {
      { "go_to", 30.5, { touch = true }, "arrived" }, { "go_to", 33, { within = 6, formation = "cluster" }, "arrived" },
      { "go_to", 50, { partial = true }, "unreachable" }, { "move_to", 50, {}, "stuck" },
    } do
      local parade = parades.new { side = 2, map = wall_with_gap(0) }
      case[3].march = true
      local order = parade.group[case[1]](parade.group, case[2], 25.5, case[3])
      parade:watch(order, function(error, x) assert.is_true(error < 1 or x > 24) end)
      assert.same({ [case[4]] = 4 }, statuses(order))
      assert.near(28, select(2, parade:shape()), 2)
    end
  end)

  it("refuses what is not a boolean, and takes an empty group or one that is there already", function()
    local parade = parades.new { side = 2 }
    assert.error_matches(function() parade.group:go_to(5, 5, { march = "yes" }) end, "march must be")
    local none, there = parade.world:group {}:go_to(5, 5, { march = true }), parade:march(10, 25.5)
    parade.world:run(1)
    assert.same({ "cancelled", "arrived" }, { none.status, there.status })
  end)

  it("goes on the same with a restore at every tick, through a gap that shuts and then a portal", function()
    local hashes = {}
    for at = 1, 2 do
      local parade = parades.new { side = 2, map = wall_with_gap(2, 25), agent = { avoid = true } }
      parade.grid:portal(14, 30, 34, 25, { seconds = 0.2, route_cost = 30 })
      local world, order = parade.world, parade:march(40, 25.5)
      for tick = 1, 600 do
        if tick == 60 then world.grid:fill(30, 25, 2, 2, wend.WALL) end
        if at == 2 then world:restore(world:snapshot()) end
        world:step()
      end
      assert.equal("arrived", order.status)
      hashes[at] = world:hash()
    end
    assert.equal(hashes[1], hashes[2])
  end)

  for seed = 1, SEEDS do
    it(("is answered on any map, and goes on the same from a snapshot (seed %d)"):format(seed), function()
      local dice = new_dice(seed)
      local function rock(grid)
        grid:fill(dice:whole(18, 50), dice:whole(5, 40), dice:whole(1, 6), dice:whole(1, 9), wend.WALL)
      end
      local parade = parades.new {
        side = dice:whole(1, 5), cell = dice:pick { 0.25, 1, 16 },
        agent = { avoid = dice:pick { false, true, "soft" }, accel = dice:pick { 2, 8, math.huge },
          turn_rate = dice:pick { math.huge, math.huge, 4 } },
        map = function(grid) for _ = 1, dice:whole(0, 20) do rock(grid) end end,
      }
      local world, answers = parade.world, 0
      local order = parade:march(66, dice:between(10, 40), {
        formation = dice:pick { "keep", "box", "line", "cluster" }, on_arrive = function() answers = answers + 1 end,
      })
      world:run(dice:between(0, 4))
      rock(parade.grid)
      world:step(dice:pick { 0, 1, 2, 300 })
      local copy = wend.world {}
      copy:restore(world:snapshot())
      parade:watch(order)
      copy:step(world.tick - copy.tick)
      assert.equal(world:hash(), copy:hash())
      assert.same({ 1, { arrived = #parade.agents } }, { answers, statuses(order) })
      assert.is_true(world.time < 90)
    end)
  end
end)

describe("slots", function()
  it("go by walking distance, so those who come first go furthest in", function()
    -- The way to the goal leads east round the end of a wall, and comes back from there.
    local grid = wend.grid { width = 60, height = 30 }
    grid:fill(0, 10, 40, 1, wend.WALL)
    local world, file = wend.world { grid = grid }, {}
    for at = 1, 6 do file[at] = world:spawn { x = 10 + 3 * at, y = 8 } end
    local parts = world:group(file):go_to(15, 13, { formation = "line", facing = math.pi / 2 }):orders()
    for at = 2, 6 do assert.is_true(parts[at]:goal() < parts[at - 1]:goal()) end
  end)
end)
