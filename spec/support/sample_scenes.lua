-- Small scenes that between them use every kind of order. Each returns a world, and what to do before each tick.
local new_dice = require "spec.support.dice"
local wend = require "wend"

local scenes = {}

local function spawn_many(world, count, dice, side, options)
  local agents = {}
  for i = 1, count do
    local own = { x = dice:between(1, side - 1), y = dice:between(1, side - 1), speed = dice:between(2, 6) }
    for key, value in pairs(options or {}) do own[key] = value end
    agents[i] = world:spawn(own)
  end
  return agents
end

local function rooms()
  local grid = wend.grid { width = 32, height = 32 }
  for at = 8, 24, 8 do
    grid:fill(at, 0, 1, 32, wend.WALL)
    grid:fill(0, at, 32, 1, wend.WALL)
  end
  for at = 8, 24, 8 do
    for door = 3, 27, 8 do
      grid:fill(at, door, 1, 2, 1)
      grid:fill(door, at, 2, 1, 1)
    end
  end
  return grid
end

local function place(dice) return dice:between(1, 31), dice:between(1, 31) end

local function points(dice)
  local list = {}
  for i = 1, 2 * dice:whole(1, 4) do list[i] = dice:between(1, 31) end
  return list
end

-- Every `period` ticks, one of the acts is done to one of the agents.
local function at_random(dice, agents, period, acts)
  return function(tick)
    if tick % period == 0 then dice:pick(acts)(dice:pick(agents), dice:chance(0.4)) end
  end
end

local function straight_orders(dice)
  return {
    function(agent, queue)
      local x, y = place(dice)
      agent:move_to(x, y, { queue = queue, within = dice:whole(0, 1) })
    end,
    function(agent, queue)
      local path = points(dice)
      agent:follow(path, { queue = queue, mode = dice:pick { "once", "once", "loop", "pingpong" } })
    end,
    function(agent) agent:steer(dice:between(-1, 1), 0.3) end,
    function(agent) agent:stop() end,
    function(agent) agent:shove(dice:between(-2, 2), 1, 0.3) end,
    function(agent, keep) agent:teleport(dice:between(1, 7), 4, { vx = 1, keep_order = keep }) end,
    function(agent) if agent.order then agent.order:cancel() end end,
  }
end

function scenes.open_ground(dice)
  local world = wend.world {}
  return world, at_random(dice, spawn_many(world, 16, dice, 32), 4, straight_orders(dice))
end

function scenes.settings(dice)
  local world, acts = wend.world { grid = rooms() }, straight_orders(dice)
  acts[#acts + 1] = function(agent) agent:go_to(place(dice)) end
  local most = { speed = 6, time_scale = 2, radius = 0.8, heading = 3, priority = 2 }
  for _, name in ipairs { "speed", "time_scale", "radius", "heading", "priority" } do
    acts[#acts + 1] = function(agent) agent[name] = dice:whole(0, 4) * most[name] / 4 end
  end
  acts[#acts + 1] = function(agent, on) agent.avoid, agent.accel = not on, on and 2 or 8 end
  acts[#acts + 1] = function(agent, on) agent:tag("ghost", on) end
  acts[#acts + 1] = function(agent) agent.ignores = "ghost" end
  return world, at_random(dice, spawn_many(world, 16, dice, 12, { avoid = true }), 2, acts)
end

function scenes.routes(dice)
  local world = wend.world { grid = rooms(), search_budget = 60 }
  world.grid:fill(10, 10, 5, 5, 3)
  local agents = spawn_many(world, 16, dice, 32)
  local function trip(agent, queue)
    local x, y = place(dice)
    agent:go_to(x, y, { queue = queue, within = dice:whole(0, 2) })
  end
  return world, at_random(dice, agents, 7, {
    trip, trip, trip,
    function() for i = 1, 6 do agents[i]:go_to(28.5, 28.5) end end,
    function(agent) agent:move_to(place(dice)) end,
    function(agent) agent:shove(1, -1, 0.2) end,
    function(_, slow) world.grid:fill(dice:whole(0, 29), dice:whole(0, 29), 2, 1, slow and 2 or wend.WALL) end,
  })
end

function scenes.steering(dice)
  local world = wend.world { grid = rooms() }
  local agents = spawn_many(world, 20, dice, 16, { tags = "sheep" })
  local wolf = world:spawn { x = 4, y = 4, speed = 3, tags = "wolf" }
  wolf:wander()
  local function pursue(verb)
    return function(agent, queue)
      local prey = world:spawn { x = dice:between(1, 15), y = 4, avoid = queue }
      agent[verb](agent, dice:chance(0.5) and wolf or prey, { within = verb == "flee" and 9 or 1, queue = queue })
      world:after(2, function() prey:despawn() end)
    end
  end
  return world, at_random(dice, agents, 9, {
    pursue "chase", pursue "chase", pursue "flee",
    function(agent) agent:wander { radius = 4 } end,
    function(agent) agent:flock { tag = "sheep", fear = "wolf" } end,
    function(agent) agent:flock() end,
    function(agent) agent:go_to(12, 12, { queue = true }) end,
  })
end

function scenes.crowd(dice)
  local world = wend.world { grid = rooms() }
  local agents = spawn_many(world, 40, dice, 8, { avoid = true, radius = 0.3 })
  for i, agent in ipairs(agents) do
    local within = i % 3 == 0 and 2 or 0
    if i % 8 == 0 then agent:chase(agents[1]) else agent:go_to(12.5, 4 + i % 2 * 8, { within = within }) end
  end
  return world, at_random(dice, agents, 25, straight_orders(dice))
end

function scenes.tracks_and_zones(dice)
  local world = wend.world { grid = rooms() }
  local agents, tracks = spawn_many(world, 6, dice, 8, { tags = "red" }), {}
  for i, mode in ipairs { "predict", "buffer", "linear" } do
    tracks[i] = world:tracks({ dims = 3, angles = { 3 }, mode = mode }):add(4, 4, 0)
  end
  world:zone { x = 4, y = 4, radius = 2 }
  world:zone { x = 1, y = 1, width = 3, height = 6, tag = "red" }
  local act = at_random(dice, agents, 20, {
    function(agent) agent:mirror(dice:pick(tracks)) end,
    function(agent, on) agent:tag("red", on) end,
    function(agent) agent:move_to(dice:between(1, 7), 2) end,
  })
  return world, function(tick)
    for i, track in ipairs(tracks) do
      if tick % 6 == i then track:push(tick / 60, 4 + 3 * wend.sin(tick / 40 + i), 2 * i, tick / 50 % 6) end
    end
    act(tick)
  end
end

function scenes.groups(dice)
  local world = wend.world { grid = rooms() }
  local agents, groups = spawn_many(world, 15, dice, 8), {}
  for i, agent in ipairs(agents) do
    agent:tag("squad " .. i % 3)
    agent.avoid = i % 3 == 0
  end
  for i = 0, 2 do groups[i + 1] = world:group("squad " .. i) end
  local function options(queue)
    local formation = dice:pick { "cluster", "line", "box", "keep" }
    return { formation = formation, queue = queue, facing = dice:chance(0.6) and 2 or nil }
  end
  return world, at_random(dice, groups, 45, {
    function(group, queue) group:go_to(dice:between(1, 15), 4, options(queue)) end,
    function(group, queue) group:go_to(4, dice:between(1, 15), options(queue)) end,
    function(group, queue) group:move_to(4, 4, options(queue)) end,
    function(group, queue) group:follow({ 4, 4, 12, 4, 12, 6 }, options(queue)) end,
    function(group, stops) if stops then group:stop() elseif group.order then group.order:cancel() end end,
  })
end

return function(name, seed) return scenes[name](new_dice(seed)) end
