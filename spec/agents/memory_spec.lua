local collect = require "spec.support.collect"
local garbage_of = require "spec.support.garbage"
local wend = require "wend"

describe("C memory", function()
  it("is at most 200 bytes an agent, plus its path, at every size", function()
    local world, path = wend.world(), wend.path { 5, 0, 5, 5 }
    for count = 1, 70000 do
      world:spawn():follow(path)
      if count >= 10000 and count % 2500 == 0 then
        world:step()
        local stats = world:stats()
        local each = (stats.bytes - stats.path_bytes) / count
        assert.is_true(each > 16 and each <= 200, ("%g bytes each for %d agents"):format(each, count))
      end
    end
    world:close()
  end)

  it("holds a shared path once, and no path after its order has ended", function()
    local points, shared, private = {}, wend.world(), wend.world()
    for i = 1, 200 do points[i] = i / 100 end
    local path = wend.path(points)
    for _ = 1, 100 do
      shared:spawn():follow(path)
      private:spawn():follow(points)
    end
    assert.is_true(private:stats().path_bytes >= 100 * 200 * 8)
    assert.near(private:stats().path_bytes / 100, shared:stats().path_bytes, 200)
    private:run(10)
    assert.equal(0, private:stats().path_bytes)
  end)

  it("does not grow while agents and orders come and go", function()
    local world = wend.world()
    local function churn()
      for _ = 1, 40 do
        for agent in world:agents() do agent:despawn() end
        for _ = 1, 50 do
          local agent = world:spawn()
          agent:follow { 1, 1, 2, 2 }
          agent:move_to(3, 3, { queue = true })
          agent:shove(1, 1, 1)
        end
        world:step()
      end
      return world:stats().bytes
    end
    assert.equal(churn(), churn())
  end)
end)

describe("a steady tick", function()
  it("makes no garbage and takes no C memory, with handlers, timers and a bulk read", function()
    local world, waypoints, timers = wend.world { agent = { speed = 9 } }, 0, 0
    for i = 1, 100 do world:spawn { x = i / 50 }:follow({ 0, 0, 2, 0, 2, 2 }, { mode = "loop" }) end
    world:on("waypoint", function() waypoints = waypoints + 1 end)
    world:every(0.1, function() timers = timers + 1 end)
    local fields, out, driver = { "id", "x", "y" }, {}, world:spawn()
    local function frames()
      for frame = 1, 200 do
        driver:steer(frame % 3 - 1, 1)
        world:update(1 / 50)
        world:step()
        world:read(fields, out)
      end
    end
    frames()
    local bytes = world:stats().bytes
    assert.equal(0, garbage_of(frames))
    assert.equal(bytes, world:stats().bytes)
    assert.is_true(waypoints > 1000 and timers > 100)
  end)
end)

describe("the collector", function()
  local watched
  before_each(function() watched = setmetatable({}, { __mode = "v" }) end)

  -- In a coroutine, so that no stack slot keeps what `work` made.
  local function in_passing(work)
    coroutine.wrap(work)()
    collect()
  end

  it("takes a dropped world, though its handlers, timers and data refer to it", function()
    in_passing(function()
      for threads = 1, 3 do
        local world = wend.world { threads = threads }
        local agent = world:spawn { data = { world = world } }
        local function hold() return world, agent end
        world.data.agent = agent
        world:every(1, hold, agent)
        world:on("arrive", hold)
        agent:on("waypoint", hold)
        agent:follow({ 1, 1, 2, 2 }, { mode = "loop", on_cancel = hold })
        world:run(3)
        watched[threads] = world.data
      end
    end)
    assert.is_nil(next(watched))
  end)

  it("leaves a world alone while one of its agents is held", function()
    local agent
    in_passing(function() agent = wend.world():spawn() end)
    agent:move_to(1, 0)
    agent.world:run(2)
    assert.equal(1, (agent:position()))
  end)

  it("takes despawned agents, answered orders and spent timers from a live world", function()
    local world = wend.world()
    in_passing(function()
      local gone, stays = world:spawn(), world:spawn()
      watched.agent, watched.cancelled, watched.arrived = gone, gone:move_to(1, 1), stays:move_to(1, 0)
      watched.timer, watched.handler = world:after(1, function() end), world:on("arrive", function() end)
      watched.handler:cancel()
      gone:despawn()
      world:run(3)
    end)
    assert.is_nil(next(watched))
    assert.equal(1, world:count())
  end)
end)
