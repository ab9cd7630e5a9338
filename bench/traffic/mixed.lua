-- Avoiders of mixed sizes and speeds on the public multi-agent benchmarks.
local levels = require "bench.traffic.levels"
local measure = require "bench.measure"
local play = require "bench.traffic.play"

local public = levels.public "traffic.mixed"
if not public[1] then return end

measure.heading(("traffic: trips in %d s, with mixed sizes and speeds"):format(play.SECONDS))
for _, level in ipairs(public) do
  local shift = play.shift(level, true, true)
  play.report_trips(level, shift.trips, ("free flow %d"):format(play.shift(level, false, true).trips))
  play.report_health(shift, 15)
end
