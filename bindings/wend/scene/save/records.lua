-- Checks a save's records against the descriptions of their kinds, so that nothing later meets a wrong type of value.
local common = require "wend.scene.kinds.common"
local fault = require "wend.map.fault"
local kinds = require "wend.scene.kinds"

-- Shared by the fields that have `get`. Any other list becomes its object's own.
local NO_ITEMS = { n = 0 }

---@param value any
---@param allows table<string, true>
---@return boolean?
local function is_allowed(value, allows)
  local what = type(value)
  if what == "table" then
    local kind = value.kind -- A list has none.
    if allows.any then return kind ~= nil end
    if kind == "name" then return allows["function"] and value.saved.type == "function" end
    return kinds.named[kind] and allows[kind]
  end
  if what ~= "number" or allows.any then return allows.any or allows[what] end
  return allows.number and value == value or allows.whole and common.is(value, "whole")
    or allows.tick and common.is(value, "tick")
end

---@param list any
---@param allows table<string, true>
---@return boolean
local function is_list_of(list, allows)
  if type(list) ~= "table" or list.kind then return false end
  for at = 1, allows.any and 0 or list.n do
    if not is_allowed(list[at], allows) then return false end
  end
  return true
end

---@param record wend.SaveRecord
---@param field wend.SavedField
local function refuse(record, field)
  local wanted = (field.list and "list of " or "") .. field.is:gsub("%?", ""):gsub("|", " or ")
  fault.raise("it is damaged: the %s of a %s is not a %s", field.name:gsub("_", " "), record.kind, wanted)
end

---@param record wend.SaveRecord
---@param fields wend.SavedField[]
local function check_fields(record, fields)
  local saved = record.saved
  for at = 1, #fields do
    local field = fields[at]
    local value, allows = saved[field.name], field.allows
    if value ~= nil then
      if not (field.list and is_list_of or is_allowed)(value, allows) then refuse(record, field) end
    elseif field.list then
      saved[field.name] = field.get and NO_ITEMS or { n = 0 }
    elseif field.default ~= nil then
      saved[field.name] = field.default
    elseif not allows["nil"] then
      refuse(record, field)
    end
  end
end

---Also gives missing fields their defaults.
---@param records wend.SaveRecord[]
return function(records)
  common.found(records[1] and records[1].kind == "world", "a world")
  for _, record in ipairs(records) do
    local kind = kinds.named[record.kind]
    if not kind then fault.raise("it has an object of the unknown kind %s", fault.show(record.kind)) end
    check_fields(record, kind.saved)
  end
end
