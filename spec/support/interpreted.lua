-- Does some work without LuaJIT's compiler, whose traces and buffers are on the Lua heap, and grow at moments that
-- differ from run to run. Whatever measures that heap must be done in here.
local function finish(is_ok, ...)
  if jit then jit.on() end
  if not is_ok then error(..., 0) end
  return ...
end

return function(work, ...)
  if jit then
    jit.off()
    jit.flush()
  end
  return finish(pcall(work, ...))
end
