---@meta _
-- Running ticks, and reading their events: bindings/lua/clock.c.

---@class wend.core
local core = {}

---@param world wend.World
---@return integer tick
---@return number tick_rate
---@return number time_scale
---@return number max_dt
---@return integer dropped
function core.clock(world) end

---@param world wend.World
---@param time_scale number
function core.set_time_scale(world, time_scale) end

---@param world wend.World
---@param max_dt number
function core.set_max_dt(world, max_dt) end

---@param world wend.World
---@param dt number
---@param budget? number
function core.begin_frame(world, dt, budget) end

---Stops early after a tick that has events.
---@param world wend.World
---@param most number
---@return integer ran
---@return integer events
---@return integer tick
---@return integer group_answers
function core.step(world, most) end

---As `step`, for the ticks that the frame bought.
---@param world wend.World
---@param most number
---@return integer ran
---@return integer events
---@return integer tick
---@return integer group_answers
function core.advance(world, most) end

---@param world wend.World
---@param index integer
---@return integer kind From 1, in the order of wend_event_kind.
---@return integer order
---@return integer detail For a waypoint, its index, from 1.
---@return integer agent
---@return number miss For an arrival; 0 for none.
function core.event(world, index) end

---Calls `fn(...)`, during which the world can be neither run again nor closed.
---@param world wend.World
---@param what string The call's name, for the error.
---@param on_error fun(message: any): any
---@param fn function
---@param ... any
---@return any ...
function core.exclusively(world, what, on_error, fn, ...) end
