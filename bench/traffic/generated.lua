-- Avoiders in random buildings, beside PIBT and free flow. It needs no test data.
local levels = require "bench.traffic.levels"
local measure = require "bench.measure"
local play = require "bench.traffic.play"

local SEEDS = 2

measure.heading(("traffic: trips in %d s on generated maps, with avoid = true"):format(play.SECONDS))
for seed = 1, SEEDS do
  for _, level in ipairs(levels.generated(seed)) do play.against_pibt(level) end
end
