-- What `scenario.draw` draws on.
local check = require "wend.check"
local colors = require "wend.viewer.colors"
local core = require "wend.core"

local STROKE_POINTS, TEXT_SIZE, LARGEST_TEXT, LINE_HEIGHT = 1.5, 13, 200, 1.35

---@class wend.Style
---@field color? wend.Color
---@field fill? boolean Circles and rectangles. Default false.
---@field width? number Of a line or an outline, in world units. Default: a thin one at any zoom.
---@field corner? number The radius of a rectangle's corners.
---@field size? number Of text, in pixels. Default 13.
---@field align? "left"|"center"|"right" Of text.

---@class wend.Canvas
---@field width number Of the view, in pixels.
---@field height number
---@field pixel number The size of a pixel, in world units.
---@field _screen wend.Screen|false False once `draw` has returned.
---@field _view wend.View
---@field _draw_agents fun()
---@field _screen_texts table[]
local Canvas = {}
Canvas.__index = Canvas

local STYLES = {
  line = check.set "color width",
  circle = check.set "color fill width",
  rectangle = check.set "color fill width corner",
  text = check.set "color size align",
}
local ALIGNMENTS = { left = 0, center = 0.5, right = 1 }
local PLAIN = {}

---@param canvas any
---@return wend.Screen
local function screen_of(canvas)
  if getmetatable(canvas) ~= Canvas then
    check.fail("expected the canvas, got %s (call methods with ':', not '.')", core.describe(canvas))
  end
  if not canvas._screen then check.fail("a canvas is good only until scenario.draw returns") end
  return canvas._screen
end

---@param value any
---@param name string
---@return number
local function finite(value, name)
  if type(value) ~= "number" or value - value ~= 0 then
    check.fail("%s must be a finite number, got %s", name, core.describe(value))
  end
  return value
end

---@param value any
---@param name string
---@return number
local function length(value, name)
  if finite(value, name) < 0 then check.fail("%s must not be negative, got %s", name, core.describe(value)) end
  return value
end

---@param style any A colour alone will do.
---@param shape string
---@return wend.Style style
---@return number color
local function read_style(style, shape)
  if style == nil then return PLAIN, colors.text end
  if type(style) ~= "table" or style[1] ~= nil then return PLAIN, colors.parse(style) end
  check.options(style, STYLES[shape], shape)
  return style, style.color == nil and colors.text or colors.parse(style.color)
end

---@param canvas wend.Canvas
---@param style wend.Style
---@return number width
local function stroke_of(canvas, style)
  return style.width == nil and STROKE_POINTS * canvas.pixel or length(style.width, "the style's width")
end

---@param canvas wend.Canvas
---@param style wend.Style
---@return number? width Nil if it is filled.
local function outline_of(canvas, style)
  if style.fill ~= nil then check.type(style.fill, "boolean", "fill") end
  return not style.fill and stroke_of(canvas, style) or nil
end

---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param style? wend.Style|wend.Color
function Canvas:line(x0, y0, x1, y1, style)
  local screen, options, color = screen_of(self), read_style(style, "line")
  screen:line(finite(x0, "x0"), finite(y0, "y0"), finite(x1, "x1"), finite(y1, "y1"), color, stroke_of(self, options))
end

---@param x number
---@param y number
---@param radius number
---@param style? wend.Style|wend.Color
function Canvas:circle(x, y, radius, style)
  local screen, options, color = screen_of(self), read_style(style, "circle")
  screen:circle(finite(x, "x"), finite(y, "y"), length(radius, "radius"), color, outline_of(self, options))
end

---@param x number Of its top left.
---@param y number
---@param width number Negative goes left, as a drag may.
---@param height number
---@param style? wend.Style|wend.Color
function Canvas:rectangle(x, y, width, height, style)
  local screen, options, color = screen_of(self), read_style(style, "rectangle")
  x, y = finite(x, "x") + math.min(finite(width, "width"), 0), finite(y, "y") + math.min(finite(height, "height"), 0)
  screen:rectangle(x, y, math.abs(width), math.abs(height), color, outline_of(self, options),
    length(options.corner or 0, "corner"))
end

---Fills many rectangles at once.
---@param boxes number[] x, y, width, height, and so on.
---@param color? wend.Color
function Canvas:rectangles(boxes, color)
  local screen = screen_of(self)
  check.type(boxes, "table", "the rectangles")
  screen:rectangles(boxes, color and colors.parse(color) or colors.text)
end

---@param x any
---@param y any
---@param text any
---@param style any
---@param default_align string
---@return table
local function read_text(x, y, text, style, default_align)
  x, y = finite(x, "x"), finite(y, "y")
  if type(text) ~= "number" then check.type(text, "string", "text") end
  local options, color = read_style(style, "text")
  local size = finite(options.size or TEXT_SIZE, "size")
  if size < 1 or size > LARGEST_TEXT then
    check.fail("size must be from 1 to %d pixels, got %s", LARGEST_TEXT, core.describe(size))
  end
  local align = check.choice(options.align or default_align, ALIGNMENTS, "alignment")
  return { x = x, y = y, text = text, size = size, color = color, align = align }
end

---@param screen wend.Screen
---@param label table
---@param pixel number
local function write(screen, label, pixel)
  local y = label.y
  for line in (label.text .. "\n"):gmatch("(.-)\n") do
    screen:text(line, label.x, y, label.size, label.color, label.align)
    y = y + label.size * LINE_HEIGHT * pixel
  end
end

---Text centred on a point of the world. Its size does not follow the zoom.
---@param x number
---@param y number
---@param text string|number
---@param style? wend.Style|wend.Color
function Canvas:text(x, y, text, style) write(screen_of(self), read_text(x, y, text, style, "center"), self.pixel) end

---Text with its top left at a pixel of the window, over all else that the scenario draws.
---@param x number
---@param y number
---@param text string|number
---@param style? wend.Style|wend.Color
function Canvas:screen_text(x, y, text, style)
  screen_of(self)
  local label = read_text(x, y, text, style, "left")
  label.y = label.y + label.size / 2
  self._screen_texts[#self._screen_texts + 1] = label
end

---Draws the agents now, so that what follows lies over them. Otherwise they are drawn after `draw`.
function Canvas:agents()
  screen_of(self)
  self._draw_agents()
end

---Where an agent is drawn in this frame.
---@param agent wend.Agent
---@return number x
---@return number y
---@return number heading
function Canvas:position(agent)
  screen_of(self)
  core.record(agent)
  return self._view:position_of(agent)
end

local canvases = {}

---@param view wend.View
---@param screen wend.Screen
---@param draw_agents fun()
---@return wend.Canvas
function canvases.open(view, screen, draw_agents)
  local camera = view.camera
  return setmetatable({
    width = camera.width, height = camera.height, pixel = 1 / camera.zoom,
    _screen = screen, _view = view, _draw_agents = draw_agents, _screen_texts = {},
  }, Canvas)
end

---Draws its text at screen positions, and leaves the screen in those units.
---@param canvas wend.Canvas
function canvases.close(canvas)
  local screen = screen_of(canvas)
  canvas._screen = false
  screen:look()
  for _, label in ipairs(canvas._screen_texts) do write(screen, label, 1) end
end

return canvases
