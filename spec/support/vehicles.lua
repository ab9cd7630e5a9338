-- Seeded trips of vehicles, and a watcher that holds a vehicle to its model in every tick.
local dice_for = require "spec.support.dice"
local geometry = require "spec.support.geometry"
local wend = require "wend"

local vehicles = {}

local length = geometry.length

function vehicles.angle_between(a, b) return math.abs((a - b + math.pi) % (2 * math.pi) - math.pi) end

-- Returns a function to call after each tick. With `is_pushed`, walls and others may move it sideways and slow it.
function vehicles.watcher(agent, is_pushed)
  local x0, y0 = agent:position()
  local heading0, speed0, dt0 = agent.heading, length(agent:velocity()), 0
  return function()
    local dt, heading = agent.time_scale / agent.world.tick_rate, agent.heading
    local turn = vehicles.angle_between(heading, heading0)
    if turn > agent.turn_rate * dt + 1e-12 then
      error(("tick %d: it turned at %.9g times its rate"):format(agent.world.tick, turn / agent.turn_rate / dt))
    end
    local x, y = agent:position()
    local vx, vy = agent:velocity()
    local cos, sin, speed = math.cos(heading), math.sin(heading), length(vx, vy)
    assert(length(vx - speed * cos, vy - speed * sin) <= 1e-6 * speed, "its velocity is not along its heading")
    if not is_pushed then
      local slip = math.abs((x - x0) * sin - (y - y0) * cos) + math.max(0, (x0 - x) * cos + (y0 - y) * sin)
      local rounding = (agent.avoid and 1e-4 or 1e-6) * agent.speed * dt + 1e-14 * (1 + length(x, y))
      if slip > rounding then error(("tick %d: it slid by %g"):format(agent.world.tick, slip)) end
      local most = agent.speed * (agent.accel * math.max(dt, dt0) + 1e-6)
      assert(agent.world.grid or math.abs(speed - speed0) <= most, "it jerked")
    end
    x0, y0, heading0, speed0, dt0 = x, y, heading, speed, dt
  end
end

-- Watches the order's agent until it has arrived, which must be within so many seconds.
function vehicles.drive(order, seconds, each_tick, is_pushed)
  local watch = vehicles.watcher(order.agent, is_pushed)
  for _ = 1, math.ceil(seconds * order.agent.world.tick_rate) do
    order.agent.world:step()
    watch()
    if each_tick then each_tick() end
    if order.status ~= "active" then break end
  end
  assert(order.status == "arrived", "the order is " .. (order.reason or order.status))
end

local BEARINGS = { 0, 1e-9, 0.3, math.pi / 2, -math.pi / 2, 2.5, math.pi, -math.pi + 1e-9 }
local SHAPES = { "scattered", "repeated", "dense", "reversing", "straight" }

-- Spawns a vehicle and sends it somewhere. The trip has its order, its points and the seconds that it may take.
function vehicles.send(world, dice)
  local speed, turn_rate = dice:magnitude(0.01, 1000), dice:magnitude(0.3, 100)
  local accel = dice:chance(0.15) and math.huge or dice:magnitude(0.5, 100)
  local x, y, heading = speed * dice:between(-9, 9), speed * dice:between(-9, 9), dice:between(-7, 7)
  local agent = world:spawn {
    x = x, y = y, heading = heading, speed = speed, accel = accel, turn_rate = turn_rate,
    radius = speed * dice:magnitude(0.01, 0.5),
  }
  local trip = { agent = agent, is_moving = dice:chance(0.5), facing = dice:chance(0.6) and dice:between(-3, 3) or nil }
  if trip.is_moving then agent:teleport(x, y, { vx = speed * math.cos(heading), vy = speed * math.sin(heading) }) end
  if dice:chance(0.5) then
    -- From well inside its turning circle to well outside.
    local bearing = heading + (dice:chance(0.6) and dice:pick(BEARINGS) or dice:between(-4, 4))
    local distance = speed * math.min(dice:magnitude(0.001, 8) / turn_rate, 3)
    trip.points = { { x + distance * math.cos(bearing), y + distance * math.sin(bearing) } }
    trip.order = agent:move_to(trip.points[1][1], trip.points[1][2], { facing = trip.facing })
  else
    trip.points = geometry.shapes[dice:pick(SHAPES)](dice, x, y, speed * dice:magnitude(0.05, 2))
    trip.corner = dice:chance(0.1) and 0 or agent.radius
    trip.order = agent:follow(trip.points, { facing = trip.facing, corner = trip.corner })
  end
  table.insert(trip.points, 1, { x, y })
  -- As if it stopped and turned about at every point.
  local stops = (#trip.points + 1) * (math.pi / turn_rate + 2 / accel + 4 / world.tick_rate)
  trip.seconds = geometry.path_length(trip.points) / speed + stops
  return trip
end

-- The hash and the ticks of the answers, after many trips at once with shoves and changes of mind.
function vehicles.digest(options)
  local world, dice = wend.world { time_scale = options.time_scale, threads = options.threads }, dice_for(5)
  local agents, answers = {}, 0
  for i = 1, 200 do agents[i] = vehicles.send(world, dice).agent end
  world:on("arrive", function(agent)
    answers = (answers * 31 + world.tick * agent.id) % 1000003
    local x, y = agent:position()
    agent:move_to(x + agent.speed * (world:random() - 0.5), y + agent.speed * (world:random() - 0.5), { facing = 1 })
  end)
  world:every(0.05, function()
    local agent = agents[world:random(#agents)]
    agent:shove(0.1 * agent.speed, 0, 0.2)
    agents[world:random(#agents)]:steer(world:random() - 0.5, world:random() - 0.5)
    agents[world:random(#agents)]:face(0, 0)
  end)
  local digest
  world:after(4, function() digest = ("%s %d"):format(world:hash(), answers) end)
  while not digest do world:update(dice:between(0.001, 0.03)) end
  return digest
end

return vehicles
