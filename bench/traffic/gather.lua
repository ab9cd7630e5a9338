-- A crowd gathers at a point beside a wall, where it has only half a disc to settle in.
local measure = require "bench.measure"
local wend = require "wend"

local SEEDS, FILES, RANKS, SPACING, SPEED, SECONDS_AWAY, LIMIT = 5, 15, 10, 1.2, 4, 9, 300
local WALL_X, MIDDLE_Y = 60, 30

---@return number seconds Until the last has arrived.
local function gather(seed)
  local grid = wend.grid { width = WALL_X + 10, height = 2 * MIDDLE_Y }
  grid:fill(WALL_X, 0, 1, grid.height, wend.WALL)
  local world = wend.world { grid = grid, seed = seed, agent = { speed = SPEED, avoid = true } }
  local goal_x, on_the_way = WALL_X - 0.5, FILES * RANKS
  local function place(nth, count) return (nth - (count + 1) / 2) * SPACING + 0.3 * (world:random() - 0.5) end
  for rank = 1, RANKS do
    for file = 1, FILES do
      local x = goal_x - SPEED * SECONDS_AWAY + place(rank, RANKS)
      world:spawn { x = x, y = MIDDLE_Y + place(file, FILES) }:go_to(goal_x, MIDDLE_Y)
    end
  end
  world:on("arrive", function() on_the_way = on_the_way - 1 end)
  local seconds = world:run(LIMIT, function() return on_the_way == 0 end) and world.time or math.huge
  world:close()
  return seconds
end

local slowest = 0
for seed = 1, SEEDS do slowest = math.max(slowest, gather(seed)) end
measure.heading(("traffic: %d agents gather beside a wall, %d s away"):format(FILES * RANKS, SECONDS_AWAY))
measure.goal(("until all have arrived, the worst of %d seeds"):format(SEEDS), slowest, "s", "at most", 25)
