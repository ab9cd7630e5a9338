-- The world of the scene "paths", which other scenes borrow.
local wend = require "wend"

---Agents that each loop over their own 8 random points in a square.
---@param count integer
---@param side number
---@param options? { threads?: integer, idle?: boolean, grid?: any, turn_rate?: number }
---@return wend.World
return function(count, side, options)
  options = options or {}
  local agent_options = { speed = 4, accel = 8, radius = 0.5, turn_rate = options.turn_rate }
  local world = wend.world { threads = options.threads, agent = agent_options }
  if options.grid then world.grid = options.grid end
  local points, place, loop = {}, {}, { mode = "loop" }
  for _ = 1, count do
    place.x, place.y = world:random() * side, world:random() * side
    local agent = world:spawn(place)
    for at = 1, 16 do points[at] = world:random() * side end
    if not options.idle then agent:follow(points, loop) end
  end
  world:step(60)
  return world
end
