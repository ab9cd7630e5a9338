-- The timeline on the screen: a line along the top of the status line, which opens under the pointer and in the past.
local colors = require "wend.viewer.colors"
local panel = require "wend.viewer.panel"
local status = require "wend.viewer.status"

local scrubber = {}

local OPEN_HEIGHT, SIDE, LINE, TRACK, KNOB, GAP = 52, 16, 3, 6, 7, 18
-- Up from the status line: the middles of the track and of the text.
local TRACK_RISE, TEXT_RISE = 14, 38
local REACH_BELOW, MARK_SPACING = 10, 3
local SHORTEST_SECONDS, MEGABYTE = 10, 2 ^ 20

---@param view wend.View
---@return boolean
local function is_open(view)
  local timeline = view.timeline
  return not (view.still or timeline.off) and (view.hover_x ~= nil or view.scrubbing or timeline:is_past())
end

---@param view wend.View
---@return number y Of the top of the timeline, which panels stay above.
function scrubber.top(view) return view.camera.height - (is_open(view) and OPEN_HEIGHT or 0) end

---A young run fills the track from the left, and an older one is squeezed into it.
---@param view wend.View
---@return number first_tick
---@return number points_a_tick
local function scale_of(view)
  local timeline = view.timeline
  local first = timeline:first_tick()
  local ticks = math.max(timeline.end_tick - first, SHORTEST_SECONDS * timeline.world.tick_rate)
  return first, math.max(view.camera.width - 2 * SIDE, 1) / ticks
end

---@param view wend.View
---@param tick number
---@return number x
function scrubber.x_of(view, tick)
  local first, points = scale_of(view)
  return SIDE + (tick - first) * points
end

---@param view wend.View
---@param x number
---@return integer tick
local function tick_at(view, x)
  local first, points = scale_of(view)
  return math.max(first, math.min(math.floor(first + (x - SIDE) / points + 0.5), view.timeline.end_tick))
end

---@param view wend.View
---@param event wend.InputEvent
---@return boolean taken
function scrubber.take(view, event)
  local timeline, kind, x, y = view.timeline, event.type, event.screen_x, event.screen_y
  if event.key or kind == "quit" then return false end
  local is_over = not timeline.off and not next(view.gestures) and y >= scrubber.top(view)
  local is_on_track = is_over and y < view.camera.height + REACH_BELOW
  view.hover_x = is_over and x or nil
  if kind == "press" and event.button == "left" and is_on_track then view.scrubbing = true end
  if view.scrubbing then
    view.paused = true
    if kind == "move" or kind == "press" then timeline:seek(tick_at(view, x)) end
    if kind == "release" and event.button == "left" then view.scrubbing = false end
    return true
  elseif kind == "wheel" and is_over then
    view.paused = true
    timeline:shift(event.turn > 0 and -math.ceil(event.turn) or math.ceil(-event.turn))
    return true
  end
  return kind == "press" and is_on_track
end

---@param view wend.View
---@return string where
---@return string advice
local function caption(view)
  local timeline, world = view.timeline, view.timeline.world
  if timeline.goal then return "Going to " .. status.as_clock(timeline.goal.tick / world.tick_rate), "" end
  if not timeline:is_past() then return "Now", "Drag to go back. Comma steps back a tick." end
  local ticks = timeline.end_tick - world.tick
  local where = ticks >= world.tick_rate and ("%.1f s back"):format(ticks / world.tick_rate)
    or ticks == 0 and "Before an input" or ("%d tick%s back"):format(ticks, ticks == 1 and "" or "s")
  local has_input = view.session.tape:next_tick() < math.huge
  if not view:is_halted() then return where, (has_input and "Replaying the input. " or "") .. "Enter takes over." end
  return where, has_input and "Space plays on with the same input. Enter takes over." or "Space plays on from here."
end

---@param view wend.View
---@param screen wend.Screen
local function draw_text(view, screen)
  local timeline, y, right = view.timeline, view.camera.height - TEXT_RISE, view.camera.width - SIDE
  local where, advice = caption(view)
  local memory = ("%.1f of %.6g MB"):format(timeline:bytes() / MEGABYTE, timeline.limit / MEGABYTE)
  local left = SIDE + math.max(screen:text_width(where, panel.TEXT), screen:text_width("00.0 s back", panel.TEXT)) + GAP
  screen:text(where, SIDE, y, panel.TEXT, colors.accent)
  screen:text(advice, left, y, panel.TEXT, colors.dim)
  if left + screen:text_width(advice .. memory, panel.TEXT) + GAP < right then
    screen:text(memory, right, y, panel.TEXT, colors.dim, 1)
  end
end

---A stroke for input, a dot for each reload, and one for an error.
---@param view wend.View
---@param screen wend.Screen
---@param y number
local function draw_marks(view, screen, y)
  local timeline, tape = view.timeline, view.session.tape
  local first, points = scale_of(view)
  local at = tape:first_from(first)
  while tape.ticks[at] do
    screen:rectangle(scrubber.x_of(view, tape.ticks[at]), y - TRACK - 4, 1, 5, colors.dim)
    at = math.max(at + 1, tape:first_from(tape.ticks[at] + MARK_SPACING / points))
  end
  local function dot(tick, color)
    if tick < first then return end
    screen:circle(scrubber.x_of(view, tick), y, TRACK, colors.bar)
    screen:circle(scrubber.x_of(view, tick), y, TRACK - 1.5, color)
  end
  for _, tick in ipairs(timeline.edits) do dot(tick, colors.edit) end
  if timeline.error then dot(timeline.error.tick, colors.error) end
end

---The time under the pointer.
---@param view wend.View
---@param screen wend.Screen
local function draw_hover(view, screen)
  local tick = tick_at(view, view.hover_x)
  local text, x = status.as_clock(tick / view.timeline.world.tick_rate), scrubber.x_of(view, tick)
  local width, top = math.ceil(screen:text_width(text, panel.TEXT)) + panel.PADDING, scrubber.top(view) - panel.ROW - 6
  local left = math.floor(math.max(0, math.min(x - width / 2, view.camera.width - width)))
  screen:rectangle(x - 1, view.camera.height - TRACK_RISE - KNOB, 2, 2 * KNOB, colors.text)
  panel.box(screen, left, top, width, panel.ROW + 2)
  screen:text(text, left + width / 2, top + panel.ROW / 2 + 1, panel.TEXT, colors.text, 0.5)
end

---@param view wend.View
---@param screen wend.Screen
function scrubber.draw(view, screen)
  local timeline, width, bottom = view.timeline, view.camera.width, view.camera.height
  if view.still or timeline.off then return end
  local color = (timeline.inexact or timeline.strayed) and colors.warning or colors.accent
  local now, finish = scrubber.x_of(view, timeline.world.tick), scrubber.x_of(view, timeline.end_tick)
  if not is_open(view) then
    screen:rectangle(SIDE, bottom, width - 2 * SIDE, LINE, colors.track)
    screen:rectangle(SIDE, bottom, now - SIDE, LINE, color)
    return screen:circle(now, bottom + LINE / 2, LINE + 1, color)
  end
  screen:rectangle(0, bottom - OPEN_HEIGHT, width, OPEN_HEIGHT + 1, colors.bar)
  screen:rectangle(0, bottom - OPEN_HEIGHT, width, 1, colors.edge)
  draw_text(view, screen)
  local y = bottom - TRACK_RISE
  for _, part in ipairs { { width - SIDE, colors.track }, { finish, colors.ahead }, { now, color } } do
    screen:rectangle(SIDE - TRACK / 2, y - TRACK / 2, part[1] - SIDE + TRACK, TRACK, part[2], nil, TRACK / 2)
  end
  draw_marks(view, screen, y)
  if view.hover_x and not view.scrubbing then draw_hover(view, screen) end
  local knob = timeline.goal and scrubber.x_of(view, timeline.goal.tick) or now
  screen:circle(knob, y, view.scrubbing and KNOB + 1.5 or KNOB, colors.selection)
end

return scrubber
