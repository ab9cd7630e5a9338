---@meta _
-- Giving orders, and asking after them: bindings/lua/orders.c.

---@class wend.core
local core = {}

---@alias wend.OrderName "idle"|"stop"|"steer"|"move_to"|"follow"|"mirror"|"go_to"|"chase"|"flee"|"wander"|"flock"
---| "face"

---@param agent wend.Agent
---@param orders table<integer, wend.Order> `order` is listed here.
---@param order wend.Order
---@param options wend.MoveOptions?
---@param x number
---@param y number
---@return integer id
function core.move_to(agent, orders, order, options, x, y) end

---@param agent wend.Agent
---@param orders table<integer, wend.Order> `order` is listed here.
---@param order wend.Order
---@param options wend.GoToOptions?
---@param x number
---@param y number
---@return integer id
function core.go_to(agent, orders, order, options, x, y) end

---@param agent wend.Agent
---@param orders table<integer, wend.Order> `order` is listed here.
---@param order wend.Order
---@param options wend.FollowOptions?
---@param path wend.Points|wend.Path
---@param mode integer A wend_path_mode.
---@param corner number?
---@param waypoints any Whether the order has a handler for them.
---@return integer id
function core.follow(agent, orders, order, options, path, mode, corner, waypoints) end

---@param agent wend.Agent
---@param orders table<integer, wend.Order> `order` is listed here.
---@param order wend.Order
---@param options wend.FaceOptions?
---@param x number
---@param y number
---@return integer id
function core.face(agent, orders, order, options, x, y) end

---Joystick input, cut to length 1. It cancels the agent's orders and holds until the next.
---@param agent wend.Agent
---@param dx number
---@param dy number
function core.steer(agent, dx, dy) end

---Cancels its orders and brakes to rest.
---@param agent wend.Agent
function core.stop(agent) end

---@param agent wend.Agent
---@param id integer
---@return boolean
function core.order_active(agent, id) end

---@param agent wend.Agent
---@param id integer
function core.cancel_order(agent, id) end

---@param agent wend.Agent
---@return integer id 0 unless an order with a goal is under way.
function core.order_id(agent) end

---The name of the order under way, or "idle".
---@param agent wend.Agent
---@return wend.OrderName
function core.order_name(agent) end

---The distance left along its path, to the end of this pass if it repeats. 0 with no goal.
---@param agent wend.Agent
---@return number
function core.remaining(agent) end

---The world's seconds until it would arrive with nobody in the way. Nil with no goal, or no route yet.
---@param agent wend.Agent
---@return number?
function core.eta(agent) end

---@param agent wend.Agent
---@return wend.RoutePoint[] points
---@return boolean has_hop Whether the `portal` of any point is set, to an id.
function core.points_ahead(agent) end

---@param agent wend.Agent
---@param orders table<integer, wend.Order> `order` is listed here.
---@param order wend.Order
---@param options wend.OrderOptions?
---@param other wend.Agent
---@return integer id
function core.chase(agent, orders, order, options, other) end

---@param agent wend.Agent
---@param orders table<integer, wend.Order> `order` is listed here.
---@param order wend.Order
---@param options wend.OrderOptions?
---@param other wend.Agent
---@return integer id
function core.flee(agent, orders, order, options, other) end

---Nothing once the order has ended.
---@param agent wend.Agent
---@param id integer
---@return wend.OrderName? kind
---@return number? x Or the id of the agent that it chases or flees.
---@return number? y
function core.order_goal(agent, id) end

---@param agent wend.Agent
---@return integer[] ids Of its orders with a goal, from the one under way on.
function core.order_ids(agent) end
