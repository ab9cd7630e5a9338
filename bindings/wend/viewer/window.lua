-- The window's loop: events, reloads, ticks, a frame.
local frame = require "wend.viewer.frame"
local input = require "wend.viewer.input"
local status = require "wend.viewer.status"
local system = require "wend.system"
local wend = require "wend"

local window = {}

-- Real seconds a frame may spend on ticks. Slow drawing earns them more, so that it does not starve them.
local LEAST_BUDGET, MOST_BUDGET = 0.025, 0.1
local TITLE_SECONDS = 0.2

---Saves it in the working folder, under a name not yet taken.
---@param view wend.View
---@param screen wend.Screen
local function save_picture(view, screen)
  local name = view.session.arguments.file:match("[^/\\]*$"):gsub("%.lua$", "")
  local number = 0
  local path
  repeat
    number = number + 1
    path = ("%s-%d.png"):format(name, number)
    local taken = io.open(path, "rb")
    if taken then taken:close() end
  until not taken
  local saved, cause = screen:save(path)
  local outcome = saved and "saved " .. path or "cannot write the screenshot " .. cause
  io.stderr:write("wend: ", outcome, "\n")
  view:notify((outcome:gsub("^.", string.upper)))
end

---All of a frame that lies between its events and its drawing.
---@param view wend.View
---@param dt number
---@param budget number
function window.advance(view, dt, budget)
  local timeline = view.timeline
  view.session:poll()
  timeline:refresh()
  if view.touched then view:touch() end -- A reload or a restart sets the end anew.
  local start = wend.now()
  if timeline.goal then
    timeline:travel(budget)
  elseif not view:is_halted() then
    local ticks = timeline:play(dt, budget)
    view.meter:add_frame(timeline.world, dt, wend.now() - start, ticks)
  end
  timeline:keep_up()
  input.catch_up(view)
end

---@param view wend.View
---@param screen wend.Screen
function window.run(view, screen)
  local session, next_title, draw_seconds = view.session, 0, 0
  frame.draw(view, screen) -- The first events need a camera.
  screen:present()
  local last = wend.now()
  while not (view.quit or session:is_over() or system.interrupted()) do
    local start = wend.now()
    for event in screen.next_event, screen do input.take(view, event, screen) end
    window.advance(view, start - last, math.max(LEAST_BUDGET, math.min(2 * draw_seconds, MOST_BUDGET)))
    last = start

    local draw_start = wend.now()
    frame.draw(view, screen)
    if view.wants_picture then save_picture(view, screen) end
    view.wants_picture = false
    screen:present()
    draw_seconds = wend.now() - draw_start
    if start >= next_title then
      next_title = start + TITLE_SECONDS
      screen:set_title(status.title(view))
    end
    -- A little short of a refresh, so that it is vertical sync that sets the pace where there is one.
    system.sleep(start + 0.9 / screen:refresh_rate() - wend.now())
  end
end

return window
