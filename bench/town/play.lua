-- A whole game's movement. Walkers go from house to house past fields and crates, and every frame reads them to draw.
-- It uses nothing that the first release lacks but "soft", so that release can run it too.
--   tools/lua 5.1 bench/town/play.lua SECONDS AVOID WALKERS,BLOCKS,THREADS...
-- Several towns take turns, so that the machine's swings in speed fall on all alike.
-- For each it prints the trips, the failures, and the milliseconds of the mean frame and of the slowest in a hundred.
local wend = require "wend"

local BLOCK, STREET, LOT = 16, 4, 12
local FIELD_SHARE, LONGEST_REST, CRATE_SECONDS, CRATES = 0.25, 3, 0.25, 20
local TURN_SECONDS = 2
local DRAWN = { "x", "y", "heading" }

---@return { x: integer, y: integer }[] houses The first cell inside each.
local function build(world, blocks)
  local side, houses = blocks * BLOCK + STREET, {}
  local grid = wend.grid { width = side, height = side }
  for left = STREET, side - 1, BLOCK do
    for top = STREET, side - 1, BLOCK do
      if world:random() < FIELD_SHARE then
        grid:fill(left, top, LOT, LOT, 1.5 + world:random(0, 3) / 2)
      else
        grid:fill(left, top, LOT, LOT, wend.WALL)
        grid:fill(left + 1, top + 1, LOT - 2, LOT - 2, 1)
        grid:fill(left + world:random(2, 8), top, 2, 1, 1)
        grid:set(left, top + world:random(2, 9), 1)
        houses[#houses + 1] = { x = left + 1, y = top + 1 }
      end
    end
  end
  world.grid = grid
  return houses
end

---@return { trips: integer, failures: integer } tally
local function populate(world, houses, walkers)
  local tally = { trips = 0, failures = 0 }
  local function spot_indoors()
    local house = houses[world:random(#houses)]
    return house.x + world:random(1, 8) + 0.5, house.y + world:random(1, 8) + 0.5
  end
  local function call_on_someone(walker)
    walker:sleep(LONGEST_REST * world:random())
    local outcome = walker:go_to(spot_indoors()):await() and "trips" or "failures"
    tally[outcome] = tally[outcome] + 1
    return call_on_someone
  end
  for _ = 1, walkers do
    local x, y = spot_indoors()
    world:spawn { x = x, y = y, speed = 3 + 2 * world:random() }:behave(call_on_someone)
  end
  for at = 1, #houses, 2 do world:zone { x = houses[at].x, y = houses[at].y, width = LOT - 2, height = LOT - 2 } end
  return tally
end

local function shift_crates(world, blocks)
  local crates = {}
  world:every(CRATE_SECONDS, function()
    local i = world:random(0, blocks) * BLOCK + world:random(0, STREET - 1)
    local j = world:random(1, blocks) * BLOCK - BLOCK / 2
    world.grid:set(i, j, wend.WALL)
    crates[#crates + 1] = { i, j }
    local oldest = crates[CRATES + 1] and table.remove(crates, 1)
    if oldest then world.grid:set(oldest[1], oldest[2], 1) end
  end)
end

local seconds, avoid = tonumber(arg[1]), arg[2] == "soft" and "soft" or arg[2] == "true"

local function found_town(size)
  local walkers, blocks, threads = size:match "^(%d+),(%d+),(%d+)$"
  walkers, blocks = assert(tonumber(walkers), "a town is WALKERS,BLOCKS,THREADS"), tonumber(blocks)
  local world = wend.world { seed = 5, threads = tonumber(threads), agent = { radius = 0.4, avoid = avoid } }
  local tally = populate(world, build(world, blocks), walkers)
  shift_crates(world, blocks)
  return { world = world, tally = tally, frames = {}, total = 0, drawn = {} }
end

local function play(town, frames)
  for _ = 1, frames do
    local start = wend.now()
    town.world:step()
    town.world:read(DRAWN, town.drawn)
    local milliseconds = 1e3 * (wend.now() - start)
    town.frames[#town.frames + 1], town.total = milliseconds, town.total + milliseconds
  end
end

local towns = {}
for at = 3, #arg do towns[at - 2] = found_town(arg[at]) end
for _ = 1, seconds / TURN_SECONDS do
  for _, town in ipairs(towns) do play(town, TURN_SECONDS * town.world.tick_rate) end
end
for _, town in ipairs(towns) do
  table.sort(town.frames)
  print(town.tally.trips, town.tally.failures, town.total / #town.frames, town.frames[math.floor(0.99 * #town.frames)])
end
