-- A grid's questions about routes. They change nothing.
local check = require "wend.check"
local core = require "wend.core"
local portals = require "wend.portal"

local questions = {}

---A box of cells, which may reach outside the grid.
---@class wend.CellArea
---@field i integer
---@field j integer
---@field width? integer Default 1.
---@field height? integer Default 1.

---A route's `{x, y}`.
---@class wend.RoutePoint
---@field [integer] number
---@field portal? wend.Portal The one by which the route gets here.

---@class wend.QuestionOptions
---@field radius? number Default 0.
---@field class? string Whose walls and costs count. Default: anyone's.
---@field within? number End on the cheapest spot this near to the goal.
---@field touch? boolean|wend.CellArea End on the cheapest spot beside the goal's cell, or beside this area.
---@field blocked? wend.CellArea Taken as wall, for this question only.

---@class wend.FindPathOptions: wend.QuestionOptions
---@field smooth? boolean Default true. Unsmoothed, it has a point wherever the 8-way path turns.
---@field fast? boolean Search as `go_to` does, which is within a few percent of the cheapest.

---@class wend.NearestOptions: wend.QuestionOptions
---@field max_cost? number Goals that cost more are out of reach.
---@field fast? boolean Search as `go_to` does, which is within a few percent of the cheapest.

local SHARED = "radius class within touch blocked"
local LINE = check.set(SHARED)
local FIND_PATH, NEAREST = check.set(SHARED .. " smooth fast"), check.set(SHARED .. " max_cost fast")

---The cheapest route, from the very start to the very goal.
---@param grid wend.Grid
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param options? wend.FindPathOptions
---@return wend.RoutePoint[]? points
---@return number|string length_or_reason
---@return number? cost The sum of distance times route cost, and of the portals' route costs.
function questions.find_path(grid, x0, y0, x1, y1, options)
  check.options(options, FIND_PATH, "find_path")
  local points, length, cost, has_hop = core.find_path(grid, x0, y0, x1, y1, options)
  if not points then return nil, length end
  if has_hop then portals.name_hops(points, grid) end
  return points, length, cost
end

---The goal that is the cheapest to walk to, or nil if none can be reached.
---@param grid wend.Grid
---@param x number
---@param y number
---@param goals wend.Points|wend.Path
---@param options? wend.NearestOptions
---@return integer? index
---@return number? cost Of its unsmoothed route.
function questions.nearest(grid, x, y, goals, options)
  check.options(options, NEAREST, "nearest")
  if getmetatable(goals) == "wend.path" then goals = core.path_points(goals --[[@as wend.Path]]) end
  return core.nearest(grid, x, y, goals --[[@as wend.Points]], options)
end

---Whether `find_path` would find a route. It needs no search.
---@param grid wend.Grid
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param options? wend.QuestionOptions|number Or only a radius.
---@return boolean
function questions.reachable(grid, x0, y0, x1, y1, options)
  if type(options) == "table" then check.options(options, LINE, "reachable") end
  return core.reachable(grid, x0, y0, x1, y1, options)
end

---Where a moving disc's centre is when it first touches a wall, or nil.
---@param grid wend.Grid
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param options? wend.QuestionOptions|number Or only a radius.
---@return number? x
---@return number? y
---@return number? normal_x
---@return number? normal_y
function questions.raycast(grid, x0, y0, x1, y1, options)
  if type(options) == "table" then check.options(options, LINE, "raycast") end
  return core.raycast(grid, x0, y0, x1, y1, options)
end

return questions
