-- Run by the host: leaves worlds open, with their workers awake, for the closing of the state to deal with.
local wend = require "wend"
local ending = ...

local worlds = {}
for index = 1, 3 do
  local world = wend.world { threads = 4 }
  for y = 1, 1000 do world:spawn { y = y }:shove(1, 0, 60) end
  worlds[index] = world
end
for _, world in ipairs(worlds) do world:step(5) end
print(("stepped on %d threads"):format(worlds[1]:stats().threads))

if ending == "error" then
  worlds[1]:after(0, function() error("a timer broke") end)
  worlds[1]:step()
end
