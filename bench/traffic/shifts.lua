-- Avoiders on the public multi-agent benchmarks, beside PIBT and free flow.
local levels = require "bench.traffic.levels"
local measure = require "bench.measure"
local play = require "bench.traffic.play"

local public, least = levels.public "traffic.shifts", math.huge
if not public[1] then return end

measure.heading(("traffic: trips in %d s, with avoid = true"):format(play.SECONDS))
for _, level in ipairs(public) do least = math.min(least, play.against_pibt(level)) end
measure.goal("the worst of the six maps, over PIBT", least, "x", "at least", 1)
