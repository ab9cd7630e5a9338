-- A reload: stage the changed files, then commit them.
--
-- Each file keeps its first table and its first local variables for good. A new version's fields and values are
-- copied into those, and its functions are joined to them, so code of any age sees the present ones.
local behaviours = require "wend.behaviours"
local check = require "wend.check"
local core = require "wend.core"
local index = require "wend.scene.index"
local stage = require "wend.scene.stage"
local swap_all = require "wend.scene.swap"
local tokens = require "wend.scene.tokens"

---@param cells wend.Cell[]
---@return table<string, wend.Cell|false> by_key By owner and name, and by name alone unless that is ambiguous.
local function key_cells(cells)
  local by_key = {}
  for _, cell in ipairs(cells) do
    by_key[cell.name] = by_key[cell.name] == nil and cell
    for _, owner in ipairs(cell.owners) do by_key[owner .. "/" .. cell.name] = cell end
  end
  return by_key
end

---@param old wend.Index
---@param new wend.Index
local function join_cells(old, new)
  local old_by_key, new_by_key, taken = key_cells(old.cells), key_cells(new.cells), {}
  for _, cell in ipairs(new.cells) do
    local before = new_by_key[cell.name] and old_by_key[cell.name]
    for _, owner in ipairs(cell.owners) do before = before or old_by_key[owner .. "/" .. cell.name] end
    if before and not taken[before] then
      taken[before] = true
      local keeper = before.users[1]
      if not (cell.was_nil and before.was_nil) then
        debug.setupvalue(keeper.fn, keeper.at, (select(2, debug.getupvalue(cell.users[1].fn, cell.users[1].at))))
      end
      for _, user in ipairs(cell.users) do debug.upvaluejoin(user.fn, user.at, keeper.fn, keeper.at) end
    end
  end
end

---LuaJIT compiles a local that is never assigned as a constant, and a reload assigns them all.
---@param named table<string, function|table>
local function stop_compiling(named)
  if not jit then return end
  for _, value in pairs(named) do
    if type(value) == "function" then jit.off(value, true) end
  end
end

---@param staged wend.Staged
---@param swap wend.Swap
---@param edited table<function, true>
local function match_names(staged, swap, edited)
  local old, new = staged.unit.index.named, staged.index.named
  local old_lines, new_lines = tokens.by_line(staged.unit.text), tokens.by_line(staged.text)
  local is_own_name = {}
  for _, name in ipairs(check.sorted_keys(old)) do
    local before, after = old[name], new[name]
    if type(before) == "table" and type(after) == "table" and name ~= "" then
      swap.metatables[before] = after
    elseif type(before) == "function" and type(after) == "function" and not is_own_name[before] then
      -- Of several names, the one that it was defined under counts; the others are only variables that hold it.
      local heading = old_lines[debug.getinfo(before, "S").linedefined] or ""
      is_own_name[before] = (" " .. heading):find(" " .. name:match("[%w_]*$") .. " ", 1, true) ~= nil
      if is_own_name[before] or not swap.replacement[before] then
        swap.replacement[before] = after
        local is_current = not staged.unit.index.left_over[name]
        edited[before] = not is_current or tokens.of(old_lines, before) ~= tokens.of(new_lines, after) or nil
      end
    end
  end
end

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
---@param name? string
---@return string
local function stale_warning(fn, name)
  local info = debug.getinfo(fn, "S")
  local what = name and ("'%s' was renamed or deleted, but"):format((name:gsub("^%.", ""):gsub("^%a+ ", "")))
    or "an anonymous function cannot be reloaded, so"
  return ("%s:%d: %s it still runs its old code"):format(info.short_src, info.linedefined, what)
end

---@param program wend.Program
---@param state wend.State
---@param list wend.Staged[]
---@param warnings string[]
local function commit(program, state, list, warnings)
  local swap, edited = { replacement = {}, metatables = {}, sources = {} }, {}
  local reloaded, old_names, fresh = {}, {}, {}
  for _, staged in ipairs(list) do
    local old = staged.unit.index
    stop_compiling(old.named)
    stop_compiling(staged.index.named)
    match_names(staged, swap, edited)
    join_cells(old, staged.index)
    take_over(staged, swap)
    reloaded["@" .. staged.unit.path] = staged.index
    for name, value in pairs(old.named) do old_names[value] = name end
    for _, value in pairs(staged.index.named) do fresh[value] = true end
  end
  if jit then jit.flush() end
  behaviours.restart_where(state, edited)

  local roots, own = {}, {}
  for _, unit in ipairs(program.units) do
    swap.sources["@" .. unit.path], own[unit.value] = true, true
    table.insert(roots, unit.value)
    table.insert(roots, unit.index.named)
  end
  swap.visited = index.foreign_tables(own)
  swap.visited[program.env] = true
  swap_all(swap, roots)
  local warned = {}
  swap_all(swap, state, function(fn, source)
    local current, name = reloaded[source], old_names[fn]
    if not current or fresh[fn] then return end
    -- It keeps its name, so that it is replaced if a later save brings that back.
    if name and not current.named[name] then current.named[name], current.left_over[name] = fn, true end
    warned[stale_warning(fn, name)] = true
  end)
  for _, warning in ipairs(check.sorted_keys(warned)) do warnings[#warnings + 1] = warning end
end

---@param program wend.Program
---@param world wend.World
---@return string[]? warnings
---@return string? message
return function(program, world)
  local list, warnings = stage(program)
  if not list then return nil, tostring(warnings) end
  ---@cast warnings string[]
  commit(program, core.state(world), list, warnings)
  return warnings
end
