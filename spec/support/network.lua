-- What the specs of examples/network share.
local new_link = require "wend.link"

local network = {}

function network.require(name)
  local path = package.path
  package.path = "examples/network/?.lua;" .. path
  local module = require(name)
  package.path = path
  return module
end

local function copy(value)
  if type(value) ~= "table" then return value end
  assert(not getmetatable(value), "a packet holds an object")
  local fresh = {}
  for key, item in pairs(value) do fresh[key] = copy(item) end
  return fresh
end

-- Returns the link, and a function that sends over it. That copies, so that the two ends share nothing.
function network.bad_link(seed)
  local link = new_link { latency = 0.08, jitter = 0.05, loss = 0.15, duplication = 0.1, reordering = 0.1, seed = seed }
  return link, function(packet) link:send(copy(packet)) end
end

-- A player who presses other keys about five times a second.
function network.fidget(dice)
  local input = 5
  return function()
    if dice:chance(0.08) then input = dice:whole(1, 9) end
    return input
  end
end

return network
