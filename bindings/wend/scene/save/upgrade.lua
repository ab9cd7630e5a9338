-- Rewrites the records of a save of format 1 or 2 as those of format 3. Group orders were then kept in Lua alone, by
-- handlers of wend's own on the members' orders, so those that await their answer are now handed to the runtime.
local core = require "wend.core"
local fault = require "wend.map.fault"
local fields_of = require "wend.scene.save.fields"
local snapshot = require "wend.snapshot"

local STATUS_CODES, REASON_CODES = { arrive = 2, fail = 3, cancel = 4 }, { unreachable = 1, stuck = 2, lost = 3 }
local ANSWERS = { arrived = "arrive", failed = "fail", cancelled = "cancel" }
local ORDER_GROUP, GROUP_ORDER_PARTS, TIMER_FUNCTION = 5, 10, 6 -- Places in the old records.

---@param value any
---@param kind string
---@return boolean
local function is_record(value, kind) return type(value) == "table" and value.kind == kind end

---@param record wend.SaveRecord
---@param at integer
---@param kind string
---@return wend.SaveRecord
local function record_at(record, at, kind)
  if is_record(record[at], kind) then return record[at] end
  return fault.raise("it is damaged: value %d of a %s is not a %s", at, record.kind, kind)
end

---Replaces the first `count` values of a record.
---@param record wend.SaveRecord
---@param count integer
---@param values table With its length in `n`.
local function replace(record, count, values)
  for at = count + 1, record.n do values[values.n + at - count] = record[at] end
  local length = values.n + math.max(record.n - count, 0)
  for at = 1, math.max(length, record.n) do record[at] = values[at] end
  record.n = length
end

---@class wend.OldGroupOrder
---@field record wend.SaveRecord
---@field group wend.SaveRecord
---@field members integer[][] Each has the four numbers that `core.adopt_group_order` takes.
---@field first_active number The id of its first member's order that has no answer.
---@field is_awaited boolean
---@field answer string What its members have brought about so far, or what it was given.
---@field reason? string
---@field is_called_off boolean
---@field facing? number

---@param record wend.SaveRecord
---@return wend.OldGroupOrder
local function read_group_order(record)
  local fields, members, answer, first_reason = fields_of(record), {}, "cancel", nil
  fields:take "group"
  local unanswered, status, reason = fields:take "whole", fields:maybe "string", fields:maybe "string"
  local is_awaited, first_active = record.n < GROUP_ORDER_PARTS and unanswered > 0, math.huge
  for at = GROUP_ORDER_PARTS, record.n do
    local part = record_at(record, at, "order")
    is_awaited = is_awaited or not part[2]
    if part[2] == "fail" and answer ~= "fail" then answer, first_reason = "fail", part[4] end
    if part[2] == "arrive" and answer == "cancel" then answer = "arrive" end
    local agent, id = fields_of(record_at(part, 3, "agent")):take "whole", fields_of(part):take "whole"
    members[#members + 1] = { agent, id, STATUS_CODES[part[2]] or 1, REASON_CODES[part[4]] or 1 }
    if not part[2] then first_active = math.min(first_active, id) end
  end
  return {
    record = record, group = record[1], members = members, is_awaited = is_awaited, answer = ANSWERS[status] or answer,
    reason = reason or first_reason, is_called_off = status == "cancelled", facing = fields:maybe "number",
    first_active = first_active,
  }
end

---After a restore, an order may have had members whose ids were taken back, or given out again. Those are left out.
---@param world wend.World
---@param order wend.OldGroupOrder
---@param last integer The highest id of a member's order so far.
---@param following? wend.OldGroupOrder
---@return integer[] members
local function present_members(world, order, last, following)
  local members, _, next_order, next_agent = {}, core.next_ids(world)
  local limit = math.min(next_order, following and following.first_active or math.huge)
  for _, member in ipairs(order.members) do
    if member[1] < next_agent and member[2] > last and member[2] < limit then
      for _, number in ipairs(member) do members[#members + 1] = number end
    end
  end
  return members
end

---@param state wend.State
---@param list wend.OldGroupOrder[]
---@return table<wend.SaveRecord, integer> group_ids
local function hand_over(state, list)
  local group_ids, places, last = {}, {}, 0
  for at, order in ipairs(list) do places[order] = at end
  table.sort(list, function(a, b)
    local first, second = a.first_active, b.first_active
    return first < second or first == second and places[a] < places[b]
  end)
  for at, order in ipairs(list) do
    local id = 0
    if order.is_awaited then
      local members = present_members(state.world, order, last, list[at + 1])
      last = members[#members - 2] or last
      id = core.adopt_group_order(state.world, members, group_ids[order.group] or 0, { facing = order.facing })
      group_ids[order.group] = group_ids[order.group] or id
      if order.is_called_off then core.cancel_group_order(state.world, id) end
    end
    local answer = not order.is_awaited and order.answer or nil
    replace(order.record, 5, { id, answer, order.group, answer == "fail" and order.reason or nil, n = 4 })
  end
  snapshot.match_groups(state)
  return group_ids
end

---@type table<string, fun(record: wend.SaveRecord, group_ids: table<wend.SaveRecord, integer>)>
local UPGRADES = {}

function UPGRADES.order(record)
  for at = ORDER_GROUP, record.n do record[at] = not is_record(record[at + 1], "builtin") and record[at + 1] or nil end
  record.n = record.n - 1
end

-- One of these brought the answer of an order with no members.
function UPGRADES.timer(record)
  if is_record(record[TIMER_FUNCTION], "builtin") then replace(record, record.n, { n = 0 }) end
end

function UPGRADES.group(record, group_ids)
  local fields = fields_of(record)
  local tag, count = fields:maybe "string", fields:take "whole"
  record.n = math.min(record.n, 2 + count)
  replace(record, 2, { group_ids[record], tag, n = 2 })
end

---@param state wend.State Of the restored world.
---@param records wend.SaveRecord[]
---@return wend.SaveRecord[]
return function(state, records)
  local group_orders, kept = {}, {}
  for _, record in ipairs(records) do
    if record.kind == "group_order" then group_orders[#group_orders + 1] = read_group_order(record) end
  end
  local group_ids = hand_over(state, group_orders)
  for _, record in ipairs(records) do
    if UPGRADES[record.kind] then UPGRADES[record.kind](record, group_ids) end
    if record.kind ~= "builtin" then kept[#kept + 1] = record end
  end
  return kept
end
