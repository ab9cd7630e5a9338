-- The viewer's keys. WASD, the arrows and the digits are left to scenarios.
local check = require "wend.check"
local new_meter = require "wend.viewer.meter"

local keys = {}

local SLOWEST, FASTEST = 1 / 64, 1e6
local LONG_SKIP_SECONDS = 10
local REPEATING = check.set ". , [ ] pageup pagedown"

---@param view wend.View
---@param scale number
local function set_scale(view, scale) view.session.scene.world.time_scale, view.meter = scale, new_meter() end

---@param view wend.View
local function toggle_pause(view)
  if view.session.scene.world.time_scale > 0 then
    view.paused = not view.paused
  else
    view.paused = false
    set_scale(view, 1)
  end
end

---@param view wend.View
local function single_tick(view)
  view.paused = true
  view.timeline:step()
end

---@param move fun(timeline: wend.Timeline, event: wend.InputEvent)
---@return fun(view: wend.View, event: wend.InputEvent)
local function travel(move)
  return function(view, event)
    if view.timeline.off then return view:notify(view.timeline.off) end
    view.paused = true
    move(view.timeline, event)
  end
end

---@param direction integer
---@return fun(view: wend.View, event: wend.InputEvent)
local function skip(direction)
  return travel(function(timeline, event)
    timeline:shift(direction * math.max((event.shift and LONG_SKIP_SECONDS or 1) * timeline.world.tick_rate, 1))
  end)
end

---@param view wend.View
local function take_over(view)
  if view.timeline:take_over() then view.paused = false end
end

---@param view wend.View
local function slower(view)
  local scale = view.session.scene.world.time_scale
  set_scale(view, math.max(scale / 2, math.min(scale, SLOWEST)))
end

---@param view wend.View
local function faster(view)
  local scale = view.session.scene.world.time_scale
  set_scale(view, scale == 0 and 1 or math.min(scale * 2, FASTEST))
end

---@param view wend.View
local function follow(view)
  view.following, view.fit = view.selected and not view.following, false
  if not view.selected then view:notify("Click an agent first") end
end

---@param view wend.View
local function toggle_class_map(view)
  view.show.class = view.selected ~= nil and not view.show.class
  if not view.selected then view:notify("Click an agent first") end
end

---@param view wend.View
local function dismiss(view)
  if view.show.help then
    view.show.help = false
  else
    view.selected, view.draw_warning, view.read_warnings = nil, nil, view.session.warnings
    view.timeline.strayed = nil
  end
end

---@param name string
---@return fun(view: wend.View)
local function toggle(name)
  return function(view) view.show[name] = not view.show[name] end
end

---@class wend.Binding
---@field label string
---@field help string
---@field keys table<string, true>
---@field act fun(view: wend.View, event: wend.InputEvent)

---@param label string
---@param names string As SDL gives them, with "_" for a space.
---@param help string
---@param act fun(view: wend.View, event: wend.InputEvent)
---@return wend.Binding
local function bind(label, names, help, act)
  return { label = label, keys = check.set(names), help = help, act = act }
end

keys.BINDINGS = {
  bind("Space", "space", "Pause, or carry on", toggle_pause),
  bind("Period", ".", "Run a single tick", single_tick),
  bind("Comma", ",", "Go back a tick, or to just before an error", travel(function(timeline) timeline:step_back() end)),
  bind("[", "[ pageup", "Go back a second; with Shift, ten", skip(-1)),
  bind("]", "] pagedown", "Go forwards likewise", skip(1)),
  bind("Home", "home", "Go to the start", travel(function(timeline) timeline:seek(0) end)),
  bind("End", "end", "Go to the present", travel(function(timeline) timeline:seek(timeline.end_tick) end)),
  bind("Enter", "return keypad_enter", "Take over from here, and drop what lay ahead", take_over),
  bind("Minus", "- keypad_-", "Half the speed", slower),
  bind("Plus", "+ = keypad_+", "Twice the speed", faster),
  bind("Backspace", "backspace", "Real time", function(view) set_scale(view, 1) end),
  bind("R", "r", "Restart", function(view) view.session:restart() end),
  bind("F", "f", "Fit to view", function(view) view.fit, view.following = "wanted", false end),
  bind("L", "l", "Lock the view on the selected agent", follow),
  bind("V", "v", "The map as the selected agent's class sees it", toggle_class_map),
  bind("T", "t", "Trails", toggle "trails"),
  bind("P", "p", "Paths", toggle "paths"),
  bind("G", "g", "Goals", toggle "goals"),
  bind("Y", "y", "Who gives way, and to whom", toggle "waits"),
  bind("C", "c", "Colour by tag, or by state", toggle "states"),
  bind("F12", "f12", "Save a screenshot", function(view) view.wants_picture = true end),
  bind("H", "h f1 ? /", "This help", toggle "help"),
  bind("Esc", "escape", "Close help, selection and warnings", dismiss),
  bind("Ctrl-Q", "ctrl_q", "Quit", function(view) view.quit = true end),
}

---@param event wend.InputEvent A key.
---@return wend.Binding?
function keys.binding_of(event)
  local name = (event.ctrl and "ctrl_" or "") .. event.key:gsub(" ", "_")
  for _, binding in ipairs(keys.BINDINGS) do
    if binding.keys[name] and not event.alt then return binding end
  end
end

---@param view wend.View
---@param event wend.InputEvent A key, pressed or repeating.
function keys.press(view, event)
  local binding = keys.binding_of(event)
  if binding and (event.type == "key" or REPEATING[event.key]) then binding.act(view, event) end
end

return keys
