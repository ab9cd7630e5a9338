-- What the descriptions of several kinds share. See ../kinds.lua.
local fault = require "wend.map.fault"
local handlers = require "wend.handlers"

local common = {}

---@param what string
---@return any never
function common.damaged(what) return fault.raise("it is damaged: %s", what) end

---@generic T
---@param value T?
---@param what string
---@return T
function common.found(value, what)
  return value or common.damaged(("it refers to %s that is not there"):format(what))
end

---@param value any From a save, and no record.
---@param wanted string A Lua type, "whole" or "tick".
---@return boolean
function common.is(value, wanted)
  if type(value) ~= "number" then return type(value) == wanted and wanted ~= "table" end
  local is_whole = value % 1 == 0 and value >= 0
  return wanted == "number" and value == value or wanted == "whole" and is_whole and value <= 2 ^ 53
    or wanted == "tick" and (is_whole or value == math.huge)
end

---@param key string
---@return wend.FieldDescription field The arguments of a function that is to be called.
function common.arguments(key)
  return { "arguments", key = key, is = "any", list = true, place = "argument %d of %s" }
end

---@param key string That of its wend.Listeners.
---@return wend.FieldDescription field The handlers, event by event. The scenario's own hooks come back by themselves.
function common.handlers(key)
  local field = { "handlers", key = key, is = "handler", list = true }
  function field.get(holder, save)
    local listeners = holder[key]
    if not listeners then return nil end
    local list = {}
    for _, event in ipairs(handlers.EVENTS) do
      for _, handler in ipairs(listeners[event] or {}) do
        if handler._fn and not save.hooks[handler] then list[#list + 1] = handler end
      end
    end
    return list
  end
  function field.place(at, handler)
    local event = type(handler) == "table" and (rawget(handler, "_event") or handler.saved and handler.saved.event)
    return type(event) == "string" and ("the '%s' handler of %%s"):format(event) or ("handler %d of %%s"):format(at)
  end
  return field
end

---@param listeners wend.Listeners
---@param list wend.Handler[]
function common.attach_handlers(listeners, list)
  for _, handler in ipairs(list) do
    if handler._listeners.owner then common.damaged "a handler has two owners" end
    handler._listeners = listeners
    handlers.enlist(listeners, handler._event, handler)
  end
end

return common
