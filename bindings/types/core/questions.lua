---@meta _
-- Questions about routes: bindings/lua/questions.c.

---@class wend.core
local core = {}

---@param grid wend.Grid
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param options? wend.QuestionOptions|number
---@return number? x
---@return number? y
---@return number? normal_x
---@return number? normal_y
function core.raycast(grid, x0, y0, x1, y1, options) end

---@param grid wend.Grid
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param options? wend.QuestionOptions|number
---@return boolean
function core.reachable(grid, x0, y0, x1, y1, options) end

---@param grid wend.Grid
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param options? wend.FindPathOptions
---@return wend.RoutePoint[]? points
---@return number|string length_or_reason
---@return number? cost
---@return boolean? has_hop Whether the `portal` of any point is set, to an id.
function core.find_path(grid, x0, y0, x1, y1, options) end

---@param grid wend.Grid
---@param x number
---@param y number
---@param goals wend.Points
---@param options? wend.NearestOptions
---@return integer? index
---@return number? cost
function core.nearest(grid, x, y, goals, options) end
