-- A random building in which avoiders of mixed sizes and speeds each have a few places to go to, one after the other.
local floor_plans = require "spec.support.floor_plans"
local new_dice = require "spec.support.dice"
local wend = require "wend"

local errands = {}

local TRIPS, CELLS_AN_AGENT, LARGE_SHARE, IDLE_SHARE = 2, 12, 0.1, 0.15
local MEETING_SHARE = 0.25 -- Of the small ones, who all end at one spot.

---All orders are given at once, so the world needs no Lua to go on.
---@param seed integer
---@param options? { threads: integer?, blocks: integer? } `blocks` is the building's side.
---@return wend.World world
---@return table<wend.Order, { x: number, y: number, can_be_met: boolean }> goals
function errands.build(seed, options)
  options = options or {}
  local dice = new_dice(seed)
  local grid = floor_plans.build(dice, {
    across = options.blocks or dice:whole(3, 4), down = options.blocks or 3, block = dice:whole(5, 7),
    rooms = dice:between(0.3, 1), loops = dice:pick { 0, 0.3, 0.7 }, wide = dice:pick { 0, 0.3, 0.7 },
    cell = dice:pick { 1, 1, 0.1, 16 },
  })
  local world, goals = wend.world { grid = grid, threads = options.threads, agent = { avoid = true } }, {}
  local spots = { floor_plans.spots(dice, grid, 1), floor_plans.spots(dice, grid, 2) }
  local meeting = table.remove(spots[1])
  for _ = 1, math.floor(#spots[1] / CELLS_AN_AGENT) do
    local size = dice:chance(LARGE_SHARE) and #spots[2] > TRIPS and 2 or 1 -- The large do not fit every passage.
    local start = table.remove(spots[size])
    local agent = world:spawn {
      x = start[1], y = start[2], speed = dice:between(2.5, 5.5) * grid.cell,
      radius = (size == 2 and dice:between(0.55, 0.8) or dice:between(0.25, 0.48)) * grid.cell,
    }
    for trip = 1, dice:chance(IDLE_SHARE) and 0 or TRIPS do
      local goal = trip == TRIPS and size == 1 and dice:chance(MEETING_SHARE) and meeting or table.remove(spots[size])
      goals[agent:go_to(goal[1], goal[2], { queue = true })] = {
        x = goal[1], y = goal[2], can_be_met = grid:reachable(start[1], start[2], goal[1], goal[2], agent.radius),
      }
    end
  end
  return world, goals
end

---@param seed integer
---@param ticks integer
---@param options? { threads: integer?, blocks: integer? }
---@return string
function errands.hash(seed, ticks, options)
  local world = errands.build(seed, options)
  world:step(ticks)
  local hash = world:hash()
  world:close()
  return hash
end

return errands
