local wend = require "wend"
require "wend.busted"

local function fails(expected, assertion)
  local passed, problem = pcall(assertion)
  assert.is_false(passed)
  assert.matches(expected, type(problem) == "table" and problem.message or problem, 1, true)
end

describe("wend.busted", function()
  local world, agent
  before_each(function()
    world = wend.world()
    agent = world:spawn { speed = 2, accel = math.huge }
  end)

  it("runs up to an arrival, of an order or of a behaviour's agent", function()
    assert.arrives(agent:move_to(2, 0), 5)
    assert.near(1, world.time, 0.04)
    agent:behave(function() agent:move_to(2, 2):await() end)
    assert.arrives(agent, 5)
    assert.is_at(agent, 2, 2)
    assert.does_not.arrives(agent, 1)
  end)

  it("says where a late agent got to and what it was doing", function()
    agent:move_to(10, 0)
    agent:behave(function() agent.order:await() end)
    fails("Expected agent 1 to arrive within 1 s, but at 1 s, agent 1 is at (2, 0); move_to with 8 to go to (10, 0); "
      .. "moving at 2; its behaviour: awaiting an order at", function() assert.arrives(agent, 1) end)
    world:after(1, function() agent:despawn() end)
    fails("the order is cancelled; at 2 s, agent 1 is at (4, 0), despawned", function()
      assert.arrives(agent.order, 9)
    end)
  end)

  it("tells at from near", function()
    assert.is_at(agent, 3, 4, 5)
    assert.is_not_at(agent, 1e-9, 0)
    fails("to be within 4 of (3, 4), but it is 5 away", function() assert.is_at(agent, 3, 4, 4) end)
    fails("Expected agent 1 not to be at (0, 0)", function() assert.is_not_at(agent, 0, 0) end)
  end)

  it("catches the tick in which an agent leaves an area", function()
    agent:follow({ 4, 0, 0, 0 }, { mode = "loop" })
    assert.stays_within(agent, { x = 2, y = 0, radius = 2.1 }, 1)
    fails("to stay within the box from (0, -1) to (2.99, 1) for 9 s, but at 1.5 s", function()
      assert.stays_within(agent, { y = -1, width = 2.99, height = 2 }, 9)
    end)
  end)

  it("finds code that depends on the time scale", function()
    local function build()
      local new = wend.world()
      new:spawn():steer(1, 0)
      return new
    end
    assert.same_at_any_time_scale(build, 2)
    fails("scales 1 and 8 differ:\n  at 2 s, agent 1 is at", function()
      assert.same_at_any_time_scale(build, 2, {
        scales = { 1, 8 }, each_frame = function(played, dt) played:agent(1):shove(dt, 0) end,
      })
    end)
  end)

  describe("survives_rollback", function()
    local function built_with(job)
      return function()
        local new = wend.world()
        new:spawn():behave(job(new))
        return new
      end
    end

    it("holds for steps with closures, in a world or a scene", function()
      local function pace(own)
        own.data.laps = (own.data.laps or 0) + 1
        return own:move_to(own.world:random() / 9, 0), function() return 0.1, pace end
      end
      assert.survives_rollback(built_with(function() return pace end), 1)
      assert.survives_rollback(function()
        return wend.scenario { setup = function(new) new:spawn { data = { file = io.stdout } }:behave(pace) end }
      end, 1)
    end)

    it("finds a variable that steers an agent, at its first tick, or one that only gets into data", function()
      local function counting(use)
        return built_with(function()
          local count = 0
          local function job(own)
            count = count + 1
            use(own, count)
            return 0.5, job
          end
          return job
        end)
      end
      fails("at tick 1: agent 1: speed is 3, and 2 in the other\n  does a script change a variable", function()
        assert.survives_rollback(counting(function(own, count) own.speed = count + 1 end), 1)
      end)
      fails("at tick 60: agent 1.data.count is 4, and 2 in the other", function()
        assert.survives_rollback(counting(function(own, count) own.data.count = count end), 1)
      end)
    end)

    it("names a coroutine as the cause", function()
      local build = built_with(function() return function(own) own:sleep(0.5) own:steer(1, 0) end end)
      assert.does_not.survives_rollback(build, 1)
      fails("the behaviour of agent 1 waits in a coroutine", function() assert.survives_rollback(build, 1) end)
    end)
  end)

  it("raises for a wrong call, also when negated", function()
    fails("takes an agent or an order", function() assert.does_not.arrives(world, 1) end)
    fails("seconds must be a number", function() assert.arrives(agent) end)
    fails("y must be a number", function() assert.is_not_at(agent, 1) end)
    fails("either a radius, or a width and a height", function() assert.stays_within(agent, { width = 1 }, 1) end)
    fails("a new world each time", function() assert.same_at_any_time_scale(function() return world end, 1) end)
    fails("a new world each time", function() assert.survives_rollback(function() return world end, 0) end)
    fails("cannot read it", function() assert.survives_rollback(function() return wend.scenario "none.lua" end, 1) end)
    fails("above 0", function() assert.same_at_any_time_scale(wend.world, 1, { scales = { 1, 0 } }) end)
  end)
end)
