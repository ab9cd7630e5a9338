local expect = require "spec.support.expect"
local new_project = require "spec.support.project"
local wend = require "wend"

describe("a group", function()
  local world, a, b, c, group, answers, heard
  before_each(function()
    world = wend.world { agent = { speed = 4 } }
    a, b, c = world:spawn { x = 8 }, world:spawn { x = 4 }, world:spawn { x = 0 }
    group, answers = world:group { c, a, b, a }, {}
    heard = {
      on_arrive = function(whose, order) table.insert(answers, { "arrive", whose, order }) end,
      on_cancel = function(whose, order) table.insert(answers, { "cancel", whose, order }) end,
      on_fail = function(whose, reason, order) table.insert(answers, { reason, whose, order }) end,
    }
  end)

  local function expect_only_answer(answer, order)
    world:run(20)
    assert.equal(1, #answers)
    assert.equal(answer, answers[1][1])
    assert.equal(order.group, answers[1][2])
    assert.equal(order, answers[1][3])
  end

  it("has each living member once, by id", function()
    assert.same({ a, b, c }, group:agents())
    b:despawn()
    assert.same({ a, c }, group:agents())
    assert.equal(2, group:count())
  end)

  it("of a tag orders whoever has the tag at the time", function()
    local reds = world:group "red"
    b:tag "red"
    reds:move_to(0, 9)
    c:tag "red"
    world:run(9)
    expect.resting_at(b, 0, 9)
    expect.resting_at(c, 0, 0)
  end)

  it("arrives once, in the tick that its last member does", function()
    local order = group:move_to(10, 0, heard)
    assert.equal(order, group.order)
    world:run(9, function()
      local last = order:orders()[3].status
      assert.same({ last, last == "active" and 0 or 1 }, { order.status, #answers })
      return last ~= "active"
    end)
    assert.equal("arrived", order.status)
    assert.is_nil(order.reason)
    assert.is_nil(group.order)
    expect_only_answer("arrive", order)
  end)

  it("has its status before any member's handler runs", function()
    local order, seen = group:move_to(10, 0, { formation = "keep" }), {}
    world:on("arrive", function() table.insert(seen, order.status) end)
    world:run(9)
    assert.same({ "arrived", "arrived", "arrived" }, seen)
  end)

  it("goes on without members that despawn or get other orders", function()
    local order = group:go_to(10, 0, heard)
    b:despawn()
    c:move_to(-1000, 0)
    assert.equal("active", order.status)
    expect_only_answer("arrive", order)
  end)

  it("is cancelled when all its members have dropped out", function()
    local order = group:move_to(10, 0, heard)
    a:stop()
    b:despawn()
    c:teleport(1, 1)
    assert.same({ "cancelled", "cancelled", 0 }, { order.status, order.reason, #answers })
    expect_only_answer("cancel", order)
  end)

  it("fails if a member does, once the others have finished", function()
    world.grid = wend.grid { width = 30, height = 5, x = -2, y = -2 }
    world.grid:fill(4, 0, 1, 5, wend.WALL)
    local order = group:go_to(20, 0, heard)
    world:run(1)
    assert.same({ "active", "failed" }, { order.status, order:orders()[3].status })
    expect_only_answer("unreachable", order)
    assert.same({ "failed", "unreachable" }, { order.status, order.reason })
    expect.resting_at(b, 20, 0)
  end)

  for name, finish in pairs {
    ["order:cancel"] = function(order) order:cancel() end,
    ["group:stop"] = function(order) order.group:stop() end,
    ["its next order"] = function(order) order.group:move_to(0, 5) end,
  } do
    it("is cancelled by " .. name .. ", though a member has arrived", function()
      local order = group:move_to(10, 0, heard)
      world:run(1)
      expect.resting_at(a, 10, 0)
      finish(order)
      assert.same({ "cancelled", 0 }, { order.status, #answers })
      expect_only_answer("cancel", order)
      assert.is_true(c:position() < 5)
    end)
  end

  it("leaves a member's later order alone when its own is cancelled", function()
    local order = group:move_to(10, 0)
    local later = c:move_to(0, 3)
    order:cancel()
    expect.arrival(later)
  end)

  it("with no members answers with a cancel, after a tick", function()
    local order = world:group {}:move_to(1, 1, heard)
    assert.equal("active", order.status)
    expect_only_answer("cancel", order)
  end)

  it("can be awaited", function()
    local results = {}
    world:behave(function()
      results[1] = { group:move_to(10, 0):await() }
      results[2] = { c:position() }
      world:after(1, function() group:stop() end)
      results[3] = { group:move_to(99, 0):await() }
    end)
    world:run(9)
    assert.same({ { true }, { 10, 0 }, { false, "cancelled" } }, results)
  end)

  it("queues orders, and forms up from where the earlier ones end", function()
    local first = group:move_to(20, 0, { formation = "line", spacing = 2, facing = 0 })
    local second = group:move_to(20, 30, { formation = "keep", queue = true })
    world:run(30)
    assert.same({ "arrived", "arrived" }, { first.status, second.status })
    local ys = {}
    for at, agent in ipairs(group:agents()) do
      assert.equal(20, (agent:position()))
      ys[at] = select(2, agent:position())
    end
    table.sort(ys)
    assert.same({ 28, 30, 32 }, ys)
  end)

  it("arrives within a distance of a goal that is in a wall", function()
    world.grid = wend.grid { width = 30, height = 9, x = -2, y = -4.5 }
    world.grid:fill(20, 3, 3, 3, wend.WALL)
    local order = group:go_to(19.5, 0, { within = 4 })
    world:run(9)
    assert.equal("arrived", order.status)
    expect.near_point(15.5, 0, 0.1, c:position())
  end)

  it("follows a path in lanes, and tells of each member's waypoints", function()
    local passed = {}
    local order = group:follow({ { 4, 10 }, { 30, 10 } }, {
      formation = "keep", corner = 0,
      on_waypoint = function(agent, index) passed[agent.id * 10 + index] = { agent:position() } end,
    })
    world:run(20)
    assert.equal("arrived", order.status)
    assert.same({
      [11] = { 8, 10 }, [12] = { 34, 10 }, [21] = { 4, 10 }, [22] = { 30, 10 }, [31] = { 0, 10 }, [32] = { 26, 10 },
    }, passed)
  end)

  it("narrows its lanes to fit between walls", function()
    world.grid = wend.grid { width = 12, height = 40, x = -2, y = -2 }
    world.grid:fill(0, 10, 4, 10, wend.WALL)
    group:follow({ { 4, 5 }, { 4, 13 }, { 4, 30 } }, { formation = "keep" })
    assert.near(2.4, c:path()[2][1], 1e-3)
    assert.same({ 8, 13 }, a:path()[2])
  end)

  it("loses no answer when its handler raises", function()
    local order = group:move_to(1, 0, { on_arrive = function() error "broken handler" end })
    assert.error_matches(function() world:run(9) end, "broken handler")
    world:run(1)
    assert.equal("arrived", order.status)
  end)

  it("names a bad argument and keeps the old order", function()
    local order = group:move_to(10, 0)
    for cause, options in pairs {
      ["did you mean 'box'"] = { formation = "boxx" }, ["did you mean 'spacing'"] = { spaceing = 1 },
      ["spacing must be from"] = { spacing = 0 }, ["facing must be finite"] = { facing = 0 / 0 },
      ["within must be finite"] = { within = -1 }, ["queue must be"] = { queue = 1 },
      ["on_arrive must be a function"] = { on_arrive = true },
    } do
      assert.error_matches(function() group:go_to(1, 1, options) end, cause)
      assert.error_matches(function() world:group {}:follow({ 1, 1 }, options) end, cause)
    end
    assert.error_matches(function() group:move_to(0, 1e10) end, "y must be finite")
    assert.error_matches(function() group:follow {} end, "path is empty")
    assert.error_matches(function() world:group(a) end, "a list of agents or a tag")
    assert.error_matches(function() world:group { a, 5 } end, "member 2 of the group must be an agent")
    assert.error_matches(function() world:group { wend.world():spawn() } end, "belongs to another world")
    assert.equal(order, group.order)
    world:close()
    assert.error_matches(function() group:stop() end, "world is closed")
  end)

  describe("whose world is restored", function()
    it("has its order back, with its facing and its answer", function()
      local order = group:move_to(10, 0, { formation = "line", facing = 2 })
      world:step(10)
      local snapshot, woke = world:snapshot(), false
      world:run(20)
      local hash = world:hash()
      assert(world:restore(snapshot))
      assert.same({ "arrived", "active" }, { order.status, group.order.status })
      world:behave(function() woke = group.order:await() end)
      world:run(20)
      assert.same({ true, 2, 2, hash }, { woke, a.heading, c.heading, world:hash() })
      assert.is_nil(group.order)
    end)

    it("keeps the object of an order that is in flight on both sides, but not its handlers", function()
      local order = group:move_to(10, 0, heard)
      local snapshot = world:snapshot()
      world:run(1)
      assert.equal("arrived", order:orders()[1].status)
      world:restore(snapshot)
      assert.same({ true, true }, { order == group.order, a.order == order:orders()[1] })
      world:run(9)
      assert.same({ "arrived", 0 }, { order.status, #answers })
    end)

    it("remembers the members that had failed or dropped out", function()
      world.grid = wend.grid { width = 30, height = 5, x = -2, y = -2 }
      world.grid:fill(4, 0, 1, 5, wend.WALL)
      group:go_to(20, 0)
      a:despawn()
      world:run(1)
      local snapshot = world:snapshot()
      world:run(9)
      world:restore(snapshot)
      local order, statuses = group.order, {}
      for at, part in ipairs(order:orders()) do statuses[at] = part.status end
      assert.same({ "cancelled", "active", "failed" }, statuses)
      world:run(9)
      assert.same({ "failed", "unreachable" }, { order.status, order.reason })
    end)

    it("loses an order given since, and never takes another group's for its own", function()
      local before = world:snapshot()
      local late = group:move_to(10, 0, heard)
      local after = world:snapshot()
      world:restore(before)
      assert.same({ "cancelled" }, { late.status, group.order })
      world:restore(after)
      assert.equal("active", group.order.status)
      world:restore(before)
      local other = world:group { a }
      local order = other:move_to(1, 1)
      world:restore(world:snapshot())
      assert.same({ true, "cancelled" }, { order == other.order, late.status, group.order })
      world:run(9)
      assert.same({}, answers)
    end)

    it("keeps its own orders, and its saves load, whichever branches of play are restored", function()
      local script = {}
      function script.setup(w)
        w.data.groups = { w:group "red", w:group { w:spawn() }, w:group { w:spawn() } }
        w:spawn { tags = "red" }
      end
      for seed = 1, 10 do
        local scene, dice = assert(wend.scenario(script)), wend.world { seed = seed }
        local groups, snapshots = scene.world.data.groups, { scene.world:snapshot() }
        for _ = 1, 20 do
          groups[dice:random(3)]:move_to(100, 0, { queue = dice:random(2) == 1 })
          snapshots[#snapshots + 1] = scene.world:snapshot()
          assert(scene.world:restore(snapshots[dice:random(#snapshots)]))
          local loaded = assert(wend.scenario(script, { from = assert(scene:save()) }))
          for _, played in ipairs { scene.world, loaded.world } do
            for _, one in ipairs(played.data.groups) do
              assert.equal(one:agents()[1].order, one.order and one.order:orders()[1])
            end
          end
        end
      end
    end)

    it("turns its members in a world that has never seen it", function()
      group:move_to(10, 0, { facing = 2 })
      local copy = assert(wend.restore(world:snapshot()))
      copy:run(9)
      assert.equal(2, copy:agent(3).heading)
    end)
  end)

  it("has its handlers replaced by a reload", function()
    local project = new_project [[
      local function done(group) log(group, "old") end
      function S.setup(w) w:group { w:spawn(), w:spawn() }:move_to(2, 0, { on_arrive = done }) end]]
    project:run(1)
    assert.same({}, project:save('"old"', '"new"'))
    assert.equal("new", project:run(5))
  end)
end)
