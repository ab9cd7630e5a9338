-- Errors, warnings and passing notices, stacked above the status line.
local colors = require "wend.viewer.colors"
local panel = require "wend.viewer.panel"
local scrubber = require "wend.viewer.scrubber"
local wend = require "wend"

local messages = {}

local WIDEST, ERROR_LINES, WARNING_LINES = 900, 10, 5
local STRAYED = "By tick %d the world differed from the first time. Going back does not rewind a file's locals, "
  .. "globals or math.random: keep what changes in `data`, and use world:random."

---@param view wend.View
---@param screen wend.Screen
function messages.draw(view, screen)
  local session, timeline, bottom = view.session, view.timeline, scrubber.top(view)
  local is_rewinding = bottom < view.camera.height
  local room = math.min(view.camera.width - 2 * panel.MARGIN, WIDEST) - 2 * panel.PADDING
  local function add(title, color, text, most_lines)
    local lines, width = panel.wrap(screen, text, room, most_lines), screen:text_width(title, panel.TEXT)
    for _, line in ipairs(lines) do width = math.max(width, screen:text_width(line, panel.TEXT)) end
    local height = (#lines + 1) * panel.ROW + panel.PADDING
    bottom = bottom - panel.MARGIN - height
    panel.box(screen, panel.MARGIN, bottom, math.ceil(width) + 2 * panel.PADDING, height, color)
    local x, y = panel.MARGIN + panel.PADDING, bottom + (panel.PADDING + panel.ROW) / 2
    screen:text(title, x, y, panel.TEXT, color)
    for at, line in ipairs(lines) do screen:text(line, x, y + at * panel.ROW, panel.TEXT, colors.text) end
  end

  if session.reload_failure then
    add("That save was not applied; nothing was changed", colors.error, session.reload_failure, ERROR_LINES)
  end
  if session.failure then
    local way_back = timeline.moments[1] and ", and Comma goes back to just before it" or ""
    add(view.still and "Error" or "Paused by an error; the next good save carries on" .. way_back, colors.error,
      session.failure, ERROR_LINES)
  elseif timeline.error and is_rewinding then
    add(("Ahead, at tick %d"):format(timeline.error.tick), colors.error, timeline.error.message:match("[^\n]*"), 3)
  end
  if timeline.inexact and is_rewinding then
    add("Rewinding is not exact", colors.warning, timeline.inexact:gsub("^[^:]*/", ""), WARNING_LINES)
  elseif timeline.strayed and not view.still then
    add("Rewinding was not exact (Esc hides this)", colors.warning, STRAYED:format(timeline.strayed), WARNING_LINES)
  end
  if view.read_warnings ~= session.warnings and session.warnings[1] then
    add(view.still and "Warning" or "Warning (Esc hides it)", colors.warning, table.concat(session.warnings, "\n"),
      WARNING_LINES)
  end
  if view.draw_warning then add("Warning", colors.warning, view.draw_warning, WARNING_LINES) end
  if view.notice and wend.now() < view.notice_ends and not view.still then add(view.notice, colors.accent, "", 1) end
end

return messages
