---@meta wend.core
-- The C module: bindings/lua. Scripts reach it only through the facade, which shows some functions as they are.
-- Each file of core/ adds the functions of the C file of its name.

---@class wend.core
---@field version string
---@field metatables table<string, table> By type: "wend.world", "wend.agent", and so on.
---@field agent_get table<string, fun(agent: wend.Agent): any> By setting.
---@field agent_set table<string, fun(agent: wend.Agent, value: any)> By setting.
local core = {}

---Raises an error that blames the user's line.
---@param message string
function core.raise(message) end

---@param value any
---@return string text For an error message.
function core.describe(value) end

---@param prefix string How the chunk names of wend's own files start.
function core.set_library(prefix) end

---Raises unless it is a whole number, up to 2^53.
---@param value any
---@param name string
---@return integer
function core.whole(value, name) end

---Whether a C function, such as `pcall`, is among the callers in this coroutine.
---@return boolean
function core.is_inside_c() end

---The sine, with the same bits on every machine.
---@param angle number Radians.
---@return number
function core.sin(angle) end

---The cosine, with the same bits on every machine.
---@param angle number Radians.
---@return number
function core.cos(angle) end

---The angle of (x, y), with the same bits on every machine.
---@param y number
---@param x number
---@return number angle From -pi to pi; 0 for the zero vector.
function core.atan2(y, x) end

---Real seconds on a clock that never goes back, from an arbitrary start.
---@return number
function core.now() end

return core
