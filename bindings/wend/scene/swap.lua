-- Puts new functions and tables in the place of old ones, wherever they are held.
local core = require "wend.core"

local NONE = {}

---@class wend.Swap
---@field replacement table<any, any>
---@field metatables table<table, table> Replaced only where they serve as metatables.
---@field sources table<string, true> The chunks whose functions may be looked into.
---@field visited table<any, true>

---Walks all that can be reached from `root`.
---@param swap wend.Swap
---@param root table
---@param on_function? fun(fn: function, source: string) Told of each of the program's functions that stays.
return function(swap, root, on_function)
  local replacement, visited = swap.replacement, swap.visited
  local stack, top = { root }, 1

  local function reach(value)
    local kind = type(value)
    if kind == "userdata" and getmetatable(value) == "wend.agent" then
      value, kind = core.record(value, true), "table"
    end
    if (kind == "table" or kind == "function") and not visited[value] then
      visited[value], top = true, top + 1
      stack[top] = value
    end
  end

  local function walk_table(holder)
    local moved_keys
    for key, value in next, holder do
      local new = replacement[value]
      if new then rawset(holder, key, new) else reach(value) end
      if replacement[key] then
        moved_keys = moved_keys or {}
        moved_keys[key] = replacement[key]
      elseif type(key) == "table" then
        reach(key)
      end
    end
    for old, new in next, moved_keys or NONE do
      rawset(holder, new, rawget(holder, old))
      rawset(holder, old, nil)
    end
    local metatable = debug.getmetatable(holder)
    local new = metatable and (swap.metatables[metatable] or replacement[metatable])
    if new then debug.setmetatable(holder, new) else reach(metatable) end
  end

  local function walk_function(fn)
    local info = debug.getinfo(fn, "Su")
    if not swap.sources[info.source] then return end
    if on_function then on_function(fn, info.source) end
    for at = 1, info.nups do
      local _, value = debug.getupvalue(fn, at)
      if value ~= nil and replacement[value] then debug.setupvalue(fn, at, replacement[value]) else reach(value) end
    end
  end

  while top > 0 do
    local value = stack[top]
    top = top - 1
    if type(value) == "table" then walk_table(value) else walk_function(value) end
  end
end
