-- A scene of steps, timers and handlers, and random calls of every kind on it, for tests of rollback. The calls depend
-- only on the dice and on the state, so equal worlds get equal calls.
local collect = require "spec.support.collect"
local new_dice = require "spec.support.dice"
local new_link = require "wend.link"
local wend = require "wend"

local SIDE, MOST_AGENTS, MOST_HELD = 24, 14, 12
local EVENTS = { "arrive", "waypoint", "fail", "cancel", "enter", "leave", "portal" }

local script = {}

local function note(world, number)
  world.data.digest = (world.data.digest * 31 + number * 7 + world.tick) % 1000000007
end

local function spot(world) return 1 + world:random() * (SIDE - 2), 1 + world:random() * (SIDE - 2) end

function script.heard(who) note(who.world, who.id or 0) end
function script.on_arrive(agent) agent.data.trips = (agent.data.trips or 0) + 1 end

function script.ring(world, counter)
  counter.rings = (counter.rings or 0) + 1
  note(world, counter.rings)
end

function script.roam(agent, memory)
  local x, y = spot(agent.world)
  local trip = agent:go_to(x, y, { on_arrive = script.heard, on_cancel = script.heard })
  return agent.world:random(2) == 1 and trip or { trip, 0.1 + agent.world:random() }, script.rest, trip, memory
end

function script.rest(agent, trip, memory)
  memory[trip.status] = (memory[trip.status] or 0) + 1
  note(agent.world, memory[trip.status])
  return agent.world:random() * 0.3, script.roam, memory
end

function script.command(world)
  local x, y = spot(world)
  return { world:group "red":move_to(x, y, { on_arrive = script.heard }), 1 }, script.command
end

function script.tick(world, dt)
  world.data.link:update(dt, function(number) note(world, number) end)
end

function script.setup(world)
  world.grid = wend.grid { width = SIDE, height = SIDE }
  world.grid:terrain("mud", 3)
  world.data = {
    digest = 0, held = {}, bag = {}, spare = wend.grid { width = SIDE, height = SIDE },
    link = new_link { latency = 0.1, jitter = 0.05, reordering = 0.2 },
  }
  world.data.spare:terrain("mud", 2)
  for id = 1, 8 do
    local x, y = spot(world)
    world:spawn { x = x, y = y, speed = 9, avoid = id % 2 == 0, tags = id > 5 and "red" or nil }:behave(script.roam, {})
  end
  world:behave(script.command)
  world:every(0.11, script.ring, {})
end

-- Each may return an object for `data` to hold, which a later call ends or changes.
local CALLS = {
  function(world, dice)
    if world:count() >= MOST_AGENTS then return nil end
    local x, y = spot(world)
    return world:spawn { x = x, y = y, speed = 9, avoid = dice:chance(0.5), tags = dice:pick { "red", "blue" } }
  end,
  function(world, _, agent)
    if world:count() > 4 then agent:despawn() end
    world.data.bag[agent] = nil
    return agent
  end,
  function(_, dice, agent) agent:behave(dice:chance(0.8) and script.roam or nil, {}) end,
  function(_, dice, agent) agent.time_scale = dice:pick { 0, 0.5, 1, 1, 3 } end,
  function(world, dice, agent)
    local x, y = spot(world)
    return agent:move_to(x, y, { queue = dice:chance(0.5), on_cancel = script.heard, on_arrive = script.heard })
  end,
  function(_, dice, agent)
    local x, y = agent:position()
    return agent:follow({ x + 0.3, y, x, y + 0.3, x, y }, { on_waypoint = dice:chance(0.5) and script.heard or nil })
  end,
  function(world, dice, agent, other) return world:group(dice:chance(0.5) and "blue" or { agent, other }) end,
  function(world, dice) return world:after(dice:unit() * 0.4, script.ring, world.data.bag) end,
  function(world, dice) return world:every(dice:unit() * 0.2, script.ring, {}) end,
  function(world, dice, agent) return (dice:chance(0.5) and world or agent):on(dice:pick(EVENTS), script.heard) end,
  function(world, dice)
    local x, y = spot(world)
    return world:zone { x = x, y = y, radius = dice:between(2, 9) }
  end,
  function(world, dice)
    local grid = dice:chance(0.8) and world.grid or world.data.spare
    grid:fill(dice:whole(0, SIDE - 3), dice:whole(0, SIDE - 3), 2, 2, dice:pick { 1, 1, 1, 4, wend.WALL, "mud" })
  end,
  function(world, dice) world.grid:terrain("mud", dice:whole(1, 4)) end,
  function(world, dice)
    local grid = dice:chance(0.8) and world.grid or world.data.spare
    return grid:portal(dice:whole(0, 2), 0, SIDE - 1, dice:whole(0, 2), { data = {} })
  end,
  function(world, dice)
    if dice:chance(0.2) then world.grid, world.data.spare = world.data.spare, world.grid end
  end,
  function(world, dice, agent, other)
    local value = dice:pick { false, 1, 0.5, "text", other, { nested = { other } }, world.data.bag }
    agent.data[dice:pick { "a", "b", 1, 2 }] = dice:chance(0.7) and value or nil
  end,
  function(world, dice, agent) world.data.bag[dice:pick { agent, "x", 1 }] = dice:chance(0.4) and {} or nil end,
  function(_, _, agent) agent.data = { fresh = true } end,
  function(world, dice) world.data.link:send(dice:whole(1, 99)) end,
  function(world) return #world:track_sets() < 2 and world:tracks { dims = 1 } or nil end,
}

local function pcall_track(track, method, ...) return pcall(track[method], track, ...) end

-- By the type of a held object: what ends it, and what else can be done with it.
local function cancel(object) object:cancel() end
local function remove(object) object:remove() end
local ENDINGS = {
  order = cancel, group_order = cancel, timer = cancel, handler = cancel, zone = remove, portal = remove,
  track = function(track) pcall_track(track, "remove") end,
}
local USES = {
  agent = function(_, _, agent) agent.data.touched = (agent.data.touched or 0) + 1 end,
  portal = function(world, _, portal) portal.data.tick = world.tick end,
  zone = function(_, dice, zone)
    if zone:alive() then return zone:on(dice:pick { "enter", "leave" }, script.heard) end
  end,
  group = function(world, dice, group)
    local x, y = spot(world)
    return group:go_to(x, y, { queue = dice:chance(0.3), on_arrive = script.heard, on_cancel = script.heard })
  end,
  tracks = function(world, dice, set) return set:count() < 4 and set:add(world:random(9) + dice:unit()) or nil end,
  track = function(_, dice, track) pcall_track(track, "update_ref", dice:unit()) end,
}

local function kind_of(object) return debug.getmetatable(object).__name:sub(#"wend." + 1) end

local function let_go(world, at)
  local object = table.remove(world.data.held, at)
  local ending = ENDINGS[kind_of(object)]
  if ending then ending(object) end
  if kind_of(object) ~= "tracks" then return end
  for later = #world.data.held, 1, -1 do -- A save refuses the tracks of a set that is closed.
    local other = world.data.held[later]
    if kind_of(other) == "track" and other._tracks == object then table.remove(world.data.held, later) end
  end
  object:close()
end

local guesses = { script = script }

-- Returns the object that the call made, if any.
function guesses.call(world, dice)
  local held, agents, made = world.data.held, world:find(), nil
  local object = held[1] and dice:chance(0.3) and dice:pick(held)
  if not object then
    made = dice:pick(CALLS)(world, dice, dice:pick(agents), dice:pick(agents))
  elseif USES[kind_of(object)] then
    made = USES[kind_of(object)](world, dice, object)
  end
  held[#held + 1] = made
  if #held > MOST_HELD then let_go(world, dice:whole(1, #held)) end
  return made
end

-- Some calls and ticks, which may end with either.
function guesses.play(world, dice, most, made)
  for _ = 1, dice:whole(1, most) do
    if dice:chance(0.3) then
      world:step(dice:whole(1, 4))
    else
      local object = guesses.call(world, dice)
      if made then made[#made + 1] = object end
    end
  end
end

function guesses.new(seed, from) return assert(wend.scenario(script, { world = { seed = seed }, from = from })) end

local function bytes_in_use(world)
  return collect() + world:stats().bytes + world.grid.bytes + world.data.spare.bytes
end

-- Each round is a checkpoint, a wrong guess, a rollback and some true play. Returns how many bytes more are in use in
-- the last fifth of them than in the second fifth, and how many the scene then had. The least of several looks counts,
-- because the game itself grows and shrinks.
function guesses.memory_growth(rounds)
  local scene, dice, ring, least = guesses.new(1), new_dice(1), {}, {}
  local world = scene.world
  local without = bytes_in_use(world) - world:stats().bytes - world.grid.bytes - world.data.spare.bytes
  for round = 1, rounds do
    ring[round % 4] = scene:checkpoint(ring[round % 4])
    guesses.play(world, dice, 6)
    scene:rollback(ring[round % 4])
    if round % 4 == 0 then guesses.play(world, dice, 1) end
    if round % (rounds / 20) == 0 then
      local fifth = math.ceil(round / rounds * 5)
      least[fifth] = math.min(least[fifth] or math.huge, bytes_in_use(world) - without)
    end
  end
  return least[5] - least[2], least[2]
end

return guesses
