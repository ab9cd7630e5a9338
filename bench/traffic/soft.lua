-- Soft avoiders on the public multi-agent benchmarks, beside free flow.
local levels = require "bench.traffic.levels"
local measure = require "bench.measure"
local play = require "bench.traffic.play"

local public = levels.public "traffic.soft"
if not public[1] then return end

measure.heading(('traffic: trips in %d s, with avoid = "soft"'):format(play.SECONDS))
for _, level in ipairs(public) do
  local shift, free = play.shift(level, "soft"), play.free_flow(level)
  play.report_trips(level, shift.trips, ("free flow %d"):format(free))
  measure.goal("  over free flow", shift.trips / free, "x", "at least", 0.75)
  play.report_health(shift)
end
