-- The world's grid: its cells, its portals, and a key to its terrains.
local colors = require "wend.viewer.colors"
local panel = require "wend.viewer.panel"
local wend = require "wend"

local ground = {}

local RIM_POINTS, SWATCH, GAP, KEY_HEIGHT = 2, 12, 16, 26

---@param view wend.View
---@return wend.Viewpoint?
local function viewpoint_of(view)
  if view.show.class and view.selected then return view.selected.class or true end
end

---Whose map is shown, if it is an agent's.
---@param view wend.View
---@return string?
function ground.caption(view)
  local viewpoint = view.session.scene.world.grid and viewpoint_of(view)
  if viewpoint then return viewpoint == true and "map with no class" or "map for " .. viewpoint end
end

---@param cost number
---@return string
function ground.describe_cost(cost) return cost == wend.WALL and "wall" or ("×%.2g"):format(1 / cost) end

---The cells, a rim for the wall that is all around, and the portals.
---@param view wend.View
---@param screen wend.Screen
---@return wend.TerrainSwatch[] in_view
function ground.draw(view, screen)
  local grid = view.world.grid
  if not grid then return {} end
  local in_view = screen:terrain(grid, colors.wall, colors.mud, colors.road, view.settings.terrains, viewpoint_of(view))
  local rim, width, height = RIM_POINTS / view.camera.zoom, grid.width * grid.cell, grid.height * grid.cell
  for _, offset in ipairs { -rim, height } do
    screen:rectangle(grid.x - rim, grid.y + offset, width + 2 * rim, rim, colors.wall)
  end
  for _, offset in ipairs { -rim, width } do screen:rectangle(grid.x + offset, grid.y, rim, height, colors.wall) end
  screen:portals(grid, colors.portal, viewpoint_of(view))
  return in_view
end

---A strip above the status line, of as many terrains as fit.
---@param view wend.View
---@param screen wend.Screen
---@param terrains wend.TerrainSwatch[]
---@param bottom number
function ground.draw_key(view, screen, terrains, bottom)
  local labels, width = {}, GAP
  local function add(text, color, swatch)
    local start = width + (swatch and 1.5 * SWATCH or 0)
    local finish = start + screen:text_width(text, panel.TEXT) + GAP
    if finish > view.camera.width then return false end
    labels[#labels + 1], width = { text = text, color = color, swatch = swatch, start = start }, math.ceil(finish)
    return true
  end
  local caption = ground.caption(view)
  if caption then add(caption, colors.accent) end
  for _, terrain in ipairs(terrains) do
    local text = terrain.cost == 1 and terrain.name or terrain.name .. " " .. ground.describe_cost(terrain.cost)
    if not add(text, colors.text, terrain.color) then break end
  end
  if not labels[1] then return end

  local left, middle = view.camera.width - width, bottom - KEY_HEIGHT / 2
  screen:rectangle(left, middle - KEY_HEIGHT / 2, width, KEY_HEIGHT, colors.bar)
  for _, label in ipairs(labels) do
    screen:text(label.text, left + label.start, middle, panel.TEXT, label.color)
    if label.swatch then
      local x, y = left + label.start - 1.5 * SWATCH, middle - SWATCH / 2
      screen:rectangle(x, y, SWATCH, SWATCH, view.settings.background)
      screen:rectangle(x, y, SWATCH, SWATCH, label.swatch)
    end
  end
end

return ground
