local new_project = require "spec.support.project"
local wend = require "wend"

describe("an order", function()
  local world, agent, other
  before_each(function()
    world = wend.world { grid = wend.grid { width = 20, height = 20 }, agent = { speed = 4, turn_rate = 3 } }
    agent, other = world:spawn { x = 1, y = 1 }, world:spawn { x = 15, y = 2 }
  end)

  local function give_all()
    return {
      agent:go_to(5, 6, { within = 1 }), agent:move_to(7, 8, { queue = true, facing = 3 }),
      agent:follow({ 1, 2, 3, 4 }, { queue = true }), agent:face(9, 10, { queue = true }),
      agent:chase(other, { queue = true, within = 2 }), agent:flee(other, { queue = true, within = 4 }),
    }
  end
  local ALL = {
    { "go_to", 5, 6 }, { "move_to", 7, 8 }, { "follow", 3, 4 }, { "face", 9, 10 }, { "chase", 15, 2 }, { "flee" },
  }

  local function described(orders, first)
    local list = {}
    for at, order in ipairs(orders) do list[at + (first or 1) - 1] = { order.kind, order:goal() } end
    return list
  end

  it("tells its kind and goal while it waits, is under way, and after it has ended", function()
    local orders = give_all()
    assert.same(ALL, described(orders))
    world:run(30)
    assert.same({ "arrived", ALL }, { orders[6].status, described(orders) })
    orders = give_all()
    agent:despawn()
    assert.same(ALL, described(orders))
    assert.error_matches(function() orders[1].kind = "flee" end, "read%-only")
  end)

  it("is listed by agent:orders, as the same object", function()
    assert.same({}, agent:orders())
    local orders = give_all()
    orders[2]:cancel()
    local listed = agent:orders()
    assert.equal(5, #listed)
    for at, order in ipairs(listed) do assert.equal(orders[at == 1 and 1 or at + 1], order) end
    agent:steer(1, 0)
    assert.same({}, agent:orders())
  end)

  it("tells the same in a world that is restored at any moment", function()
    give_all()
    local copy = wend.world {}
    while agent.order do
      local fresh = wend.world {}
      for _, each in ipairs { copy, fresh } do
        each:restore(world:snapshot())
        assert.same(described(agent:orders()), described(each:find {}[1]:orders()))
      end
      world:step(20)
    end
  end)

  it("tells of the restored order, if another branch of play gave its id to one that differs", function()
    local before = world:snapshot()
    agent:go_to(3, 4)
    local branch = world:snapshot()
    world:restore(before)
    agent:move_to(9, 9)
    world:restore(branch)
    assert.same({ { "go_to", 3, 4 } }, described(agent:orders()))
  end)

  it("follows a quarry as that moves", function()
    local order = agent:chase(other)
    other:teleport(9, 9)
    assert.same({ 9, 9 }, { order:goal() })
  end)

  it("of a group tells the group's goal, and each member's its slot", function()
    for _, march in ipairs { false, true } do
      local order = world:group { agent, other }:go_to(10, 12, { formation = "keep", march = march })
      local copy = wend.world {}
      copy:restore(world:snapshot())
      assert.same({ "go_to", 3, 11.5 }, described(copy:find {}[1]:orders())[1])
      order:cancel()
      assert.same({ { "go_to", 10, 12 } }, described { order })
      assert.same({ { "go_to", 3, 11.5 }, { "go_to", 17, 12.5 } }, described(order:orders()))
    end
  end)

  it("keeps its goal through a save, even once it has ended", function()
    local project = new_project [[function S.setup(world)
      local a, b = world:spawn {}, world:spawn { x = 4, y = 5 }
      world.data = { a:move_to(1, 2), a:chase(b), world:group { a, b }:move_to(8, 9, { march = true }), a:face(3, 3) }
    end]]
    local function read(path) return project.files[path] end
    local loaded = assert(wend.scenario("main.lua", { read = read, from = assert(project.scene:save()) }))
    assert.same({ { "move_to", 1, 2 }, { "chase", 4, 5 }, { "move_to", 8, 9 }, { "face", 3, 3 } },
      described(loaded.world.data))
  end)

  describe("awaited with a time", function()
    local function await_in(owner, order, seconds)
      local result
      owner:behave(function() result = { order:await(seconds) } end)
      world:run(20, function() return result ~= nil end)
      return result
    end

    it("times out on the behaviour's own time, and goes on", function()
      other.time_scale = 0.5
      for owner, seconds in pairs { [other] = 2, [world] = 1 } do
        local start, order = world.time, world:group { agent }:follow({ 1, 1, 9, 1 }, { mode = "loop" })
        for _, each in ipairs { order, order:orders()[1] } do
          assert.same({ false, "timeout" }, await_in(owner, each, 1))
        end
        assert.near(2 * seconds, world.time - start, 0.05)
        assert.equal("active", order.status)
      end
    end)

    it("gives the order's answer if that comes first, and leaves no alarm behind", function()
      local woke
      agent:behave(function()
        assert.is_true(agent:move_to(2, 1):await(2))
        local start = world.time
        agent:sleep(5)
        woke = world.time - start
      end)
      world:run(10)
      assert.near(5, woke, 1e-9)
      local order = agent:move_to(19, 19)
      world:after(1, function() order:cancel() end)
      assert.same({ false, "cancelled" }, await_in(agent, order, math.huge))
    end)

    it("refuses a time that is negative or no number", function()
      assert.error_matches(function() await_in(agent, agent:move_to(9, 9), -1) end, "seconds must be")
      assert.error_matches(function() await_in(agent, agent:move_to(9, 9), "1") end, "seconds must be")
    end)
  end)
end)
