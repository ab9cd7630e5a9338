local vehicles = require "spec.support.vehicles"
local wend = require "wend"

describe("agent:face", function()
  it("brakes, turns the shorter way at its turn rate, and arrives", function()
    local world = wend.world()
    local tank = world:spawn { speed = 4, accel = 2, turn_rate = 1 }
    tank:steer(1, 0)
    world:run(1)
    local order = tank:face(0, -100)
    assert.same({ "face", "face", 0, -100 }, { tank:state(), order.kind, order:goal() })
    local eta = tank:eta()
    vehicles.drive(order, 3, function() assert(tank.heading <= 0) end)
    local x, y = tank:position()
    assert.same({ 0, wend.atan2(-100, -x), "idle" }, { y, tank.heading, tank:state() })
    assert.near(0.5 - tank.heading, world.time - 1, 0.04)
    assert.near(eta, world.time - 1, 0.04)
  end)

  it("turns an agent with no turn rate at once", function()
    local world = wend.world()
    local agent = world:spawn()
    local order = agent:face(0, 2)
    world:step()
    assert.same({ "arrived", math.pi / 2 }, { order.status, agent.heading })
  end)

  it("turns a turret at its full rate when it is given in every tick", function()
    local world = wend.world()
    local turret = world:spawn { speed = 0, turn_rate = 1 }
    for _ = 1, 60 do
      turret:face(-1, 1)
      world:step()
    end
    assert.near(1, turret.heading, 1e-6)
  end)

  it("keeps the heading of one that stands on the point", function()
    local tank = wend.world():spawn { heading = 1, turn_rate = 1 }
    vehicles.drive(tank:face(0, 0), 0.1)
    assert.equal(1, tank.heading)
  end)

  it("stops turning when it is cancelled", function()
    local world = wend.world()
    local tank = world:spawn { turn_rate = 1 }
    local order = tank:face(-1, 1)
    world:run(0.5)
    order:cancel()
    world:run(3)
    assert.near(0.5, tank.heading, 1e-6)
    assert.is_false(world:busy())
  end)

  it("names a bad argument and keeps the old order", function()
    local tank = wend.world():spawn()
    local order = tank:move_to(5, 5)
    assert.error_matches(function() tank:face(0, 0 / 0) end, "y must be finite")
    assert.error_matches(function() tank:face(0, 0, { within = 1 }) end, "within")
    assert.error_matches(function() tank:move_to(0, 0, { facing = math.huge }) end, "facing must be finite")
    assert.error_matches(function() tank:follow({ 0, 0 }, { facing = "north" }) end, "facing must be a number")
    assert.error_matches(function() tank:chase(tank.world:spawn(), { facing = 1 }) end, "facing")
    assert.equal(order, tank.order)
  end)
end)

describe("facing", function()
  local ORDERS = {
    move_to = function(agent, options) return agent:move_to(6, 2, options) end,
    go_to = function(agent, options) return agent:go_to(6, 2, options) end,
    follow = function(agent, options) return agent:follow({ 6, 2 }, options) end,
  }

  local function spawn(turn_rate)
    local world = wend.world { grid = wend.grid { width = 10, height = 10 } }
    return world:spawn { x = 2, y = 2, speed = 4, turn_rate = turn_rate }, world
  end

  local function assert_posed(agent)
    assert.same({ 6, 2 }, { agent:position() })
    assert.equal(3, agent.heading)
  end

  for name, give in pairs(ORDERS) do
    it("holds back the one answer of " .. name .. " until it has turned", function()
      local tank, world = spawn(1)
      local answers = 0
      local order = give(tank, { facing = 3, on_arrive = function() answers = answers + 1 end })
      local queued = tank:move_to(2, 2, { queue = true })
      world:run(3)
      assert.same({ "active", name, 0 }, { order.status, tank:state(), tank:remaining() })
      assert.same({ 6, 2 }, { order:goal() })
      assert.near(3 - tank.heading, tank:eta(), 1e-9)
      vehicles.drive(order, 2)
      assert_posed(tank)
      vehicles.drive(queued, 2)
      assert.equal(1, answers)
      assert.near(math.pi, math.abs(tank.heading), 0.01)
    end)

    it("costs an agent with no turn rate no time in " .. name, function()
      local agent, plain = spawn(), spawn()
      vehicles.drive(give(agent, { facing = 3 }), 2)
      vehicles.drive(give(plain), 2)
      assert_posed(agent)
      assert.equal(plain.world.tick, agent.world.tick)
    end)

    it("sends " .. name .. " back to its goal after a shove or a teleport in mid-turn", function()
      for _, displace in ipairs {
        function(tank) tank:shove(0, 2, 0.3) end,
        function(tank) tank:teleport(8, 8, { keep_order = true }) end,
      } do
        local tank, world = spawn(2)
        local order = give(tank, { facing = 3 })
        world:run(1.5)
        displace(tank)
        vehicles.drive(order, 10, nil, true)
        assert_posed(tank)
      end
    end)

    it("is reached when " .. name .. " is given in every tick", function()
      local tank, world = spawn(2)
      for _ = 1, 200 do
        give(tank, { facing = 3 })
        world:step()
      end
      assert_posed(tank)
    end)
  end
end)
