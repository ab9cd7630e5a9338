---@meta wend.sdl
-- What the viewer needs of SDL2: bindings/sdl. Colours are 0xRRGGBBAA. Sizes on a screen are in points, which are
-- pixels except on a high-density display.

local sdl = {}

---@class wend.InputEvent
---@field type string A scenario gets "key", "key_release", "press", "click", "drag" and "release".
---@field key? string In lower case: "a", "space", "left", "f1".
---@field button? "left"|"middle"|"right"|"back"|"forward"
---@field x number The pointer, in the world.
---@field y number
---@field screen_x number The pointer, from the window's top left.
---@field screen_y number
---@field start_x? number Where the button went down, in the world.
---@field start_y? number
---@field shift boolean
---@field ctrl boolean
---@field alt boolean
---@field turn? number Of the wheel.

---Whose map to draw: a class's name, or true for an agent with no class.
---@alias wend.Viewpoint string|true

---@class wend.TerrainSwatch
---@field name string
---@field color number As it is drawn.
---@field cost number From the viewpoint.

---@class wend.Screen
local Screen = {} -- luacheck: ignore 241

---@param title string
---@param width integer
---@param height integer
---@return wend.Screen? screen
---@return string? message
function sdl.window(title, width, height) end

---A screen in memory, which needs no display.
---@param width integer
---@param height integer
---@return wend.Screen? screen
---@return string? message
function sdl.picture(width, height) end

function Screen:close() end

---Also takes in a change of size, so call it before each frame.
---@return number width
---@return number height
function Screen:size() end

---@return integer hertz
function Screen:refresh_rate() end

---@param title string
function Screen:set_title(title) end

---@param path string
---@return boolean is_font
function Screen:set_font(path) end

---Without `x` and `y`. Its type is "quit", "key", "key_repeat", "key_release", "press", "move", "release" or "wheel".
---@return wend.InputEvent?
function Screen:next_event() end

---@param color number
function Screen:clear(color) end

function Screen:present() end

---For a window, call it before `present`.
---@param path string
---@return true? ok
---@return string? message
function Screen:save(path) end

--- Shapes

---Sets the units of what follows. With no arguments they are points, from the top left.
---@param left? number
---@param top? number
---@param zoom? number Points to a unit.
function Screen:look(left, top, zoom) end

---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param color number
---@param width number
function Screen:line(x0, y0, x1, y1, color, width) end

---@param x number
---@param y number
---@param radius number
---@param color number
---@param stroke? number The outline's width. Nil fills it.
function Screen:circle(x, y, radius, color, stroke) end

---@param x number
---@param y number
---@param width number
---@param height number
---@param color number
---@param stroke? number The outline's width. Nil fills it.
---@param corner? number A radius.
function Screen:rectangle(x, y, width, height, color, stroke, corner) end

---@param boxes number[] x, y, width, height, and so on.
---@param color number
function Screen:rectangles(boxes, color) end

---@param text string One line.
---@param x number
---@param y number Of its middle.
---@param size number In points.
---@param color number
---@param align? number The part of its width that lies left of x.
function Screen:text(text, x, y, size, color, align) end

---@param text string
---@param size number
---@return number points
function Screen:text_width(text, size) end

--- Grids

---@param grid wend.Grid
---@param wall_color number
---@param slow_color number Of cells with no terrain, at its strongest.
---@param fast_color number Likewise.
---@param chosen table<string, number> Colours by terrain.
---@param viewpoint? wend.Viewpoint
---@return wend.TerrainSwatch[] in_view
function Screen:terrain(grid, wall_color, slow_color, fast_color, chosen, viewpoint) end

---@param grid wend.Grid
---@param color number
---@param viewpoint? wend.Viewpoint Leaves out those that it may not use.
function Screen:portals(grid, color, viewpoint) end

---A dashed arc, as between the ends of a portal.
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param color number
function Screen:hop(x0, y0, x1, y1, color) end

--- Agents

---Reads the agents in view into batches, for the four calls that follow.
---@param world wend.World
---@param colors? table<string, number> By tag. Nil colours by order.
---@param exact? boolean As at the last tick, not between ticks.
---@return table<string, number> legend
---@return integer in_view
function Screen:gather(world, colors, exact) end

function Screen:agents() end

---Also extends them.
---@param world wend.World
function Screen:trails(world) end

---@param world wend.World
function Screen:paths(world) end

---@param world wend.World
function Screen:goals(world) end

---Marks the agents that give way, and those that they give way to.
---@param world wend.World
---@param color number
function Screen:waits(world, color) end

function Screen:forget_trails() end

---Of the agents and the points ahead of them; nothing for an empty world.
---@param world wend.World
---@return number left, number top, number right, number bottom
function Screen:bounds(world) end

---@param world wend.World
---@param x number
---@param y number
---@param slack number How far outside an agent still counts.
---@param exact? boolean
---@return integer? id
function Screen:pick(world, x, y, slack, exact) end

return sdl
