-- Scene "scripting": what the Lua side costs, on both VMs.
local measure = require "bench.measure"

for _, vm in ipairs { { "5.4", "Lua 5.4" }, { "5.1", "LuaJIT" } } do
  local function job(name)
    return function() return measure.command("tools/lua %s bench/jobs.lua %s", vm[1], name) end
  end
  local got = measure.interleaved {
    spawn = job "spawn", bytes = job "bytes", small = job "small", behaviours = job "behaviours", reload = job "reload",
  }
  measure.heading("scripting on " .. vm[2])
  measure.goal("a million spawns", got.spawn, "s", "at most", 1.2)
  measure.goal("C memory an agent, without its path", got.bytes, "bytes", "at most", 200)
  measure.goal("100 agents with an arrival handler", got.small, "M tick/s", "at least", 1)
  measure.goal("a tick of 100,000 behaviours", got.behaviours, "ms", "at most", 16.6)
  measure.goal("a reload with 10,000 behaviours", got.reload, "ms", "at most", 150)
end
