-- The status line, and the window's title.
local check = require "wend.check"
local colors = require "wend.viewer.colors"
local ground = require "wend.viewer.ground"
local panel = require "wend.viewer.panel"

local status = { HEIGHT = 30 }

local GAP, SWATCH = 22, 4.5

---@param whole number
---@return string
local function with_commas(whole)
  return (("%.0f"):format(whole):reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^,", ""))
end

---@param scale number
---@return string
local function as_scale(scale) return "×" .. (scale >= 100 and with_commas(scale) or ("%.3g"):format(scale)) end

---@param seconds number
---@return string
function status.as_clock(seconds)
  local tenths = math.floor(seconds * 10 + 1e-6)
  local minutes, rest = math.floor(tenths / 600), tenths % 600 / 10
  if minutes < 60 then return ("%d:%04.1f"):format(minutes, rest) end
  return ("%d:%02d:%04.1f"):format(math.floor(minutes / 60), minutes % 60, rest)
end

---@param seconds number
---@return string
local function as_cost(seconds)
  if seconds >= 1e-3 then return ("%.1f ms"):format(seconds * 1e3) end
  return (seconds >= 1e-5 and "%.0f µs" or "%.2f µs"):format(seconds * 1e6)
end

---@param view wend.View
---@return { text: string, color: number }[]
local function fields_of(view)
  local world, meter, fields = view.session.scene.world, view.meter, {}
  local function add(text, color) fields[#fields + 1] = { text = text, color = color or colors.text } end
  local count, scale = world:count(), as_scale(world.time_scale)
  add(status.as_clock(world.time))
  if view.session.failure then
    add("stopped by an error", colors.error)
  elseif view:is_halted() then
    add("paused at " .. scale, colors.warning)
  elseif meter.achieved and not view.still then
    add(("%s, achieving %s"):format(scale, as_scale(meter.achieved)), meter.behind and colors.warning or nil)
  elseif not view.still then
    add(scale)
  end
  if view.timeline.inexact and not view.still then add("rewind is not exact", colors.warning) end
  add(("%s agent%s"):format(with_commas(count), count == 1 and "" or "s"))
  add("tick " .. with_commas(world.tick), colors.dim)
  if meter.tick_seconds and not view.still then add(as_cost(meter.tick_seconds) .. " a tick", colors.dim) end
  return fields
end

---The status again, for a window that is hidden or has no font.
---@param view wend.View
---@return string
function status.title(view)
  local parts = { "wend: " .. view.session.arguments.file:match("[^/\\]*$") }
  for _, field in ipairs(fields_of(view)) do parts[#parts + 1] = field.text end
  if view.selected then parts[#parts + 1] = ("agent %d selected"):format(view.selected.id) end
  if view.timeline:is_past() then parts[#parts + 1] = "in the past" end
  parts[#parts + 1] = ground.caption(view)
  if view.session.reload_failure then parts[#parts + 1] = "save refused" end
  return table.concat(parts, " | ")
end

---@param view wend.View
---@param screen wend.Screen
---@param legend table<string, number>
function status.draw(view, screen, legend)
  local top, width = view.camera.height, view.camera.width
  local left, right, middle = panel.MARGIN, width - panel.MARGIN, top + status.HEIGHT / 2
  screen:rectangle(0, top, width, status.HEIGHT, colors.bar)
  screen:rectangle(0, top, width, 1, colors.edge)
  for _, field in ipairs(fields_of(view)) do
    screen:text(field.text, left, middle, panel.TEXT, field.color)
    left = left + screen:text_width(field.text, panel.TEXT) + GAP
  end

  local function add_at_right(text, text_color, swatch)
    local start = right - screen:text_width(text, panel.TEXT)
    if start - 3 * SWATCH < left then return end
    screen:text(text, start, middle, panel.TEXT, text_color)
    if swatch then screen:circle(start - 2.2 * SWATCH, middle, SWATCH, swatch) end
    right = start - GAP - 2 * SWATCH
  end
  if not view.still then add_at_right("H for help", colors.dim) end
  local names = check.sorted_keys(legend)
  for at = #names, 1, -1 do add_at_right(names[at], colors.text, legend[names[at]]) end
end

return status
