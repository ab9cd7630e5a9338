-- Hands each event to the scenario, and then, unless it returns true, to the viewer.
local keys = require "wend.viewer.keys"

local input = {}

local DRAG_POINTS, PICK_POINTS, ZOOM_A_NOTCH = 4, 6, 1.2

---From a button going down to its coming up.
---@class wend.Gesture
---@field button string
---@field x number Where it started, in the world.
---@field y number
---@field screen_x number Where the pointer was when last acted on.
---@field screen_y number
---@field claimed? boolean By the scenario.
---@field dragging? boolean

---@param view wend.View
---@param kind string
---@param event wend.InputEvent
---@param gesture? wend.Gesture
---@return boolean claimed
local function offer(view, kind, event, gesture)
  local scene = view.session.scene
  if not scene.script.input then return false end
  local copy = {}
  for name, value in pairs(event) do copy[name] = value end
  copy.type = kind
  if gesture then copy.button, copy.start_x, copy.start_y = gesture.button, gesture.x, gesture.y end
  return view:call("input", scene.script.input, scene.world, copy) == true
end

---@type table<string, fun(view: wend.View, event: wend.InputEvent, screen: wend.Screen)>
local on = {}

function on.quit(view) view.quit = true end

function on.key(view, event)
  view.key_claimed = offer(view, "key", event)
  if not view.key_claimed or event.ctrl and event.key == "q" then keys.press(view, event) end
end

function on.key_repeat(view, event)
  if not view.key_claimed then keys.press(view, event) end
end

function on.key_release(view, event) offer(view, "key_release", event) end

function on.wheel(view, event)
  view.fit = false
  view.camera:zoom_at(event.screen_x, event.screen_y, ZOOM_A_NOTCH ^ event.turn)
end

function on.press(view, event)
  ---@type wend.Gesture
  local gesture = { button = event.button, x = event.x, y = event.y, screen_x = event.screen_x,
    screen_y = event.screen_y }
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

---Handles all the events that are waiting.
---@param view wend.View
---@param screen wend.Screen
function input.handle(view, screen)
  for event in screen.next_event, screen do
    event.x, event.y = view.camera:to_world(event.screen_x, event.screen_y)
    if event.type == "key" or event.type == "press" then view:touch() end
    on[event.type](view, event, screen)
    view:refresh(screen)
  end
end

return input
