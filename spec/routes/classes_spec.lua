-- Classes apply wherever walls do.
local expect = require "spec.support.expect"
local grids = require "spec.support.grids"
local stages = require "spec.support.stages"
local wend = require "wend"

local WALL = wend.WALL

-- From x = 10 to 11 lies a gate that is locked to raiders, from 20 to 26 a river, and from 30 to 31 a plain wall.
local function lay_out(stage)
  local grid = stage.grid
  grid:terrain("gate", 1)
  grid:terrain("water", WALL)
  grid:class("raider", { gate = WALL })
  grid:class("boat", { water = 1, default = WALL })
  grid:class("wader", { water = 4 })
  grid:class("bird", { default = 1 })
  stage:fill(10, 0, 1, 30, "gate")
  stage:fill(20, 0, 6, 30, "water")
  stage:fill(30, 0, 1, 30, WALL)
end

local function on_each_stage(play, most)
  stages.each(40, 30, function(stage)
    lay_out(stage)
    play(stage)
  end, most)
end

-- Where each starts, and the first wall that it meets going right.
local KINDS = {
  { class = "raider", from = 5, wall = 10 }, { from = 5, wall = 20 }, { class = "boat", from = 22, wall = 26 },
  { class = "wader", from = 5, wall = 30 }, { class = "bird", from = 5, wall = 40 },
}

describe("a class", function()
  for name, send in pairs {
    steer = function(stage, agent) agent:steer(stage:vector(1, 0)) end,
    move_to = function(stage, agent) agent:move_to(stage:point(100, 15)) end,
    follow = function(stage, agent) agent:follow { stage:point(100, 15) } end,
    shove = function(stage, agent)
      local dx, dy = stage:vector(100 * stage.cell, 0)
      agent:shove(dx, dy, 0.2)
    end,
  } do
    it("decides which walls stop " .. name, function()
      for _, avoid in ipairs { false, true } do
        on_each_stage(function(stage)
          local agents = {}
          for at, kind in ipairs(KINDS) do
            agents[at] = stage:spawn(kind.from, 15, { class = kind.class, speed = 60, avoid = avoid, tags = "all",
              ignores = "all" })
            send(stage, agents[at])
          end
          stage:run(1.5)
          for at, kind in ipairs(KINDS) do assert.near(kind.wall - 0.4, stage:where(agents[at]), 1e-4) end
        end, 2)
      end
    end)
  end

  it("decides the speed on each ground, for avoiders side by side too", function()
    for _, avoid in ipairs { false, true } do
      on_each_stage(function(stage)
        local paces, agents = { boat = 2, wader = 0.5, bird = 2 }, {}
        for at, class in ipairs { "boat", "wader", "bird" } do
          agents[at] = stage:spawn(19.5 + 1.7 * at, 2, { class = class, speed = 2, avoid = avoid })
          agents[at]:steer(stage:vector(0, 1))
        end
        stage:run(1)
        for _, agent in ipairs(agents) do assert.near(paces[agent.class], stage:pace(agent), 0.02) end
        agents[3].class = "wader"
        stage:run(1)
        assert.near(0.5, stage:pace(agents[3]), 0.02)
      end, 2)
    end
  end)

  it("decides where an agent is put that spawns or teleports into a wall", function()
    on_each_stage(function(stage)
      local boat, bird = stage:spawn(15, 15, { class = "boat" }), stage:spawn(30.5, 15, { class = "bird" })
      assert.is_true(stage:distance(boat, 20.4, 15) < 1e-4 and stage:distance(bird, 30.5, 15) < 1e-6)
      boat:teleport(stage:point(35, 3))
      assert.is_true(stage:distance(boat, 25.6, 3) < 1e-4)
    end)
  end)

  it("holds its members back in a mixed crowd that presses on a gate, and lets the others through", function()
    on_each_stage(function(stage)
      local agents = {}
      for at = 0, 23 do
        local class = at % 2 == 0 and "raider" or nil
        agents[at + 1] = stage:spawn(3 + math.floor(at / 6), 12.3 + at % 6, { class = class, avoid = true })
        agents[at + 1]:steer(stage:vector(1, 0))
      end
      stage:run(5)
      local through = 0
      for _, agent in ipairs(agents) do
        if agent.class then assert.is_true(stage:where(agent) < 9.601) end
        if stage:where(agent) > 11 then through = through + 1 end
      end
      assert.is_true(through >= 6)
    end, 2)
  end)

  it("keeps boats that are spawned on one point from pushing each other ashore", function()
    on_each_stage(function(stage)
      for _ = 1, 30 do stage:spawn(20.5, 15, { class = "boat", avoid = true }) end
      stage:run(2)
      local far_x, far_y = stage:point(20.5, 15)
      assert.is_true(#stage.world:find { x = far_x, y = far_y, radius = stage.cell } < 10)
    end, 2)
  end)

  for _, order in ipairs { "wander", "flock" } do
    it("keeps those that " .. order .. " moving on their own ground", function()
      on_each_stage(function(stage)
        local boats, travelled = {}, 0
        for at = 1, 5 do
          boats[at] = stage:spawn(23, 5 * at, { class = "boat" })
          boats[at][order](boats[at])
        end
        stage:run(5, function() travelled = travelled + stage:pace(boats[1]) / 60 end)
        assert.is_true(travelled > 8)
      end, 2)
    end)
  end

  for _, formation in ipairs { "cluster", "line", "box", "keep" } do
    it("gives a fleet its slots on the water, in a " .. formation, function()
      on_each_stage(function(stage)
        local fleet = {}
        for at = 0, 8 do
          fleet[at + 1] = stage:spawn(21.5 + at % 3 * 1.5, 2 + at / 2, { class = "boat", avoid = true })
        end
        stage:finish(stage:go_to(stage.world:group(fleet), 27, 22, { formation = formation }))
        for _, boat in ipairs(fleet) do assert.is_true(stage:distance(boat, 25.6, 22) < 7) end
      end, 2)
    end)
  end

  it("gives each member of a mixed group a slot that it can stand on", function()
    on_each_stage(function(stage)
      local army = {}
      for at = 1, 8 do army[at] = stage:spawn(13, 10 + at, { class = at % 3 == 1 and "bird" or nil }) end
      stage:finish(stage:go_to(stage.world:group(army), 19.5, 15, { formation = "box" }))
      for _, agent in ipairs(army) do assert.is_true(stage:distance(agent, 19.5, 15) < 6) end
    end, 2)
  end)

  it("decides whom a chaser can get to", function()
    on_each_stage(function(stage)
      local hen, options = stage:spawn(15, 15), { within = stage.cell }
      stage:finish(stage:spawn(3, 5):chase(hen, options), "arrived", 4)
      stage:finish(stage:spawn(35, 15, { class = "bird" }):chase(hen, options), "arrived", 5)
      stage:finish(stage:spawn(3, 15, { class = "raider" }):chase(hen, options), "unreachable", 1)
      stage:fill(10, 28, 1, 1, 1)
      assert.is_true(stage:finish(stage:spawn(3, 15, { class = "raider" }):chase(hen, options)) > 4.5)
    end)
  end)

  it("lets a chaser follow through a portal that is open to it", function()
    on_each_stage(function(stage)
      stage:portal(5, 25, 35, 25, { classes = { "raider" }, seconds = 0.5 })
      local hen, options = stage:spawn(35, 5), { within = stage.cell }
      stage:finish(stage:spawn(3, 15):chase(hen, options), "unreachable", 1)
      hen:wander { radius = 2 * stage.cell }
      stage:finish(stage:spawn(3, 15, { class = "raider", speed = 8 }):chase(hen, options), "arrived", 10)
    end)
  end)

  it("lets a bird flee straight over everything", function()
    on_each_stage(function(stage)
      local bird = stage:spawn(17, 15, { class = "bird" })
      assert.is_true(stage:finish(bird:flee(stage:spawn(15, 15), { within = 18 * stage.cell })) < 4)
      assert.is_true(stage:where(bird) > 31)
    end)
  end)

  for _, mode in ipairs { "predict", "buffer", "linear" } do
    it("decides which walls hold a track back, and an agent that mirrors one, in mode " .. mode, function()
      on_each_stage(function(stage)
        local radius, shown = 0.4 * stage.cell, {}
        local function new_track(class)
          return stage.world:tracks { mode = mode, class = class, radius = radius }:add(stage:point(2, 15))
        end
        local raiders, anyones, birds = new_track "raider", new_track(), new_track "bird"
        local raider = stage:spawn(2, 15, { class = "raider" })
        raider:mirror(anyones)
        for frame = 0, 90 do
          for _, track in ipairs(frame % 3 == 0 and { raiders, anyones, birds } or {}) do
            track:push(frame / 60, stage:point(math.min(2 + frame / 3, 10.3), 15))
          end
          stage:run(1 / 60)
          local x, y = raiders:value()
          expect.that(grids.fits(stage.grid, x, y, radius, "raider"), "frame %d shows it in the gate", frame)
        end
        for at, track in ipairs { raiders, anyones, birds } do shown[at] = stage:in_cells(track:value()) end
        expect.near_point(9.6, 9.6, 1e-3, shown[1], (stage:where(raider)))
        expect.near_point(10.3, 10.3, 0.05, shown[2], shown[3])
      end, 2)
    end)
  end
end)
