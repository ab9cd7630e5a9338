-- Names the values of the records of saves up to format 3, which went by their positions.
local core = require "wend.core"
local upgrade = require "wend.scene.save.upgrade"

-- After a colon comes the length of a list: a number, `#` for a count that precedes it, or `*` for all that is left.
local LAYOUTS = {
  world = "time_scale max_dt number_of_timers pending_tick_hook pending_restore data behaviour handlers:*",
  agent = "id last_position:2 tags data behaviour handlers:*",
  table = "module name metatables_module metatable entries:*",
  name = "module name type",
  behaviour = "function arguments:*",
  handler = "event function",
  timer = "serial first_tick period number_of_calls due_tick function arguments:*",
  order = "id answer agent reason handlers:4 miss",
  group = "key tag agents:*",
  group_order = "id answer group reason handlers:4 orders:*",
  zone = "id life area data members:# handlers:*",
  grid = "snapshot portals:*",
  portal = "grid id standing data definition:*",
  path = "coordinates:*",
  map = "name grid contents",
  map_file = "path options grid contents texts:*",
  link = "latency jitter loss duplication reordering generator time number_of_packets flying_packets held_packets",
  tracks = "id",
  track = "id withdrawal set",
  ["local"] = "module name value",
  field = "module name value",
  warning = "note",
}
local FIRST_ITEM_OF_A_TABLE = 6

---@param record wend.SaveRecord
---@param first integer
---@param last number
---@param step integer
---@return table? list Nil if it has nothing but nil.
local function list_in(record, first, last, step)
  local list, has_any = { n = 0 }, false
  for at = first, math.min(last, record.n), step do
    list.n, list[list.n + 1], has_any = list.n + 1, record[at], has_any or record[at] ~= nil
  end
  return (has_any or last == math.huge) and list or nil
end

---@param record wend.SaveRecord
local function name_values(record)
  local at = 1
  for name, length in (LAYOUTS[record.kind] or ""):gmatch "([%w_]+):?(%S?)" do
    local count = length == "*" and math.huge or tonumber(length)
    if length == "#" then count, at = type(record[at]) == "number" and math.max(0, record[at]) or 0, at + 1 end
    if count then record.saved[name] = list_in(record, at, at + count - 1, 1) else record.saved[name] = record[at] end
    at = math.floor(math.min(at + (count or 1), record.n + 1))
  end
end

---@param world wend.World Restored from the save.
---@param records wend.SaveRecord[]
---@param version integer
---@return wend.SaveRecord[]
return function(world, records, version)
  if version < 3 then records = upgrade(core.state(world), records) end
  for _, record in ipairs(records) do
    name_values(record)
    local saved = record.saved
    if record.kind == "behaviour" then saved.due_tick = world.tick + 1 end
    if record.kind == "agent" and type(saved.tags) == "table" then
      saved.last_tags = list_in(saved.tags, FIRST_ITEM_OF_A_TABLE, math.huge, 2)
    end
  end
  return records
end
