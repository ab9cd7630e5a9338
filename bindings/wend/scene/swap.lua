-- Puts new functions and tables in the place of old ones, wherever they are held.
local core = require "wend.core"

local getinfo, getlocal, type = debug.getinfo, debug.getlocal, type

local MAY_HOLD_CODE = { table = true, ["function"] = true, thread = true, userdata = true }

---@class wend.Swap
---@field replacement table<any, any>
---@field metatables table<table, table> Replaced only where they serve as metatables.
---@field sources table<string, true> The chunks whose functions may be looked into.
---@field visited table<any, true>
---@field threads thread[] The coroutines met so far.
---@field running table<function, true> The functions that those are in the middle of.

---@param holder table
---@param replacement table<any, any>
local function move_keys(holder, replacement)
  local moved = {}
  for key in next, holder do moved[key] = replacement[key] end
  for old, new in next, moved do
    rawset(holder, new, rawget(holder, old))
    rawset(holder, old, nil)
  end
end

---@param swap wend.Swap
---@param fn function
---@param held any[] Gets its upvalues that stay.
---@param on_function? fun(fn: function, source: string)
local function walk_function(swap, fn, held, on_function)
  local info = getinfo(fn, "Su")
  if not swap.sources[info.source] then return end
  if on_function then on_function(fn, info.source) end
  for at = 1, info.nups do
    local _, value = debug.getupvalue(fn, at)
    if MAY_HOLD_CODE[type(value)] then
      local new = swap.replacement[value]
      if new then debug.setupvalue(fn, at, new) else held[#held + 1] = value end
    end
  end
end

---Walks all that can be reached from `root`.
---@param swap wend.Swap
---@param root table
---@param on_function? fun(fn: function, source: string) Told of each of the program's functions that stays.
local function walk(swap, root, on_function)
  repeat
    local held = {}
    for _, value in ipairs(core.reach(root, swap.visited, swap.replacement, swap.metatables)) do
      if type(value) == "thread" then
        swap.threads[#swap.threads + 1] = value
      elseif type(value) == "table" then
        move_keys(value, swap.replacement)
      else
        walk_function(swap, value, held, on_function)
      end
    end
    root = held
  until #held == 0
end

---@param swap wend.Swap
---@param thread thread
---@param level integer
---@param step integer 1 for its locals, -1 for its `...`.
---@param found any[] Gets the values that may hold more.
local function walk_frame(swap, thread, level, step, found)
  for at = step, step * math.huge, step do
    local name, value = getlocal(thread, level, at)
    if not name then return end
    if not swap.visited[value] and MAY_HOLD_CODE[type(value)] then
      local new = swap.replacement[value]
      if new then debug.setlocal(thread, level, at, new) else found[#found + 1] = value end
    end
  end
end

---Walks the local variables of the waiting coroutines that `walk` has met.
---@param swap wend.Swap
local function walk_threads(swap)
  local is_programs = {}
  while swap.threads[1] do
    local threads, found = swap.threads, {}
    swap.threads = {}
    for _, thread in ipairs(threads) do
      local level, info = 1, coroutine.status(thread) == "suspended" and getinfo(thread, 1, "f") -- 0 is the yield.
      while info do
        local fn = info.func or false -- Lua 5.1 has a level with no function for each tail call.
        if fn and is_programs[fn] == nil then is_programs[fn] = swap.sources[getinfo(fn, "S").source] or false end
        if is_programs[fn] then
          swap.running[fn] = true
          walk_frame(swap, thread, level, 1, found)
          walk_frame(swap, thread, level, -1, found)
        end
        level = level + 1
        info = getinfo(thread, level, "f")
      end
    end
    walk(swap, found)
  end
end

return { walk = walk, walk_threads = walk_threads }
