-- Measures the time scale achieved, and what a tick costs.
local PERIOD, TOLERANCE, SPARE_TICKS = 0.5, 0.95, 2

---@class wend.Meter
---@field achieved? number The time scale, over the last half second or so.
---@field tick_seconds? number Real time a tick, with its Lua.
---@field behind boolean Whether the time scale asked for is out of reach.
---@field real number This and the rest are sums over the period under way.
---@field busy number
---@field ticks number
---@field wanted number
local Meter = {}
Meter.__index = Meter

function Meter:begin_period() self.real, self.busy, self.ticks, self.wanted = 0, 0, 0, 0 end

---@param world wend.World
---@param dt number The frame's real time.
---@param busy number The part of it spent on ticks.
---@param ticks integer
function Meter:add_frame(world, dt, busy, ticks)
  self.real, self.busy, self.ticks = self.real + dt, self.busy + busy, self.ticks + ticks
  self.wanted = self.wanted + dt * world.time_scale * world.tick_rate
  if self.real < PERIOD then return end
  -- A period holds whole ticks, so being one or two off says nothing.
  local on_time = math.abs(self.ticks - self.wanted) <= SPARE_TICKS
  self.achieved = on_time and world.time_scale or self.ticks / world.tick_rate / self.real
  self.behind = not on_time and self.ticks < self.wanted * TOLERANCE
  if self.ticks > 0 then self.tick_seconds = self.busy / self.ticks end
  self:begin_period()
end

---@return wend.Meter
return function()
  local meter = setmetatable({ behind = false }, Meter)
  meter:begin_period()
  return meter
end
