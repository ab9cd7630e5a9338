-- The script of engine.c. The raider, its order and its end all come from C.
local wend = require "wend"

local world = wend.world { time_scale = 4 }
local guard = world:spawn { x = 0, y = 3, speed = 4, tags = "guard" }

world:zone({ x = 0, y = 0, radius = 12, tag = "raider" }):on("enter", function(raider)
  print(("script: %s is near, and its order is %s"):format(tostring(raider), raider.order.status))
  guard:chase(raider, { within = 1 })
end)

world:on("cancel", function(agent)
  print(("script: %s is %s"):format(tostring(agent), agent:alive() and "called off" or "gone"))
end)

return world
