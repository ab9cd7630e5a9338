-- world:on and agent:on.
local check = require "wend.check"
local class = require "wend.class"
local core = require "wend.core"

local handlers = {}

---@alias wend.Event "arrive"|"waypoint"|"fail"|"cancel"|"enter"|"leave"|"portal"|"restore"

---In the order of wend_event_kind, and then those that Lua raises.
handlers.EVENTS = { "arrive", "waypoint", "fail", "cancel", "enter", "leave", "portal", "restore" }
handlers.ORDER_EVENTS = { "arrive", "waypoint", "fail", "cancel" }

---In the order of wend_fail_reason.
handlers.REASONS = { "unreachable", "stuck", "lost" }

local KNOWN = check.set(table.concat(handlers.EVENTS, " "))

---A list only grows, so one that is being called stays good. Once half of it is cancelled, a new one replaces it.
---@class wend.HandlerList
---@field cancelled integer At most so many of them.
---@field [integer] wend.Handler

---The handlers of one world, agent or zone. An event that none hears has no list.
---@class wend.Listeners
---@field owner wend.World|wend.Agent
---@field hears_waypoints fun(owner: any, on: boolean)
---@field [string] wend.HandlerList?

---@class wend.Handler
---@field _listeners wend.Listeners
---@field _event string
---@field _fn function|false
local Handler = {}

---@param listeners wend.Listeners
---@param event string
---@param handler wend.Handler
function handlers.enlist(listeners, event, handler)
  if not handler._fn then return end
  local list = listeners[event] or { cancelled = 0 }
  list[#list + 1] = handler
  listeners[event] = list
  if event == "waypoint" then listeners.hears_waypoints(listeners.owner, true) end
end

---Stops it being called. Cancelling twice is harmless.
function Handler:cancel()
  check.type(self, "table", "self")
  self._fn = false
  local listeners, event = self._listeners, self._event
  local list = listeners[event]
  if not list then return end
  list.cancelled = list.cancelled + 1
  if 2 * list.cancelled < #list then return end
  local kept = { cancelled = 0 }
  for _, handler in ipairs(list) do
    if handler._fn then kept[#kept + 1] = handler end
  end
  listeners[event] = kept[1] and kept
  if event == "waypoint" then listeners.hears_waypoints(listeners.owner, kept[1] ~= nil) end
end

local metatable = class { name = "handler", methods = Handler }
handlers.metatable = metatable

---@param listeners wend.Listeners
---@param event wend.Event
---@param fn function
---@return wend.Handler
function handlers.add(listeners, event, fn)
  check.choice(event, KNOWN, "event")
  check.type(fn, "function", "the handler")
  local handler = setmetatable({ _listeners = listeners, _event = event, _fn = fn }, metatable)
  handlers.enlist(listeners, event, handler)
  return handler
end

---Goes by the agent's present handlers, because one that a rollback has taken back can still be cancelled.
---@param agent wend.Agent
local function tell_agents_waypoints(agent)
  local listeners = core.record(agent, true).listeners
  if core.alive(agent) then core.agent_hears_waypoints(agent, listeners ~= nil and listeners.waypoint ~= nil) end
end

---@param agent wend.Agent
---@return wend.Listeners
function handlers.of_agent(agent)
  local record = core.record(agent, true)
  record.listeners = record.listeners or { owner = agent, hears_waypoints = tell_agents_waypoints }
  return record.listeners
end

return handlers
