local event_log = require "spec.support.event_log"
local expect = require "spec.support.expect"
local wend = require "wend"

describe("handlers", function()
  local world, agent, calls
  local function note(name) return function() calls[#calls + 1] = name end end
  before_each(function()
    world, calls = wend.world { agent = { speed = 5 } }, {}
    agent = world:spawn()
  end)

  it("get the agent, and the order or the index", function()
    local function keep(...) calls[#calls + 1] = { ... } end
    local dropped = agent:move_to(9, 9, { on_cancel = keep })
    local order = agent:follow({ 1, 0 }, { on_waypoint = keep, on_arrive = keep })
    world:run(2)
    assert.equal(3, #calls)
    for i, argument in ipairs { dropped, 1, order } do
      assert.equal(agent, calls[i][1])
      assert.equal(argument, calls[i][2])
    end
  end)

  it("run by agent id: the order's own, the agent's, the world's, and then timers", function()
    local second = world:spawn()
    world:after(0, note "timer")
    world:on("arrive", note "world")
    for _, each in ipairs { second, agent } do
      each:on("arrive", note("agent " .. each.id))
      each:move_to(0, 0, { on_arrive = note("order " .. each.id) })
    end
    agent:on("arrive", note "agent 1 again")
    world:step()
    assert.same({ "order 1", "agent 1", "agent 1 again", "world", "order 2", "agent 2", "world", "timer" }, calls)
  end)

  it("get events from between ticks with the next tick's, by agent id", function()
    local second, third = world:spawn(), world:spawn()
    third:move_to(5, 5, { on_cancel = note "3 cancelled" }):cancel()
    second:move_to(0, 0, { on_arrive = note "2 arrived" })
    agent:move_to(5, 5, { on_cancel = note "1 cancelled" }):cancel()
    world:step(0)
    world:update(0)
    assert.same({}, calls)
    world:step()
    assert.same({ "1 cancelled", "2 arrived", "3 cancelled" }, calls)
  end)

  it("get an event that a handler raised with the next tick's", function()
    world:on("cancel", function() calls[#calls + 1] = world.tick end)
    agent:move_to(0, 0, { on_arrive = function() agent:move_to(5, 5):cancel() end })
    world:step(10)
    assert.same({ 2 }, calls)
  end)

  it("see the whole tick's state", function()
    local other = world:spawn()
    local order = other:move_to(0, 2)
    agent:move_to(2, 0, { on_arrive = function() calls = { order.status, other:state(), other:position() } end })
    world:run(2)
    assert.same({ "arrived", "idle", 0, 2 }, calls)
  end)

  it("hear waypoints from when they are added under way", function()
    for _, source in ipairs { agent, world } do
      calls = {}
      agent:teleport(0, 0)
      local order = agent:follow { 1, 0, 5, 0, 6, 0 }
      world:run(5, function() return agent:position() > 3 end)
      local handle = source:on("waypoint", function(_, index) calls[#calls + 1] = index end)
      expect.arrival(order)
      handle:cancel()
      assert.same({ 2, 3 }, calls)
    end
  end)

  it("stop when cancelled, also in the middle of an event", function()
    local first, second
    first = world:on("arrive", function()
      first:cancel()
      second:cancel()
    end)
    second = world:on("arrive", note "second")
    world:on("arrive", note "third")
    expect.arrival(agent:move_to(1, 0))
    second:cancel()
    expect.arrival(agent:move_to(2, 0))
    assert.same({ "third", "third" }, calls)
  end)

  it("that an event adds hear only later ones, and keep their order as most are cancelled", function()
    local handles = {}
    for at = 1, 9 do handles[at] = world:on("arrive", note(at)) end
    handles.adder = world:on("arrive", function()
      world:on("arrive", note "late")
      for _, key in ipairs { "adder", 1, 2, 2, 3, 5, 6, 8 } do handles[key]:cancel() end
    end)
    expect.arrival(agent:move_to(1, 0))
    expect.arrival(agent:move_to(2, 0))
    assert.equal("1 2 3 4 5 6 7 8 9 4 7 9 late", table.concat(calls, " "))
  end)

  it("may spawn agents and give them orders", function()
    world:on("arrive", function()
      for _ = 1, world:count() < 100 and 2 or 0 do world:spawn():move_to(1, 0) end
    end)
    agent:move_to(1, 0)
    world:run(10)
    assert.same({ 101, 101 }, { world:count(), world:stats().arrivals })
  end)

  it("may despawn agents whose events are still to come, and each order gets its one answer", function()
    local log, other, walker = event_log(world), world:spawn(), world:spawn()
    agent:on("arrive", note "own agent")
    walker:on("cancel", note "walker")
    walker:move_to(50, 0)
    other:move_to(0, 0)
    agent:move_to(0, 0, { on_arrive = function()
      for each in world:agents() do each:despawn() end
    end })
    world:run(1)
    assert.same({ { "arrive", "arrive", "cancel" }, { "own agent", "walker" } }, { log, calls })
  end)

  it("that throw come out with a traceback, and no event is lost or repeated", function()
    local function throw(name)
      return function(who)
        calls[#calls + 1] = ("%s %d@%d"):format(name, who.id, world.tick)
        error "boom"
      end
    end
    world:on("arrive", throw "world")
    for _, each in ipairs { agent, world:spawn() } do
      each:on("arrive", throw "agent")
      each:move_to(0, 0, { on_arrive = throw "order" })
    end
    for attempt = 1, 6 do
      local passed, message = pcall(attempt % 2 == 0 and world.step or world.update, world, 1)
      assert.is_false(passed)
      assert.matches("events_spec.lua:%d+: boom.*traceback.*events_spec.lua", message)
    end
    world:run(1)
    assert.same({ "order 1@1", "agent 1@1", "world 1@1", "order 2@1", "agent 2@1", "world 2@1" }, calls)
  end)

  it("may throw a table", function()
    local problem = {}
    agent:move_to(0, 0, { on_arrive = function() error(problem) end })
    assert.equal(problem, select(2, pcall(world.step, world)))
  end)

  for name, misuse in pairs {
    update = function() world:update(1) end,
    step = function() world:step() end,
    run = function() world:run(1) end,
    close = function() world:close() end,
    yield = function() coroutine.yield() end,
  } do
    it("may not " .. name .. ", and the world goes on after the error", function()
      agent:move_to(0, 0, { on_arrive = misuse })
      world:on("arrive", note "later")
      local resumed, message = coroutine.resume(coroutine.create(function() world:step(5) end))
      assert.is_false(resumed)
      assert.matches(name, message:match "[^\n]*")
      expect.arrival(agent:move_to(1, 0))
      assert.same({ "later", "later" }, calls)
    end)
  end

  it("may step another world", function()
    local other = wend.world()
    expect.arrival(agent:move_to(1, 0, { on_arrive = function() other:step(3) end }))
    assert.equal(3, other.tick)
  end)
end)
