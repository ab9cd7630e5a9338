-- Collects all that can be, through finalizers too, and returns the bytes that are left on the Lua heap.
return function()
  if jit then jit.flush() end -- Traces hold on to the closures that they call.
  for _ = 1, 4 do collectgarbage() end
  return math.floor(collectgarbage "count" * 1024)
end
