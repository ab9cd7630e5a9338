-- world:read, the bulk read for drawing.
local check = require "wend.check"
local core = require "wend.core"

---@alias wend.Field "id"|"x"|"y"|"heading"|"vx"|"vy"|"radius"|"speed"

local FIELDS = check.set "id x y heading vx vy radius speed"

-- LuaJIT may be built without its FFI.
local pieces = jit and (package.loaded.ffi or package.preload.ffi) and require "wend.read_pieces"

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
  if type(out) == "cdata" then return out, pieces.fill_array(world, fields, tag, out) end
  if out == nil then out = {} end
  check.type(out, "table", "out")
  local is_compiled = pieces and jit.status() and not debug.getmetatable(out)
  return out, (is_compiled and pieces.fill_table or core.read_table)(world, fields, tag, out)
end
