-- A digest of all that a game can see of a run: every event with its tick, and every agent after each tick. It leaves
-- out world:hash(), whose values may change from release to release.
local Trace = {}
Trace.__index = Trace

local MODULUS, HALF = 2 ^ 31 - 1, 2 ^ 26
local EVENTS = { "arrive", "waypoint", "fail", "cancel", "enter", "leave" }
local FIELDS = { "id", "x", "y", "heading", "vx", "vy" }

-- Every bit of a double counts.
function Trace:add(value)
  if type(value) == "string" then value = #value * 256 + value:byte() end
  local scaled = value * HALF
  self.sum = (self.sum * 48271 + math.floor(scaled) % MODULUS + math.floor(scaled % 1 * HALF * 16)) % MODULUS
end

function Trace:look()
  for _, value in ipairs((self.world:read(FIELDS))) do self:add(value) end
  for agent in self.world:agents() do
    self:add(agent:state())
    self:add(agent:remaining())
  end
end

-- `each` is called with the tick before every step.
function Trace:run(ticks, each)
  for _ = 1, ticks do
    if each then each(self.world.tick) end
    self.world:step()
    self:look()
  end
  return ("%d events, %d"):format(self.events, self.sum)
end

return function(world)
  local trace = setmetatable({ world = world, sum = 0.0, events = 0 }, Trace)
  for code, event in ipairs(EVENTS) do
    world:on(event, function(agent, detail)
      trace.events = trace.events + 1
      trace:add(world.tick * 8 + code)
      trace:add(agent.id)
      if type(detail) == "number" or type(detail) == "string" then trace:add(detail) end
    end)
  end
  return trace
end
