-- The descriptions of behaviours, timers and handlers. See ../kinds.lua.
local agenda = require "wend.agenda"
local behaviours = require "wend.behaviours"
local common = require "wend.scene.kinds.common"
local handlers = require "wend.handlers"
local heap = require "wend.heap"
local timers = require "wend.timers"

---@type wend.Description
local behaviour = {
  name = "behaviour",
  fields = {
    { "function", key = "fn", is = "function", place = "%s" },
    common.arguments "args",
    { "death_by_error", key = "failed", is = "boolean", default = false },
    { "awaited_order", key = "awaited", is = "order|group_order?", none = false },
    { "due_tick", key = "_due", is = "tick" },
    { "sleeper", key = "sleeper", is = "agent?", none = false },
    { "ticks_of_sleep", key = "sleep_ticks", is = "number", default = 0 },
    { "start_of_sleep", key = "sleep_from", is = "whole", default = 0 },
    { key = "thread" }, { key = "ended" },
  },
  others = "owner _serial _at previous_waiter next_waiter",
  make = behaviours.blank,
}

-- One that waits in a coroutine is saved as it will be once it has started again.
function behaviour.view(object, save)
  if not object.thread then return object end
  local restarted = save.behaviour_view
  restarted.fn, restarted.args = object.fn, object.args
  return restarted
end

function behaviour.release(state) agenda.clear(state.wakeups) end

function behaviour.resume(state, object)
  if object.owner and not object.ended then behaviours.take_up(state, object) end
end

local ENDED_TIMER = { _serial = 0, _start = 0, _calls = 0, _due = 0 }

---@type wend.Description
local timer = {
  name = "timer",
  owner = { "_state", "world" },
  fields = {
    { "function", key = "_fn", is = "function?", none = false, place = "%s" },
    common.arguments "_args",
    { "serial", key = "_serial", is = "whole", default = 0 },
    { "due_tick", key = "_due", is = "tick", default = 0 },
    { "period", key = "_period", is = "number?", none = false },
    { "first_tick", key = "_start", is = "whole", default = 0 },
    { "number_of_calls", key = "_calls", is = "whole", default = 0 },
    { key = "_at" },
  },
  others = "_state",
  view = function(object) return object._at and object or ENDED_TIMER end,
  place = function() return "a timer" end,
  title = function(saved) return saved["function"] and ("timer %d"):format(saved.serial) end,
  make = function(load) return setmetatable({ _state = load.state, _at = false }, timers.metatable) end,
}

function timer.attach(load, _, object)
  if not object._fn then return end
  if (object._period or 1) < 1 then common.damaged "a timer is not on a tick" end
  object._period = object._period and object._period + 0.0
  heap.put(load.state.timers, object)
end

function timer.release(state)
  for _, object in ipairs(state.timers) do object._at = false end
end

local function ignore() end

---@type wend.Description
local handler = {
  name = "handler",
  fields = {
    { "event", key = "_event", is = "string" },
    { "function", key = "_fn", is = "function?", none = false, place = "%s" },
  },
  others = "_listeners",
}

function handler.make(_, saved)
  local object = { _listeners = { hears_waypoints = ignore } }
  for _, event in ipairs(handlers.EVENTS) do
    if event == saved.event then return setmetatable(object, handlers.metatable) end
  end
  return common.found(nil, "an event")
end

-- Who hears waypoints is no part of a snapshot.
function handler.resume(_, object)
  local listeners = object._listeners
  if object._event == "waypoint" and listeners.waypoint then listeners.hears_waypoints(listeners.owner, true) end
end

return { behaviour, timer, handler }
