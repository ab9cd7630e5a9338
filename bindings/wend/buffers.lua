-- LuaJIT FFI arrays as the target of a bulk read. C fills memory of its own, which is then copied, so that no address
-- from a script is ever written to unchecked.
local check = require "wend.check"

local buffers = {}

local ffi
local is_floats_by_type = {} -- By C type id, because naming a type makes garbage.

---Raises unless it is an array of float or double.
---@param buffer ffi.cdata*
---@return boolean is_floats
function buffers.holds_floats(buffer)
  ffi = ffi or require "ffi"
  local ctype = ffi.typeof(buffer)
  local id = tonumber(ctype) --[[@as number]]
  if is_floats_by_type[id] == nil then
    local name = tostring(ctype)
    local element = name:match("^ctype<(%a+) %[[%d?]+%]>$") or name:match("^ctype<(%a+) %(&%)%[%d+%]>$")
    if element ~= "float" and element ~= "double" then
      check.fail("out must be an array of float or double, whose size is known, got %s", name)
    end
    is_floats_by_type[id] = element == "float"
  end
  return is_floats_by_type[id]
end

---@param buffer ffi.cdata*
---@param size integer Of one value.
---@param values number
function buffers.check_room(buffer, size, values)
  local room = (ffi.sizeof(buffer) or 0) / size
  if values > room then check.fail("out is too small: it holds %d values, and %d are needed", room, values) end
end

---@param buffer ffi.cdata*
---@param scratch userdata
---@param bytes integer
---@return integer values
function buffers.fill(buffer, scratch, bytes)
  local size = buffers.holds_floats(buffer) and 4 or 8
  buffers.check_room(buffer, size, bytes / size)
  ffi.copy(buffer, scratch, bytes)
  return math.floor(bytes / size)
end

return buffers
