-- Orders with a goal, and the objects that stand for them.
local behaviours = require "wend.behaviours"
local check = require "wend.check"
local class = require "wend.class"
local core = require "wend.core"
local handlers = require "wend.handlers"

local orders = {}

---@class wend.FaceOptions
---@field queue? boolean Wait for the agent's other orders, instead of replacing them.
---@field on_arrive? fun(agent: wend.Agent, order: wend.Order)
---@field on_waypoint? fun(agent: wend.Agent, index: integer)
---@field on_fail? fun(agent: wend.Agent, reason: string, order: wend.Order)
---@field on_cancel? fun(agent: wend.Agent, order: wend.Order)

---@class wend.OrderOptions: wend.FaceOptions
---@field within? number Arrive at this distance from the goal. Default 0, the exact point.

---@class wend.MoveOptions: wend.OrderOptions
---@field facing? number Radians. It arrives once it has also turned to this heading.

---@class wend.GoToOptions: wend.MoveOptions
---@field touch? boolean|wend.CellArea Arrive beside the goal's cell, or beside this area. Either may be wall.
---@field partial? boolean With no route, walk to the nearest spot that can be reached, and fail there.

---@class wend.FollowOptions: wend.MoveOptions
---@field mode? "once"|"loop"|"pingpong"
---@field corner? number The most it strays from the path. Default: its radius.

---@class wend.Order
---@field status "active"|"arrived"|"failed"|"cancelled" Read-only.
---@field reason string? Why it failed, or "cancelled". Read-only.
---@field miss number? By how far others kept it from its goal, if they did. Read-only.
---@field agent wend.Agent Read-only.
---@field kind wend.OrderName Read-only.
---@field _agent wend.Agent
---@field _id integer
---@field _answer string|false The event that ended it, once a tick has raised it.
---@field _waiters wend.Behaviour|false The first of those that wait for it.
---@field _reason string|false|nil These two are set raw, by those that have one.
---@field _miss number|false|nil
---@field _handlers table<string, function>|false
---@field _kind wend.OrderName|false These three outlast the order.
---@field _x number|wend.Agent|false The agent, if it chases one.
---@field _y number|false
local Order = {}

local STATUS = { arrive = "arrived", fail = "failed", cancel = "cancelled" }

---@param order wend.Order
---@return string
local function status_of(order)
  -- Between ticks, the only way for an order to end is to be cancelled.
  return STATUS[order._answer] or core.order_active(order._agent, order._id) and "active" or "cancelled"
end

---Ends it, under way or waiting; the next in the queue starts. Harmless once it has ended.
function Order:cancel()
  check.type(self, "table", "self")
  if status_of(self) == "active" then core.cancel_order(self._agent, self._id) end
end

---In a behaviour: waits until the order has ended.
---@param seconds? number Of the behaviour's own time. After that it returns `false, "timeout"`, and the order goes on.
---@return boolean arrived
---@return string? reason Why not.
function Order:await(seconds)
  check.type(self, "table", "self")
  behaviours.await(core.record(self._agent, true).state, self, status_of(self) == "active", seconds)
  if self._answer == "arrive" then return true end
  return false, status_of(self) == "active" and "timeout" or self.reason
end

---Notes what an order is, for those who ask once it has ended.
---@param order wend.Order
---@param kind? wend.OrderName
---@param x? number
---@param y? number
local function note_goal(order, kind, x, y)
  if not kind then return end
  local quarry = kind == "chase" and (core.record(order._agent).state.agents[x] or order._x)
  order._kind, order._x, order._y = kind, y and x or quarry or false, y or false
end

---A restore may have given its id to another order.
---@param order wend.Order
---@return wend.Order
function orders.refresh(order)
  if not order._answer then note_goal(order, core.order_goal(order._agent, order._id)) end
  return order
end

---Where it leads or led: a path's last point, a member's slot, or where a chased agent is now. Nothing for `flee`.
---@return number? x
---@return number? y
function Order:goal()
  check.type(self, "table", "self")
  local x, y = orders.refresh(self)._x, self._y
  if y then return x --[[@as number]], y end
  if x then return core.position(x --[[@as wend.Agent]]) end
  return nil, nil
end

local metatable = class {
  name = "order",
  methods = Order,
  get = {
    status = status_of,
    reason = function(order) return status_of(order) == "cancelled" and "cancelled" or order._reason or nil end,
    miss = function(order) return order._miss or nil end,
    kind = function(order) return orders.refresh(order)._kind or nil end,
    agent = function(order) return order._agent end,
  },
  tostring = function(order) return ("order of %s (%s)"):format(tostring(order._agent), status_of(order)) end,
}

local EVENT_OF_OPTION = {}
for _, event in ipairs(handlers.ORDER_EVENTS) do EVENT_OF_OPTION["on_" .. event] = event end

---@param words string
---@return table<string, true>
local function option_names(words)
  return check.set("queue " .. table.concat(check.sorted_keys(EVENT_OF_OPTION), " ") .. " " .. words)
end

---@param options table?
---@param known table<string, true>
---@param what string
---@return table<string, function>|false
local function handlers_in(options, known, what)
  if options == nil then return false end
  check.options(options, known, what)
  local found = false ---@type table|false
  for option, fn in pairs(options) do
    local event = EVENT_OF_OPTION[option]
    if event then
      check.type(fn, "function", option)
      found = found or {}
      found[event] = fn
    end
  end
  return found
end

---An object with no handlers, for an order that C has or is about to have.
---@param agent wend.Agent
---@param id integer
---@return wend.Order
function orders.stand_for(agent, id)
  return setmetatable({
    _agent = agent, _id = id, _answer = false, _handlers = false, _waiters = false, _kind = false, _x = false,
    _y = false, -- A ninth key would double the table's size.
  }, metatable)
end

---As `stand_for`, for an order that C has now.
---@param agent wend.Agent
---@param id integer
---@return wend.Order
function orders.adopt(agent, id) return orders.refresh(orders.stand_for(agent, id)) end

---@param agent wend.Agent
---@param own_handlers table<string, function>|false
---@param give function A function of wend.core.
---@param options table?
---@param ... any The goal.
---@return wend.Order
local function issue(agent, own_handlers, give, options, ...)
  local state = core.record(agent).state
  local order = orders.stand_for(agent, 0)
  if own_handlers then order._handlers, state.orders_have_scripts = own_handlers, true end
  local id, kind, x, y = give(agent, state.orders, order, options, ...)
  order._id = id
  if y then -- The common case of note_goal, without the call.
    order._kind, order._x, order._y = kind, x, y
  else
    note_goal(order, kind, x, y)
  end
  return order
end

local FACE, PURSUE, MOVE_TO = option_names "", option_names "within", option_names "within facing"
local GO_TO, FOLLOW = option_names "within facing touch partial", option_names "within facing mode corner"
local MODES = { once = 0, loop = 1, pingpong = 2 }
local NO_OPTIONS = {}

---Straight to a point.
---@param agent wend.Agent
---@param x number
---@param y number
---@param options? wend.MoveOptions
---@return wend.Order
function orders.move_to(agent, x, y, options)
  local order = issue(agent, handlers_in(options, MOVE_TO, "move_to"), core.move_to, options, x, y)
  return order
end

---Plans on the world's grid for its radius, follows, and plans again when needed. With no grid it is `move_to`.
---@param agent wend.Agent
---@param x number
---@param y number
---@param options? wend.GoToOptions
---@return wend.Order
function orders.go_to(agent, x, y, options)
  local order = issue(agent, handlers_in(options, GO_TO, "go_to"), core.go_to, options, x, y)
  return order
end

---Brakes, and turns to a point.
---@param agent wend.Agent
---@param x number
---@param y number
---@param options? wend.FaceOptions
---@return wend.Order
function orders.face(agent, x, y, options)
  local order = issue(agent, handlers_in(options, FACE, "face"), core.face, options, x, y)
  return order
end

---Leads its quarry, and plans round walls. It arrives only if given `within`.
---@param agent wend.Agent
---@param other wend.Agent
---@param options? wend.OrderOptions
---@return wend.Order
function orders.chase(agent, other, options)
  local order = issue(agent, handlers_in(options, PURSUE, "chase"), core.chase, options, other)
  return order
end

---Runs from the other. It arrives only if given `within`, once it is that far away.
---@param agent wend.Agent
---@param other wend.Agent
---@param options? wend.OrderOptions
---@return wend.Order
function orders.flee(agent, other, options)
  local order = issue(agent, handlers_in(options, PURSUE, "flee"), core.flee, options, other)
  return order
end

---Through the points in order, starting with the first.
---@param agent wend.Agent
---@param path wend.Points|wend.Path
---@param options? wend.FollowOptions
---@return wend.Order
function orders.follow(agent, path, options)
  local own = handlers_in(options, FOLLOW, "follow")
  local given = options or NO_OPTIONS
  local mode = given.mode == nil and MODES.once or check.choice(given.mode, MODES, "mode")
  local order = issue(agent, own, core.follow, options, path, mode, given.corner, own and own.waypoint)
  return order
end

return orders
