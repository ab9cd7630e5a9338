-- Little-endian numbers and strings, the same on both VMs.
local fault = require "wend.map.fault"

local byte, char, floor = string.byte, string.char, math.floor

local bytes = {}

---@param number integer 0 to 2^32 - 1.
---@return string
function bytes.u32(number)
  return char(number % 256, floor(number / 256) % 256, floor(number / 65536) % 256, floor(number / 16777216))
end

---@param text string
---@return string
function bytes.text(text) return bytes.u32(#text) .. text end

---Reads forwards, and raises a fault rather than pass the end.
---@class wend.ByteReader
---@field source string
---@field at integer
local Reader = {}
Reader.__index = Reader

---@return integer
function Reader:left() return #self.source - self.at + 1 end

---@param count integer
---@return integer first
function Reader:skip(count)
  if count > self:left() then fault.raise("it is cut short") end
  self.at = self.at + count
  return self.at - count
end

---@return integer
function Reader:u8() return (byte(self.source, self:skip(1))) end

---@return integer
function Reader:u32()
  local first = self:skip(4)
  local a, b, c, d = byte(self.source, first, first + 3)
  return a + b * 256 + c * 65536 + d * 16777216
end

---@return string
function Reader:text()
  local first = self:skip(self:u32())
  return self.source:sub(first, self.at - 1)
end

---@param source string
---@return wend.ByteReader
function bytes.reader(source) return setmetatable({ source = source, at = 1 }, Reader) end

return bytes
