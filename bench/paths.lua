-- Scene "paths": nanoseconds per agent-tick, beside the bare joystick loop in C and Lua.
local looping = require "bench.looping"
local measure = require "bench.measure"
local wend = require "wend"

local TICKS = 600

local function ticking(count, side, options)
  local world = looping(count, side, options)
  return function()
    local start = wend.now()
    for _ = 1, TICKS do world:update(1 / 60) end
    return (wend.now() - start) * 1e9 / count / TICKS
  end
end

local function in_c(kind, side)
  return function() return measure.command("%s %s 100000 %d 200", measure.program("baselines"), kind, side) end
end

local function in_lua(version, ticks)
  return function() return measure.command("tools/lua %s bench/baselines/paths.lua 100000 100 %d", version, ticks) end
end

local ns = measure.interleaved {
  c = in_c("joystick", 100), c_turning = in_c("joystick", 10), floor = in_c("floor", 100),
  luajit = in_lua("5.1", 60), lua = in_lua("5.4", 10),
  thousand = ticking(1e3, 100), ten_thousand = ticking(1e4, 100), wend = ticking(1e5, 100), turning = ticking(1e5, 10),
  idle = ticking(1e5, 100, { idle = true }), million = ticking(1e6, 100), threads = ticking(1e6, 100, { threads = 2 }),
}

measure.heading("paths: 100,000 agents unless stated, per agent-tick")
for _, row in ipairs {
  { "Lua 5.4 tables", ns.lua }, { "LuaJIT tables", ns.luajit }, { "plain C", ns.c },
  { "plain C, always turning", ns.c_turning }, { "position += velocity over columns", ns.floor }, { "wend", ns.wend },
  { "wend, always turning", ns.turning }, { "wend, idle", ns.idle }, { "wend, 1,000 agents", ns.thousand },
  { "wend, 10,000 agents", ns.ten_thousand }, { "wend, 1,000,000 agents", ns.million },
  { "wend, 1,000,000 agents, two threads", ns.threads },
} do measure.row(row[1], row[2], "ns") end
measure.goal("against plain C", ns.c / ns.wend, "x", "at least", 5)
measure.goal("against LuaJIT", ns.luajit / ns.wend, "x", "at least", 20)
measure.goal("always turning, against plain C", ns.c_turning / ns.turning, "x", "at least", 2.5)
measure.goal("a tick of 1,000,000 agents", ns.million, "ms", "at most", 16.6)
measure.goal("time an agent at 1,000,000 over that at 100,000", ns.million / ns.wend, "x", "at most", 2)
measure.goal("two threads at 1,000,000", ns.million / ns.threads, "x", "at least", 1.5)
measure.goal("idle over moving", ns.idle / ns.wend, "x", "at most", 0.2)
