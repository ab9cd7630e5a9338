-- One agent with random limits in a world of its own, checked against the motion model on every tick.
local expect = require "spec.support.expect"
local geometry = require "spec.support.geometry"
local wend = require "wend"

local length = geometry.length

-- Sticks are 32 bits wide.
local STICK_ROUNDING = 1e-6

local Trip = {}
Trip.__index = Trip

local function stick_of(agent)
  local vx, vy = agent:velocity()
  return vx / agent.speed, vy / agent.speed
end

-- Runs a tick. A shove is no part of the velocity, so `shoved` excuses the step from matching it.
function Trip:step(shoved)
  local agent = self.agent
  local speed, dt = agent.speed, agent.time_scale / self.world.tick_rate
  local x0, y0 = agent:position()
  local sx0, sy0 = stick_of(agent)
  self.world:step()
  local x, y = agent:position()
  local sx, sy = stick_of(agent)
  local tick, turn = self.world.tick, length(sx - sx0, sy - sy0)
  expect.that(length(sx, sy) <= 1 + 1e-12, "tick %d: %.17g times its speed", tick, length(sx, sy))
  -- A velocity is the mean over its tick, so the one before a change of time_scale is half a longer tick old.
  local allowed = agent.accel * math.max(dt, (dt + (self.last_dt or dt)) / 2)
  self.last_dt = dt
  expect.that(turn <= allowed * (1 + 1e-4) + STICK_ROUNDING, "tick %d: turned by %g of %g", tick, turn, allowed)
  local slip = length(x - x0 - sx * speed * dt, y - y0 - sy * speed * dt)
  expect.that(shoved or slip <= self.rounding + STICK_ROUNDING * speed * dt,
    "tick %d: the step is %g away from velocity * dt, at %g a tick", tick, slip, speed * dt)
end

function Trip:finish(order, each_tick)
  local deadline = self.world.tick + 20000
  while order.status == "active" do
    expect.that(self.world.tick < deadline, "it is still under way, with %g to go", self.agent:remaining())
    self:step()
    if each_tick then each_tick() end
  end
  expect.that(order.status == "arrived", "the order is %s", order.status)
end

function Trip:point_nearby()
  local x, y = self.agent:position()
  local reach = self.size * self.dice:magnitude(0.001, 1)
  return x + self.dice:between(-reach, reach), y + self.dice:between(-reach, reach)
end

function Trip:path(shape)
  local x, y = self.agent:position()
  shape = shape or self.dice:pick { "scattered", "repeated", "dense", "reversing", "straight" }
  return geometry.shapes[shape](self.dice, x, y, self.size)
end

-- Sizes go by ticks, so that every trip is short whatever its speed and tick rate.
return function(dice, offset)
  offset = offset or 0
  local rate, speed = dice:pick { 1, 10, 30, 60, 60, 144, 1000 }, dice:magnitude(0.01, 1000)
  local accel = dice:chance(0.15) and math.huge or rate / dice:magnitude(0.2, 100)
  local world = wend.world { tick_rate = rate }
  local size = speed / rate * dice:magnitude(0.3, 60)
  local x, y = offset + dice:between(-size, size), dice:between(-size, size) - offset
  return setmetatable({
    dice = dice, world = world, size = size, rounding = (offset + 100 * size) * 2 ^ -45,
    agent = world:spawn { x = x, y = y, speed = speed, accel = accel },
  }, Trip)
end
