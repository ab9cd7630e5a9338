-- A busy world whose handlers draw random numbers. Its digest holds the hash and the tick of every event.
local new_dice = require "spec.support.dice"
local wend = require "wend"

local scene = {}

local function give_order(agent)
  local world = agent.world
  local function coordinate() return world:random() * 20 - 10 end
  local kind = world:random(4)
  if kind == 1 then
    local points = {}
    for i = 1, 2 * world:random(2, 5) do points[i] = coordinate() end
    agent:follow(points, { corner = world:random() })
  else
    local angle = coordinate()
    agent:move_to(9 * wend.cos(angle), 9 * wend.sin(angle), { within = kind == 2 and world:random() or 0 })
  end
end

-- Sends agents off their planned curves, which is the work that the SIMD kernels do.
local function stir(world, count)
  for _ = 1, count / 10 do
    local agent, kind = world:agent(world:random(count)), world:random(4)
    if kind == 1 then
      agent:shove(world:random() - 0.5, world:random() - 0.5, world:random())
    elseif kind == 2 then
      agent.speed = 2 + 8 * world:random()
    elseif kind == 3 then
      agent:steer(world:random() - 0.5, world:random() - 0.5)
    else
      give_order(agent)
    end
  end
end

-- Options: agents, ticks, threads, seed, time_scale, frame (a function that gives a frame's length; without it the
-- world is stepped) and each_frame.
function scene.run(options)
  local count, ticks, events = options.agents or 200, options.ticks or 600, 0
  local world = wend.world { seed = options.seed or 11, threads = options.threads, time_scale = options.time_scale }
  for code, event in ipairs { "arrive", "waypoint", "cancel" } do
    world:on(event, function(agent) events = (events * 31 + world.tick * 7 + agent.id * 3 + code) % 1000000007 end)
  end
  world:on("arrive", give_order)
  for i = 1, count do
    local agent = world:spawn { x = i % 20, y = i % 7, speed = 2 + 8 * world:random(), accel = 1 + 7 * world:random() }
    agent:teleport(i % 20, i % 7, { vx = 2, vy = -1 })
    give_order(agent)
  end
  world:every(0.5, stir, count)
  world:after(ticks / 60, function() world.time_scale = 0 end)
  if not options.frame then world:step(ticks) end
  while world.tick < ticks do
    world:update(options.frame())
    if options.each_frame then options.each_frame(world) end
  end
  local digest, stats = ("%s %d %d"):format(world:hash(), world.tick, events), world:stats()
  world:close()
  return digest, stats
end

function scene.uneven_frames(seed)
  local dice = new_dice(seed)
  return function() return dice:between(0.001, 0.1) end
end

return scene
