-- Draws the frames of the README's animation: tools/lua 5.4 tools/animation.lua FOLDER
-- The viewer is the real one, under scripted input. Only the pointer, the captions and the edited line are drawn here.
local colors = require "wend.viewer.colors"
local new_puppet = require "tools.puppet"
local panel = require "wend.viewer.panel"

local WIDTH, HEIGHT, FRAMES_A_SECOND = 800, 450, 12.5
local LINE_START, LINE_END = 'troop:go_to(event.x, event.y, { formation = "', '" })'
local SCENARIO = [[
local wend = require "wend"

local scenario = {
  world = { agent = { radius = 0.45, speed = 9, avoid = true, tags = "troop" } },
  view = { area = { y = -4, width = 48, height = 25.2 }, colors = { troop = "orange" }, grid = false, waits = false },
}

function scenario.setup(world)
  world.grid = wend.grid { x = -1, y = -5, width = 50, height = 27 }
  for _, rock in ipairs { { 14, 17, 3, 10 }, { 14, 0, 3, 9 }, { 31, 12, 3, 4 }, { 36, 23, 8, 4 } } do
    world.grid:fill(rock[1], rock[2], rock[3], rock[4], wend.WALL)
  end
  for at = 0, 11 do world:spawn { x = 3 + at %% 4 * 1.3, y = 7 + math.floor(at / 4) * 1.3 } end
  world.data = { troop = world:group "troop", flags = {} }
end

function scenario.input(world, event)
  if event.type ~= "press" then return end
  local troop = world.data.troop
  %s
  table.insert(world.data.flags, { x = event.x, y = event.y, time = world.time })
end

function scenario.draw(world, canvas)
  for _, flag in ipairs(world.data.flags) do
    local age = world.time - flag.time
    canvas:circle(flag.x, flag.y, 0.25, { color = "green", fill = true })
    canvas:circle(flag.x, flag.y, 0.8 + math.max(2 - 6 * age, 0), { color = "green", width = 0.12 })
  end
end

return scenario
]]

local folder = assert(arg[1], "usage: animation.lua FOLDER")
local path = folder .. "/troop.lua"

local function save(formation)
  local file = assert(io.open(path, "w"))
  file:write(SCENARIO:format(LINE_START .. formation .. LINE_END))
  file:close()
end

save "cluster"
local puppet = new_puppet(path, "--size", WIDTH .. "x" .. HEIGHT)
local screen, frames, caption, typed = puppet.screen, 0, "", nil

local function draw_pointer()
  local x, y = puppet.x, puppet.y
  for _, layer in ipairs { { 0x000000FF, 5.5 }, { 0xFFFFFFFF, 2.5 } } do
    for _, tip in ipairs { { 0, 12 }, { 9, 8 }, { 8, 18 } } do
      screen:line(x, y, x + tip[1], y + tip[2], layer[1], layer[2])
    end
  end
end

local function draw_editor()
  local x, y, size = 150, 120, 16
  panel.box(screen, x - 20, y - 46, 540, 72, colors.accent)
  screen:text("troop.lua", x, y - 27, panel.TEXT, colors.dim)
  for _, part in ipairs { { LINE_START, colors.text }, { typed .. "|", colors.edit }, { LINE_END, colors.text } } do
    screen:text(part[1], x, y, size, part[2])
    x = x + screen:text_width(part[1], size)
  end
end

-- `each` gets how far along it is, up to 1.
local function film(seconds, each)
  local count = math.floor(seconds * FRAMES_A_SECOND + 0.5)
  for at = 1, count do
    if each then each(at / count) end
    puppet:frame(1 / FRAMES_A_SECOND)
    puppet:draw()
    screen:rectangle(0, 0, WIDTH, 44, colors.bar)
    screen:text(caption, WIDTH / 2, 22, 19, colors.text, 0.5)
    if typed then draw_editor() else draw_pointer() end
    frames = frames + 1
    assert(screen:save(("%s/%04d.png"):format(folder, frames)))
  end
end

local function glide(seconds, x, y)
  local from_x, from_y = puppet.x, puppet.y
  film(seconds, function(part)
    part = part * part * (3 - 2 * part)
    puppet:move(from_x + (x - from_x) * part, from_y + (y - from_y) * part)
  end)
end

caption = "Play, and give some orders."
puppet:move(250, 150)
glide(0.8, 380, 220)
puppet:click("right", 380, 220)
glide(3, 670, 200)
puppet:click("right", 670, 200)
film(2.4)
glide(0.8, puppet:place_of(puppet.session.scene.world.tick + 48))

caption = "Drag back to any moment."
puppet:send { type = "press", button = "left" }
glide(2.2, puppet:place_of(30))
puppet:send { type = "release", button = "left" }
glide(0.4, 120, 300)

caption, typed = "Edit the script, and save.", "cluster"
film(0.9)
film(0.5, function(part) typed = ("cluster"):sub(1, math.floor(7 - 7 * part)) end)
film(0.5, function(part) typed = ("line"):sub(1, math.ceil(4 * part)) end)
film(0.5)
save(typed)
film(0.7)

caption, typed = "Play on: the same clicks, with the new code.", nil
puppet:key "space"
film(7)
puppet:close()
