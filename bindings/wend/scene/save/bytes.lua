-- Little-endian numbers and strings, the same on both VMs.
local fault = require "wend.map.fault"

local byte, char, floor = string.byte, string.char, math.floor
local unpack_bytes = rawget(string, "unpack") -- Lua 5.4 only.
local ldexp = rawget(math, "ldexp")

local WORD, SIGN, EXPONENT_UNIT, MAX_EXPONENT = 4294967296, 2147483648, 1048576, 2047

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

---@return integer
function Reader:i64()
  if unpack_bytes then return (unpack_bytes("<i8", self.source, self:skip(8))) end
  local low, high = self:u32(), self:u32()
  high = (high >= SIGN and high - WORD or high) * WORD
  if (high + low) - high ~= low then fault.raise("it holds an integer beyond 2^53, which LuaJIT would round") end
  return high + low
end

---@return number
function Reader:f64()
  if unpack_bytes then return (unpack_bytes("<d", self.source, self:skip(8))) end
  local low, high = self:u32(), self:u32()
  local sign, exponent = high >= SIGN and -1 or 1, floor(high % SIGN / EXPONENT_UNIT)
  local fraction = high % EXPONENT_UNIT * WORD + low
  if exponent == MAX_EXPONENT then return fraction == 0 and sign * math.huge or 0 / 0 end
  return sign * (exponent == 0 and ldexp(fraction, -1074) or ldexp(fraction + 2 ^ 52, exponent - 1075))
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
