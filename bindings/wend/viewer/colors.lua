-- Colours: the viewer's own, and reading a scenario's. Each is a number, 0xRRGGBBAA.
local check = require "wend.check"
local core = require "wend.core"

local colors = {
  background = 0x12161EFF, grid = 0xFFFFFF09, axis = 0xFFFFFF16, panel = 0x1B212CFF, bar = 0x0B0E13FF,
  edge = 0xFFFFFF1C, text = 0xE4E9F2FF, dim = 0x8692A6FF, accent = 0x5CB8FFFF, warning = 0xFFB454FF,
  error = 0xFF7A85FF, selection = 0xFFFFFFFF, wall = 0x4A566CFF, mud = 0x8A62389A, road = 0xFFF4A8A0,
  portal = 0x4FDCD0FF, waiting = 0xFF4F5EFF, track = 0x232A37FF, ahead = 0x56637AFF, edit = 0x6FDC8CFF,
}

local NAMED = {
  white = 0xFFFFFFFF, black = 0x000000FF, grey = 0x8692A6FF, gray = 0x8692A6FF, red = 0xFF6470FF,
  orange = 0xFFB454FF, yellow = 0xF2E266FF, green = 0x6FDC8CFF, cyan = 0x4FDCD0FF, blue = 0x5CB8FFFF,
  purple = 0xC39BFFFF, pink = 0xFF96D5FF, brown = 0xB0835AFF,
}

---@param text string
---@return number
local function from_text(text)
  if text:sub(1, 1) ~= "#" then return check.choice(text, NAMED, "colour") end
  local digits = text:match("^#(%x+)$") or ""
  if #digits == 3 or #digits == 4 then digits = digits:gsub(".", "%0%0") end
  if #digits == 6 then digits = digits .. "ff" end
  if #digits ~= 8 then check.fail("a colour in hex must be #rgb, #rrggbb or #rrggbbaa, got '%s'", text) end
  return tonumber(digits:sub(1, 4), 16) * 0x10000 + tonumber(digits:sub(5), 16)
end

---@alias wend.Color string|number[] A name, "#rrggbb", "#rrggbbaa", or { r, g, b [, a] } from 0 to 1.

---@param color wend.Color
---@return number
function colors.parse(color)
  if type(color) == "string" then return from_text(color) end
  if type(color) ~= "table" then
    check.fail("a colour must be a name, '#rrggbb' or { r, g, b }, got %s", core.describe(color))
  end
  local packed = 0
  for at = 1, 4 do
    local part = color[at]
    if at == 4 and part == nil then part = 1 end
    if type(part) ~= "number" or not (part >= 0 and part <= 1) then
      check.fail("part %d of a colour must be a number from 0 to 1, got %s", at, core.describe(part))
    end
    packed = packed * 256 + math.floor(part * 255 + 0.5)
  end
  return packed
end

return colors
