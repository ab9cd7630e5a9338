-- --trace: every agent's position and velocity over time, as CSV.
local exact = require("wend.cli.words").from_number
local timers = require "wend.timers"

---@class wend.Trace
---@field path string
---@field file file*
---@field seconds number
---@field failure? string
local Trace = {}
Trace.__index = Trace

---@param world wend.World
function Trace:write_rows(world)
  local time = exact(world.time)
  for agent in world:agents() do
    local x, y = agent:position()
    local vx, vy = agent:velocity()
    local ok, message =
      self.file:write(("%s,%d,%s,%s,%s,%s\n"):format(time, agent.id, exact(x), exact(y), exact(vx), exact(vy)))
    if not ok then self.failure = message end
  end
end

---@param world wend.World
---@return fun(): number observer It writes the world as it is, and returns the tick at which to do so next.
function Trace:follow(world)
  local start, rows = world.tick, 0
  local period = math.max(1, self.seconds * world.tick_rate)
  return function()
    self:write_rows(world)
    rows = rows + 1
    return start + timers.whole_ticks(rows * period)
  end
end

---@return string? failure
function Trace:close()
  local ok, message = self.file:close()
  local failure = self.failure or not ok and message
  return failure and ("cannot write %s: %s"):format(self.path, failure) or nil
end

---@param path string
---@param seconds? number
---@return wend.Trace? trace
---@return string? message
return function(path, seconds)
  local file, message = io.open(path, "w")
  if not file then return nil, "cannot write " .. tostring(message) end
  file:write("t,id,x,y,vx,vy\n")
  return setmetatable({ path = path, file = file, seconds = seconds or 0 }, Trace), nil
end
