-- Parses Tiled's Lua export. It is data, so this reads `return` and one table of constants, and runs nothing.
local fault = require "wend.map.fault"

local CONSTANTS = { ["true"] = true, ["false"] = false }
local ESCAPES = {
  a = "\a", b = "\b", f = "\f", n = "\n", r = "\r", t = "\t", v = "\v",
  ["\\"] = "\\", ['"'] = '"', ["'"] = "'", ["\n"] = "\n", ["\r"] = "\n",
}

---@class wend.LuaParser
---@field text string
---@field at integer
---@field values integer
local Parser = {}
Parser.__index = Parser

---@param expected string
function Parser:refuse(expected)
  if self.at > #self.text then fault.at(self.text, self.at, "the file ends early, where %s should be", expected) end
  fault.at(self.text, self.at, "expected %s, got %s; a Lua map may hold only data, not code",
    expected, fault.show(self.text:sub(self.at, self.at + 30):match("^[^\r\n]*")))
end

---@return string? text Nil if no long bracket opens here.
function Parser:long_bracket()
  local level, from = self.text:match("^%[(=*)%[()", self.at)
  if not level then return nil end
  local close, last = self.text:find("]" .. level .. "]", from, true)
  self.at = (last or #self.text) + 1
  if not close then self:refuse("]" .. level .. "]") end
  return (self.text:sub(from, close - 1):gsub("\r\n?", "\n"):gsub("^\n", ""))
end

---Skips spaces and comments.
---@return string next_character
function Parser:peek()
  while true do
    self.at = self.text:match("^%s*()", self.at)
    if not self.text:find("^%-%-", self.at) then return self.text:sub(self.at, self.at) end
    self.at = self.at + 2
    if not self:long_bracket() then self.at = self.text:match("^[^\r\n]*()", self.at) end
  end
end

---@param character string
---@return boolean
function Parser:accept(character)
  if self:peek() ~= character then return false end
  self.at = self.at + 1
  return true
end

---@param character string
function Parser:expect(character)
  if not self:accept(character) then self:refuse("'" .. character .. "'") end
end

---@return string
function Parser:escape()
  local text, at = self.text, self.at
  local decimal, hex = text:match("^%d%d?%d?", at), text:match("^x%x%x", at)
  local code = decimal and tonumber(decimal) or hex and tonumber(hex:sub(2), 16)
  local character = code and code < 256 and string.char(code) or ESCAPES[text:sub(at, at)]
  if not character then self:refuse("an escape sequence") end
  self.at = at + #(decimal or hex or text:match("^\r\n", at) or character)
  return character
end

---@param quote string
---@return string
function Parser:quoted(quote)
  local pieces, plain = {}, "^([^\\\r\n" .. quote .. "]*)()"
  self.at = self.at + 1
  while true do
    pieces[#pieces + 1], self.at = self.text:match(plain, self.at)
    local stop = self.text:sub(self.at, self.at)
    if stop ~= quote and stop ~= "\\" then self:refuse("the end of the string") end
    self.at = self.at + 1
    if stop == quote then return table.concat(pieces) end
    pieces[#pieces + 1] = self:escape()
    fault.check_values(#pieces)
  end
end

---@return string?
function Parser:key()
  local from = self.at
  local name, after = self.text:match("^([%a_][%w_]*)()", from)
  if name then
    self.at = after
    if self:accept("=") then return name end
    self.at = from
  elseif self.text:find("^%[[^%[=]", from) then
    self.at = from + 1
    local key = self:constant()
    if key == nil then self:refuse("a key") end
    self:expect("]")
    self:expect("=")
    return key
  end
  return nil
end

---@return any
function Parser:constant()
  local first = self:peek()
  if first == '"' or first == "'" then return self:quoted(first) end
  local long = self:long_bracket()
  if long then return long end
  local word = self.text:match("^%-?[%d.]+[eE][+-]%d+", self.at) or self.text:match("^%-?[%w_.]+", self.at) or ""
  local value = word:find("^%-?[%d.]") and tonumber(word) or CONSTANTS[word]
  if value == nil and word ~= "nil" then self:refuse("a number, string, boolean or table") end
  self.at = self.at + #word
  return value
end

---@param depth integer
---@param name? any The key that it stands under.
---@return any
function Parser:value(depth, name)
  self.values = self.values + 1
  fault.check_values(self.values)
  if not self:accept("{") then return self:constant() end
  fault.check_depth(depth)
  if name == "data" then -- Tiles stay as text, since a table entry for each would be far larger.
    local stop = self.text:match("^%s*%d[%d%s,]*()", self.at)
    if stop and self.text:sub(stop, stop) == "}" then
      local csv = self.text:sub(self.at, stop - 1)
      self.at = stop + 1
      return { csv = csv }
    end
  end
  local result, count = {}, 0
  while not self:accept("}") do
    local key = self:key()
    if key ~= nil then
      result[key] = self:value(depth + 1, key)
    else
      count = count + 1
      result[count] = self:value(name == "layers" and depth or depth + 1) -- A group is one level, as in XML.
    end
    if not (self:accept(",") or self:accept(";") or self:peek() == "}") then self:refuse("',' or '}'") end
  end
  return result
end

---@param text string
---@return table document
return function(text)
  local parser = setmetatable({ text = text, at = 1, values = 0 }, Parser)
  parser:peek()
  if not text:find("^return%f[^%w_]", parser.at) then parser:refuse("'return'") end
  parser.at = parser.at + #"return"
  if parser:peek() ~= "{" then parser:refuse("a table") end
  local document = parser:value(1)
  parser:accept(";")
  if parser:peek() ~= "" then parser:refuse("the end of the file") end
  return document
end
