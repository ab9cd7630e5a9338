-- world:read through LuaJIT's FFI. As in buffers.lua, C fills memory of its own, but here by pieces that stay in the
-- processor's cache.
local buffers = require "wend.buffers"
local core = require "wend.core"
local ffi = require "ffi"

local pieces = {}

local addresses = setmetatable({}, { __mode = "k" }) -- By buffer and offset, because making one makes garbage.
local scratch ---@type userdata?
local doubles ---@type ffi.cdata*

---@param buffer ffi.cdata*
---@param offset integer
---@return ffi.cdata*
local function address_in(buffer, offset)
  if offset == 0 then return buffer end
  local known = addresses[buffer] or {}
  addresses[buffer], known[offset] = known, known[offset] or buffer + offset
  return known[offset]
end

---@param world wend.World
---@param fields wend.Field[]
---@param tag string?
---@param buffer ffi.cdata*
---@return integer agents
function pieces.fill_array(world, fields, tag, buffer)
  local is_floats, written, after = buffers.holds_floats(buffer), 0, 0
  local size = is_floats and 4 or 8
  repeat
    local piece, count, all
    piece, count, after, all = core.read_piece(world, fields, tag, scratch, after, is_floats)
    if piece ~= scratch then scratch, doubles = piece, ffi.cast("double *", piece) end
    buffers.check_room(buffer, size, math.max(all, written + count))
    ffi.copy(address_in(buffer, written), doubles, count * size)
    written = written + count
  until written >= all or count == 0
  return math.floor(written / #fields)
end

---@param out number[]
---@param written integer
---@param values ffi.cdata*
---@param count integer
local function copy(out, written, values, count)
  for at = 1, count do out[written + at] = values[at - 1] end
end

---A compiled loop writes to a table several times as fast as C can.
---@param world wend.World
---@param fields wend.Field[]
---@param tag string?
---@param out number[] It has no metatable.
---@return integer agents
function pieces.fill_table(world, fields, tag, out)
  local written, after = 0, 0
  repeat
    local piece, count, all
    piece, count, after, all = core.read_piece(world, fields, tag, scratch, after, false)
    if piece ~= scratch then scratch, doubles = piece, ffi.cast("double *", piece) end
    copy(out, written, doubles, count)
    written = written + count
  until written >= all or count == 0
  for stale = #out, written + 1, -1 do out[stale] = nil end
  return math.floor(written / #fields)
end

return pieces
