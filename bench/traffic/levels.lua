-- The maps of the scene "traffic", each with its agents' starts and a list of goals.
local floor_plans = require "spec.support.floor_plans"
local measure = require "bench.measure"
local new_dice = require "spec.support.dice"
local wend = require "wend"

local levels = {}

---@class bench.Level
---@field name string
---@field grid wend.Grid
---@field agents integer
---@field starts number[][] The centres of different cells.
---@field goals number[][] Likewise.
---@field of_pibt? number The target, as a share of PIBT's trips.
---@field of_free_flow? number Or of those without avoidance.

local PUBLIC = {
  { name = "room-64-64-8", agents = 200, of_pibt = 0.9 },
  { name = "room-32-32-4", agents = 100, of_pibt = 0.9 },
  { name = "warehouse-10-20-10-2-1", agents = 200, of_pibt = 0.9 },
  { name = "den312d", agents = 400, of_pibt = 0.9 },
  { name = "maze-32-32-2", agents = 100, of_pibt = 0.6 },
  { name = "random-64-64-20", agents = 300, of_free_flow = 0.6 },
}

local GENERATED = {
  { name = "rooms", across = 6, down = 5, block = 7, rooms = 1, loops = 0.5, wide = 0.2 },
  { name = "corridors", across = 8, down = 7, block = 6, rooms = 0.1, loops = 0.7, wide = 0.4 },
  { name = "dead ends", across = 6, down = 6, block = 6, rooms = 0.5, loops = 0.15, wide = 0.4 },
}
local CELLS_AN_AGENT, GENERATED_OF_PIBT = 12, 0.6

---The multi-agent benchmarks of Stern and others (2019), with the starts and goals of their first random scenario.
---@param part string
---@return bench.Level[] levels None without the test data.
function levels.public(part)
  local folder = measure.data(part)
  if not folder then return {} end
  for _, level in ipairs(PUBLIC) do
    local path = ("%s/mapf/%s"):format(folder, level.name)
    level.grid, level.starts, level.goals = assert(wend.load_map(path .. ".map")).grid, {}, {}
    for line in io.lines(path .. "-random-1.scen") do
      local i0, j0, i1, j1 = line:match "(%d+)%s+(%d+)%s+(%d+)%s+(%d+)%s+[%d.]+%s*$"
      if i0 then
        table.insert(level.starts, { level.grid:to_world(tonumber(i0), tonumber(j0)) })
        table.insert(level.goals, { level.grid:to_world(tonumber(i1), tonumber(j1)) })
      end
    end
  end
  return PUBLIC
end

---@param seed integer
---@return bench.Level[]
function levels.generated(seed)
  local made, dice = {}, new_dice(seed)
  for at, plan in ipairs(GENERATED) do
    local grid = floor_plans.build(dice, plan)
    local starts = floor_plans.spots(dice, grid)
    made[at] = {
      name = ("%s, seed %d"):format(plan.name, seed), grid = grid, agents = math.floor(#starts / CELLS_AN_AGENT),
      starts = starts, goals = floor_plans.spots(dice, grid), of_pibt = GENERATED_OF_PIBT,
    }
  end
  return made
end

---Each round of trips takes the next stretch of the list, and skips a few so that the rounds do not repeat.
---@param level bench.Level
---@param nth integer Which agent.
---@param trips integer How many goals it has had.
---@return number[] goal
function levels.goal(level, nth, trips)
  return level.goals[(nth - 1 + trips * (level.agents + 7)) % #level.goals + 1]
end

return levels
