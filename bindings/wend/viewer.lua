-- wend view, and --screenshot.
local fonts = require "wend.viewer.fonts"
local frame = require "wend.viewer.frame"
local new_view = require "wend.viewer.view"
local window = require "wend.viewer.window"

local DEFAULT_SIZE, NO_SUCH_FILE = { 1280, 720 }, 2
local NOT_BUILT = "the viewer was not built, as SDL2 was missing: install libsdl2-dev, libsdl2-ttf-dev and libpng-dev "
  .. "(Debian, Ubuntu), then rebuild wend with make"

---@class wend.Viewer
---@field sdl any
---@field size integer[]
---@field view? wend.View The window's, so that a last picture shows what the user was looking at.
local Viewer = {}
Viewer.__index = Viewer

---Shows the session in a window, until it is over or the user ends it.
---@param session wend.Session
---@return true? ok
---@return string? message
function Viewer:run(session)
  local screen, message = self.sdl.window("wend", self.size[1], self.size[2])
  if not screen then return nil, message .. "\nwend: `wend run --watch` and `--screenshot OUT.png` need no display" end
  fonts.load(screen)
  self.view = new_view(session, session.arguments.timeline)
  window.run(self.view, screen)
  screen:close()
  return true
end

---Saves a picture of the last tick. It needs no display.
---@param session wend.Session
---@param path string
---@return true? ok
---@return string? message
function Viewer:screenshot(session, path)
  local screen, message = self.sdl.picture(self.size[1], self.size[2])
  if not screen then return nil, message end
  fonts.load(screen)
  local view = self.view or new_view(session, 0)
  view.still = true
  frame.draw(view, screen)
  local saved, cause = screen:save(path)
  screen:close()
  if not saved then return nil, "cannot write the screenshot " .. cause end
  return true
end

---Leaves the path as it found it.
---@param path string
---@return string? cause
local function why_unwritable(path)
  local existing, _, error_number = io.open(path, "rb")
  if existing then existing:close() end
  local file, cause = io.open(path, "ab")
  if not file then return cause end
  file:close()
  if error_number == NO_SUCH_FILE then os.remove(path) end
end

---@param arguments wend.Arguments
---@return wend.Viewer? viewer
---@return string? message
local function prepare(arguments)
  local found, sdl = pcall(require, "wend.sdl")
  if not found then
    if sdl:find("module 'wend.sdl' not found", 1, true) then return nil, NOT_BUILT end
    return nil, ("the viewer cannot be loaded; install libsdl2-dev and libsdl2-ttf-dev, and rebuild: %s"):format(sdl)
  end
  local cause = arguments.screenshot and why_unwritable(arguments.screenshot)
  if cause then return nil, "cannot write the screenshot " .. cause end
  return (setmetatable({ sdl = sdl, size = arguments.size or DEFAULT_SIZE }, Viewer))
end

return { prepare = prepare }
