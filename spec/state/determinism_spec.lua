local scene = require "spec.support.scene"
local subprocess = require "spec.support.subprocess"
local wend = require "wend"

describe("the hash and the tick of every event", function()
  local expected
  setup(function() expected = scene.run {} end)

  it("depend on the seed", function()
    assert.are_not.equal(expected, (scene.run { seed = 12 }))
  end)

  it("are the same over 3600 ticks at every time scale, with uneven frames", function()
    local stepped, stats = scene.run { ticks = 3600 }
    assert.is_true(stats.arrivals > 1000)
    for seed, scale in ipairs { 0.1, 1, 8, 100, 1000 } do
      assert.equal(stepped, (scene.run { ticks = 3600, time_scale = scale, frame = scene.uneven_frames(seed) }))
    end
  end)

  it("are the same at every frame rate, stalls included", function()
    for _, rate in ipairs { 1, 24, 50, 144, 165 } do
      assert.equal(expected, (scene.run { frame = function() return 1 / rate end }))
    end
  end)

  it("are the same on 1 to 4 threads", function()
    local alone, stats = scene.run { agents = 3000, ticks = 120 }
    assert.is_true(stats.decisions / stats.ticks > 300, "too little work a tick for threads to share it")
    for threads = 2, 4 do
      local digest, shared = scene.run { agents = 3000, ticks = 120, threads = threads }
      assert.equal(threads, shared.threads)
      assert.equal(alone, digest)
    end
  end)

  it("are not changed by read-only calls", function()
    local function look_at_everything(world)
      world:hash()
      world:stats()
      world:read { "id", "x", "y", "heading" }
      for agent in world:agents() do
        for _, method in ipairs { "position", "velocity", "render_position", "state", "remaining", "path" } do
          agent[method](agent)
        end
        assert(agent.heading and agent.speed and agent.data)
      end
    end
    local watched = scene.run { time_scale = 3, frame = scene.uneven_frames(1), each_frame = look_at_everything }
    assert.equal(expected, watched)
  end)

  local PRINT_SCENE = "local digest, stats = require('spec.support.scene').run {} io.write(stats.simd, ' ', digest)"

  it("are the same on every back end that this CPU has", function()
    local best = wend.world():stats().simd
    local required = { scalar = true, [best] = true, sse2 = best == "avx2" or best == "sse2" }
    for _, simd in ipairs { "scalar", "sse2", "avx2", "neon" } do
      local output = subprocess.on_this_vm(PRINT_SCENE, "WEND_SIMD=" .. simd)
      if required[simd] or not output:find "WEND_SIMD must name" then assert.equal(simd .. " " .. expected, output) end
    end
  end)

  it("are the same on the other VM", function()
    assert.equal(wend.world():stats().simd .. " " .. expected, subprocess.on_other_vm(PRINT_SCENE))
  end)
end)

describe("world:hash", function()
  local function hash_after(change)
    local world = wend.world()
    local agent = world:spawn { speed = 3 }
    agent:follow { 5, 0, 5, 5 }
    world:step(20)
    change(world, agent)
    return world:hash()
  end
  local function unchanged() end

  it("is a hex string", function() assert.matches("^%x+$", hash_after(unchanged)) end)

  it("sees every change to the simulation", function()
    local seen = { [hash_after(unchanged)] = "nothing" }
    for name, change in pairs {
      tick = function(world) world:step() end,
      random = function(world) world:random() end,
      spawn = function(world) world:spawn() end,
      despawn = function(_, agent) agent:despawn() end,
      speed = function(_, agent) agent.speed = 4 end,
      accel = function(_, agent) agent.accel = 4 end,
      radius = function(_, agent) agent.radius = 4 end,
      time_scale = function(_, agent) agent.time_scale = 4 end,
      tag = function(_, agent) agent:tag "red" end,
      shove = function(_, agent) agent:shove(1, 0, 1) end,
      path = function(_, agent) agent:follow { 5, 0, 5, 6 } end,
      other_path = function(_, agent) agent:follow { 5, 0, 5, 7 } end,
      queue = function(_, agent) agent:move_to(1, 1, { queue = true }) end,
      other_queue = function(_, agent) agent:move_to(1, 2, { queue = true }) end,
    } do
      local hash = hash_after(change)
      assert.is_nil(seen[hash], name)
      seen[hash] = name
    end
  end)

  it("leaves out time scale, frame remainder, Lua data and listeners", function()
    assert.equal(hash_after(unchanged), hash_after(function(world, agent)
      world.time_scale = 2
      world:update(0.001)
      world.data.score, agent.data.hp = 1, 2
      world:on("waypoint", unchanged)
      agent:on("waypoint", unchanged)
    end))
  end)
end)
