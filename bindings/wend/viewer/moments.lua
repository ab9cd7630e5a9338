-- The timeline's checkpoints, thinned out to fit its memory.
local checkpoints = require "wend.scene.checkpoint"

-- More would only make thinning slow: a window has few more pixels than this.
local MOST_MOMENTS = 1000
-- Gaps grow in proportion to their distance from the present, counted from this far off.
local NEAR_SECONDS = 5

---@class wend.Moment
---@field checkpoint wend.Checkpoint
---@field tick integer
---@field played integer The events of the tape that the world had had.
---@field arrivals integer For the summary.
---@field hash string
---@field inexact? string Why going back to it is not exact.
---@field stale? boolean The code has been reloaded since.

---In order of time.
---@class wend.Moments
---@field bytes number
---@field [integer] wend.Moment
local Moments = {}
Moments.__index = Moments

---@param tick number
---@param played number
---@return integer index Of the last moment that is not after that, or 0.
function Moments:find(tick, played)
  local low, high = 0, #self
  while low < high do
    local middle = math.ceil((low + high) / 2)
    local moment = self[middle]
    local is_reached = moment.tick < tick or moment.tick == tick and moment.played <= played
    if is_reached then low = middle else high = middle - 1 end
  end
  return low
end

function Moments:measure()
  local list = {}
  for at, moment in ipairs(self) do list[at] = moment.checkpoint end
  self.bytes = checkpoints.bytes_of(list)
end

---@param moment wend.Moment
function Moments:add(moment)
  local at = self:find(moment.tick, moment.played)
  local before = self[at]
  if before and before.tick == moment.tick and before.played == moment.played then
    self[at] = moment
  else
    table.insert(self, at + 1, moment)
  end
  self:measure()
end

---@param index integer
---@return wend.Moment
function Moments:remove(index)
  local moment = table.remove(self, index)
  self:measure()
  return moment
end

---@param index integer The last one to keep.
function Moments:cut(index)
  for at = #self, index + 1, -1 do self[at] = nil end
  self:measure()
end

---Drops those that will be missed least, but never the first or the last, until the rest fit.
---@param room number In bytes.
---@param world wend.World
---@return wend.Checkpoint? dropped For reuse.
function Moments:thin(room, world)
  local now, near, dropped = world.tick, NEAR_SECONDS * world.tick_rate, nil
  while #self > 2 and (self.bytes > room or #self >= MOST_MOMENTS) do
    local best, least = 2, math.huge
    for at = 2, #self - 1 do
      local loss = (self[at + 1].tick - self[at - 1].tick) / (math.abs(self[at].tick - now) + near)
      if loss < least then best, least = at, loss end
    end
    dropped = self:remove(best).checkpoint
  end
  return dropped
end

---@return wend.Moments
return function() return setmetatable({ bytes = 0 }, Moments) end
