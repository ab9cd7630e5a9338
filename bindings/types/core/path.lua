---@meta _
-- Paths: bindings/lua/path.c.

---@class wend.core
local core = {}

---Copies points into a path that any number of agents can share.
---@param points wend.Points|wend.Path
---@return wend.Path
function core.new_path(points) end

---@param path wend.Path
---@return integer
function core.path_count(path) end

---@param path wend.Path
---@return number
function core.path_length(path) end

---A new list of its points, as `{x, y}` pairs.
---@param path wend.Path
---@return number[][]
function core.path_points(path) end
