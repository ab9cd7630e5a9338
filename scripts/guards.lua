-- Guards walk the lines of a Tiled map, and find their way to each alarm and back. Save guards.tmx while it runs.
--   wend view scripts/guards.lua
local wend = require "wend"

local map = assert(wend.load_map("guards.tmx", { walls = "Walls" }))

local scenario = {
  world = { agent = { speed = 48, radius = 5 } }, -- In the map's pixels.
  seconds = 90,
  view = { area = { x = 0, y = 0, width = map.width * map.tile_width, height = map.height * map.tile_height } },
}

local function objects_of(class)
  local found = {}
  for _, object in ipairs(map.objects) do
    if object.class == class then found[#found + 1] = object end
  end
  return found
end

function scenario.patrol(guard)
  local beat = map:object(guard.data.beat)
  if not beat then return end
  local trip = guard:go_to(beat.points[1][1], beat.points[1][2])
  return trip, scenario.walk_beat, trip, beat
end

function scenario.walk_beat(guard, trip, beat)
  if trip.status ~= "arrived" then return end
  guard:follow(beat.points, { mode = beat.shape == "polygon" and "loop" or "pingpong" })
end

function scenario.answer(guard, alarm)
  local trip = guard:go_to(alarm.x, alarm.y, { within = map.tile_width })
  return trip, scenario.look_round, trip
end

function scenario.look_round(_, trip)
  if trip.status ~= "arrived" then return scenario.patrol end
  return 2, scenario.report
end

function scenario.report(guard)
  guard.world.data.answered = guard.world.data.answered + 1
  return scenario.patrol
end

function scenario.raise_alarm(world)
  local alarms = objects_of("alarm")
  if #alarms == 0 then return end
  local alarm = alarms[world:random(#alarms)]
  for guard in world:agents("guard") do guard:behave(scenario.answer, alarm) end
end

function scenario.setup(world)
  world.grid, world.data.answered = map.grid, 0
  for _, beat in ipairs(objects_of("beat")) do
    world:spawn { x = beat.x, y = beat.y, tags = "guard", data = { beat = beat.id } }:behave(scenario.patrol)
  end
  world:every(25, scenario.raise_alarm)
end

-- An order keeps the points that it was given, so an edited line needs a new one.
function scenario.reload(world)
  for guard in world:agents("guard") do guard:behave(scenario.patrol) end
end

function scenario.finish(world)
  print(("%d guards answered %d calls"):format(world:count("guard"), world.data.answered))
end

return scenario
