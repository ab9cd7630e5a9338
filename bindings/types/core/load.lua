---@meta _
-- The inner loop of a load: bindings/lua/load.c.

---@class wend.core
local core = {}

---Raises a bare message for damage. A field that is an empty list is left out.
---@param text string
---@param count integer
---@param layouts (string|boolean)[][]|false Each is a kind's name, then each field's name and whether it is a list.
---@return wend.SaveRecord[] records
function core.decode(text, count, layouts) end
