-- Checks a save's records against the descriptions of their kinds, so that nothing later meets a wrong type of value.
local common = require "wend.scene.kinds.common"
local fault = require "wend.map.fault"
local kinds = require "wend.scene.kinds"

---@param value any
---@param allows table<string, true>
---@return boolean?
local function is_allowed(value, allows)
  if allows.any then return true end
  local what = type(value)
  if what == "table" then
    if value.kind == "name" then return allows["function"] and value.saved.type == "function" end
    return kinds.named[value.kind] and allows[value.kind]
  end
  if what ~= "number" then return allows[what] end
  return allows.number and common.is(value, "number") or allows.whole and common.is(value, "whole")
    or allows.tick and common.is(value, "tick")
end

---@param record wend.SaveRecord
---@param field wend.SavedField
local function check_field(record, field)
  local value = record.saved[field.name]
  if value == nil then value = field.list and { n = 0 } or field.default end
  record.saved[field.name] = value
  local is_list = type(value) == "table" and not value.kind
  local is_fine = is_list == (field.list == true) and (is_list or is_allowed(value, field.allows))
  for at = 1, is_fine and is_list and value.n or 0 do is_fine = is_fine and is_allowed(value[at], field.allows) end
  if is_fine then return end
  local wanted = (field.list and "list of " or "") .. field.is:gsub("%?", ""):gsub("|", " or ")
  fault.raise("it is damaged: the %s of a %s is not a %s", field.name:gsub("_", " "), record.kind, wanted)
end

---Also gives missing fields their defaults.
---@param records wend.SaveRecord[]
return function(records)
  common.found(records[1] and records[1].kind == "world", "a world")
  for _, record in ipairs(records) do
    local kind = kinds.named[record.kind]
    if not kind then fault.raise("it has an object of the unknown kind %s", fault.show(record.kind)) end
    for _, field in ipairs(kind.saved) do check_field(record, field) end
  end
end
