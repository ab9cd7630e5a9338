-- world:read, the bulk read for drawing.
local check = require "wend.check"
local core = require "wend.core"

---@alias wend.Field "id"|"x"|"y"|"heading"|"vx"|"vy"|"radius"|"speed"

local FIELDS = check.set "id x y heading vx vy radius speed"

local ffi
local is_floats_by_type = {} -- By C type id, because naming a type makes garbage.

---@param buffer ffi.cdata*
---@return boolean is_floats
local function check_buffer(buffer)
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

---@param world wend.World
---@param fields wend.Field[]
---@param buffer ffi.cdata*
---@param tag? string
---@return integer agents
local function read_into_buffer(world, fields, buffer, tag)
  local state, is_floats = core.state(world), check_buffer(buffer)
  local scratch, bytes = core.read_bytes(world, fields, tag, state.scratch, is_floats)
  state.scratch = scratch
  local size, room = is_floats and 4 or 8, ffi.sizeof(buffer) or 0
  if bytes > room then check.fail("out is too small: it holds %d values, and %d are needed", room / size, bytes / size) end
  ffi.copy(buffer, scratch, bytes)
  return math.floor(bytes / size / #fields)
end

---Reads render values for all agents at once: agent by agent, flat, by id.
---@generic T: number[]|ffi.cdata*
---@param world wend.World
---@param fields wend.Field[]
---@param out? T A table to reuse, or on LuaJIT an FFI array of float or double, which is filled from index 0.
---@param tag? string Only agents with this tag.
---@return T out
---@return integer agents
return function(world, fields, out, tag)
  core.state(world)
  check.type(fields, "table", "fields")
  for index = 1, #fields do check.choice(fields[index], FIELDS, "field") end
  if type(out) == "cdata" then return out, read_into_buffer(world, fields, out, tag) end
  if out == nil then out = {} end
  check.type(out, "table", "out")
  return out, core.read_table(world, fields, tag, out)
end
