-- Hands each event to the scenario, and then, unless it returns true, to the viewer. In the past the scenario has
-- its recorded input instead, until the user takes over.
local check = require "wend.check"
local keys = require "wend.viewer.keys"
local scrubber = require "wend.viewer.scrubber"

local input = {}

local DRAG_POINTS, PICK_POINTS, ZOOM_A_NOTCH = 4, 6, 1.2
-- These are pressed on the way to and from an editor.
local DESKTOP_KEYS = check.set "shift ctrl alt gui tab capslock printscreen"

---From a button going down to its coming up.
---@class wend.Gesture
---@field button string
---@field x number Where it started, in the world.
---@field y number
---@field screen_x number Where the pointer was when last acted on.
---@field screen_y number
---@field claimed? boolean By the scenario.
---@field hidden? boolean From the scenario, because it began in the past.
---@field dragging? boolean

---@param view wend.View
---@return boolean
local function is_past(view) return view.timeline.goal ~= nil or view.timeline:is_past() end

---@param view wend.View
---@param kind string
---@param event wend.InputEvent
---@param gesture? wend.Gesture
---@return boolean claimed
local function offer(view, kind, event, gesture)
  local session = view.session
  if not session.failure then view.broken.input = false end
  if not session.scene.script.input or view.broken.input or is_past(view) or gesture and gesture.hidden then
    return false
  end
  local copy = {}
  for name, value in pairs(event) do copy[name] = value end
  copy.type = kind
  if gesture then copy.button, copy.start_x, copy.start_y = gesture.button, gesture.x, gesture.y end
  local ok, result = view.timeline:give(copy)
  view.broken.input = not ok
  return ok and result == true
end

---Back at the present, lets go of what the recorded input holds down and the user does not.
---@param view wend.View
function input.catch_up(view)
  local was_past = view.was_past
  view.was_past = is_past(view)
  if view.was_past or not was_past or view.session:is_over() then return end
  for _, event in ipairs(view.session.tape:releases()) do
    if not (view.keys_down[event.key] or view.gestures[event.button]) then offer(view, event.type, event) end
  end
end

---Whether an event can only be meant for the scenario.
---@param event wend.InputEvent
---@return boolean
local function is_for_scenario(event)
  if event.type == "press" then return event.button == "right" end
  if event.type ~= "key" or event.ctrl or event.alt or keys.binding_of(event) then return false end
  return not DESKTOP_KEYS[event.key:match("%S*$")]
end

---@type table<string, fun(view: wend.View, event: wend.InputEvent, screen: wend.Screen)>
local on = {}

function on.quit(view) view.quit = true end

function on.key(view, event)
  view.keys_down[event.key] = true
  view.key_claimed = offer(view, "key", event)
  if not view.key_claimed or event.ctrl and event.key == "q" then keys.press(view, event) end
end

function on.key_repeat(view, event)
  if not view.key_claimed then keys.press(view, event) end
end

function on.key_release(view, event)
  view.keys_down[event.key] = nil
  offer(view, "key_release", event)
end

function on.wheel(view, event)
  view.fit = false
  view.camera:zoom_at(event.screen_x, event.screen_y, ZOOM_A_NOTCH ^ event.turn)
end

function on.press(view, event)
  ---@type wend.Gesture
  local gesture = { button = event.button, x = event.x, y = event.y, screen_x = event.screen_x,
    screen_y = event.screen_y, hidden = is_past(view) }
  view.gestures[event.button] = gesture
  gesture.claimed = offer(view, "press", event, gesture)
end

function on.move(view, event)
  local panned = false
  for _, gesture in pairs(view.gestures) do
    local dx, dy = event.screen_x - gesture.screen_x, event.screen_y - gesture.screen_y
    if gesture.dragging or dx * dx + dy * dy > DRAG_POINTS ^ 2 then
      gesture.dragging, gesture.screen_x, gesture.screen_y = true, event.screen_x, event.screen_y
      gesture.claimed = offer(view, "drag", event, gesture) or gesture.claimed
      if not (gesture.claimed or panned) then
        panned, view.fit, view.following = true, false, false
        view.camera:pan(dx, dy)
      end
    end
  end
end

function on.release(view, event, screen)
  local gesture, world = view.gestures[event.button], view.session.scene.world
  if not gesture then return end
  view.gestures[event.button] = nil
  offer(view, "release", event, gesture)
  if gesture.dragging or offer(view, "click", event, gesture) then return end
  if gesture.claimed or event.button ~= "left" then return end
  local id = screen:pick(world, event.x, event.y, PICK_POINTS / view.camera.zoom, view:is_exact())
  view.selected = id and world:agent(id)
end

---@param view wend.View
---@param event wend.InputEvent
---@param screen wend.Screen
function input.take(view, event, screen)
  event.x, event.y = view.camera:to_world(event.screen_x, event.screen_y)
  if event.type == "key" or event.type == "press" then view:touch() end
  if not scrubber.take(view, event) then
    local wants_control = not view.scrubbing and view.session.scene.script.input and is_for_scenario(event)
    if wants_control and view.timeline:take_over() then
      view:notify("You have taken over")
      input.catch_up(view)
    end
    on[event.type](view, event, screen)
  end
  view:refresh(screen)
  input.catch_up(view)
end

return input
