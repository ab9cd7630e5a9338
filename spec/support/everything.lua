-- A world with every feature in use, and a way to play it that depends on nothing but its own state. Two worlds in one
-- state therefore play alike, in any process.
local wend = require "wend"

local everything = {}

local SIDE, MODES = 24, { "once", "loop", "pingpong" }
local GROUNDS = { wend.WALL, wend.WALL, 3, 1, 1, 1, 1, "road", "water", "door" }
local AVOIDANCES = { false, true, "soft" }
local DOOR_COSTS = { 2, wend.WALL, { cost = 1, route_cost = 6 } }

-- Play changes neither of these, so a spec can put them back.
everything.ROAD, everything.BIRD = 0.5, { default = 1 }

local function place(world) return 1 + (SIDE - 2) * world:random() end
local function one_of(world, list) return list[1] and list[world:random(#list)] end
local function any_agent(world) return one_of(world, world:find()) end

local function any_cell(world) return world:random(0, SIDE - 1) end

-- False is none. A world from an old snapshot has no classes and no terrains.
local function any_class(world)
  return world.grid and world:random(2) == 1 and one_of(world, world.grid:classes()) or false
end

local function has_terrains(world) return world.grid and world.grid:terrains()[1] end

local function points(world)
  local list = {}
  for i = 1, 2 * world:random(4) do list[i] = world:random(3) * 6 end
  return list
end

local function spawn(world)
  local x = place(world)
  local y = place(world)
  local class = any_class(world)
  local tag = world:random(2) == 1 and "red" or "blue"
  local agent = world:spawn { x = x, y = y, tags = tag, radius = 0.3, class = class }
  agent.speed, agent.avoid = 1 + 5 * world:random(), one_of(world, AVOIDANCES)
  agent.keep_place = world:random(2) == 1
  agent:go_to(12, 12)
end

local function pursue(name)
  return function(world, agent, queue)
    local other = any_agent(world)
    if other ~= agent then agent[name](agent, other, { within = world:random(4), queue = queue }) end
  end
end

local ACTS = {
  function(world, agent, queue) agent:move_to(place(world), 5, { queue = queue, within = world:random(0, 1) }) end,
  function(world, agent, queue) agent:go_to(20, place(world), { queue = queue }) end,
  function(_, agent, queue) agent:go_to(3, 20, { queue = queue }) end,
  function(world, agent, queue)
    local path = points(world)
    agent:follow(path, { queue = queue, mode = one_of(world, MODES), within = world:random(0, 1) })
  end,
  function(world, agent, queue)
    local options = { formation = one_of(world, { "cluster", "box" }), facing = 2, queue = queue }
    world:group({ agent, any_agent(world), any_agent(world) }):go_to(6, 6, options)
  end,
  function(world, agent, queue)
    local touch = one_of(world, { true, { i = 10, j = 8, height = 3 } })
    agent:go_to(10.5, 9.5, { touch = touch, queue = queue })
  end,
  function(world, agent, touch)
    world:group({ agent, any_agent(world) }):go_to(10.5, 16.5, { touch = touch, partial = true })
  end,
  function(_, agent, queue) agent:go_to(10.5, 5.5, { partial = true, queue = queue }) end,
  function(world, agent, queue) agent:go_to(place(world), 6, { queue = queue, facing = 1 }) end,
  function(world, agent, queue) agent:face(place(world), 0, { queue = queue }) end,
  function(world, agent) agent.turn_rate = one_of(world, { 1, 6, math.huge }) end,
  pursue "chase",
  pursue "flee",
  function(_, agent) agent:wander { radius = 5 } end,
  function(_, agent) agent:flock { tag = "red", fear = "blue" } end,
  function(world, agent) agent:steer(world:random() - 0.5, 0.5) end,
  function(_, agent) agent:stop() end,
  function(world, agent) agent:shove(world:random() - 0.5, 1, 0.5) end,
  function(world, agent, keep) agent:teleport(place(world), 8, { vx = 1, keep_order = keep }) end,
  function(world, agent) agent.time_scale = world:random(0, 3) / 2 end,
  function(world, agent) agent.speed = world:random(0, 6) end,
  function(world, agent) agent.accel = one_of(world, { 0.5, 8, math.huge }) end,
  function(world, agent) agent.heading, agent.radius = 1, world:random(0, 4) / 8 end,
  function(world, agent, on) agent.priority, agent.ignores, agent.avoid = world:random(2), "red", on end,
  function(world, agent, keeps) agent.avoid, agent.keep_place = one_of(world, AVOIDANCES), keeps end,
  function(_, agent, on) agent:tag("marked", on) end,
  function(world, agent)
    agent:despawn()
    spawn(world)
  end,
  function(world, agent)
    local track = one_of(world, one_of(world, world:track_sets()):list())
    if track then agent:mirror(track) end
  end,
  function(world, _, removes)
    local set = one_of(world, world:track_sets())
    if removes and set:count() > 1 then one_of(world, set:list()):remove() else set:add(9, 9, 0):bound(1, 2, 20) end
  end,
  function(world, _, removes)
    if removes and #world:zones() > 1 then return one_of(world, world:zones()):remove() end
    world:zone { x = place(world), y = 4, width = 6, height = 9, tag = "red" }
  end,
  function(world)
    local i, j = world:random(0, SIDE - 3), world:random(0, SIDE - 3)
    local ground = one_of(world, GROUNDS)
    if has_terrains(world) or world.grid and type(ground) == "number" then world.grid:fill(i, j, 1, 3, ground) end
  end,
  function(world, agent) agent.class = any_class(world) or nil end,
  function(world, _, of_class)
    if not has_terrains(world) then return end
    local cost = one_of(world, DOOR_COSTS)
    if of_class then world.grid:class("raider", { door = cost, water = 4 }) else world.grid:terrain("door", cost) end
  end,
  function(world, _, one_way)
    local grid = world.grid
    if not grid then return end
    if #grid:portals() > 3 then return one_of(world, grid:portals()):remove() end
    local j0 = any_cell(world)
    local j1 = any_cell(world)
    local classes = any_class(world) or nil
    grid:portal(6, j0, 17, j1, { one_way = one_way, seconds = world:random(0, 2) / 8, classes = classes })
  end,
}

local function new_grid()
  local grid = wend.grid { width = SIDE, height = SIDE }
  grid:terrain("road", everything.ROAD)
  grid:terrain("water", wend.WALL)
  grid:terrain("door", 2)
  grid:fill(0, 18, SIDE, 2, "road")
  grid:fill(15, 8, 4, 4, "water")
  grid:fill(10, 3, 1, 18, wend.WALL)
  grid:set(10, 19, "door")
  grid:class("bird", everything.BIRD)
  grid:class("raider", { door = wend.WALL })
  grid:portal(8, 12, 13, 13, { seconds = 0.2 })
  return grid
end

-- An odd seed gives it a grid.
function everything.new(seed, agents)
  local world = wend.world { seed = seed, search_budget = 12 }
  if seed % 2 == 1 then world.grid = new_grid() end
  for _, mode in ipairs { "predict", "buffer", "linear" } do
    local class = world.grid and mode == "buffer" and "bird" or nil
    world:tracks({ dims = 3, angles = { 3 }, mode = mode, class = class }):add(5, 5, 0)
  end
  world:zone { x = 12, y = 12, radius = 5 }
  for _ = 1, agents or 40 do spawn(world) end
  return world
end

local function act(world)
  for _ = 1, 3 do
    local fn, agent = one_of(world, ACTS), any_agent(world)
    fn(world, agent, world:random(2) == 1)
  end
  for _, set in ipairs(world:track_sets()) do
    for _, track in ipairs(set:list()) do
      local time = 1e6 + world.time + 0.05 * world:random()
      track:push(time, 12 + 8 * wend.sin(world.time + track.id), 12, time % 6)
    end
  end
end

-- Returns a digest of the hash, the events with their ticks, and what would be drawn.
function everything.play(world, ticks)
  local heard, handlers = 0, {}
  for code, event in ipairs { "arrive", "waypoint", "fail", "cancel", "enter", "leave", "portal" } do
    handlers[code] = world:on(event, function(agent)
      heard = (heard * 31 + world.tick * 7 + agent.id * 3 + code) % 1000000007
    end)
  end
  local last = world.tick + ticks
  while world.tick < last do
    world:step(math.min(5 - world.tick % 5, last - world.tick))
    if world.tick % 5 == 0 then act(world) end
  end
  for _, handler in ipairs(handlers) do handler:cancel() end
  local drawn = 0
  for _, value in ipairs((world:read { "x", "y", "heading" })) do drawn = drawn + value end
  return ("%s %d %.17g"):format(world:hash(), heard, drawn)
end

return everything
