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
---@param as_floats boolean
---@return userdata scratch
---@return integer bytes
function core.read_bytes(world, fields, tag, scratch, as_floats) end
