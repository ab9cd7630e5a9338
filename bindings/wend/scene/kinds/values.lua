-- The descriptions of the script's own tables, functions and variables. See ../kinds.lua.
local common = require "wend.scene.kinds.common"
local fault = require "wend.map.fault"
local names = require "wend.scene.save.names"
local ordered_keys = require "wend.scene.save.ordered_keys"

local getmetatable, rawget, type = debug.getmetatable, rawget, type

---@param load wend.Reviver
---@param module string
---@param name string
---@param wanted string
---@return any
local function find_named(load, module, name, wanted)
  local index = load.names.indexes[module]
  local value = index and index.named[name]
  if type(value) == wanted and load.names.of[value] then return value end
  local plain = name:gsub("^%.", "")
  fault.raise("it needs the %s %s, which %s no longer has", wanted == "table" and wanted or "function",
    fault.show(plain), module == "" and "the scenario" or "the module " .. fault.show(module))
end

-- A function, or a table that is code and not data.
---@type wend.Description
local name = {
  name = "name",
  is_only_saved = true,
  fields = {
    { "module", key = "module", is = "string" },
    { "name", key = "name", is = "string" },
    { "type", is = "string", get = function(_, _, object) return type(object) end },
  },
  make = function(load, saved) return find_named(load, saved.module, saved.name, saved.type) end,
}

function name.view(object, save)
  local named = save.names.of[object]
  if named then return named end
  if type(object) ~= "function" then
    local what = type(object) == "table" and "library" or type(object) == "thread" and "coroutine" or type(object)
    return save:unnamed(names.kind_of(object) or what, "a " .. (names.kind_of(object) or what))
  end
  local info = debug.getinfo(object, "S")
  local from = info.what == "C" and "written in C" or ("%s:%d"):format(info.short_src, info.linedefined)
  return save:unnamed(from, ("a function that has no name in the scenario (%s)"):format(from))
end

---@param save wend.Gatherer
---@param value any
---@return boolean
local function is_foreign(save, value)
  local kind = type(value)
  return kind == "function" and not save.names.of[value]
    or (kind == "userdata" or kind == "cdata" or kind == "thread") and not names.kind_of(value)
end

-- A checkpoint copies a plain table whole, so these keys are only those of the view.
---@type wend.Description
local plain_table = {
  name = "table",
  is_only_saved = true,
  fields = {
    { "module", key = "module", is = "string?" },
    { "name", key = "name", is = "string?" },
    { "metatables_module", key = "class_module", is = "string?", place = "the module of the metatable of %s" },
    { "metatable", key = "class", is = "string?" },
    { "entries", key = "entries", is = "any", list = true },
  },
}

-- A table that a file makes gets its metatable, its images and such from that file again.
function plain_table.view(object, save)
  local view, named, metatable = save.table_view, save.names.of[object], getmetatable(object)
  local class = metatable and not named and (save.names.of[metatable]
    or save:unnamed("one with no name", "a table whose metatable has no name in the scenario"))
  view.module, view.name = named and named.module, named and named.name
  view.class_module, view.class = class and class.module or nil, class and class.name or nil
  local entries, count = view.entries, 0
  local keys, key_count = ordered_keys(object, view.keys)
  for at = 1, key_count do
    local key = keys[at]
    local item = rawget(object, key)
    if not (named and is_foreign(save, item)) then
      entries[count + 1], entries[count + 2] = key, item
      count = count + 2
    end
  end
  entries.n = count
  return view
end

function plain_table.make(load, saved)
  local own = saved.name and load.names.units[saved.module] and load.names.indexes[saved.module].named[saved.name]
  return type(own) == "table" and load.names.of[own] and not load.names.code[own] and own or {}
end

function plain_table.fill(load, saved, object)
  if saved.metatables_module and saved.metatable then
    debug.setmetatable(object, find_named(load, saved.metatables_module, saved.metatable, "table"))
  end
  -- If a file has made it, its list is replaced, but fields that newer code has added stay.
  for key in next, object do
    if type(key) == "number" then rawset(object, key, nil) end
  end
  local entries = saved.entries
  for at = 1, entries.n, 2 do
    local key = entries[at]
    if key == nil or key ~= key then common.damaged("a table has the key " .. fault.show(key)) end
    rawset(object, key, entries[at + 1])
  end
end

local VARIABLE = {
  { "module", key = "module", is = "string" },
  { "name", key = "name", is = "string" },
  { "value", key = "value", is = "any", place = "%s" },
}

---@param what string
---@return fun(saved: table): string
local function variable_title(what)
  return function(saved)
    return ("the %s %s%s"):format(what, saved.name, saved.module == "" and "" or " of " .. saved.module)
  end
end

-- One that `setup` has added to a file's own table.
---@type wend.Description
local field = { name = "field", is_only_saved = true, fields = VARIABLE, title = variable_title "field" }

function field.fill(load, saved)
  local unit = load.names.units[saved.module]
  if unit and type(unit.value) == "table" and not unit.index.keys[saved.name] then
    rawset(unit.value, saved.name, saved.value)
  end
end

---@type wend.Description
local file_local = { name = "local", is_only_saved = true, fields = VARIABLE, title = variable_title "local" }

function file_local.fill(load, saved)
  local unit, value = load.names.units[saved.module], saved.value
  local cell = unit and names.locals(unit)[saved.name]
  if not cell then return end
  local user = cell.users[1]
  local _, before = debug.getupvalue(user.fn, user.at)
  local is_of_a_grid = names.is_of_a_grid(value) and names.kind_of(before) == names.kind_of(value)
  if cell.was_nil or is_of_a_grid then debug.setupvalue(user.fn, user.at, value) end
end

---@type wend.Description
local warning = {
  name = "warning",
  is_only_saved = true,
  fields = { { "note", key = "note", is = "string" } },
  fill = function(load, saved) table.insert(load.run.warnings, saved.note) end,
}

return { name, plain_table, field, file_local, warning }
