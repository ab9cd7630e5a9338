-- The loads that the haulers of scripts/colony.lua deliver, as there come to be more of them.
local measure = require "bench.measure"
local wend = require "wend"

local SECONDS, HAULERS, JUDGED_AT = 600, { 15, 30, 60, 120, 240 }, 120
local KINDS = { { avoid = true, name = "true", share = 0.5 }, { avoid = "soft", name = '"soft"', share = 0.85 } }

local function loads(haulers, avoid)
  local world = assert(wend.scenario("scripts/colony.lua", { params = { haulers = haulers, avoid = avoid } })).world
  world:run(SECONDS)
  world:close()
  return world.data.stock.wood + world.data.stock.stone
end

local free = {}
for _, haulers in ipairs(HAULERS) do free[haulers] = loads(haulers, false) end

for _, kind in ipairs(KINDS) do
  measure.heading(("traffic: the colony's loads in %d s, with avoid = %s"):format(SECONDS, kind.name))
  local got, worst_doubling = {}, math.huge
  for _, haulers in ipairs(HAULERS) do
    got[haulers] = loads(haulers, kind.avoid)
    measure.row(haulers .. " haulers", got[haulers], "loads", ("free flow %d"):format(free[haulers]))
    if got[haulers / 2] then worst_doubling = math.min(worst_doubling, got[haulers] / got[haulers / 2]) end
  end
  measure.goal(JUDGED_AT .. " haulers, over free flow", got[JUDGED_AT] / free[JUDGED_AT], "x", "at least", kind.share)
  measure.goal("twice the haulers, at worst", worst_doubling, "x", "at least", 0.9)
end
