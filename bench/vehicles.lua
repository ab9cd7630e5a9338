-- Scene "vehicles": the loops of the scene "paths" at 2 radians a second, beside a plain C loop of the same model.
local looping = require "bench.looping"
local measure = require "bench.measure"
local wend = require "wend"

local COUNT, TICKS = 100000, 600

local function ticking(side)
  local world = looping(COUNT, side, { turn_rate = 2 })
  world:step(240) -- As long as the baseline warms up.
  return function()
    local start = wend.now()
    for _ = 1, TICKS do world:update(1 / 60) end
    return (wend.now() - start) * 1e9 / COUNT / TICKS
  end
end

local function in_c(side)
  return function() return measure.command("%s vehicles %d %d 200", measure.program("baselines"), COUNT, side) end
end

local ns = measure.interleaved { c = in_c(100), c_turning = in_c(10), wend = ticking(100), turning = ticking(10) }

measure.heading("vehicles: 100,000 on paths, per agent-tick")
for _, row in ipairs {
  { "plain C", ns.c }, { "plain C, always turning", ns.c_turning },
  { "wend", ns.wend }, { "wend, always turning", ns.turning },
} do measure.row(row[1], row[2], "ns") end
measure.goal("against plain C", ns.c / ns.wend, "x", "at least", 2)
measure.goal("always turning, against plain C", ns.c_turning / ns.turning, "x", "at least", 2)
