-- world:read, the bulk read for drawing.
local buffers = require "wend.buffers"
local check = require "wend.check"
local core = require "wend.core"

---@alias wend.Field "id"|"x"|"y"|"heading"|"vx"|"vy"|"radius"|"speed"

local FIELDS = check.set "id x y heading vx vy radius speed"

---@param world wend.World
---@param fields wend.Field[]
---@param buffer ffi.cdata*
---@param tag? string
---@return integer agents
local function read_into_buffer(world, fields, buffer, tag)
  local state = core.state(world)
  local scratch, bytes = core.read_bytes(world, fields, tag, state.scratch, buffers.holds_floats(buffer))
  state.scratch = scratch
  return math.floor(buffers.fill(buffer, scratch, bytes) / #fields)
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
