local expect = require "spec.support.expect"
local subprocess = require "spec.support.subprocess"
local wend = require "wend"

local NAN, HUGE = 0 / 0, math.huge
local NOT_NUMBERS = { NAN, "1", true, {} }

describe("bad input", function()
  local world, agent, order
  local function nothing() end

  before_each(function()
    world = wend.world()
    agent = world:spawn()
    order = agent:move_to(2, 0)
    world:step(10)
  end)

  -- The error must name the cause and blame this file, and the world must be as it was.
  local function refuses(cause, call, value)
    local hash = world:hash()
    local passed, message = pcall(call, value)
    expect.that(not passed, "%s was accepted", tostring(value))
    assert.matches("^[^\n]*bad_input_spec.lua:%d+: [^\n]*" .. cause, message)
    assert.equal(hash, world:hash())
  end

  local function still_works()
    expect.arrival(order)
    expect.resting_at(agent, 2, 0)
    assert.is_false(world:busy())
    assert.equal(2, world:spawn().id)
  end

  local function it_refuses_numbers(title, cause, numbers, call)
    it("is refused as " .. title, function()
      for _, values in ipairs { NOT_NUMBERS, numbers } do
        for _, value in ipairs(values) do refuses(cause, call, value) end
      end
      still_works()
    end)
  end

  local FAR, NEGATIVE = { HUGE, -HUGE, 1.1e9, -1.1e9 }, { -1, HUGE, -HUGE }
  for _, case in ipairs {
    { "x of spawn", "x must", FAR, function(v) world:spawn { x = v } end },
    { "y of spawn", "y must", FAR, function(v) world:spawn { y = v, tags = "new" } end },
    { "x of move_to", "x must", FAR, function(v) agent:move_to(v, 0) end },
    { "y of a queued move_to", "y must", FAR, function(v) agent:move_to(0, v, { queue = true }) end },
    { "a point of follow", "point 2: x", FAR, function(v) agent:follow { { 1, 1 }, { x = v, y = 1 } } end },
    { "a point of wend.path", "point 2: y", FAR, function(v) wend.path { 1, 1, 2, v } end },
    { "within", "within", NEGATIVE, function(v) agent:move_to(1, 1, { within = v }) end },
    { "corner", "corner", NEGATIVE, function(v) agent:follow({ 1, 1 }, { corner = v }) end },
    { "dx of steer", "dx", { HUGE }, function(v) agent:steer(v, 0) end },
    { "dy of shove", "dy", FAR, function(v) agent:shove(0, v) end },
    { "seconds of shove", "seconds", NEGATIVE, function(v) agent:shove(1, 0, v) end },
    { "y of teleport", "y must", FAR, function(v) agent:teleport(0, v) end },
    { "vx of teleport", "vx", { HUGE }, function(v) agent:teleport(0, 0, { vx = v }) end },
    { "dt", "dt", NEGATIVE, function(v) world:update(v) end },
    { "budget", "budget", { -1 }, function(v) world:update(1, v) end },
    { "ticks of step", "ticks", { -1, 1.5, HUGE }, function(v) world:step(v) end },
    { "seconds of run", "seconds", NEGATIVE, function(v) world:run(v) end },
    { "seconds of after", "seconds", NEGATIVE, function(v) world:after(v, nothing) end },
    { "seconds of every", "seconds", NEGATIVE, function(v) world:every(v, nothing) end },
    { "an id", "id", { 1.5, HUGE }, function(v) world:agent(v) end },
    { "a bound of random", "m must", { 1.5, HUGE }, function(v) world:random(v) end },
    { "world.time_scale", "time_scale", { -1, HUGE, 1.1e6 }, function(v) world.time_scale = v end },
    { "world.max_dt", "max_dt", { -1, 0 }, function(v) world.max_dt = v end },
    { "tick_rate", "tick_rate", { 0, -1, HUGE }, function(v) wend.world { tick_rate = v } end },
    { "threads", "threads", { 0, -1, 1.5, 2 ^ 32 + 1 }, function(v) wend.world { threads = v } end },
    { "seed", "seed", { 1.5, HUGE }, function(v) wend.world { seed = v } end },
  } do
    it_refuses_numbers(case[1], case[2], case[3], case[4])
  end

  for field, numbers in pairs {
    speed = NEGATIVE, radius = NEGATIVE, time_scale = NEGATIVE, accel = { 0, -1 }, heading = { HUGE },
  } do
    it_refuses_numbers("agent." .. field, field, numbers, function(v) agent[field] = v end)
    it_refuses_numbers(field .. " of spawn", field, numbers, function(v) world:spawn { [field] = v } end)
    it_refuses_numbers("a default " .. field, field, numbers, function(v) wend.world { agent = { [field] = v } } end)
  end

  it("of the wrong type is named", function()
    refuses("y must be a number, got nil", function() agent:move_to(1) end)
    refuses("options", function() agent:move_to(1, 1, 5) end)
    refuses("options", function() world:spawn "red" end)
    refuses("options", function() wend.world(60) end)
    refuses("on_arrive", function() agent:move_to(1, 1, { on_arrive = "home" }) end)
    refuses("queue", function() agent:move_to(1, 1, { queue = 1 }) end)
    refuses("keep_order", function() agent:teleport(1, 1, { keep_order = "yes" }) end)
    refuses("path", function() agent:follow "road" end)
    refuses("point 2", function() agent:follow { { 1, 1 }, 2 } end)
    refuses("function", function() world:on "arrive" end)
    refuses("function", function() world:after(1) end)
    refuses("done", function() world:run(1, true) end)
    refuses("tag", function() agent:tag(1) end)
    refuses("tag", function() agent:tag "" end)
    refuses("tag", function() world:spawn { tags = { "red", 2 } } end)
    refuses("tag", function() world:count(1) end)
    refuses("fields", function() world:read "x" end)
    refuses("fields", function() world:read {} end)
    refuses("out", function() world:read({ "x" }, "buffer") end)
    refuses("empty", function() world:random(2, 1) end)
    refuses("angle", function() wend.sin "1" end)
    still_works()
  end)

  it("with an unknown name gets the nearest valid one", function()
    refuses("tickrate.*mean 'tick_rate'", function() wend.world { tickrate = 30 } end)
    refuses("sped.*mean 'speed'", function() wend.world { agent = { sped = 3 } } end)
    refuses("raduis.*mean 'radius'", function() world:spawn { raduis = 3 } end)
    refuses("onarrive.*mean 'on_arrive'", function() agent:move_to(1, 1, { onarrive = nothing }) end)
    refuses("lop.*mean 'loop'", function() agent:follow({ 1, 1 }, { mode = "lop" }) end)
    refuses("keep.*mean 'keep_order'", function() agent:teleport(1, 1, { keeporder = true }) end)
    refuses("arrived.*mean 'arrive'", function() agent:on("arrived", nothing) end)
    refuses("headin.*mean 'heading'", function() world:read { "headin" } end)
    refuses("acel.*mean 'accel'", function() agent.acel = 1 end)
    refuses("timescale.*mean 'time_scale'", function() world.timescale = 1 end)
    still_works()
  end)

  it("with an unknown name gets a suggestion only if one is near", function()
    refuses("max_speed.*mean 'speed'", function() world:spawn { max_speed = 3 } end)
    refuses("acceleration.*mean 'accel'", function() world:spawn { acceleration = 3 } end)
    for _, name in ipairs { "mass", "z", "hp", "colour", "turn_speed_limit", "" } do
      refuses(name .. "' %(there are: accel, avoid", function() world:spawn { [name] = 3 } end)
    end
    refuses("'turn_rate' %(there are: ", function() agent:move_to(1, 1, { turn_rate = 3 }) end)
  end)

  it("cannot overwrite what is read-only", function()
    for object, fields in pairs {
      [world] = { "tick", "time", "tick_rate", "spawn" }, [agent] = { "id", "world", "order" }, [order] = { "status" },
    } do
      for _, field in ipairs(fields) do refuses(field .. " is read%-only", function() object[field] = 1 end) end
    end
    still_works()
  end)

  it("from calling a method with a dot says so", function()
    local timer, handler = world:after(0, nothing), world:on("arrive", nothing)
    refuses("':'", function() world.spawn {} end)
    refuses("':'", function() world.update(0.1) end)
    refuses("':'", function() agent.move_to(1, 1) end)
    refuses("':'", function() agent.follow { 1, 1 } end)
    refuses("':'", function() agent.follow({ 1, 1 }, { mode = "loop" }) end)
    refuses("':'", function() agent.teleport(1, 1) end)
    for _, handle in ipairs { order, timer, handler } do refuses("self", function() handle.cancel() end) end
    still_works()
  end)

  it("past 64 tags names the limit", function()
    for i = 1, 63 do agent:tag("tag " .. i) end
    refuses("64 tags", function() world:spawn { tags = { "one", "too many" } } end)
    agent:tag "the last"
    refuses("64 tags", function() agent:tag "one more" end)
    assert.is_true(agent:is "the last")
    still_works()
  end)

  it("in WEND_SIMD lists the back ends", function()
    assert.matches("WEND_SIMD.*scalar", subprocess.on_this_vm("require('wend').world()", "WEND_SIMD=mmx"))
  end)

  local AGENT_USES = {
    function(a) a:move_to(1, 1) end, function(a) a:follow { 1, 1 } end, function(a) a:steer(1, 1) end,
    function(a) a:stop() end, function(a) a:shove(1, 1) end, function(a) a:teleport(1, 1) end,
    function(a) a:velocity() end, function(a) a:render_position() end, function(a) a:state() end,
    function(a) a:remaining() end, function(a) a:path() end, function(a) a:tag "red" end,
    function(a) a:on("arrive", nothing) end, function(a) a:despawn() end, function(a) a.speed = 1 end,
    function(a) return a.speed end, function(a) return a.order end,
  }

  it("such as a despawned agent is named", function()
    agent:despawn()
    for _, use in ipairs(AGENT_USES) do refuses("despawned", use, agent) end
    assert.equal("cancelled", order.status)
  end)

  it("such as a closed world is named", function()
    local closed = wend.world { threads = 2 }
    local orphan = closed:spawn()
    local handles = { orphan:move_to(1, 1), closed:every(1, nothing), closed:on("waypoint", nothing),
      orphan:on("waypoint", nothing) }
    closed:close()
    closed:close()
    for _, use in ipairs(AGENT_USES) do refuses("closed", use, orphan) end
    for _, method in ipairs { "spawn", "step", "count", "agents", "hash", "stats", "random", "busy" } do
      refuses("closed", function() closed[method](closed) end)
    end
    refuses("closed", function() closed:update(1) end)
    refuses("closed", function() closed:read { "x" } end)
    refuses("closed", function() closed:after(1, nothing) end)
    refuses("closed", function() closed.time_scale = 2 end)
    for _, handle in ipairs(handles) do handle:cancel() end
    assert.same({ false, "cancelled" }, { orphan:alive(), handles[1].status })
  end)
end)
