-- Seeded random input, the same on both VMs and independent of the generator under test.
local Dice = {}
Dice.__index = Dice

local MODULUS = 2147483647

function Dice:unit()
  self.state = self.state * 48271 % MODULUS
  return self.state / MODULUS
end

function Dice:between(low, high) return low + (high - low) * self:unit() end
function Dice:whole(low, high) return low + math.floor(self:unit() * (high - low + 1)) end
function Dice:chance(probability) return self:unit() < probability end
function Dice:pick(list) return list[self:whole(1, #list)] end

-- Every order of magnitude is as likely as the next.
function Dice:magnitude(low, high) return low * (high / low) ^ self:unit() end

return function(seed)
  local dice = setmetatable({ state = (seed * seed * 7919 + seed * 104729) % (MODULUS - 1) + 1 }, Dice)
  for _ = 1, 4 do dice:unit() end
  return dice
end
