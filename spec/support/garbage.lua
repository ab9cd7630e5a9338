-- The kilobytes of garbage that some work makes. The least of several tries, because stacks grow at first.
local interpreted = require "spec.support.interpreted"

local function measure(work)
  local least = math.huge
  collectgarbage "stop"
  for _ = 1, 5 do
    local before = collectgarbage "count"
    work()
    least = math.min(least, collectgarbage "count" - before)
  end
  collectgarbage "restart"
  return least
end

return function(work) return interpreted(measure, work) end
