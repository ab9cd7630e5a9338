-- Objects whose settings are fields, and that refuse assignments to any other name.
local check = require "wend.check"

---@class wend.ClassSpec
---@field name string
---@field methods table<string, function>
---@field get? table<string, fun(self: any): any>
---@field set? table<string, fun(self: any, value: any)>
---@field tostring? fun(self: any): string

---@param spec wend.ClassSpec
---@param metatable? table One to fill in, for a userdata.
---@return table metatable
return function(spec, metatable)
  local methods, get, set = spec.methods, spec.get or {}, spec.set or {}
  metatable = metatable or {}
  metatable.__name = "wend." .. spec.name
  metatable.__tostring = spec.tostring

  function metatable.__index(self, key)
    local method = methods[key]
    if method then return method end
    local getter = get[key]
    if getter then return (getter(self)) end
    return nil
  end

  function metatable.__newindex(self, key, value)
    local setter = set[key]
    if not setter then
      if get[key] or methods[key] then check.fail("%s.%s is read-only", spec.name, key) end
      local hint = set.data and ("; your own values go in %s.data"):format(spec.name) or ""
      check.fail("%s%s", check.unknown_message(spec.name .. " field", key, next(set) and set or get), hint)
    end
    setter(self, value)
  end

  return metatable
end
