---@meta _
-- The inner loop of a reload's walk: bindings/lua/reach.c.

---@class wend.core
local core = {}

---Replaces values and metatables in all tables that `root` leads to, by way of tables and agents.
---@param root table
---@param visited table<any, true>
---@param replacement table<any, any>
---@param metatables table<table, table>
---@return (function|thread|table)[] found The functions and threads that it met, and the tables with a key to replace.
function core.reach(root, visited, replacement, metatables) end
