local expect = require "spec.support.expect"
local grids = require "spec.support.grids"
local wend = require "wend"

local WALL = wend.WALL

-- Cut in two by a wall from x = 11 to 12.
local function halves()
  local grid = wend.grid { width = 24, height = 20 }
  grid:fill(11, 0, 1, 20, WALL)
  return grid
end

describe("walls", function()
  local world
  before_each(function() world = grids.world(halves()) end)

  for name, send in pairs {
    steer = function(agent) agent:steer(1, 0) end,
    move_to = function(agent) agent:move_to(1e6, 5) end,
    follow = function(agent) agent:follow({ 20, 5, 22, 5 }, { mode = "loop" }) end,
    shove = function(agent) agent:shove(math.min(agent.speed * 4, 1e9), 0, 0.1) end,
  } do
    it("stop " .. name .. " at any speed", function()
      for _, speed in ipairs { 5, 600, 1e6, 1e12 } do
        for _, radius in ipairs { 0, 0.4, 3 } do
          local agent = world:spawn { x = 5, y = 5, speed = speed, radius = radius }
          send(agent)
          world:run(2, function() expect.that(agent:position() <= 11 - radius, "through at speed %g", speed) end)
          expect.near_point(11 - radius, 5, 1e-5, agent:position())
          agent:despawn()
        end
      end
    end)
  end

  it("let a steered agent slide past their seams at its pace along them", function()
    local agent = world:spawn { x = 10.6, y = 1, accel = math.huge }
    agent:steer(0.8, 0.6)
    world:run(4)
    expect.near_point(10.6, 13, 1e-4, agent:position())
    expect.near_point(0, 3, 1e-5, agent:velocity())
  end)

  it("let an agent into a gap that it only just fits, and no wider one", function()
    expect.for_seeds(100, function(dice)
      for radius, passes in pairs { [0.5] = true, [0.501] = false } do
        local gap = grids.world(grids.drawn { "....##", "....##", "......", "....##", "....##" })
        local agent = gap:spawn { x = 2, y = dice:between(2.2, 2.8), radius = radius, speed = dice:magnitude(2, 200) }
        agent:steer(1, dice:between(-0.01, 0.01))
        gap:run(4, function() grids.expect_outside_walls(agent) end)
        assert.equal(passes, agent:position() > 5)
      end
    end)
  end)

  it("let a shoved agent slide", function()
    local agent = world:spawn { x = 10, y = 1 }
    agent:shove(5, 7)
    world:step()
    expect.near_point(10.6, 8, 1e-6, agent:position())
  end)

  it("put an agent that spawns, teleports or grows into them on the nearest free spot", function()
    local agent = world:spawn { x = 11.3, y = 5 }
    expect.near_point(10.6, 5, 1e-6, agent:position())
    agent:teleport(11.7, 6)
    expect.near_point(12.4, 6, 1e-6, agent:position())
    agent.radius = 2
    expect.near_point(14, 6, 1e-6, agent:position())
    agent:teleport(-1e9, 1e9)
    expect.near_point(2, 18, 1e-6, agent:position())
  end)

  it("move their occupants when they are built, frozen ones too", function()
    local idle, frozen = world:spawn { x = 3.2, y = 3.5 }, world:spawn { x = 3.9, y = 3.5, time_scale = 0 }
    world:step(100)
    world.grid:set(3, 3, WALL)
    world:step()
    expect.near_point(2.6, 3.5, 1e-6, idle:position())
    expect.near_point(4.4, 3.5, 1e-6, frozen:position())
  end)

  it("stop an agent that was already on its way when they were built", function()
    local agent = world:spawn { x = 1, y = 5 }
    agent:move_to(10, 5)
    world:step(30)
    world.grid:fill(7, 0, 1, 20, WALL)
    world:step(100)
    expect.near_point(6.6, 5, 1e-6, agent:position())
  end)

  it("leave an agent that fits nowhere where it is, until there is room", function()
    world.grid:fill(0, 0, 24, 20, WALL)
    local agent = world:spawn { x = 3, y = 3 }
    world:step()
    expect.resting_at(agent, 3, 3)
    world.grid:set(20, 15, 1)
    world:step()
    grids.expect_outside_walls(agent)
  end)

  it("never put an agent that does not fit beyond the border", function()
    world.grid = wend.grid { width = 4, height = 4 }
    world.grid:set(0, 2, WALL)
    local agent = world:spawn { x = 0.5, y = 2, radius = 2 }
    world:step()
    expect.resting_at(agent, 0.5, 2)
  end)

  it("make an order that they block fail once as stuck, and the next in the queue start", function()
    for _, order in ipairs { "move_to", "follow" } do
      local agent, reasons = world:spawn { x = 9, y = 5 }, {}
      agent:on("fail", function(_, reason) reasons[#reasons + 1] = reason end)
      local blocked = order == "follow" and agent:follow { 15, 9, 16, 5 } or agent:move_to(15, 7)
      local next_order = agent:move_to(8, 5, { queue = true })
      world:run(10)
      assert.same({ { "stuck" }, "failed", "stuck" }, { reasons, blocked.status, blocked.reason })
      assert.equal("arrived", next_order.status)
    end
  end)

  it("do not make an agent stuck while it is frozen or held", function()
    for _, field in ipairs { "time_scale", "speed" } do
      local agent = world:spawn { x = 10, y = 5 }
      local order = agent:move_to(15, 5)
      world:run(1)
      agent[field] = 0
      world:run(20)
      assert.equal("active", order.status)
    end
  end)

  it("hold every disc out through a storm of orders and edits", function()
    expect.for_seeds(30, function(dice, seed)
      local grid = grids.random(dice, seed % 2 == 0, 30, 20)
      local stormy, agents, cell = grids.world(grid, dice:pick { 30, 20000 }), {}, grid.cell
      for at = 1, 6 do
        local x, y = grids.any_point(dice, grid)
        agents[at] = stormy:spawn { x = x, y = y, radius = dice:pick { 0, 0.1, 0.4, 0.5, 0.9 } * cell,
          speed = dice:magnitude(2, 2000) * cell, accel = dice:pick { 1, 8, math.huge } }
      end
      for _ = 1, 200 do
        local agent, luck, x, y = dice:pick(agents), dice:whole(1, 16), grids.any_point(dice, grid)
        if luck == 1 then agent:steer(dice:between(-1, 1), dice:between(-1, 1))
        elseif luck == 2 then agent:shove(dice:between(-9, 9) * cell, dice:between(-9, 9) * cell, dice:pick { 0, 0.2 })
        elseif luck == 3 then agent:move_to(x, y)
        elseif luck == 4 then agent:follow({ x, y, grids.any_point(dice, grid) }, { mode = "loop" })
        elseif luck == 5 then agent:teleport(x, y, { keep_order = true })
        elseif luck == 6 then grids.edit(dice, grid, seed % 2 == 0)
        elseif luck <= 8 then agent:go_to(x, y) end
        stormy:step()
        for _, each in ipairs(agents) do grids.expect_outside_walls(each) end
      end
    end)
  end)
end)

describe("mud", function()
  local function muddy(width)
    local grid = wend.grid { width = 40, height = 1 }
    grid:fill(5, 0, width, 1, 4)
    return grids.world(grid)
  end

  it("divides the speed by its cost, for every kind of order", function()
    for _, order in ipairs { "steer", "move_to", "go_to" } do
      local world = muddy(5)
      local agent = world:spawn { x = 0.5, y = 0.5 }
      agent[order](agent, 39, order == "steer" and 0 or 0.5)
      for _, look in ipairs { { 4, 5 }, { 5.2, 1.25 }, { 9.8, 1.25 }, { 10.2, 5 } } do
        assert.is_true(world:run(9, function() return agent:position() > look[1] end))
        assert.near(look[2], (agent:velocity()), 1e-5)
      end
    end
  end)

  it("slows an agent when it is laid under it, and no longer once it is gone", function()
    local world = muddy(0)
    local agent = world:spawn { x = 0.5, y = 0.5 }
    agent:move_to(39, 0.5)
    for _, cost in ipairs { 1, 2, 1 } do
      world.grid:fill(0, 0, 40, 1, cost)
      world:run(1)
      assert.near(5 / cost, (agent:velocity()), 1e-5)
    end
  end)

  it("does not make an agent overshoot a goal in it or just past it", function()
    for _, goal in ipairs { 5.01, 7, 9.99, 10, 10.01, 10.2, 10.7, 12 } do
      for _, accel in ipairs { 0.5, 4, math.huge } do
        local agent = muddy(5):spawn { x = 0.5, y = 0.5, accel = accel }
        expect.arrival(agent:move_to(goal, 0.5), function()
          expect.that(agent:position() <= goal, "past %g with accel %g: %g", goal, accel, agent:position())
        end)
        expect.resting_at(agent, goal, 0.5)
      end
    end
  end)
end)

describe("tracks with a grid", function()
  -- Speed 20 up to x = 10, then silence.
  local function run_at_the_wall(track, advance, shown)
    for frame = 0, 150 do
      if frame <= 27 and frame % 3 == 0 then track:push(frame / 60, 1 + frame / 3, 5) end
      advance()
      expect.that(shown() <= 10.6, "frame %d shows %f", frame, shown())
    end
    return shown()
  end

  for mode, rest in pairs { predict = 10, buffer = 10, linear = 10.6 } do
    it("never show a value in a wall, in mode " .. mode, function()
      local tracks = wend.tracks { mode = mode, grid = halves(), radius = 0.4 }
      local track = tracks:add(1, 5)
      assert.near(rest, run_at_the_wall(track, function() tracks:update(1 / 60) end, function()
        assert.equal(track:value(), tracks:read()[1])
        return (track:value())
      end), 1e-6)
    end)

    it("keep an agent that mirrors them out by its own radius, in mode " .. mode, function()
      local world = wend.world()
      local track, agent = world:tracks { mode = mode }:add(1, 5), world:spawn()
      world.grid = halves()
      agent:mirror(track)
      assert.near(rest, run_at_the_wall(track, function() world:step() end, function()
        return (agent:position())
      end), 1e-6)
    end)
  end

  it("stay out of walls whatever the samples say", function()
    expect.for_seeds(15, function(dice, seed)
      local grid = grids.random(dice, false, 30, 20)
      local radius = dice:pick { 0.1, 0.4, 0.9 } * grid.cell
      local mode = ({ "predict", "buffer", "linear" })[seed % 3 + 1]
      local tracks = wend.tracks { mode = mode, grid = grid, radius = radius }
      local track = tracks:add(grids.any_point(dice, grid))
      for frame = 1, 200 do
        if dice:chance(0.1) then track[dice:pick { "push", "jump" }](track, frame / 60, grids.any_point(dice, grid)) end
        if dice:chance(0.05) then grids.edit(dice, grid) end
        tracks:update(1 / 60)
        local x, y = track:value()
        expect.that(grids.fits(grid, x, y, radius), "frame %d is in a wall", frame)
      end
    end)
  end)
end)
