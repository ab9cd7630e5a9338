-- The objects that stand for a grid's portals.
--
-- A restore or `grid:assign` takes ids back and gives them out again, and a C host edits portals unseen. So an object
-- stands for an id together with all that the portal was made with, and is alive whenever its grid has just that.
local check = require "wend.check"
local class = require "wend.class"
local core = require "wend.core"

local portals = {}

---What a grid has in Lua, from its first portal object on.
---@class wend.GridState
---@field held table<integer, wend.Portal> By id: those that were alive at the last look, kept for their data.
---@field known table<string, wend.Portal> By key: those that are alive or may be again. The values are weak.
---@field gone table<integer, wend.Portal> By id: the last to have gone. The values are weak.
---@field copies? table The last that checkpoints made of the grid.
---@field listed_at? string The grid's hash when a checkpoint last saw to it that each portal has an object.

---@class wend.PortalOptions
---@field seconds? number How long an agent waits, in its own time. Default 0.
---@field route_cost? number Default: the side of one cell.
---@field one_way? boolean Only from the first cell to the second.
---@field classes? string|string[] Who may use it. Default: all.
---@field data? any

---Stairs, a ladder or a teleporter between two cells. Its fields are read-only, but for `data`.
---@class wend.Portal
---@field id integer
---@field grid wend.Grid
---@field i0 integer
---@field j0 integer
---@field i1 integer
---@field j1 integer
---@field seconds number
---@field route_cost number
---@field one_way boolean
---@field classes string[]? A new list; nil if all may use it.
---@field data any The script's own; an empty table unless set.
---@field _grid wend.Grid
---@field _id integer
---@field _made any[] What `core.portal` gave. Empty if it was gone before Lua saw it.
---@field _key string
---@field _data any
local Portal = {}

local WEAK_VALUES = { __mode = "v" }
local I0, J0, I1, J1, SECONDS, ROUTE_COST, ONE_WAY, CLASSES = 1, 2, 3, 4, 5, 6, 7, 8

---@param grid wend.Grid
---@return wend.GridState
local function state_of(grid)
  local own = core.grid_state(grid)
  if own.held then return own end
  own.known, own.gone = setmetatable({}, WEAK_VALUES), setmetatable({}, WEAK_VALUES)
  own.held = {}
  return own
end

---@param portal wend.Portal
---@return boolean
local function is_in_grid(portal)
  local made = portal._made
  local i0, j0, i1, j1, seconds, route_cost, one_way, classes = core.portal(portal._grid, portal._id)
  return i0 ~= nil and i0 == made[I0] and j0 == made[J0] and i1 == made[I1] and j1 == made[J1]
    and seconds == made[SECONDS] and route_cost == made[ROUTE_COST] and one_way == made[ONE_WAY]
    and classes == made[CLASSES]
end

---@param id integer
---@param made any[]
---@return string
local function key_of(id, made)
  if not made[I0] then return "" end
  return ("%d %d %d %d %d %.17g %.17g %s "):format(id, made[I0], made[J0], made[I1], made[J1], made[SECONDS],
    made[ROUTE_COST], tostring(made[ONE_WAY])) .. made[CLASSES]
end

---Whether it is alive, or a restore could make it so.
---@param portal wend.Portal
---@return boolean
function portals.is_known(portal) return state_of(portal._grid).known[portal._key] == portal end

---@return boolean alive False once it is removed, or `grid:assign` or a restore has taken it away.
function Portal:alive()
  if getmetatable(self) ~= portals.metatable then
    check.fail("expected a portal, got %s (call methods with ':', not '.')", core.describe(self))
  end
  return portals.is_known(self) and is_in_grid(self)
end

---Agents whose routes go through it plan again. Removing twice is harmless.
function Portal:remove()
  if not Portal.alive(self) then return end
  local own = state_of(self._grid)
  own.gone[self._id] = self -- Listed first, because that may run out of memory.
  core.remove_portal(self._grid, self._id)
  own.held[self._id] = nil
end

local get = {
  id = function(portal) return portal._id end,
  grid = function(portal) return portal._grid end,
  data = function(portal) return portal._data end,
}
for name, at in pairs { i0 = I0, j0 = J0, i1 = I1, j1 = J1, seconds = SECONDS, one_way = ONE_WAY } do
  get[name] = function(portal) return portal._made[at] end
end

function get.route_cost(portal)
  local cost = portal._made[ROUTE_COST]
  return cost and cost < 0 and portal._grid.cell or cost
end

function get.classes(portal)
  local names, joined, from = {}, portal._made[CLASSES] or "", 1
  while from <= #joined do
    local last = joined:find("\0", from, true) or #joined + 1
    names[#names + 1], from = joined:sub(from, last - 1), last + 1
  end
  return names[1] and names
end

portals.metatable = class {
  name = "portal",
  methods = Portal,
  get = get,
  set = { data = function(portal, data) portal._data = data == nil and {} or data end },
  tostring = function(portal) return ("portal %d"):format(portal._id) end,
}

---Fills in an object.
---@param portal table Empty.
---@param grid wend.Grid
---@param id integer
---@param made any[]
---@param is_known boolean Whether it takes the place of any other for that portal.
---@return wend.Portal
function portals.stand_for(portal, grid, id, made, is_known)
  portal._grid, portal._id, portal._made, portal._key, portal._data = grid, id, made, key_of(id, made), {}
  setmetatable(portal, portals.metatable)
  if not is_known then return portal end
  local own = state_of(grid)
  own.known[portal._key] = portal
  if is_in_grid(portal) then own.held[id] = portal end
  return portal
end

---The one object of a portal. A route or an event may name one that has just gone.
---@param grid wend.Grid
---@param id integer
---@return wend.Portal
function portals.of(grid, id)
  local own = state_of(grid)
  local held = own.held[id]
  if held and is_in_grid(held) then return held end
  local made = { core.portal(grid, id) }
  if not made[I0] then
    local gone = held or own.gone[id] or portals.stand_for({}, grid, id, made, false)
    own.gone[id], own.held[id] = gone, nil
    return gone
  end
  own.held[id] = own.known[key_of(id, made)] or portals.stand_for({}, grid, id, made, true)
  return own.held[id]
end

local OPTIONS = check.set "seconds route_cost one_way classes data"

---Joins two cells, for `go_to` and `chase`: an agent stops on one's centre, waits, and is on the other's.
---@param grid wend.Grid
---@param i0 integer
---@param j0 integer
---@param i1 integer
---@param j1 integer
---@param options? wend.PortalOptions
---@return wend.Portal
function portals.add(grid, i0, j0, i1, j1, options)
  check.options(options, OPTIONS, "portal")
  local id = core.add_portal(grid, i0, j0, i1, j1, options)
  local portal = portals.stand_for({}, grid, id, { core.portal(grid, id) }, true)
  portal.data = options and options.data
  return portal
end

---A new list of its portals, by id.
---@param grid wend.Grid
---@return wend.Portal[]
function portals.list(grid)
  local list, id = {}, core.next_portal(grid, 0)
  while id ~= 0 do
    list[#list + 1] = portals.of(grid, id)
    id = core.next_portal(grid, id)
  end
  return list
end

---Once a grid's portals have been replaced: holds the objects that are alive, and lets go of the others.
---@param grid wend.Grid
function portals.match(grid)
  local own = core.grid_state(grid)
  if not own.held then return end
  for id, portal in pairs(own.held) do
    if not is_in_grid(portal) then own.gone[id], own.held[id] = portal, nil end
  end
  for _, portal in pairs(own.known) do
    if not own.held[portal._id] and is_in_grid(portal) then own.held[portal._id] = portal end
  end
end

---After a rollback: the objects that it holds take the place of any that another branch of play has made.
---@param grid wend.Grid
function portals.prefer_held(grid)
  local own = core.grid_state(grid)
  for _, portal in pairs(own.held or {}) do own.known[portal._key] = portal end
end

---Gives the portals of a grid's copy the data of the original's.
---@param copy wend.Grid
---@param original wend.Grid
function portals.share_data(copy, original)
  if copy == original then return end
  for id, portal in pairs(core.grid_state(original).held or {}) do
    if is_in_grid(portal) then portals.of(copy, id)._data = portal._data end
  end
end

---Puts objects in the place of the ids that C has left in a route's points.
---@param points wend.RoutePoint[]
---@param grid wend.Grid
function portals.name_hops(points, grid)
  for _, point in ipairs(points) do
    if point.portal then point.portal = portals.of(grid, point.portal --[[@as integer]]) end
  end
end

return portals
