local event_log = require "spec.support.event_log"
local expect = require "spec.support.expect"
local geometry = require "spec.support.geometry"
local wend = require "wend"

describe("orders", function()
  local world, agent, log
  before_each(function()
    world = wend.world()
    agent = world:spawn { speed = 5, accel = 4 }
    log = event_log(world)
  end)

  describe("steer", function()
    it("follows the motion model tick by tick", function()
      local x, y, dx, dy = 0, 0, 0, 0
      for _, stick in ipairs { { 1, 0 }, { 0, -0.5 }, { -0.6, 0.8 }, { 0, 0 } } do
        agent:steer(stick[1], stick[2])
        for _ = 1, 40 do
          local share = math.min(1, 4 / 60 / geometry.length(stick[1] - dx, stick[2] - dy))
          dx, dy = dx + (stick[1] - dx) * share, dy + (stick[2] - dy) * share
          x, y = x + dx * 5 / 60, y + dy * 5 / 60
          world:step()
          expect.near_point(dx * 5, dy * 5, 1e-4, agent:velocity())
          expect.near_point(x, y, 1e-4, agent:position())
        end
      end
    end)

    it("clamps its input to length 1", function()
      agent:steer(300, 400)
      world:run(1)
      expect.near_point(3, 4, 1e-6, agent:velocity())
    end)

    it("has no goal, answer or return value, like stop", function()
      assert.equal(0, select("#", agent:steer(1, 0)))
      world:run(1)
      assert.equal("steer", agent:state())
      assert.is_nil(agent.order)
      assert.equal(0, select("#", agent:stop()))
      world:run(1)
      assert.same({ "idle", {} }, { agent:state(), log })
    end)
  end)

  describe("move_to", function()
    it("is active until it has arrived, and never blocks", function()
      local order = agent:move_to(3, 4)
      assert.equal(order, agent.order)
      assert.same({ "active", "move_to", 5 }, { order.status, agent:state(), agent:remaining() })
      assert.same({ { 3, 4 } }, agent:path())
      expect.resting_at(agent, 0, 0)
      expect.arrival(order)
      assert.is_nil(order.reason)
      assert.is_nil(agent.order)
      assert.same({ "idle", 0, {}, { "arrive" } }, { agent:state(), agent:remaining(), agent:path(), log })
    end)

    it("arrives in the next tick where it already stands", function()
      assert.equal(1, expect.arrival(agent:move_to(0, 0)))
      assert.equal(1, expect.arrival(agent:move_to(1, 0, { within = 2 })))
      expect.resting_at(agent, 0, 0)
    end)

    it("stops at the distance `within`", function()
      expect.arrival(agent:move_to(10, 0, { within = 2 }))
      assert.near(8.005, agent:position(), 0.005)
    end)

    it("turns round and lands when there is no room to brake", function()
      local farthest = 0
      agent:teleport(0, 0, { vx = 5 })
      expect.arrival(agent:move_to(0.1, 0), function() farthest = math.max(farthest, (agent:position())) end)
      assert.near(5 / 4 / 2, farthest, 5 / 60)
      expect.resting_at(agent, 0.1, 0)
    end)
  end)

  describe("follow", function()
    local function widest_cut(options)
      local widest = 0
      agent:teleport(0, 0)
      expect.arrival(agent:follow({ 10, 0, 10, 10 }, options), function()
        local x, y = agent:position()
        widest = math.max(widest, math.min(math.abs(y), math.abs(10 - x)))
      end)
      return widest
    end

    it("cuts corners by no more than its radius, unless `corner` says otherwise", function()
      agent.radius = 0.05
      local default = widest_cut()
      assert.is_true(default > 0 and default <= 0.05)
      assert.is_true(widest_cut { corner = 1 } > 0.05)
      assert.equal(0, widest_cut { corner = 0 })
    end)

    it("stops on every turning point with corner = 0, and drives through the others", function()
      local speeds = {}
      expect.arrival(agent:follow({ 5, 0, 10, 0, 10, 10 }, { corner = 0, on_waypoint = function(_, index)
        speeds[index] = geometry.length(agent:velocity())
      end }))
      assert.near(5, speeds[1], 1e-5)
      assert.near(0, speeds[2], 5 * 4 / 60)
    end)

    it("tells the distance and the points that are left", function()
      agent:follow { { 3, 0 }, { 3, 4 }, { 0, 4 } }
      assert.same({ "follow", 10 }, { agent:state(), agent:remaining() })
      assert.same({ { 3, 0 }, { 3, 4 }, { 0, 4 } }, agent:path())
      world:run(5, function() return select(2, agent:position()) > 2 end)
      assert.same({ { 3, 4 }, { 0, 4 } }, agent:path())
      assert.near(7 - select(2, agent:position()), agent:remaining(), 1e-6)
    end)

    for mode, indices in pairs { loop = "1231231", pingpong = "1232123" } do
      it("never arrives in mode " .. mode, function()
        agent:follow({ 1, 0, 2, 0, 2, 1 }, { mode = mode })
        world:run(60)
        assert.equal(indices, (table.concat(log, "", 1, 7):gsub("waypoint ", "")))
        assert.is_nil(table.concat(log):find "arrive")
      end)

      it("stays on a " .. mode .. " of no length without spinning", function()
        local order = agent:follow({ 1, 1, 1, 1 }, { mode = mode })
        world:run(60)
        expect.resting_at(agent, 1, 1)
        assert.same({ "active", { "waypoint 1", "waypoint 2" } }, { order.status, log })
      end)
    end

    it("reports every point when one tick passes many", function()
      local points = {}
      for i = 1, 500 do points[i] = { i / 100, 0 } end
      agent.speed, agent.accel = 100, math.huge
      assert.near(3, expect.arrival(agent:follow(points)), 2)
      for i = 1, 500 do assert.equal("waypoint " .. i, log[i]) end
      assert.equal(501, #log)
    end)
  end)

  describe("are cancelled, with all that wait,", function()
    for cause, cancel in pairs {
      ["a new order"] = function() agent:follow({ 9, 9, 8, 8 }, { mode = "loop" }) end,
      steer = function() agent:steer(1, 0) end,
      stop = function() agent:stop() end,
      teleport = function() agent:teleport(1, 1) end,
      despawn = function() agent:despawn() end,
    } do
      it("by " .. cause, function()
        local first, second = agent:move_to(5, 0), agent:move_to(5, 5, { queue = true })
        world:step(5)
        cancel()
        assert.same({ "cancelled", "cancelled", "cancelled", {} }, { first.status, second.status, first.reason, log })
        world:step(30)
        assert.same({ "cancel", "cancel" }, log)
      end)
    end
  end)

  describe("that are queued", function()
    local first, second, third
    before_each(function()
      first = agent:move_to(2, 0, { queue = true })
      second = agent:follow({ 2, 2 }, { queue = true })
      third = agent:move_to(0, 2, { queue = true })
    end)

    it("wait their turn", function()
      assert.equal(first, agent.order)
      expect.arrival(first)
      expect.resting_at(agent, 2, 0)
      assert.equal(second, agent.order)
      expect.arrival(third)
      assert.same({ "arrive", "waypoint 1", "arrive", "arrive" }, log)
    end)

    it("each get their answer when they have the same goal", function()
      world.grid = wend.grid { width = 9, height = 9, x = -4, y = -4 }
      for _, name in ipairs { "move_to", "go_to" } do
        local orders = {}
        for i = 1, 3 do orders[i] = agent[name](agent, #name / 2, 1, { queue = true }) end
        for _, order in ipairs(orders) do expect.arrival(order) end
      end
    end)

    it("move up when the one under way is cancelled", function()
      first:cancel()
      assert.equal(second, agent.order)
      expect.arrival(third)
      assert.same({ "cancel", "waypoint 1", "arrive", "arrive" }, log)
    end)

    it("can be cancelled while they wait, and added to afterwards", function()
      third:cancel()
      second:cancel()
      expect.arrival(agent:move_to(7, 7, { queue = true }))
      assert.same({ "cancel", "cancel", "arrive", "arrive" }, log)
    end)
  end)

  it("ignore cancel once they have ended", function()
    local old = agent:move_to(1, 0)
    expect.arrival(old)
    local dropped = agent:move_to(2, 0)
    dropped:cancel()
    local current = agent:move_to(3, 0)
    old:cancel()
    dropped:cancel()
    expect.arrival(current)
    assert.same({ "arrived", { "arrive", "cancel", "arrive" } }, { old.status, log })
  end)
end)
