-- The names of what a file defines, taken just after it has run, so that two versions of it can be matched.
local vm = require "wend.vm"

local index = {}

---A local variable that functions share.
---@class wend.Cell
---@field name string
---@field users { fn: function, at: integer }[]
---@field owners string[] The names of those functions.
---@field was_nil boolean Declared without a value, for `setup` to fill in.
---@field copies? table<function, integer> On Lua 5.1, the users of its older versions.
---@field compiled_as? "variable"|"constant"|"neither" By LuaJIT, once it has been reloaded. See constants.lua.
---@field all_users? table<function, true> Those of every version that still exist.

---@class wend.Index
---@field source string The name of its chunk.
---@field named table<string, any> Functions and tables.
---@field cells wend.Cell[]
---@field left_over table<string, true> Names that only an older version had, kept while the world holds them.
---@field keys table<any, true> The fields of the file's own table.

---Tables that belong to Lua or to libraries, which no walk should enter.
---@param own? table<any, any> Values to leave out of it.
---@return table<any, true>
function index.foreign_tables(own)
  local foreign = { [_G] = true, [package.loaded] = true }
  for _, value in pairs(package.loaded) do
    if type(value) == "table" and not (own and own[value]) then foreign[value] = true end
  end
  return foreign
end

---@param value table
---@return (string|number)[]
local function naming_keys(value)
  local keys = {}
  for key, item in next, value do
    local kind = type(item)
    if (kind == "function" or kind == "table") and (type(key) == "string" or type(key) == "number") then
      keys[#keys + 1] = key
    end
  end
  table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
  return keys
end

---@param source string
---@param others wend.Index[]
---@return fun(fn: function): boolean is_ours
local function ownership(source, others)
  local sources, claimed = {}, {}
  for _, other in ipairs(others) do
    if other.source ~= source then
      sources[other.source] = true
      for _, value in pairs(other.named) do claimed[value] = true end
    end
  end
  -- A closure that a module's function made for this file has no name but the one it is given here.
  return function(fn)
    local from = debug.getinfo(fn, "S").source
    return from == source or sources[from] and not claimed[fn]
  end
end

---@param units { index?: wend.Index }[]
---@param list? wend.Index[] One to add to.
---@return wend.Index[]
function index.list(units, list)
  list = list or {}
  for _, unit in ipairs(units) do list[#list + 1] = unit.index end
  return list
end

---@param unit wend.Unit
---@param others wend.Index[] Those of the program's other files.
---@return wend.Index
function index.of(unit, others)
  local found = { source = "@" .. unit.path, named = {}, cells = {}, keys = {}, left_over = {} }
  local is_ours = ownership(found.source, others)
  local visited, cell_by_id, queue = index.foreign_tables { [unit.value or false] = true }, {}, {}

  local function name(text, value)
    if type(value) ~= "table" and not (type(value) == "function" and is_ours(value)) then return end
    while found.named[text] do text = text .. "'" end -- Another local of the same name.
    found.named[text] = value
    if not visited[value] then queue[#queue + 1] = text end
    visited[value] = true
  end

  local upvalue_id = vm.upvalue_ids()
  local function name_upvalues(owner, fn)
    for at = 1, debug.getinfo(fn, "u").nups do
      local variable, value = debug.getupvalue(fn, at)
      local id = upvalue_id(fn, at)
      if variable ~= "_ENV" then
        if not cell_by_id[id] then
          cell_by_id[id] = { name = variable, users = {}, owners = {}, was_nil = value == nil }
          table.insert(found.cells, cell_by_id[id])
          name("local " .. variable, value)
        end
        table.insert(cell_by_id[id].users, { fn = fn, at = at })
        table.insert(cell_by_id[id].owners, owner)
      end
    end
  end

  name("", unit.value)
  for _, key in ipairs(naming_keys(_G)) do
    if not unit.globals and type(_G[key]) == "function" or unit.globals and unit.globals[key] then
      name("global " .. key, _G[key])
    end
  end
  for _, owner in ipairs(queue) do -- Breadth first, so that each gets its shortest name.
    local value = found.named[owner]
    if type(value) == "function" then
      name_upvalues(owner, value)
    else
      for _, key in ipairs(naming_keys(value)) do name(owner .. "." .. key, rawget(value, key)) end
      name(owner .. " metatable", debug.getmetatable(value))
    end
  end
  if type(unit.value) == "table" then
    for key in next, unit.value do found.keys[key] = true end
  end
  return found
end

return index
