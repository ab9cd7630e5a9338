-- The part of the scene "cliffs" that is about whole frames: reads, an idle zone, and code that has been reloaded.
local ffi = require "ffi"
local looping = require "bench.looping"
local measure = require "bench.measure"
local wend = require "wend"

local AGENTS, FIELDS = 100000, { "x", "y", "heading" }

-- The median of short samples leaves out those in which the process had to wait for a processor.
local function median_of(count, sample)
  return function()
    local figures = {}
    for at = 1, count do figures[at] = sample() end
    return measure.median(figures)
  end
end

local function frames(count, ticks, out, zone)
  local world = looping(count, 100)
  if zone then world:zone(zone) end
  world:step()
  return median_of(61, function()
    local start = wend.now()
    for _ = 1, ticks do
      world:update(1 / 60)
      if out then world:read(FIELDS, out) end
    end
    return (wend.now() - start) * 1e9 / count / ticks
  end)
end

local SUMS = [[
  local scenario, factor = {}, %d
  function scenario.tick(world)
    local sum = 0
    for at = 1, 10000 do sum = sum + at * factor end
    world.data.sum = sum
  end
  return scenario
]]

local function summing(reloads)
  local factor = 2
  local scene = assert(wend.scenario("sums.lua", { read = function() return SUMS:format(factor) end }))
  factor = 3
  if reloads then assert(scene:poll()) end
  return median_of(61, function()
    local start = wend.now()
    scene.world:step(20)
    return wend.now() - start
  end)
end

local got = measure.interleaved {
  c = median_of(7, function() return measure.command("%s joystick %d 100 1", measure.program "baselines", AGENTS) end),
  doubles = frames(AGENTS, 1, ffi.new("double[?]", AGENTS * #FIELDS)),
  floats = frames(AGENTS, 1, ffi.new("float[?]", AGENTS * #FIELDS)),
  table = frames(AGENTS, 1, {}), small_table = frames(3000, 10, {}),
  tick = frames(AGENTS, 10), zoned = frames(AGENTS, 10, nil, { x = 200, y = 200, radius = 10 }),
  loaded = summing(false), reloaded = summing(true),
}

measure.heading("cliffs on LuaJIT: a tick and a read of x, y and heading, for each of 100,000 agents")
measure.row("the plain C loop's tick alone", got.c, "ns")
measure.row("into an array of double", got.doubles, "ns")
measure.row("into an array of float", got.floats, "ns")
measure.row("into a table", got.table, "ns")
measure.row("into a table, of 3,000 agents", got.small_table, "ns")
measure.goal("the array of double, as a multiple of plain C", got.doubles / got.c, "x", "at most", 1)
measure.goal("a tick with a zone that nobody is near, against none", got.zoned / got.tick, "x", "at most", 1.2)
measure.goal("a hot loop after a reload, against before", got.reloaded / got.loaded, "x", "at most", 1.2)
