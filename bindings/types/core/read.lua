---@meta _
-- Bulk reads: bindings/lua/read.c.

---@class wend.core
local core = {}

---@param world wend.World
---@param fields wend.Field[]
---@param tag string?
---@param out table
---@return integer agents
function core.read_table(world, fields, tag, out) end

---@param world wend.World
---@param fields wend.Field[]
---@param tag string?
---@param scratch userdata? Used again if it is big enough.
---@param after integer The id of the last agent of the piece before, or 0.
---@param as_floats boolean
---@return userdata scratch
---@return integer values
---@return integer last_id
---@return integer values_of_all
function core.read_piece(world, fields, tag, scratch, after, as_floats) end
