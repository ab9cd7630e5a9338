-- Drawing the battle. It only reads.
local units = require "rts.units"

local picture = {}

local COLORS = { blue = "#6cc4ff", red = "#ff7468" }
local DARK, FLASH = "#10141c", 0.2

-- Each shape is lines in the unit's own frame and radii: from, to, width, and whether it is dark.
local SHAPES = {
  infantry = { { 0, 0, 0, 0, 2 }, { 0, 0, 1, 0, 0.4, true } },
  tank = { { -0.6, -0.5, 0.6, -0.5, 0.6 }, { -0.6, 0.5, 0.6, 0.5, 0.6 }, { 0, 0, 0, 0, 1.3 }, { 0, 0, 0, 0, 0.7, true },
    { 0, 0, 1.3, 0, 0.2 } },
  flyer = { { 1, 0, -0.7, -1.1, 0.4 }, { 1, 0, -0.7, 1.1, 0.4 }, { 1, 0, -0.6, 0, 0.4 } },
  boat = { { -0.7, 0, 0.5, 0, 1.1 }, { 0, 0, 1.2, 0, 0.6 }, { -0.5, 0, 0.1, 0, 0.45, true } },
  bunker = { { 0, 0, 0, 0, 1.5 }, { 0, 0, 0.9, 0, 0.3, true } },
}

local function draw_unit(canvas, unit)
  local data, radius, x, y, heading = unit.data, unit.radius, canvas:position(unit)
  local cos, sin = radius * math.cos(heading), radius * math.sin(heading)
  if unit:is("selected") then canvas:circle(x, y, radius + 0.15, "#6fdc8c90") end
  for _, line in ipairs(SHAPES[data.kind]) do
    canvas:line(x + line[1] * cos - line[2] * sin, y + line[1] * sin + line[2] * cos,
      x + line[3] * cos - line[4] * sin, y + line[3] * sin + line[4] * cos,
      { color = line[6] and DARK or COLORS[data.side], width = line[5] * radius })
  end
  local health = data.hp / units.KINDS[data.kind].hp
  if health < 1 then
    canvas:rectangle(x - radius, y - radius - 0.3, 2 * radius * health, 0.14, { color = "green", fill = true })
  end
  local shot = data.shot
  if shot and unit.world.time - shot.time < FLASH then canvas:line(x, y, shot.x, shot.y, "yellow") end
end

function picture.draw(world, canvas)
  local data = world.data
  canvas:agents() -- The viewer's own discs, which these shapes cover.
  for unit in world:agents("selected") do
    for _, order in ipairs(unit.data.errand or unit:orders()) do
      local x, y = order:goal()
      canvas:circle(x, y, 0.15, { color = "#6fdc8c70", fill = true })
    end
  end
  for _, layer in ipairs { "sea", "ground", "air" } do
    for unit in world:agents(layer) do draw_unit(canvas, unit) end
  end
  if data.box then canvas:rectangle(data.box.x, data.box.y, data.box.width, data.box.height, "green") end
  if data.refusal and world.time - data.refusal.time < 2 then
    local site = data.refusal.site
    canvas:rectangle(site.i, site.j, site.width, site.height, "red")
    canvas:text(site.i + 1, site.j - 0.6, data.refusal.reason, "red")
  end
  canvas:screen_text(40, 12, ("%d blue, %d red"):format(world:count("blue"), world:count("red")), { size = 18 })
  for key, name in ipairs(units.FORMATIONS) do
    canvas:screen_text(40 + 64 * (key - 1), 38, key .. " " .. name, name == data.formation and "yellow" or "grey")
  end
  canvas:screen_text(40, 60, "Right click: march, with Ctrl to attack or Shift to queue", "grey")
  canvas:screen_text(40, 78, "S: hold position    B: build a bunker", "grey")
end

return picture
