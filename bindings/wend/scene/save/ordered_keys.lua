-- A table's keys, sorted as far as they can be, so that one state gives one save.
local core = require "wend.core"

local next, sort, type = next, table.sort, type

local RANKS = { number = 1, string = 2, boolean = 3 }
local AGENT_RANK, OTHER_RANK = 4, 5

---@param keys any[]
local function sort_mixed(keys)
  local ranks, values = {}, {}
  for at, key in ipairs(keys) do
    local is_agent = getmetatable(key) == "wend.agent"
    ranks[key] = RANKS[type(key)] or is_agent and AGENT_RANK or OTHER_RANK
    values[key] = is_agent and select(2, core.record(key, true)) or ranks[key] == OTHER_RANK and at
      or key == true and 1 or key or 0
  end
  sort(keys, function(a, b)
    if ranks[a] ~= ranks[b] then return ranks[a] < ranks[b] end
    return values[a] < values[b]
  end)
end

---@param value table
---@param keys? any[] A list to reuse.
---@return any[] keys
---@return integer count
return function(value, keys)
  keys = keys or {}
  local count, texts, in_sequence = 0, 0, 0
  for key in next, value do
    count = count + 1
    keys[count] = key
    if key == count then in_sequence = in_sequence + 1 elseif type(key) == "string" then texts = texts + 1 end
  end
  for at = #keys, count + 1, -1 do keys[at] = nil end
  if texts == count then sort(keys) elseif in_sequence < count then sort_mixed(keys) end
  return keys, count
end
