-- The descriptions of the world and its agents. See ../kinds.lua.
local behaviours = require "wend.behaviours"
local common = require "wend.scene.kinds.common"
local core = require "wend.core"
local handlers = require "wend.handlers"

local DATA = { "data", key = "data", is = "any", place = "%s.data", is_lazy = true }
local BEHAVIOUR = { "behaviour", key = "behaviour", is = "behaviour?" }

---@param name string
---@return wend.FieldDescription
local function setting(name)
  return {
    name, is = "number", place = "%s." .. name, is_setting = true,
    get = function(state) return state.world[name] end,
    set = function(state, value) state.world[name] = value end,
  }
end

---@param behaviour? wend.Behaviour
---@param owner wend.Agent|wend.World
---@param id integer
local function adopt(behaviour, owner, id)
  if not behaviour then return end
  if behaviour.owner then common.damaged "a behaviour has two owners" end
  behaviour.owner, behaviour._serial = owner, id
end

---@type wend.Description
local world = {
  name = "world",
  owner = {},
  fields = {
    setting "time_scale",
    setting "max_dt",
    { "data", key = "data", is = "any", place = "%s.data", set = function(state, data) state.world.data = data end },
    BEHAVIOUR,
    common.handlers "listeners",
    { "number_of_timers", key = "serial", is = "whole" },
    { "pending_tick_hook", key = "tick_hook_due", is = "boolean" },
    {
      "pending_restore", key = "delivery", is = "boolean",
      get = function(state) return state.delivery.restored == true end,
      set = function(state, is_pending) state.delivery.restored = is_pending end,
    },
    { key = "grid" }, { key = "agents" }, { key = "orders" }, { key = "group_orders" }, { key = "zones" },
    { key = "track_sets" }, { key = "timers" }, { key = "tick_seconds" }, { key = "orders_have_scripts" },
    { key = "default_data" },
  },
  others = "world departed departed_zones groups wakeups has_behaviours running spare_thread tick_hook "
    .. "before_script last_tick observer_due",
  holder = function(object) return core.state(object, true) end,
  place = function() return "world" end,
  title = function() return "world" end,
  make = function(load) return load.state.world end,
}

function world.attach(load, saved, object)
  adopt(saved.behaviour, object, 0)
  common.attach_handlers(load.state.listeners, saved.handlers)
end

function world.resume(state, object) core.world_hears_waypoints(object, state.listeners.waypoint ~= nil) end

---Only a host despawns one without leaving its tags, so the others need no call of C.
---@param record wend.Record
---@param object wend.Agent
---@return boolean?
local function is_gone(record, object) return (record.last_tags or record.state.shared) and not core.alive(object) end

---@type wend.Description
local agent = {
  name = "agent",
  owner = {},
  fields = {
    { "id", is = "whole", get = function(_, _, object) return (select(2, core.record(object, true))) end },
    {
      "last_position", is = "number", list = true,
      get = function(record, _, object) return is_gone(record, object) and { core.position(object) } end,
    },
    {
      "last_tags", key = "last_tags", is = "string", list = true,
      get = function(record, _, object) return is_gone(record, object) and record.last_tags end,
    },
    DATA,
    BEHAVIOUR,
    common.handlers "listeners",
  },
  others = "state",
  holder = function(object) return (core.record(object, true)) end,
  place = tostring,
  title = function(saved) return not saved.last_position[1] and ("agent %d"):format(saved.id) or nil end,
}

function agent.make(load, saved)
  local state, id, x, y = load.state, saved.id, saved.last_position[1], saved.last_position[2]
  if not (x and y) then return common.found(state.agents[id], "an agent") end
  local object = core.new_agent(state.world, id, { state = state, last_tags = saved.last_tags }, x, y)
  if not state.agents[id] then state.departed[id] = object end
  return object
end

function agent.attach(_, saved, object)
  if core.alive(object) then adopt(saved.behaviour, object, saved.id) else agent.holder(object).behaviour = nil end
  if saved.handlers[1] then common.attach_handlers(handlers.of_agent(object), saved.handlers) end
end

function agent.release(state)
  local present = {}
  for id, object in pairs(state.agents) do present[id] = object end
  return present
end

-- By object and not by id, which another branch of play may have given to another agent.
function agent.settle(state, _, present, past)
  local agents = state.agents
  for id, object in pairs(present) do
    local tags = agents[id] ~= object and core.bury(object, past)
    if tags then
      local record = core.record(object, true)
      behaviours.set(state, record, object, id, nil)
      record.last_tags, state.departed[id] = tags, object
    end
  end
end

return { world, agent }
