-- Reads a record's values in turn, and raises a fault for one of the wrong kind.
local fault = require "wend.map.fault"

---@class wend.Fields
---@field record wend.SaveRecord
---@field at integer How many have been read.
local Fields = {}
Fields.__index = Fields

local TESTS = {
  any = function() return true end,
  whole = function(value) return type(value) == "number" and value % 1 == 0 and value >= 0 and value <= 2 ^ 53 end,
  number = function(value) return type(value) == "number" and value == value end,
  ["function"] = function(value) return type(value) == "table" and type(value.object) == "function" end,
}

---@return boolean
function Fields:has_more() return self.at < self.record.n end

---@param wanted string A Lua type, a kind of record, "whole" or "any".
---@return any value For a record, the object that it stands for, if that has been made.
function Fields:take(wanted)
  self.at = self.at + 1
  local value, test = self.record[self.at], TESTS[wanted]
  local is_record = type(value) == "table"
  local is_fine = test and test(value) or not test and (is_record and value.kind or type(value)) == wanted
  if self.at > self.record.n or not is_fine then
    fault.raise("it is damaged: value %d of a %s is not a %s", self.at, self.record.kind, wanted)
  end
  if not is_record then return value end
  return value.object
end

---@param wanted string
---@return any
function Fields:maybe(wanted) return self:take(self.record[self.at + 1] == nil and "any" or wanted) end

---@param wanted string
---@param count? integer Default: all that are left.
---@return table list With its length in `n`, if it may hold nil.
function Fields:list(wanted, count)
  local list = { n = wanted == "any" and self.record.n - self.at or nil }
  for at = 1, count or self.record.n - self.at do list[at] = self:take(wanted) end
  return list
end

---@param record wend.SaveRecord
---@return wend.Fields
return function(record) return setmetatable({ record = record, at = 0 }, Fields) end
