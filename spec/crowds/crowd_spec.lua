local crowd_hash = require("spec.support.crowd").hash
local expect = require "spec.support.expect"
local length = require("spec.support.geometry").length
local scenes = require "spec.support.crowd_scenes"
local subprocess = require "spec.support.subprocess"
local uneven_frames = require("spec.support.scene").uneven_frames
local wend = require "wend"

local MOST_OVERLAP = 0.06

for _, scale in ipairs { 1, 32 } do
  describe(("a crowd, with all lengths x %d,"):format(scale), function()
    local crowd, world
    before_each(function()
      crowd = scenes.empty { scale = scale }
      world = crowd.world
    end)

    local function place(x, y)
      local agent = world:spawn { x = x * scale, y = y * scale }
      table.insert(crowd.agents, agent)
      return agent
    end

    local function where(agent)
      local x, y = agent:position()
      return x / scale, y / scale
    end

    local function add_grid(width, height)
      world.grid = wend.grid { width = width, height = height, cell = scale }
      return world.grid
    end

    local function deepest_overlap()
      local deepest = 0
      for i, agent in ipairs(crowd.agents) do
        local x, y = where(agent)
        for j = 1, i - 1 do
          local other_x, other_y = where(crowd.agents[j])
          deepest = math.max(deepest, 1 - length(x - other_x, y - other_y))
        end
      end
      return deepest
    end

    local function expect_apart()
      local overlap = deepest_overlap()
      expect.that(overlap <= MOST_OVERLAP, "two overlap by %.1f%% at %.2f s", 100 * overlap, world.time)
    end

    local function expect_at_rest()
      for _, agent in ipairs(crowd.agents) do assert.same({ 0, 0 }, { agent:velocity() }) end
      local before = world:read { "x", "y" }
      world:run(1)
      assert.same(before, (world:read { "x", "y" }))
    end

    local function expect_all_arrive(seconds)
      local result = scenes.run(crowd, seconds)
      local is_clean = result.overlap <= MOST_OVERLAP and not result.entered_wall and result.top_speed == 0
      expect.that(is_clean and result.arrivals == result.agents, "%s", scenes.describe(result))
      return result
    end

    it("lets two agents swap places", function()
      local east, west = scenes.send(crowd, -5, 0, 5, 0), scenes.send(crowd, 5, 0, -5, 0)
      expect_all_arrive(15)
      expect.resting_at(east, 5 * scale, 0)
      expect.resting_at(west, -5 * scale, 0)
    end)

    it("lets eight swap places across a circle", function()
      for at = 1, 8 do
        local x, y = 5 * wend.cos(at * math.pi / 4), 5 * wend.sin(at * math.pi / 4)
        scenes.send(crowd, x, y, -x, -y)
      end
      assert.is_true(expect_all_arrive(25).seconds < 25)
    end)

    it("spreads 50 that spawn on one point", function()
      for _ = 1, 50 do place(3, 3) end
      world:run(15)
      expect_apart()
      expect_at_rest()
      for _, agent in ipairs(crowd.agents) do
        local x, y = where(agent)
        expect.that(length(x - 3, y - 3) < 7, "one was thrown to %g, %g", x, y)
      end
    end)

    it("settles 50 that are sent to one point in a round cluster, each arriving once", function()
      for at = 0, 49 do scenes.send(crowd, at % 7 * 1.5 - 4.5, math.floor(at / 7) * 1.5 - 4.5, 20, 0) end
      local arrivals = {}
      world:on("arrive", function(agent) arrivals[agent] = (arrivals[agent] or 0) + 1 end)
      expect_all_arrive(40)
      expect_at_rest()
      for _, agent in ipairs(crowd.agents) do
        local x, y = where(agent)
        assert.equal(1, arrivals[agent])
        -- Packed as tightly as can be, their centres lie within 3.5 of the middle.
        expect.that(length(x - 20, y) < 6, "one rests at %g, %g", x, y)
      end
    end)

    it("comes wholly to rest in a large cluster, in the open and pressed into a corner", function()
      for _, has_walls in ipairs { false, true } do
        crowd = scenes.empty { scale = scale }
        world = crowd.world
        if has_walls then add_grid(40, 40) end
        for at = 0, 149 do scenes.send(crowd, 10 + at % 15 * 1.4, 11 + math.floor(at / 15) * 1.4, 2, 2) end
        assert.is_true(world:run(120, function() return not world:busy() end))
        world:run(10)
        expect_at_rest()
        local asleep = world:stats().phases.crowd
        world:run(1)
        assert.equal(asleep, world:stats().phases.crowd)
      end
    end)

    it("lets one through a resting block, which makes way and comes to rest again", function()
      for at = 0, 24 do place((at % 5 - 2) * 0.9, (math.floor(at / 5) - 2) * 0.9) end
      local walker = place(-8, 0)
      expect.arrival(walker:move_to(8 * scale, 0), nil, 25)
      world:run(5)
      expect.resting_at(walker, 8 * scale, 0)
      expect_apart()
      expect_at_rest()
    end)

    it("keeps the offsets of a plus that moves with formation 'keep'", function()
      local offsets = { { 0, 0 }, { 1.5, 0 }, { -1.5, 0 }, { 0, 1.5 }, { 0, -1.5 } }
      for _, offset in ipairs(offsets) do place(offset[1], offset[2]) end
      local order = world:group(crowd.agents):move_to(30 * scale, 0, { formation = "keep" })
      world:run(25, function()
        local middle_x, middle_y = where(crowd.agents[1])
        for at, offset in ipairs(offsets) do
          local x, y = where(crowd.agents[at])
          local error = length(x - middle_x - offset[1], y - middle_y - offset[2])
          expect.that(error <= 0.1, "member %d is %g out of place at %.2f s", at, error, world.time)
        end
        return order.status ~= "active"
      end)
      assert.equal("arrived", order.status)
      expect.near_point(30, 0, 0.1, where(crowd.agents[1]))
    end)

    it("gets 100 through a door two cells wide, with no disc ever in a wall", function()
      add_grid(51, 30):fill(25, 0, 1, 30, wend.WALL)
      world.grid:fill(25, 14, 1, 2, 1)
      for at = 0, 99 do
        local x, y = 3 + at % 10 * 2, 6 + math.floor(at / 10) * 2
        scenes.send(crowd, x, y, x + 27, y)
      end
      expect_all_arrive(150)
      for _, agent in ipairs(crowd.agents) do assert.is_true(where(agent) > 26) end
    end)

    it("has one back out of a corridor of 1 x 10", function()
      add_grid(22, 9):fill(6, 0, 10, 9, wend.WALL)
      world.grid:fill(6, 4, 10, 1, 1)
      local east, west = scenes.send(crowd, 5.5, 4.5, 19.5, 4.5), scenes.send(crowd, 16.5, 4.5, 2.5, 4.5)
      local orders = { east.order, west.order }
      world:run(40, expect_apart)
      assert.same({ "arrived", "arrived" }, { orders[1].status, orders[2].status })
    end)

    it("lets an agent of higher priority cross ten others as if alone", function()
      local alone = scenes.send(scenes.empty { scale = scale }, -10, 0, 10, 0)
      local chief = scenes.send(crowd, -10, 0, 10, 0)
      alone.priority, chief.priority = 1, 1
      for at = 1, 10 do -- Each is timed to meet it.
        local x, side = 1.5 * at - 8, at % 2 * 2 - 1
        scenes.send(crowd, x, side * (x + 10), x, -side * 5)
      end
      expect.arrival(chief.order, function()
        alone.world:step()
        local x, y = where(chief)
        local alone_x, alone_y = where(alone)
        expect.that(length(x - alone_x, y - alone_y) < 1e-3, "it is at %g, %g and not %g, %g", x, y, alone_x, alone_y)
        expect_apart()
      end, 15)
    end)

    it("takes the other door when an immovable agent stands in one", function()
      add_grid(21, 15):fill(10, 0, 1, 15, wend.WALL)
      world.grid:set(10, 4, 1)
      world.grid:set(10, 11, 1)
      local statue, walker = place(10.5, 4.5), scenes.send(crowd, 4.5, 4.5, 16.5, 4.5)
      statue.time_scale = 0
      local order = walker.order
      world:run(40, function()
        expect_apart()
        return order.status ~= "active"
      end)
      assert.equal("arrived", order.status)
      expect.resting_at(statue, 10.5 * scale, 4.5 * scale)
    end)

    for _, formation in ipairs { "line", "box" } do
      it(("forms a %s behind a door"):format(formation), function()
        add_grid(60, 50):fill(20, 0, 1, 50, wend.WALL)
        world.grid:fill(20, 23, 1, 4, 1)
        for at = 0, 24 do place(5 + at % 5 * 2, 21 + math.floor(at / 5) * 2) end
        local order = world:group(crowd.agents):go_to(40 * scale, 25 * scale, { formation = formation })
        world:run(60, function() return order.status ~= "active" end)
        assert.equal("arrived", order.status)
        world:run(5)
        expect_apart()
        expect_at_rest()
      end)
    end
  end)
end

describe("the hash of a crowd", function()
  local expected
  setup(function() expected = crowd_hash {} end)

  it("is the same at every time scale, with uneven frames", function()
    for seed, time_scale in ipairs { 0.3, 8, 1000 } do
      assert.equal(expected, crowd_hash { time_scale = time_scale, frame = uneven_frames(seed) })
    end
  end)

  it("is the same on 1 to 4 threads", function()
    local alone = crowd_hash { extra = 4000, ticks = 150 }
    for threads = 2, 4 do assert.equal(alone, crowd_hash { extra = 4000, ticks = 150, threads = threads }) end
  end)

  local PRINT_HASH = "io.write(require('spec.support.crowd').hash {})"

  it("is the same on every back end that this CPU has", function()
    for _, simd in ipairs { "scalar", "sse2", "avx2", "neon" } do
      local output = subprocess.on_this_vm(PRINT_HASH, "WEND_SIMD=" .. simd)
      if simd == "scalar" or not output:find "WEND_SIMD must name" then assert.equal(expected, output) end
    end
  end)

  it("is the same on the other Lua VM", function()
    assert.equal(expected, subprocess.on_other_vm(PRINT_HASH))
  end)
end)
