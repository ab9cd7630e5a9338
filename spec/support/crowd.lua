-- Avoiders of mixed sizes and priorities in groups, zones and steering orders, for comparing hashes.
local scenes = require "spec.support.crowd_scenes"

local crowd = {}

local FORMATIONS = { "cluster", "line", "box", "keep" }

local function regroup(world)
  for _, tag in ipairs { "squad1", "squad2", "squad3" } do
    local options = { formation = FORMATIONS[world:random(#FORMATIONS)], queue = world:random(3) == 1 }
    world:group(tag):go_to(20 * world:random() - 10, 40 * world:random() - 20, options)
  end
end

local function startle(agent)
  local x, y = agent:position()
  local nearest = agent.world:find { x = x, y = y, radius = 5, except = agent, sort = "distance", limit = 1 }[1]
  if nearest then nearest:flee(agent, { within = 4 }) end
end

local function roam(agent, nth, quarry)
  if nth % 3 == 0 then return agent:wander() end
  if nth % 3 == 1 then return agent:flock() end
  agent:chase(quarry)
end

-- Options: ticks, threads, time_scale, frame (a function that gives a frame's length; without it the world is
-- stepped) and extra (the agents of a second crowd, to give threads work to share).
function crowd.hash(options)
  local scene, ticks = scenes.door { threads = options.threads }, options.ticks or 480
  local world = scene.world
  for at, agent in ipairs(scene.agents) do
    agent.radius = 0.3 + 0.2 * world:random()
    agent.speed, agent.priority = 2 + 3 * world:random(), at % 7 == 0 and 1 or 0
    agent:tag("squad" .. at % 5)
    if at % 5 == 4 then roam(agent, at, scene.agents[at - 1]) end
    if at % 11 == 0 then agent.ignores = { "squad0" } end
  end
  for _ = 1, options.extra or 0 do
    local x, y = 2 + 33 * world:random(), 58 * world:random() - 29
    scenes.send(scene, x, y, 37 - x, -y).radius = 0.2
  end
  world:zone { x = 0, y = 0, radius = 3, tag = "squad0" }:on("enter", startle)
  regroup(world)
  world:every(2, regroup)
  world.time_scale = options.time_scale or 1
  world:after(ticks / 60, function() world.time_scale = 0 end)
  if not options.frame then world:step(ticks) end
  while world.tick < ticks do world:update(options.frame()) end
  local hash = world:hash()
  world:close()
  return hash
end

return crowd
