-- Scene "vehicles": the loops of the scene "paths" at 2 radians a second, beside a plain C loop of the same model; and
-- what it costs to order a march across a large grid.
local levels = require "bench.ground.levels"
local looping = require "bench.looping"
local measure = require "bench.measure"
local new_dice = require "spec.support.dice"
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

local RADIUS = 0.4

-- Milliseconds of the processor's time, for the call that sends 25 agents from one corner to the other.
local function ordering(side, is_warmed)
  local country, dice = levels.country(side), new_dice(1)
  return function()
    local grid = country:clone()
    local world = wend.world { grid = grid, agent = { radius = RADIUS, tags = "army" } }
    grid:fill(0, 0, 12, 12, 1)
    for at = 0, 24 do world:spawn { x = 3 + at % 5, y = 3 + math.floor(at / 5) } end
    world:step()
    for _, trip in ipairs(is_warmed and levels.trips(dice, country, 40, { radius = RADIUS }) or {}) do
      grid:find_path(trip[1], trip[2], trip[3], trip[4], { radius = RADIUS, fast = true })
    end
    local start = os.clock()
    world:group("army"):go_to(side - 8, side - 8, { march = true, formation = "box" })
    local milliseconds = (os.clock() - start) * 1000
    world:close()
    return milliseconds
  end
end

measure.heading("vehicles: ordering a march across a grid")
for _, side in ipairs { 256, 1024 } do
  local ms = measure.interleaved { cold = ordering(side, false), warm = ordering(side, true) }
  measure.row(("%d cells square, as its first search"):format(side), ms.cold, "ms")
  measure.row(("%d cells square, after 40 random routes"):format(side), ms.warm, "ms")
end
