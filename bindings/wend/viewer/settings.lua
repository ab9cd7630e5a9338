-- Reads `scenario.view`.
local check = require "wend.check"
local colors = require "wend.viewer.colors"
local core = require "wend.core"

---@class wend.ViewOptions
---@field area? { x?: number, y?: number, width: number, height: number } What to fit. Default: the agents.
---@field colors? table<string, wend.Color> By tag.
---@field terrains? table<string, wend.Color> By terrain.
---@field background? wend.Color
---@field grid? boolean Default true.
---@field trails? boolean
---@field paths? boolean
---@field goals? boolean
---@field waits? boolean Default true.

---@class wend.ViewSettings
---@field area? number[] Left, top, right, bottom.
---@field colors table<string, number>
---@field terrains table<string, number>
---@field background number
---@field show table<string, boolean>

local OPTIONS = check.set "area colors terrains background grid trails paths goals waits"
local AREA = check.set "x y width height"
local SHOWN = { grid = true, trails = false, paths = false, goals = false, waits = true }
local MOST_TAGS, MOST_TERRAINS, LARGEST = 64, 255, 1e10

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

---@param by_name any
---@param field string
---@param names string What the keys are.
---@param most integer
---@return table<string, number>
local function read_colors(by_name, field, names, most)
  check.type(by_name, "table", field)
  local parsed, count = {}, 0
  for name, color in pairs(by_name) do
    if type(name) ~= "string" or not name:find("^[^%z]+$") then
      check.fail("the keys of %s must be %s, got %s", field, names, core.describe(name))
    end
    parsed[name], count = colors.parse(color), count + 1
  end
  if count > most then check.fail("%s is past the limit of %d %s", field, most, names) end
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
    colors = read_colors(options.colors or {}, "scenario.view.colors", "tags", MOST_TAGS),
    terrains = read_colors(options.terrains or {}, "scenario.view.terrains", "terrains", MOST_TERRAINS),
    background = options.background and colors.parse(options.background) or colors.background,
    show = show,
  }
end
