-- A whole game's movement. Walkers go from house to house past fields and crates, and every frame reads them to draw.
-- It uses nothing that the first release lacks but "soft", so that release can run it too.
--   tools/lua 5.1 bench/town/play.lua WALKERS BLOCKS SECONDS AVOID THREADS
-- Prints the trips, the failures, and the milliseconds of the mean frame and of the slowest in a hundred.
local wend = require "wend"

local BLOCK, STREET, LOT = 16, 4, 12
local FIELD_SHARE, LONGEST_REST, CRATE_SECONDS, CRATES = 0.25, 3, 0.25, 20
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

local walkers, blocks, seconds = tonumber(arg[1]), tonumber(arg[2]), tonumber(arg[3])
local avoid = arg[4] == "soft" and "soft" or arg[4] == "true"
local world = wend.world { seed = 5, threads = tonumber(arg[5]), agent = { radius = 0.4, avoid = avoid } }
local tally = populate(world, build(world, blocks), walkers)
shift_crates(world, blocks)

local frames, total, drawn = {}, 0, {}
for frame = 1, seconds * world.tick_rate do
  local start = wend.now()
  world:step()
  world:read(DRAWN, drawn)
  frames[frame] = 1e3 * (wend.now() - start)
  total = total + frames[frame]
end
table.sort(frames)
print(tally.trips, tally.failures, total / #frames, frames[math.floor(0.99 * #frames)])
