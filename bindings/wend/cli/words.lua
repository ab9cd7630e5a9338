-- Values as they are spelled on the command line and in a recording.
local core = require "wend.core"

local words = {}

---A parameter for `setup`.
---@class wend.Setting
---@field key string
---@field value any
---@field word string As it was given.

---Only plain decimals, so that "nan" and "0x10" stay text on both VMs.
---@param text string
---@return number?
function words.to_number(text)
  if not (text:find("^[+-]?[%d.]+$") or text:find("^[+-]?[%d.]+[eE][+-]?%d+$")) then return nil end
  local number = tonumber(text)
  return number and math.abs(number) < math.huge and number or nil
end

---The shorter of two forms that reads back as the same number.
---@param number number
---@return string
function words.from_number(number)
  local short = ("%.15g"):format(number)
  return tonumber(short) == number and short or ("%.17g"):format(number)
end

---@param text string
---@return wend.Setting?, string?
function words.to_setting(text)
  local key, value = text:match("^([^=]+)=(.*)$")
  if not key then return nil, ("--set takes KEY=VALUE, got '%s'"):format(text) end
  if value == "true" or value == "false" then return { key = key, value = value == "true", word = text } end
  return { key = key, value = words.to_number(value) or value, word = text }
end

local DIGITS, BYTES = {}, {}
for code = 0, 255 do
  local byte, digits = string.char(code), ("%02x"):format(code)
  DIGITS[byte], BYTES[digits] = digits, byte
end

---@param text string
---@return string word In quotes, in ASCII and with no spaces.
function words.quote(text)
  return '"' .. text:gsub('[%z\1-\32"%%\127-\255]', function(byte) return "%" .. DIGITS[byte] end) .. '"'
end

---@param word string
---@return string? text
function words.unquote(word)
  local text = word:match('^"([^"]*)"$')
  return text and (text:gsub("%%(%x%x)", BYTES))
end

---@param text string
---@return string
function words.to_hex(text) return (text:gsub(".", DIGITS)) end

---In two halves, because a Lua's integers may have only 32 bits.
---@param text string
---@param last integer The last byte to count.
---@return string
function words.checksum(text, last)
  local sum = core.adler32(text, last, 1)
  return ("%04x%04x"):format(math.floor(sum / 65536), sum % 65536)
end

---@param word string
---@return string? text
function words.from_hex(word) return #word % 2 == 0 and not word:find("[^0-9a-f]") and word:gsub("..", BYTES) or nil end

return words
