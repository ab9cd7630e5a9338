local wend = require "wend"

describe("a behaviour", function()
  local world, agent, log
  local function note(value) log[#log + 1] = value or world.tick end
  before_each(function()
    world, log = wend.world(), {}
    agent = world:spawn { speed = 5 }
  end)

  it("starts after the next tick, with its arguments", function()
    agent:behave(function(...) note { n = select("#", ...), ... } end, 1, nil, 3, nil)
    assert.same({}, log)
    world:step()
    assert.same({ { n = 5, agent, 1, nil, 3 } }, log)
    assert.is_nil(agent:behaviour())
    assert.is_false(world:busy())
  end)

  it("sleeps whole ticks, at least one", function()
    world:behave(function()
      for _, seconds in ipairs { 0, 0.1, 0.02, 1 } do
        world:sleep(seconds)
        note()
      end
      coroutine.yield()
      note()
    end)
    world:run(2)
    assert.same({ 2, 8, 10, 70, 71 }, log)
  end)

  it("wakes in the tick of the arrival, after the handlers", function()
    world:on("arrive", function() note() end)
    agent:behave(function()
      local order = agent:move_to(3, 4)
      note { order:await() }
      note { order:await() }
      note()
    end)
    world:run(3)
    assert.same({ log[1], { true }, { true }, log[1] }, log)
  end)

  it("learns that an order was cancelled, whoever's it was", function()
    local order = agent:move_to(100, 0)
    for _, owner in ipairs { agent, world } do owner:behave(function() note { order:await() } end) end
    world:step(5)
    agent:stop()
    world:step()
    assert.same({ { false, "cancelled" }, { false, "cancelled" } }, log)
  end)

  it("goes on with the function that it returns", function()
    local function count(_, left)
      note(left)
      if left > 1 then return count, left - 1 end
    end
    agent:behave(count, 3)
    world:step()
    assert.same({ 3, 2, 1 }, log)
  end)

  it("lets the tick end when functions only hand over to each other", function()
    local function again() return again end
    agent:behave(again)
    world:step(3)
    assert.is_true(world:busy())
  end)

  it("runs after the world's, by agent id", function()
    for _, owner in ipairs { world:spawn(), agent, world } do owner:behave(function() note(owner.id or 0) end) end
    world:step()
    assert.same({ 0, 1, 2 }, log)
  end)

  for title, finish in pairs {
    ["behave(nil)"] = function(owner) owner:behave(nil) end,
    ["another behaviour"] = function(owner) owner:behave(function() end) end,
    ["despawning"] = function(owner) owner:despawn() end,
  } do
    it("is ended by " .. title .. ", from outside or inside", function()
      agent:behave(function() note(agent:move_to(1, 0):await()) end)
      world:spawn():behave(function(other)
        finish(other)
        world:sleep(0)
        note()
      end)
      world:step(2)
      finish(agent)
      world:run(2)
      assert.same({}, log)
      assert.is_false(world:busy())
    end)
  end

  it("sleeps on its agent's time, which may change meanwhile", function()
    agent:behave(function()
      agent:sleep(1)
      note()
    end)
    world:step(31)
    agent.time_scale = 0
    world:step(100)
    agent.time_scale = 2
    world:step(100)
    assert.same({ 146 }, log)
  end)

  it("names its agent and line in an error, and stops alone", function()
    local line = debug.getinfo(1, "l").currentline + 1
    agent:behave(function() error "no wood" end)
    world:spawn():behave(function() note() end)
    local _, message = pcall(world.step, world)
    assert.matches("behaviours_spec.lua:" .. line .. ": no wood (in the behaviour of agent 1)", message, 1, true)
    assert.matches("died of an error", agent:behaviour())
    world:step(5)
    assert.same({ 1 }, log)
  end)

  it("stays dead after a wait that could not yield", function()
    agent:behave(function()
      note()
      table.sort({ 1, 2 }, function() agent:sleep(0.1) end)
    end)
    assert.matches("yield", select(2, pcall(world.step, world)))
    world:run(1)
    assert.same({ 1 }, log)
  end)

  it("refuses waits from elsewhere, and bad arguments", function()
    assert.error_matches(function() agent:sleep(1) end, "only be called from a behaviour")
    assert.error_matches(function() agent:move_to(1, 1):await() end, "only be called from a behaviour")
    assert.error_matches(function() agent:behave "fetch" end, "must be a function")
    for pattern, mistake in pairs {
      ["not negative"] = function() agent:sleep(0 / 0) end,
      ["cannot sleep in the behaviour of agent 1"] = function() world:spawn():sleep(1) end,
      ["cannot step from inside"] = function() world:step() end,
    } do
      agent:behave(mistake)
      assert.error_matches(function() world:step() end, pattern)
    end
  end)

  it("runs no Lua while it waits", function()
    for _ = 1, 100 do world:spawn():behave(function(sleeper) sleeper:sleep(1000) end) end
    world:step()
    local function calls_in(ticks)
      local calls = 0
      debug.sethook(function() calls = calls + 1 end, "c")
      world:step(ticks)
      debug.sethook()
      return calls
    end
    assert.is_true(calls_in(5000) < 100)
  end)
end)
