-- Reads `scenario.view`.
local check = require "wend.check"
local colors = require "wend.viewer.colors"
local core = require "wend.core"

---@class wend.ViewOptions
---@field area? { x?: number, y?: number, width: number, height: number } What to fit. Default: the agents.
---@field colors? table<string, wend.Color> By tag.
---@field background? wend.Color
---@field grid? boolean Default true.
---@field trails? boolean
---@field paths? boolean
---@field goals? boolean

---@class wend.ViewSettings
---@field area? number[] Left, top, right, bottom.
---@field colors table<string, number>
---@field background number
---@field show table<string, boolean>

local OPTIONS = check.set "area colors background grid trails paths goals"
local AREA = check.set "x y width height"
local SHOWN = { grid = true, trails = false, paths = false, goals = false }
local MOST_TAGS, LARGEST = 64, 1e10

---@param area any
---@return number[]
local function read_area(area)
  check.options(area, AREA, "scenario.view.area")
  local function field(name, default, above)
    local value = area[name] or default
    if type(value) ~= "number" or not (value > above and value < LARGEST) then
      check.fail("scenario.view.area.%s must be a number between %g and %g, got %s", name, above, LARGEST,
        core.describe(value))
    end
    return value
  end
  local x, y = field("x", 0, -LARGEST), field("y", 0, -LARGEST)
  return { x, y, x + field("width", nil, 0), y + field("height", nil, 0) }
end

---@param by_tag any
---@return table<string, number>
local function read_colors(by_tag)
  check.type(by_tag, "table", "scenario.view.colors")
  local parsed, count = {}, 0
  for tag, color in pairs(by_tag) do
    if type(tag) ~= "string" or not tag:find("^[^%z]+$") then
      check.fail("the keys of scenario.view.colors must be tags, got %s", core.describe(tag))
    end
    parsed[tag], count = colors.parse(color), count + 1
  end
  if count > MOST_TAGS then check.fail("scenario.view.colors is past the limit of %d tags", MOST_TAGS) end
  return parsed
end

---@param options? wend.ViewOptions
---@return wend.ViewSettings
return function(options)
  check.options(options, OPTIONS, "scenario.view")
  options = options or {}
  local show = {}
  for name, default in pairs(SHOWN) do
    show[name] = options[name]
    if show[name] == nil then show[name] = default end
    check.type(show[name], "boolean", "scenario.view." .. name)
  end
  return {
    area = options.area and read_area(options.area),
    colors = read_colors(options.colors or {}),
    background = options.background and colors.parse(options.background) or colors.background,
    show = show,
  }
end
