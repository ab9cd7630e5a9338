-- A world that never rests: agents come and go, take orders, meet new walls and have their code reloaded.
--   tools/lua 5.4 spec/support/soak.lua 24    runs that many simulated hours, and fails unless memory stays flat
local collect = require "spec.support.collect"
local interpreted = require "spec.support.interpreted"
local wend = require "wend"

local SCRIPT = [[
local wend = require "wend"
local scenario = { world = { seed = 5, agent = { speed = 5, radius = 0.3 } } }
local SIDE, CROWD, STEP = 32, 40, %d

local function spot(world) return 1 + world:random() * (SIDE - 2), 1 + world:random() * (SIDE - 2) end

local function note(agent) agent.world.data.heard = agent.world.data.heard + STEP end

function scenario.errand(agent, left)
  local world, choice = agent.world, agent.world:random(5)
  local x, y = spot(world)
  local other = world:find { x = x, y = y, sort = "distance", limit = 1, except = agent }[1]
  if choice == 1 then
    agent:follow({ { x, y }, { spot(world) } }, { on_waypoint = note }):await()
  elseif choice == 2 and other then
    agent:chase(other, { within = 1, on_fail = note })
    agent:sleep(2)
  elseif choice == 3 and other then
    world:group { agent, other }:go_to(x, y, { formation = "line" }):await()
  else
    agent:go_to(x, y, { on_arrive = note }):await()
  end
  agent:sleep(0.%d1)
  return scenario.errand, left - 1
end

function scenario.replace_oldest(world)
  if world:count() >= CROWD then world:agents()():despawn() end
  local x, y = spot(world)
  local agent = world:spawn { x = x, y = y, avoid = world:random() < 0.5, data = { born = world.tick } }
  agent:on("cancel", note)
  agent:behave(scenario.errand, 0)
end

function scenario.move_wall(world)
  local data, i, j = world.data, world:random(0, SIDE - 6), world:random(0, SIDE - 1)
  table.insert(data.walls, { i, j, world:zone { x = i, y = j, radius = 3 } })
  data.walls[#data.walls][3]:on("enter", note)
  world.grid:fill(i, j, 6, 1, wend.WALL)
  if #data.walls <= 8 then return end
  local old = table.remove(data.walls, 1)
  world.grid:fill(old[1], old[2], 6, 1, 1)
  old[3]:remove()
end

function scenario.setup(world)
  world.grid, world.data.walls, world.data.heard = wend.grid { width = SIDE, height = SIDE }, {}, 0
  world:every(0.5, scenario.replace_oldest)
  world:every(2, scenario.move_wall)
end

return scenario
]]

local RELOAD_SECONDS = 30

local soak = {}

-- Returns the world, and for each of `periods` stretches of `seconds`, the bytes that Lua and C hold at its end.
function soak.run(periods, seconds, report)
  local version, samples = 1, {}
  local scene = assert(wend.scenario("soak.lua", { read = function() return SCRIPT:format(version, version % 9) end }))
  for period = 1, periods do
    for _ = 1, seconds / RELOAD_SECONDS do
      scene.world:run(RELOAD_SECONDS)
      version = version + 1
      assert(scene:poll())
    end
    samples[period] = { lua = collect(), c = scene.world:stats().bytes }
    if report then report(period, samples[period], scene.world) end
  end
  return scene.world, samples
end

-- How far the peak of the last third is above that of the first, in bytes.
function soak.growth(samples, side)
  local early, late, third = 0, 0, math.floor(#samples / 3)
  for at = 1, third do
    early, late = math.max(early, samples[at][side]), math.max(late, samples[#samples + 1 - at][side])
  end
  return late - early
end

-- What the agents happen to be doing moves the totals by less than this.
soak.SLACK_BYTES = 48 * 1024

local hours = tonumber((...))
if not hours then return soak end

local _, samples = interpreted(soak.run, hours, 3600, function(hour, sample, world)
  print(("hour %2d: Lua %4.0f KiB, C %4.0f KiB, %d arrivals"):format(
    hour, sample.lua / 1024, sample.c / 1024, world:stats().arrivals))
  io.stdout:flush()
end)
assert(hours >= 3, "it takes at least 3 hours to tell")
for _, side in ipairs { "lua", "c" } do
  assert(soak.growth(samples, side) < soak.SLACK_BYTES, ("memory grew on the %s side"):format(side))
end
print("Memory stayed flat.")
