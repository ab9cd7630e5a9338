local expect = require "spec.support.expect"
local subprocess = require "spec.support.subprocess"
local wend = require "wend"

describe("world:read", function()
  local FIELDS = { "id", "x", "y", "heading" }
  local world

  local function one_by_one(tag)
    local values = {}
    for agent in world:agents(tag) do
      for _, value in ipairs { agent.id, agent:render_position() } do values[#values + 1] = value end
    end
    return values
  end

  before_each(function()
    world = wend.world()
    for i = 1, 301 do world:spawn { x = i, tags = i % 3 == 0 and "third" or nil }:move_to(0, i % 17) end
    world:agent(5):despawn()
    world:update(10.4 / 60)
  end)

  it("gives render values, flat and by id, and the number of agents", function()
    assert.same({ one_by_one(), 300 }, { world:read(FIELDS) })
  end)

  it("agrees to the bit with render_position, for agents that cruise, turn, rest, jostle or are posed", function()
    for agent in world:agents() do
      agent.speed, agent.avoid, agent.time_scale = 5 + agent.id % 9, agent.id % 2 == 0, agent.id % 5 / 2
      if agent.id % 3 > 0 then agent:follow({ agent.id % 9, 0, 20, 5, 3, 9 }, { mode = "loop" }) end
    end
    for frame = 1, 60 do
      world:update(3.3 / 60)
      world:agent(frame + 5).heading = frame
      local expected, values = one_by_one(), world:read(FIELDS)
      for i = 1, #expected do assert(expected[i] == values[i], i) end
    end
  end)

  it("agrees to the bit over slow ground, at every angle and for thousands", function()
    local grid = wend.grid { width = 40, height = 40 }
    grid:fill(10, 0, 9, 40, 3)
    world = wend.world { grid = grid }
    for i = 1, 2100 do
      local agent = world:spawn { x = 20, y = 20, speed = 9, turn_rate = i % 7 == 0 and 4 or nil }
      if i % 11 > 0 then agent:move_to(world:random(17, 23), world:random(17, 23)) end
    end
    for _ = 1, 4 do
      world:update(7.3 / 60)
      local expected, values = one_by_one(), world:read(FIELDS)
      assert.equal(#expected, #values)
      for i = 1, #expected do assert(expected[i] == values[i], i) end
      for _, element in ipairs(jit and { "double", "float" } or {}) do
        local ffi = require "ffi"
        local buffer = world:read(FIELDS, ffi.new(element .. "[?]", #expected))
        local rounded = ffi.new(element .. "[?]", #expected, expected)
        for i = 0, #expected - 1 do assert(rounded[i] == buffer[i], i) end
      end
    end
  end)

  it("keeps agreeing from frame to frame, whatever is done to agents that cruise or stand", function()
    expect.for_seeds(6, function(dice, seed)
      local grid = seed % 2 == 0 and wend.grid { width = 30, height = 30 } or nil
      world = wend.world { grid = grid, agent = { speed = 5 } }
      local function place() return dice:between(1, 29), dice:between(1, 29) end
      local function spawn()
        local x, y = place()
        world:spawn { x = x, y = y, turn_rate = dice:chance(0.3) and 3 or nil, avoid = dice:chance(0.3) }
      end
      local edits = {
        function(agent) agent:go_to(place()) end,
        function(agent) agent:move_to(place()) end,
        function(agent) agent:face(place()) end,
        function(agent) agent:teleport(place()) end,
        function(agent) agent:steer(dice:between(-1, 1), 0.3) end,
        function(agent) agent:wander() end,
        function(agent) agent:stop() end,
        function(agent) agent:shove(1, 1, 0.1) end,
        function(agent) agent:despawn() spawn() end,
        function(agent) agent.heading = dice:between(-3, 3) end,
        function(agent) agent.speed = dice:pick { 0, 2, 9 } end,
        function(agent) agent.time_scale = dice:pick { 0, 0.5, 2 } end,
        function(agent) agent.turn_rate = dice:pick { 1, math.huge } end,
        function(agent) agent.avoid = not agent.avoid end,
        function(agent)
          local x, y = agent:position()
          if grid then grid:set(math.floor(x), math.floor(y), dice:pick { 3, wend.WALL }) end
        end,
        function() if dice:chance(0.1) then assert(world:restore(world:snapshot())) end end,
      }
      for _ = 1, 25 do spawn() end
      for frame = 1, 250 do
        if dice:chance(0.7) then dice:pick(edits)(dice:pick(world:find())) end
        if dice:chance(0.8) then world:update(dice:pick { 0.7, 1, 6.2 } / 60) end
        local expected, values = one_by_one(), world:read(FIELDS)
        for i = 1, #expected do expect.that(expected[i] == values[i], "value %d of frame %d", i, frame) end
      end
    end)
  end)

  it("gives the same bits on every back end", function()
    local program = [[
      local world = require("bench.looping")(300, 10)
      world:read { "x" }
      world:update(1.4 / 60)
      for _, value in ipairs((world:read { "x", "y", "heading" })) do io.write(("%.17g "):format(value)) end]]
    local expected = subprocess.on_this_vm(program)
    assert.equal(900, select(2, expected:gsub("%d ", "")))
    for _, simd in ipairs { "scalar", "sse2" } do
      local output = subprocess.on_this_vm(program, "WEND_SIMD=" .. simd)
      if simd == "scalar" or not output:find "WEND_SIMD must name" then assert.equal(expected, output) end
    end
  end)

  it("takes a tag", function()
    assert.same({ one_by_one "third", 100 }, { world:read(FIELDS, nil, "third") })
    assert.same({ {}, 0 }, { world:read(FIELDS, nil, "unused") })
  end)

  it("fills the table that it is given, and leaves nothing stale in it", function()
    local out = world:read(FIELDS)
    assert.equal(out, (world:read(FIELDS, out, "third")))
    assert.same(one_by_one "third", out)
  end)

  it("gives the fields in the order asked for", function()
    local out, agent = world:read { "speed", "vy", "vx", "radius", "id" }, world:agent(1)
    local vx, vy = agent:velocity()
    assert.same({ agent.speed, vy, vx, agent.radius, "1" }, { out[1], out[2], out[3], out[4], tostring(out[5]) })
  end)

  if jit then
    local ffi = require "ffi"

    for element, tolerance in pairs { double = 0, float = 1e-4 } do
      it("fills an FFI array of " .. element, function()
        local buffer = ffi.new(element .. "[?]", 1201)
        buffer[1200] = 42
        local out, count = world:read(FIELDS, buffer)
        assert.is_true(rawequal(buffer, out))
        assert.same({ 300, 42 }, { count, buffer[1200] })
        for i, value in ipairs(one_by_one()) do assert.near(value, buffer[i - 1], tolerance) end
      end)
    end

    it("refuses an FFI buffer that is too small, of another type or of unknown size", function()
      local array = ffi.new "double[1200]"
      assert.error_matches(function() world:read(FIELDS, ffi.new "double[1199]") end, "too small")
      assert.error_matches(function() world:read(FIELDS, ffi.new "int[1200]") end, "float or double")
      assert.error_matches(function() world:read(FIELDS, ffi.cast("double *", array)) end, "size")
    end)
  end
end)
