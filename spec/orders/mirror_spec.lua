local collect = require "spec.support.collect"
local expect = require "spec.support.expect"
local new_link = require "wend.link"
local wend = require "wend"

describe("agent:mirror", function()
  local world, tracks, track, agent

  local function start(mode)
    world = wend.world()
    tracks = world:tracks { dims = 3, angles = { 3 }, mode = mode }
    track, agent = tracks:add(0, 2, 1), world:spawn()
    agent:mirror(track)
  end
  local function move_at_speed_5()
    return world:every(0.05, function() track:push(world.time, 5 * world.time, 2, 1) end)
  end
  before_each(function() start() end)

  it("stays with its track through a teleport that keeps the order, and so does not streak", function()
    agent:teleport(50, 50, { keep_order = true })
    world:update(1.5 / 60)
    assert.same({ "mirror", 0, 2, 1 }, { agent:state(), agent:render_position() })
  end)

  it("cancels the old order, and takes position, velocity and heading from the track", function()
    local order = agent:move_to(9, 9)
    agent:mirror(track)
    assert.same({ "mirror", 1, 0, 2 }, { agent:state(), agent.heading, agent:position() })
    move_at_speed_5()
    world:run(2)
    assert.equal("cancelled", order.status)
    local x, y = agent:position()
    assert.same({ track:value() }, { x, y, agent.heading })
    expect.near_point(5, 0, 0.01, agent:velocity())
  end)

  it("faces the way it goes if the track has no angle", function()
    local plain = world:tracks():add()
    agent:mirror(plain)
    plain:rest(0, 0, 4)
    world:run(2)
    expect.resting_at(agent, 0, 4)
    assert.near(math.pi / 2, agent.heading, 1e-6)
  end)

  it("gives one hash at any time scale, and another for other samples", function()
    local function hash_at(scale, seed)
      start()
      local link = new_link { latency = 0.06, jitter = 0.04, loss = 0.1, seed = seed }
      world:every(0.05, function()
        link:send(world.time, 5 * world.time, wend.sin(world.time), world.time)
        link:update(0.05, function(...) track:push(...) end)
      end)
      world:after(3, function() world.time_scale = 0 end)
      world.time_scale = scale
      while world.time_scale > 0 do
        world:update(1 / 50)
        tracks:read()
      end
      return world:hash()
    end
    for _, scale in ipairs { 0.1, 8, 1000 } do assert.equal(hash_at(1, 1), hash_at(scale, 1)) end
    assert.are_not.equal(hash_at(1, 1), hash_at(1, 2))
  end)

  it("never streaks on a jump", function()
    for _, mode in ipairs { "predict", "buffer", "linear" } do
      start(mode)
      local timer = move_at_speed_5()
      world:after(1, function()
        timer:cancel()
        track:jump(world.time + 0.01, 500, 2, 1)
      end)
      for _ = 1, 400 do
        world:update(1 / 165)
        local x = agent:render_position()
        expect.that(x < 6 or x > 499.5, "%s draws it at %g", mode, x)
      end
      expect.resting_at(agent, 500, 2)
    end
  end)

  it("stands still while frozen, then catches up", function()
    move_at_speed_5()
    world:run(1)
    agent.time_scale = 0
    local x = agent:position()
    world:run(1)
    assert.equal(x, (agent:position()))
    agent.time_scale = 1
    world:step()
    assert.equal(track:value(), (agent:position()))
    assert.is_true(agent:velocity() < 6)
  end)

  it("stops on the spot when the track is removed, or its set closed", function()
    for _, lose in ipairs { function() track:remove() end, function() tracks:close() end } do
      start()
      local timer = move_at_speed_5()
      world:run(1)
      timer:cancel()
      local x, y = agent:position()
      lose()
      world:step(2)
      expect.resting_at(agent, x, y)
      assert.equal("idle", agent:state())
    end
  end)

  it("gives way to the next order", function()
    move_at_speed_5()
    world:run(1)
    expect.arrival(agent:move_to(0, 0))
    expect.resting_at(agent, 0, 0)
  end)

  it("refuses what it cannot follow, and goes on as it was", function()
    local removed = tracks:add()
    removed:remove()
    for cause, other in pairs {
      ["own tracks"] = wend.tracks():add(), ["this world"] = wend.world():tracks():add(), removed = removed,
      ["two dimensions"] = world:tracks { dims = 1 }:add(), ["takes a track"] = 7, ["expected a track"] = {},
    } do
      assert.error_matches(function() agent:mirror(other) end, cause)
    end
    assert.error_matches(function() tracks:update(1) end, "belong to a world")
    assert.equal("mirror", agent:state())
  end)

  it("goes on when the script lets go of the set", function()
    track:rest(0, 7, 8, 0)
    track, tracks = nil, nil
    collectgarbage()
    collectgarbage()
    world:run(1)
    expect.resting_at(agent, 7, 8)
  end)

  it("leaves a world alive while a track is held, and no longer", function()
    local seen = setmetatable({ world }, { __mode = "v" })
    world, tracks, agent = nil, nil, nil
    collectgarbage()
    assert.same({ 0, 2, 1 }, { track:value() })
    track = nil
    collect()
    assert.is_nil(seen[1])
  end)

  it("says so when the world is closed", function()
    world:close()
    for _, call in ipairs { track.value, track.remove, function() tracks:add() end, function() world:tracks() end } do
      assert.error_matches(function() call(track) end, "closed")
    end
    tracks:close()
  end)
end)
