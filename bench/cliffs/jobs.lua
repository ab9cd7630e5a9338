-- What scripts do to many things at once. A job takes their number and returns the work to time, which is in proportion
-- to that number.
local wend = require "wend"

local jobs = {}

local function nothing() end

---Two armies on the halves of a square, with four units of room for each agent.
local function armies(count, options)
  local world, agents, side = wend.world(options), {}, 2 * math.sqrt(count)
  for at = 1, count do
    local x, y = world:random() * side, world:random() * side
    agents[at] = world:spawn { x = x, y = y, tags = x < side / 2 and "red" or "blue" }
  end
  return world, agents, side
end

local function asking(count, query, after)
  local world, agents, side = armies(count)
  query.out = {}
  return function()
    for _, agent in ipairs(agents) do
      query.x, query.y = agent:position()
      query.except = agent:is "red" and "red" or "blue"
      after(agent, world:find(query)[1], side)
    end
  end
end

function jobs.nearest(count) return asking(count, { sort = "distance", limit = 1 }, nothing) end

function jobs.teleports(count)
  return asking(count, { sort = "distance", limit = 1 }, function(agent, _, side)
    agent:teleport((agent:position()), agent.world:random() * side)
  end)
end

function jobs.claims(count)
  local world = armies(count)
  local query = { x = 0, y = 0, sort = "distance", limit = 1, except = "claimed", out = {} }
  return function()
    for _ = 1, count do world:find(query)[1]:tag "claimed" end
  end
end

function jobs.free_spots(count)
  local world, side, query = wend.world(), 2 * math.sqrt(count), { radius = 1, limit = 1, out = {} }
  return function()
    for _ = 1, count do
      query.x, query.y = world:random() * side, world:random() * side
      if not world:find(query)[1] then world:spawn { x = query.x, y = query.y } end
    end
  end
end

function jobs.handlers(count)
  local world, handles = wend.world(), {}
  return function()
    for at = 1, count do handles[at] = world:on("arrive", nothing) end
    for at = 1, count do handles[at]:cancel() end
  end
end

function jobs.timers(count)
  local world, handles = wend.world(), {}
  return function()
    for at = 1, count do handles[at] = world:after(world:random(), nothing) end
    for at = 1, count, 2 do handles[at]:cancel() end
    world:run(1)
  end
end

local function zones_on(world, count, side)
  local zones = {}
  for at = 1, count do
    zones[at] = world:zone { x = world:random() * side, y = world:random() * side, width = 6, height = 6 }
  end
  return zones
end

function jobs.zones(count)
  local world, agents, side = armies(count, { agent = { speed = 4 } })
  zones_on(world, count / 30, side)
  for _, agent in ipairs(agents) do agent:move_to(world:random() * side, world:random() * side) end
  world:step()
  return function() world:step(120) end
end

function jobs.zones_come_and_go(count)
  local world, _, side = armies(count)
  return function()
    local zones = zones_on(world, count / 10, side)
    world:step()
    for _, zone in ipairs(zones) do zone:remove() end
  end
end

function jobs.despawns(count)
  local world, agents = armies(count)
  for _, agent in ipairs(agents) do agent:behave(function() return agent:move_to(0, 0), nothing end) end
  world:step()
  return function()
    for _, agent in ipairs(agents) do agent:despawn() end
    world:step()
  end
end

local function behaving(count, behaviour)
  local world, agents = armies(count)
  for _, agent in ipairs(agents) do agent:behave(behaviour) end
  world:step(2)
  return function() world:step(10) end
end

local function nap(agent) return agent.id % 7 / 1000, nap end

function jobs.steps(count) return behaving(count, nap) end

function jobs.coroutines(count)
  return behaving(count, function(agent)
    while true do agent:sleep(agent.id % 7 / 1000) end
  end)
end

return jobs
