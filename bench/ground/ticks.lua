-- The longest ticks on 1024 x 1024 cells with slow ground: during planning, and with an agent that fits nowhere.
local levels = require "bench.ground.levels"
local measure = require "bench.measure"
local new_dice = require "spec.support.dice"
local wend = require "wend"

local SIDE, AGENTS, TICKS, ROUNDS, EVERY, CROSSROADS = 1024, 2000, 120, 5, 10, { 500.5, 500.5 }

local grid = levels.country(SIDE)

-- Milliseconds that are reported on their own: of the tick that takes the orders on a new grid, and of a restore.
local first_ticks, restores

-- By the processor's clock, because a single tick is about as long as another program's turn on the core.
local function milliseconds(job)
  local start = os.clock()
  job()
  return (os.clock() - start) * 1000
end

---@param trips bench.Trip[]
---@param disturb fun(world: wend.World, dice: table, snapshot: string) Called every few ticks.
---@return number[] milliseconds Of each tick, after the one that takes the orders.
local function play(trips, disturb)
  local world, dice, times = wend.world { grid = grid:clone(), agent = { speed = 4 } }, new_dice(2), {}
  for _, trip in ipairs(trips) do world:spawn { x = trip[1], y = trip[2] }:go_to(trip[3], trip[4]) end
  local function step() world:step() end
  first_ticks[#first_ticks + 1] = milliseconds(step)
  local snapshot = world:snapshot()
  collectgarbage()
  for tick = 1, TICKS do
    if tick % EVERY == 0 then disturb(world, dice, snapshot) end
    if tick % EVERY == EVERY - 3 then snapshot = world:snapshot() end
    times[tick] = milliseconds(step)
  end
  world:close()
  return times
end

local function edit(world, dice)
  world.grid:fill(dice:whole(0, SIDE - 3), dice:whole(0, SIDE - 3), 3, 3, dice:pick { wend.WALL, "marsh", "road" })
end

local DISTURBANCES = {
  function() end,
  edit,
  function(world, dice, snapshot)
    edit(world, dice) -- So that the restore has cells to change.
    restores[#restores + 1] = milliseconds(function() assert(world:restore(snapshot)) end)
  end,
}

-- A tick does the same work in every round, so its median leaves out the machine's own pauses.
local function worst_ticks(trips)
  local rounds, worst = {}, {}
  first_ticks, restores = {}, {}
  for round = 1, ROUNDS do
    rounds[round] = {}
    for case, disturb in ipairs(DISTURBANCES) do rounds[round][case] = play(trips, disturb) end
  end
  for case in ipairs(DISTURBANCES) do
    worst[case] = 0
    for tick = 1, TICKS do
      local times = {}
      for round = 1, ROUNDS do times[round] = rounds[round][case][tick] end
      worst[case] = math.max(worst[case], measure.median(times))
    end
  end
  return worst[1], worst[2], worst[3]
end

for _, case in ipairs { { "each with its own goal" }, { "with one goal", CROSSROADS } } do
  local quiet, edited, restored = worst_ticks(levels.trips(new_dice(1), grid, AGENTS, { to = case[2] }))
  measure.heading("ground: planning for 2,000 agents on 1024 x 1024, " .. case[1])
  measure.row("the first tick on a new grid", measure.median(first_ticks), "ms")
  measure.row("a restore itself", measure.median(restores), "ms")
  measure.row("the worst later tick", quiet, "ms", ("with edits %.2f, with restores %.2f"):format(edited, restored))
  measure.goal("with edits, over that", edited / quiet, "x", "at most", 2)
  measure.goal("with restores, over that", restored / quiet, "x", "at most", 2)
end

local function editing_among_pillars(radius)
  local pillars = wend.grid { width = SIDE, height = SIDE }
  for j = 0, SIDE - 1, 4 do
    for i = 0, SIDE - 1, 4 do pillars:set(i, j, wend.WALL) end
  end
  local world = wend.world { grid = pillars }
  world:spawn { x = 102.5, y = 102.5, radius = radius }
  world:step()
  return function()
    local start = wend.now()
    for _ = 1, TICKS do
      pillars:set(901, 901, world.tick % 2 == 0 and wend.WALL or 1)
      world:step()
    end
    return (wend.now() - start) * 1e6 / TICKS
  end
end

local us = measure.interleaved { fits = editing_among_pillars(0.4), misfit = editing_among_pillars(3) }
measure.heading("ground: an edit in every tick, far from an agent that fits nowhere on 1024 x 1024")
measure.row("a tick", us.misfit, "us", ("with one that fits %.2f"):format(us.fits))
measure.goal("over that with one that fits", us.misfit / us.fits, "x", "at most", 2)
