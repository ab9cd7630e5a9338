-- Carries a file's local variables over a reload.
local tokens = require "wend.scene.tokens"
local vm = require "wend.vm"

local WEAK_KEYS = { __mode = "k" }

local locals = {}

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

---@param cell wend.Cell
---@return any
local function value_of(cell) return (select(2, debug.getupvalue(cell.users[1].fn, cell.users[1].at))) end

---@param before wend.Cell
---@param cell wend.Cell
---@param value any
local function share(before, cell, value)
  local keeper = before.users[1]
  debug.setupvalue(keeper.fn, keeper.at, value)
  for _, user in ipairs(cell.users) do debug.upvaluejoin(user.fn, user.at, keeper.fn, keeper.at) end
end

---Lua 5.1 cannot join variables, so every version that is left gets the value.
---@param before wend.Cell
---@param cell wend.Cell
---@param value any
local function copy(before, cell, value)
  cell.copies = before.copies or setmetatable({}, WEAK_KEYS)
  for _, user in ipairs(before.users) do cell.copies[user.fn] = user.at end
  for fn, at in pairs(cell.copies) do debug.setupvalue(fn, at, value) end
  debug.setupvalue(cell.users[1].fn, cell.users[1].at, value)
end

---Makes old code and new see the same locals. Those that both declare without a value keep the one that they have.
---@param old wend.Index
---@param new wend.Index
function locals.join(old, new)
  local old_by_key, new_by_key, taken, joined = key_cells(old.cells), key_cells(new.cells), {}, {}
  local carry = vm.is_plain_51 and copy or share
  for _, cell in ipairs(new.cells) do
    local before = new_by_key[cell.name] and old_by_key[cell.name]
    for _, owner in ipairs(cell.owners) do before = before or old_by_key[owner .. "/" .. cell.name] end
    if before and not taken[before] then
      taken[before], joined[cell] = true, before
      carry(before, cell, value_of(cell.was_nil and before.was_nil and before or cell))
    end
  end
  if jit then require("wend.scene.constants").reconcile(joined) end
end

---Whether a function may assign it. `setup` does not count, because it does not run again.
---@param cell wend.Cell
---@param lines table<integer, string>
---@return boolean
local function may_change(cell, lines)
  for at, user in ipairs(cell.users) do
    local code = cell.owners[at] ~= ".setup" and tokens.of(lines, user.fn) or ""
    code = code:gsub("local [%w_ ,]+", "local") -- Declarations assign nothing of ours.
    local name = "[^.{] " .. cell.name
    if code:find(name .. " = [^=]") or code:find(name .. " , [%w_ ,.]*= [^=]") then return true end
  end
  return false
end

---@param fn function
---@param source string
---@param name string
---@return boolean
local function uses(fn, source, name)
  local info = debug.getinfo(fn, "Su")
  for at = 1, info.source == source and info.nups or 0 do
    if debug.getupvalue(fn, at) == name then return true end
  end
  return false
end

---@param list wend.Staged[]
---@param survivors table<function, true> The old functions that still run.
---@return table<function, string> names Of a local that each has only a copy of, although it changes.
function locals.unshared(list, survivors)
  local names = {}
  for _, staged in ipairs(vm.is_plain_51 and list or {}) do
    local lines = tokens.by_line(staged.text)
    for _, cell in ipairs(staged.index.cells) do
      for fn in pairs(cell.copies and may_change(cell, lines) and survivors or {}) do
        if uses(fn, staged.index.source, cell.name) then names[fn] = names[fn] or cell.name end
      end
    end
  end
  return names
end

return locals
