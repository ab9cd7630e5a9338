-- A reload: stage the changed files, then commit them.
--
-- Each file keeps its first table and its first local variables for good. A new version's fields and values are
-- copied into those, and its functions are joined to them, so code of any age sees the present ones.
local behaviours = require "wend.behaviours"
local check = require "wend.check"
local core = require "wend.core"
local index = require "wend.scene.index"
local locals = require "wend.scene.locals"
local match = require "wend.scene.match"
local stage = require "wend.scene.stage"
local swapping = require "wend.scene.swap"

local reload = {}

---What a reload did, so that it can be done again to a world that has been rolled back.
---@class wend.Reloaded
---@field replacement table<any, any>
---@field metatables table<table, table>
---@field maps wend.StagedMap[]
---@field map_tables table<table, any> Its keys are those that the maps have changed in place.

---@param staged wend.Staged
---@param swap wend.Swap
local function take_over(staged, swap)
  local unit, value = staged.unit, staged.value
  if type(unit.value) == "table" and type(value) == "table" and value ~= unit.value then
    for key in pairs(unit.index.keys) do rawset(unit.value, key, nil) end
    for key, field in next, value do rawset(unit.value, key, field) end
    debug.setmetatable(unit.value, debug.getmetatable(value))
    swap.replacement[value], staged.index.named[""] = unit.value, unit.value
  else
    if unit.module and package.loaded[unit.module] == unit.value then package.loaded[unit.module] = value end
    unit.value = value
  end
  unit.text, unit.index = staged.text, staged.index
end

---@param fn function
---@param format string
---@param name? string As an index has it.
---@return string
local function warning_on(fn, format, name)
  local info = debug.getinfo(fn, "S")
  local plain = name and name:gsub("^%.", ""):gsub("^%a+ ", ""):gsub("'+$", "")
  return ("%s:%d: %s"):format(info.short_src, info.linedefined, format:format(plain))
end

local GONE = "'%s' was renamed or deleted, but it still runs its old code"
local ANONYMOUS = "an anonymous function cannot be reloaded, so it still runs its old code"
local UNDER_WAY = "a behaviour is waiting inside '%s', so that call still runs its old code"
local UNSHARED = "Lua 5.1 cannot share a local between old code and new, so this function, which is still in use, "
  .. "keeps its own '%s'; put that in a table"

---Swaps all that the program and the world hold.
---@param program wend.Program
---@param state wend.State
---@param swap wend.Swap
---@param on_function? fun(fn: function, source: string)
local function swap_everywhere(program, state, swap, on_function)
  local in_use, names, own = { state }, {}, {}
  for _, unit in ipairs(program.units) do
    swap.sources[unit.index.source], own[unit.value] = true, true
    table.insert(in_use, unit.value)
    table.insert(names, unit.index.named)
    for name in pairs(unit.globals or {}) do
      local value = rawget(_G, name)
      if swap.replacement[value] then rawset(_G, name, swap.replacement[value]) end
      in_use[#in_use + 1] = rawget(_G, name)
    end
  end
  swap.visited = index.foreign_tables(own)
  swap.visited[program.env] = true
  swapping.walk(swap, in_use, on_function)
  swapping.walk(swap, names)
  swapping.walk_threads(swap) -- No warnings: a behaviour's own closures are as new as its code.
  if jit then jit.flush() end -- Compiled code has the old values of upvalues in it.
end

---@param replacement table<any, any>
---@param metatables table<table, table>
---@return wend.Swap
local function new_swap(replacement, metatables)
  return { replacement = replacement, metatables = metatables, sources = {}, visited = {}, threads = {}, running = {} }
end

---On Lua 5.4, a hook such as the command's watch for endless loops slows every instruction of its coroutine.
---@param fn function
---@param ... any
local function call_unhooked(fn, ...)
  if jit then return fn(...) end
  local thread = coroutine.create(fn)
  debug.sethook(thread)
  assert(coroutine.resume(thread, ...))
end

---@param program wend.Program
---@param state wend.State
---@param list wend.Staged[]
---@param bind_hooks fun()
---@param done wend.Reloaded Gets the replacements.
---@return string[] warnings
local function commit(program, state, list, bind_hooks, done)
  local swap = new_swap(done.replacement, done.metatables)
  local edited = match(list, swap)
  local reloaded, old_names, old_owners, fresh = {}, {}, {}, {}
  for _, staged in ipairs(list) do
    local old = staged.unit.index --[[@as wend.Index]]
    locals.join(old, staged.index)
    take_over(staged, swap)
    reloaded[old.source] = true
    for _, name in ipairs(check.sorted_keys(old.named)) do
      local value = old.named[name]
      if not old_names[value] then old_names[value], old_owners[value] = name, staged.index end
    end
    for _, value in pairs(staged.index.named) do fresh[value] = true end
  end
  bind_hooks() -- Before the walk, which would take a deleted hook for one that still runs.
  behaviours.restart_where(state, edited)

  local warned, survivors = {}, {}
  call_unhooked(swap_everywhere, program, state, swap, function(fn, source)
    local name, current = old_names[fn], old_owners[fn]
    if not (reloaded[source] or name) or fresh[fn] then return end
    -- It keeps its name, so that it is replaced if a later save brings that back.
    if name and not current.named[name] then current.named[name], current.left_over[name] = fn, true end
    warned[warning_on(fn, name and GONE or ANONYMOUS, name)] = true
    survivors[fn] = true
  end)
  for fn in pairs(swap.running) do
    if edited[fn] then warned[warning_on(swap.replacement[fn], UNDER_WAY, old_names[fn])] = true end
    survivors[fn] = true
  end
  for fn, name in pairs(locals.unshared(list, survivors)) do warned[warning_on(fn, UNSHARED, name)] = true end
  return check.sorted_keys(warned)
end

---@param program wend.Program
---@param world wend.World
---@param bind_hooks fun() Called once the scenario's table has its new fields.
---@return string[]? warnings
---@return string|wend.Reloaded message_or_what_it_did
function reload.run(program, world, bind_hooks)
  local list, warnings = stage(program)
  if not list then return nil, tostring(warnings) end
  ---@cast warnings string[]
  local done = { replacement = {}, metatables = {}, maps = {}, map_tables = {} }
  if program.maps then done.maps, done.map_tables = program.maps:commit() end
  for _, warning in ipairs(commit(program, core.state(world), list, bind_hooks, done)) do
    table.insert(warnings, warning)
  end
  return warnings, done
end

---Swaps the old code that a rollback has brought back.
---@param program wend.Program
---@param state wend.State
---@param replacement table<any, any>
---@param metatables table<table, table>
function reload.swap_again(program, state, replacement, metatables)
  call_unhooked(swap_everywhere, program, state, new_swap(replacement, metatables))
end

return reload
