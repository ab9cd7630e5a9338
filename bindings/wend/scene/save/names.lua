-- The names by which a save refers to a scenario's code: a module ("" for the scenario) and a name in its index.
local check = require "wend.check"
local fault = require "wend.map.fault"
local index = require "wend.scene.index"

---@class wend.Names
---@field indexes table<string, wend.Index> By module.
---@field of table<any, { module: string, name: string }>
---@field code table<table, true> Tables that are code, not data: libraries, the files' own tables and classes.
---@field units table<string, wend.Unit> The files whose variables belong to this scene alone.

local names = {}

---@param value any
---@return string? kind Such as "agent", if it is one of wend's objects.
function names.kind_of(value)
  local metatable = debug.getmetatable(value)
  local name = metatable and rawget(metatable, "__name")
  return type(name) == "string" and name:match("^wend%.(.*)") or nil
end

---@param key any
---@return string place That of a table's entry, in which `%s` is the table's.
function names.entry(key)
  if type(key) == "string" and key:find("^[%a_][%w_]*$") then return "%s." .. key end
  return "%s[" .. fault.show(key) .. "]"
end

---A file makes these anew as it runs, but the game goes on with the saved ones.
---@param value any
---@return boolean
function names.is_of_a_grid(value)
  local kind = names.kind_of(value)
  return kind == "grid" or kind == "portal"
end

---@param value table
---@return boolean
local function is_class(value)
  for key in next, value do
    if type(key) == "string" and key:find("^__") then return true end
  end
  return false
end

---@param value table|function
---@return boolean is_wends One of its objects, or the metatable of one.
local function is_wends(value)
  local name = type(value) == "table" and rawget(value, "__name")
  return names.kind_of(value) ~= nil or type(name) == "string" and name:find("^wend%.") ~= nil
end

---A scenario that is a table has no file, so its functions may come from any.
---@param script wend.Scenario
---@return wend.Index
local function index_of_table(script)
  local files = {}
  for _, field in pairs(script) do
    if type(field) == "function" then files[#files + 1] = { source = debug.getinfo(field, "S").source, named = {} } end
  end
  return index.of({ path = "", text = "", value = script, required_by = {}, globals = {} }, files)
end

---Fields before variables, and short before long: those are the likeliest to outlast an edit.
---@param a string
---@param b string
---@return boolean
local function is_better(a, b)
  if (a:sub(1, 1) == ".") ~= (b:sub(1, 1) == ".") and a ~= "" and b ~= "" then return a:sub(1, 1) == "." end
  return #a < #b
end

---@param known wend.Names
---@param module string
---@param holds_data boolean Whether the index was taken before `setup`, so that its plain tables can be found again.
local function add_index(known, module, holds_data)
  local found = known.indexes[module]
  for _, name in ipairs(check.sorted_keys(found.named)) do
    local value, before = found.named[name], known.of[found.named[name]]
    if type(value) == "table" and (name == "" or is_class(value)) then known.code[value] = true end
    local is_wanted = holds_data or (type(value) == "function" or known.code[value]) and not name:find("._", 1, true)
    if is_wanted and not found.left_over[name] and not is_wends(value)
      and (not before or before.module == module and is_better(name, before.name)) then
      known.of[value] = { module = module, name = name }
    end
  end
end

---@param run wend.Run
---@return wend.Names
function names.of(run)
  local known = { indexes = {}, of = {}, code = index.foreign_tables(), units = {} }
  if not run.program then
    known.indexes[""] = index_of_table(run.script)
    add_index(known, "", false)
  end
  for _, unit in ipairs(run.program and run.program.units or {}) do
    -- A module that only a function requires is not there when a save is loaded.
    if not unit.module or next(unit.required_by) then
      local module = unit.module or ""
      local is_own = not unit.module or package.loaded[module] ~= unit.value
      known.indexes[module], known.units[module] = unit.index, is_own and unit or nil
      add_index(known, module, is_own)
    end
  end
  return known
end

---@param unit wend.Unit
---@return table<string, wend.Cell> cells Its file-level locals by name; a second of one name has a `'` after it.
function names.locals(unit)
  local cells = {}
  for _, cell in ipairs(unit.index.cells) do
    local name = cell.name
    while cells[name] do name = name .. "'" end
    cells[name] = cell
  end
  return cells
end

---@param run wend.Run
---@return table<string, wend.LoadedMap> maps Those that its files load as they run, by file name and count.
function names.maps(run)
  local found = {}
  for _, loaded in ipairs(run.program and run.program.maps and run.program.maps.loaded or {}) do
    local name = loaded.path:match("[^/\\]*$")
    while found[name] do name = name .. "'" end
    found[name] = loaded.map and loaded
  end
  return found
end

return names
