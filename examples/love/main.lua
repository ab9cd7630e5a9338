-- Harvest: wend in a LÖVE game. The rules are in harvest.lua; this file has the frame loop, the buttons and saves.

-- A library cannot load from inside a .love, so wend/core.so (core.dll on Windows) may lie beside it.
local LIBRARY = love.system.getOS() == "Windows" and "/?.dll;" or "/?.so;"
package.cpath = love.filesystem.getSourceBaseDirectory() .. LIBRARY .. package.cpath

local draw_farm = require "picture"
local wend = require "wend"

local ZOOM, BAR_TOP, BUTTON_WIDTH, BUTTON_HEIGHT, GAP = 2, 512, 56, 32, 8
local SAVE, POLL_SECONDS, FRAME_BUDGET = "harvest.save", 0.25, 0.012

local scene, news, until_poll = nil, "click: wall, right click: hire", 0

local function open(from) return wend.scenario("harvest.lua", { read = love.filesystem.read, from = from }) end

local function save()
  local text, message = scene:save()
  if not text then return message end
  local written, failure = love.filesystem.write(SAVE, text)
  return written and ("saved at tick %d"):format(scene.world.tick) or failure
end

local function load()
  local text = love.filesystem.read(SAVE)
  if not text then return "there is no save yet" end
  local loaded, message = open(text)
  if not loaded then return message end
  scene.world:close()
  scene = loaded
  return ("loaded tick %d"):format(scene.world.tick)
end

local BUTTONS = {
  { label = "Pause", key = "0", scale = 0 },
  { label = "1x", key = "1", scale = 1 },
  { label = "4x", key = "2", scale = 4 },
  { label = "32x", key = "3", scale = 32 },
  { label = "Save", key = "s", act = save },
  { label = "Load", key = "l", act = load },
}
for at, button in ipairs(BUTTONS) do button.x, button.y = GAP + (at - 1) * (BUTTON_WIDTH + GAP), BAR_TOP + GAP end

local function press(button)
  if button.act then news = button.act() else scene.world.time_scale = button.scale end
end

function love.load() scene = assert(open()) end

local function poll()
  local reloaded, result = scene:poll()
  if reloaded ~= false then news = reloaded and (result[1] or "reloaded") or result end
end

function love.update(dt)
  until_poll = until_poll - dt
  if until_poll <= 0 then
    until_poll = POLL_SECONDS
    poll()
    local world = scene.world
    love.window.setTitle(("Harvest: %d sheaves at %gx; %s"):format(world.data.sheaves, world.time_scale, news))
  end
  local ok, failure = pcall(scene.world.update, scene.world, dt, FRAME_BUDGET)
  if not ok then news, scene.world.time_scale = tostring(failure), 0 end -- Mend the script, and carry on.
end

local function draw_bar(world)
  for _, button in ipairs(BUTTONS) do
    local shade = button.scale == world.time_scale and 0.8 or 0.4
    love.graphics.setColor(0.2, shade * 0.6, shade)
    love.graphics.rectangle("fill", button.x, button.y, BUTTON_WIDTH, BUTTON_HEIGHT, 4)
    love.graphics.setColor(1, 1, 1)
    love.graphics.printf(button.label, button.x, button.y + 9, BUTTON_WIDTH, "center")
  end
  local status = "%d sheaves, %d workers, %.0f s\n%s"
  local left = BUTTONS[#BUTTONS].x + BUTTON_WIDTH + 2 * GAP
  love.graphics.print(status:format(world.data.sheaves, world:count(), world.time, news), left, BAR_TOP + GAP + 2)
end

function love.draw()
  love.graphics.push()
  love.graphics.scale(ZOOM)
  draw_farm(scene.world, scene.script.map)
  love.graphics.pop()
  draw_bar(scene.world)
end

function love.keypressed(key)
  if key == "escape" then love.event.quit() end
  for _, button in ipairs(BUTTONS) do
    if button.key == key then press(button) end
  end
end

function love.mousepressed(x, y, mouse_button)
  if y < BAR_TOP then
    local act = mouse_button == 1 and scene.script.toggle_wall or scene.script.hire
    return act(scene.world, x / ZOOM, y / ZOOM)
  end
  for _, button in ipairs(BUTTONS) do
    if x >= button.x and x < button.x + BUTTON_WIDTH then press(button) end
  end
end
