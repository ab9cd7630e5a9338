-- Paths that any number of agents share.
local class = require "wend.class"
local core = require "wend.core"

---`{{x, y}, ...}`, `{{x = , y = }, ...}` or `{x1, y1, ...}`.
---@alias wend.Points number[][]|{ x: number, y: number }[]|number[]|wend.RoutePoint[]

---An immutable list of points. `#path` is how many.
---@class wend.Path
---@field length number Read-only.
---@operator len: integer
local Path = { points = core.path_points }

local metatable = class({
  name = "path",
  methods = Path,
  get = { length = core.path_length },
  tostring = function(path) return ("path of %d points"):format(core.path_count(path)) end,
}, core.metatables["wend.path"])
metatable.__len = core.path_count

return { new = core.new_path }
