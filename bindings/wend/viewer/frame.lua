-- Draws a frame, layer by layer from the ground up.
local canvases = require "wend.viewer.canvas"
local colors = require "wend.viewer.colors"
local ground = require "wend.viewer.ground"
local help = require "wend.viewer.help"
local inspector = require "wend.viewer.inspector"
local messages = require "wend.viewer.messages"
local scrubber = require "wend.viewer.scrubber"
local status = require "wend.viewer.status"
local wend = require "wend"

local LEAST_GRID_POINTS, DRAW_CHECK_SECONDS, MOST_AGENTS_CHECKED = 32, 1, 20000

local frame = {}

---@param grid wend.Grid
---@return number[] area Left, top, right, bottom.
local function area_of(grid)
  return { grid.x, grid.y, grid.x + grid.width * grid.cell, grid.y + grid.height * grid.cell }
end

---@param view wend.View
---@param screen wend.Screen
local function aim_camera(view, screen)
  local camera, area = view.camera, view.settings.area
  camera.width, camera.height = screen:size()
  camera.height = math.max(camera.height - status.HEIGHT, 1)
  if view.fit == "wanted" then
    local grid = view.world.grid
    local found = area or grid and area_of(grid) or { screen:bounds(view.world) }
    view.fitted = found[1] and found or view.fitted
    -- It is fitted again once it has agents, and once behaviours, which start after a tick, have given orders.
    if found[1] and view.world.tick > 0 then view.fit = "kept" end
  end
  if view.fit then camera:fit(view.fitted, not area) end
  if view.following then camera.x, camera.y = view:position_of(view.selected) end
end

---Lines at round numbers, and the axes.
---@param camera wend.Camera
---@param screen wend.Screen
local function draw_ruling(camera, screen)
  local pixel = 1 / camera.zoom
  local least = LEAST_GRID_POINTS * pixel
  local step = 10 ^ math.ceil(math.log(least) / math.log(10))
  step = step / 5 >= least and step / 5 or step / 2 >= least and step / 2 or step
  local left, top = camera:to_world(0, 0)
  local width, height = camera.width * pixel, camera.height * pixel
  for at = math.ceil(left / step), math.floor((left + width) / step) do
    screen:rectangle(at * step, top, pixel, height, at == 0 and colors.axis or colors.grid)
  end
  for at = math.ceil(top / step), math.floor((top + height) / step) do
    screen:rectangle(left, at * step, width, pixel, at == 0 and colors.axis or colors.grid)
  end
end

---Now and then it checks that `draw` only reads, as one that does not makes a viewed run differ from a headless one.
---@param view wend.View
---@param draw function
---@param canvas wend.Canvas
local function call_draw(view, draw, canvas)
  local world = view.session.scene.world
  local hash = wend.now() >= view.next_draw_check and world:count() <= MOST_AGENTS_CHECKED and world:hash()
  view:call("draw", draw, world, canvas)
  if not hash then return end
  view.next_draw_check = wend.now() + DRAW_CHECK_SECONDS
  if world:hash() == hash then return end
  view.next_draw_check = math.huge
  view.draw_warning = "scenario.draw changed the world (an order, or world:random?), so viewing changes the outcome"
  io.stderr:write("wend: warning: ", view.draw_warning, "\n")
end

---@param view wend.View
---@param screen wend.Screen
---@return table<string, number> legend
---@return wend.TerrainSwatch[] terrains
local function draw_world(view, screen)
  local world, show, agents_drawn = view.session.scene.world, view.show, false
  view.camera:apply(screen)
  local legend = screen:gather(world, not show.states and view.settings.colors or nil, view:is_exact())
  local function draw_agents()
    if agents_drawn then return end
    agents_drawn = true
    if show.paths then screen:paths(world) end
    if show.goals then screen:goals(world) end
    if show.trails then screen:trails(world) else screen:forget_trails() end
    screen:agents()
    if show.waits then screen:waits(world, colors.waiting) end
  end

  if show.grid then draw_ruling(view.camera, screen) end
  local terrains = ground.draw(view, screen)
  local canvas, draw = canvases.open(view, screen, draw_agents), view.session.scene.script.draw
  if draw then call_draw(view, draw, canvas) end
  draw_agents()
  view:refresh(screen)
  inspector.mark(view, screen)
  canvases.close(canvas)
  return legend, terrains
end

---@param view wend.View
---@param screen wend.Screen
function frame.draw(view, screen)
  view:refresh(screen)
  aim_camera(view, screen)
  screen:clear(view.settings.background)
  local legend, terrains = draw_world(view, screen)
  ground.draw_key(view, screen, terrains, scrubber.top(view))
  inspector.draw(view, screen)
  status.draw(view, screen, legend)
  messages.draw(view, screen)
  scrubber.draw(view, screen)
  if view.show.help and not view.still then help.draw(view, screen) end
end

return frame
