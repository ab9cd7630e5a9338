-- The baseline: priority inheritance with backtracking (Okumura, Machida, Défago and Tamura, 2022). Agents take up one
-- cell each, and all step at once to one of its four neighbours, with no acceleration.
local levels = require "bench.traffic.levels"
local new_dice = require "spec.support.dice"
local wend = require "wend"

---@class bench.Cell
---@field index integer
---@field exits bench.Cell[] Its free neighbours.
---@field steps? integer[] To it, from each cell by index.
---@field occupant? table
---@field claimed? integer The last round in which an agent chose it.

---@param grid wend.Grid
---@return fun(point: number[]): bench.Cell
local function graph_of(grid)
  local cells, count = {}, 0
  local function join(cell, other)
    if not other then return end
    table.insert(cell.exits, other)
    table.insert(other.exits, cell)
  end
  for j = 0, grid.height - 1 do
    cells[j] = {}
    for i = 0, grid.width - 1 do
      if grid:get(i, j) ~= wend.WALL then
        count = count + 1
        cells[j][i] = { index = count, exits = {} }
        join(cells[j][i], cells[j][i - 1])
        join(cells[j][i], j > 0 and cells[j - 1][i])
      end
    end
  end
  return function(point)
    local i, j = grid:to_cell(point[1], point[2])
    return cells[j][i]
  end
end

---@param goal bench.Cell
---@return integer[]
local function steps_to(goal)
  if goal.steps then return goal.steps end
  local steps, reached = { [goal.index] = 0 }, { goal }
  for _, cell in ipairs(reached) do
    for _, exit in ipairs(cell.exits) do
      if not steps[exit.index] then steps[exit.index], reached[#reached + 1] = steps[cell.index] + 1, exit end
    end
  end
  goal.steps = steps
  return steps
end

-- Its own cell and the neighbours, the nearest to its goal first, with ties broken by chance.
local function choices_of(agent, dice)
  local steps, choices, keys = steps_to(agent.goal), {}, {}
  for nth = 0, #agent.cell.exits do
    local cell, at = agent.cell.exits[nth] or agent.cell, nth + 1
    local key = steps[cell.index] + dice:unit()
    while at > 1 and keys[at - 1] > key do choices[at], keys[at], at = choices[at - 1], keys[at - 1], at - 1 end
    choices[at], keys[at] = cell, key
  end
  return choices
end

-- Whoever stands in the chosen cell must choose next, and may not swap with the one that asks.
local function choose(agent, round, dice, asker)
  agent.chose = round
  for _, cell in ipairs(choices_of(agent, dice)) do
    if cell.claimed ~= round and not (asker and asker.cell == cell) then
      cell.claimed, agent.next_cell = round, cell
      local occupant = cell.occupant
      if not occupant or occupant.chose == round or choose(occupant, round, dice, agent) then return true end
    end
  end
  agent.next_cell = agent.cell
  return false
end

local function is_older(one, other)
  if one.since ~= other.since then return one.since < other.since end
  return one.nth < other.nth
end

---@param level bench.Level
---@param rounds integer
---@param seed integer
---@return integer trips
return function(level, rounds, seed)
  local cell_at, dice, agents, trips = graph_of(level.grid), new_dice(seed), {}, 0
  for nth = 1, level.agents do
    local cell = cell_at(level.starts[nth])
    agents[nth] = { nth = nth, cell = cell, goal = cell_at(levels.goal(level, nth, 0)), trips = 0, since = 0 }
    cell.occupant = agents[nth]
  end
  for round = 1, rounds do
    table.sort(agents, is_older)
    for _, agent in ipairs(agents) do
      if agent.chose ~= round then choose(agent, round, dice) end
    end
    for _, agent in ipairs(agents) do agent.cell.occupant = nil end
    for _, agent in ipairs(agents) do
      assert(not agent.next_cell.occupant, "PIBT put two agents in one cell")
      agent.cell, agent.next_cell.occupant = agent.next_cell, agent
      if agent.cell == agent.goal then
        trips, agent.trips, agent.since = trips + 1, agent.trips + 1, round
        agent.goal = cell_at(levels.goal(level, agent.nth, agent.trips))
      end
    end
  end
  return trips
end
