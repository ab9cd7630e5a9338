---@meta _
-- The inner loops of a save: bindings/lua/save.c.

---@class wend.core
local core = {}

---Adds the bytes of some values to a scratch, and numbers the objects among them.
---@param values any[] The list itself stands in for nil.
---@param first integer
---@param last integer
---@param objects any[]
---@param numbers table<any, integer>
---@param origins table<integer, integer?>|false
---@param scratch userdata|false
---@param size integer
---@return userdata scratch
---@return integer size
function core.encode(values, first, last, objects, numbers, origins, scratch, size) end

---@param text string
---@param count integer
---@param sum integer Of what came before; 1 at the start.
---@return integer sum
function core.adler32(text, count, sum) end
