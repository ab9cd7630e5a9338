---@meta _
-- The inner loop of a rollback: bindings/lua/put_back.c.

---@class wend.core
local core = {}

---@param objects any[]
---@param constants any[]
---@param plans table
---@param tape userdata
---@param size integer
---@param spared? table<table, true> Tables to leave as they are.
function core.put_back(objects, constants, plans, tape, size, spared) end
