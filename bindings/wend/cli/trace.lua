-- --trace: every agent's position and velocity over time, as CSV.
local core = require "wend.core"
local timers = require "wend.timers"

---@class wend.Trace
---@field path string
---@field file file*
---@field seconds number
---@field failure? string
local Trace = {}
Trace.__index = Trace

---The shorter of two forms that reads back as the same number.
---@param number number
---@return string
local function exact(number)
  local short = ("%.15g"):format(number)
  return tonumber(short) == number and short or ("%.17g"):format(number)
end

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

---Writes the world as it is now, and from then on as it runs.
---@param world wend.World
function Trace:follow(world)
  local state, start, rows = core.state(world), world.tick, 0
  local period = math.max(1, self.seconds * world.tick_rate)
  function state.observer()
    self:write_rows(world)
    rows = rows + 1
    return start + timers.whole_ticks(rows * period)
  end
  state.observer_due = state.observer(world)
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
