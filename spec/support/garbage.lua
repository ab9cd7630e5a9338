-- The kilobytes of garbage that some work makes.
-- The least of several tries, because stacks grow at first. Interpreted, because LuaJIT keeps its traces on the Lua
-- heap, and compiles them at moments that differ from run to run.
return function(work)
  local least = math.huge
  if jit then
    jit.off()
    jit.flush()
  end
  collectgarbage "stop"
  for _ = 1, 5 do
    local before = collectgarbage "count"
    work()
    least = math.min(least, collectgarbage "count" - before)
  end
  collectgarbage "restart"
  if jit then jit.on() end
  return least
end
