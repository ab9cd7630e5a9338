-- The same crowd on the same paths at three game speeds: wend beside the usual `dt * time_scale` loop.
--   wend run scripts/fast_forward.lua --set agents=5000
local wend = require "wend"

local SPEED, ACCEL, FRAME = 4, 8, 1 / 60
local SECONDS = 50 -- Simulated; enough for the longest route.

local scenario = { seconds = SECONDS }

local function random_routes(world, count)
  local routes = {}
  for i = 1, count do
    routes[i] = {}
    for point = 1, 4 do routes[i][point] = { x = world:random() * 30, y = world:random() * 30 } end
  end
  return routes
end

local function send(world, routes)
  for _, route in ipairs(routes) do
    world:spawn { x = route[1].x, y = route[1].y, speed = SPEED, accel = ACCEL }:follow(route)
  end
end

local function miss(x, y, route) return math.sqrt((x - route[#route].x) ^ 2 + (y - route[#route].y) ^ 2) end

local function with_wend(routes, time_scale)
  local world = wend.world { time_scale = time_scale }
  send(world, routes)
  for _ = 1, SECONDS * 60 / time_scale do world:update(FRAME) end
  world:step(SECONDS * 60 - world.tick) -- What is left is less than a frame.
  local total = 0
  for agent in world:agents() do
    local x, y = agent:position()
    total = total + miss(x, y, routes[agent.id])
  end
  return total / #routes, world:hash()
end

-- Aim at the waypoint, take the next one when near, and let go of the stick at the last.
local function naive_miss(route, dt)
  local x, y, dx, dy, target = route[1].x, route[1].y, 0, 0, 2
  for _ = 1, SECONDS / dt do
    local to_x, to_y = 0, 0
    if route[target] then
      to_x, to_y = route[target].x - x, route[target].y - y
      local distance = math.max(math.sqrt(to_x ^ 2 + to_y ^ 2), 1e-9)
      to_x, to_y = to_x / distance, to_y / distance
      if distance < 0.5 then target = target + 1 end
    elseif dx == 0 and dy == 0 then
      break
    end
    local share = math.min(1, ACCEL * dt / math.max(math.sqrt((to_x - dx) ^ 2 + (to_y - dy) ^ 2), 1e-9))
    dx, dy = dx + (to_x - dx) * share, dy + (to_y - dy) * share
    x, y = x + dx * SPEED * dt, y + dy * SPEED * dt
  end
  return miss(x, y, route)
end

function scenario.setup(world, params)
  world.data.routes = random_routes(world, params.agents or 3000)
  send(world, world.data.routes)
end

function scenario.finish(world)
  local routes = world.data.routes
  print(("%d agents on random paths, with wend's %s kernels. Mean distance from the goal after %d s:\n"):format(
    #routes, world:stats().simd, SECONDS))
  print("  game speed   naive miss   wend's miss   wend's hash")
  for _, time_scale in ipairs { 1, 16, 1000 } do
    local naive = 0
    for _, route in ipairs(routes) do naive = naive + naive_miss(route, FRAME * time_scale) / #routes end
    print(("  %9dx   %10.3f   %11g   %s"):format(time_scale, naive, with_wend(routes, time_scale)))
  end
  print()
end

return scenario
