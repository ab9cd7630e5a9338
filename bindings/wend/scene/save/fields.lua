-- Reads in turn the values of a record of format 1 or 2, and raises a fault for one of the wrong kind.
local common = require "wend.scene.kinds.common"
local fault = require "wend.map.fault"

---@class wend.Fields
---@field record wend.SaveRecord
---@field at integer How many have been read.
local Fields = {}
Fields.__index = Fields

---@param wanted string A Lua type, a kind of record or "whole".
---@return any
function Fields:take(wanted)
  self.at = self.at + 1
  local value = self.record[self.at]
  if type(value) == "table" and value.kind == wanted or common.is(value, wanted) then return value end
  fault.raise("it is damaged: value %d of a %s is not a %s", self.at, self.record.kind, wanted)
end

---@param wanted string
---@return any
function Fields:maybe(wanted) return self:take(self.record[self.at + 1] == nil and "nil" or wanted) end

---@param record wend.SaveRecord
---@return wend.Fields
return function(record) return setmetatable({ record = record, at = 0 }, Fields) end
