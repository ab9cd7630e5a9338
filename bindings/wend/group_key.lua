-- The number by which a snapshot says whose a group order is. The id of the group's first order tells apart groups that
-- are alike. A restore gives such ids out again, so a digest of its tag or members keeps it from passing for another.
local group_key = {}

local IDS, DIGESTS = 4294967296, 1048573 -- Their product is below 2^52, and the second is prime.

---@param group wend.Group
---@param first_order integer
---@return integer
function group_key.make(group, first_order)
  local digest, tag = 1, group._tag or ""
  for at = 1, #tag do digest = (digest * 8191 + tag:byte(at)) % DIGESTS end
  for _, agent in ipairs(group._agents) do digest = (digest * 524287 + agent.id % DIGESTS) % DIGESTS end
  return digest * IDS + first_order % IDS
end

---Whether the order that it was made for is still to be given.
---@param key integer
---@param next_order integer
---@return boolean
function group_key.is_ahead(key, next_order) return key % IDS >= next_order % IDS end

return group_key
