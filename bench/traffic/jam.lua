-- How long a crowd takes to hear that the only door is held by guards who cannot move.
local measure = require "bench.measure"
local wend = require "wend"

local SPACING, LONGEST = 1.2, 120

local function seconds_to_give_up(count)
  local grid = wend.grid { width = 400, height = 200 }
  grid:fill(0, 100, 400, 2, wend.WALL)
  grid:fill(199, 100, 2, 2, 1)
  local world = wend.world { grid = grid, agent = { speed = 4, avoid = true } }
  for x = 199.5, 200.5 do world:spawn { x = x, y = 100.5, radius = 0.5, speed = 0 } end
  local files, waiting = math.ceil(math.sqrt(2 * count)), count
  world:on("fail", function() waiting = waiting - 1 end)
  for at = 0, count - 1 do
    local x, y = 200 + (at % files - files / 2) * SPACING, 97 - math.floor(at / files) * SPACING
    world:spawn { x = x, y = y }:go_to(200, 150)
  end
  world:run(LONGEST, function() return waiting == 0 end)
  return world.time
end

measure.heading('traffic: until the last of a hopeless jam hears "stuck"')
for _, count in ipairs { 100, 1000, 3000 } do
  measure.goal(count .. " agents", seconds_to_give_up(count), "s", "at most", 45)
end
