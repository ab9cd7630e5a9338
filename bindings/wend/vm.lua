-- What plain Lua 5.1 lacks, and every other Lua that wend runs on has.
local vm = {
  is_plain_51 = _VERSION == "Lua 5.1" and not jit,
  xpcall = xpcall,
  searchpath = package.searchpath,
}

---Compiles source text, and never bytecode.
---@param text string
---@param name string
---@param env table
---@return function? chunk
---@return string? message
function vm.load(text, name, env)
  if not vm.is_plain_51 then return load(text, name, "t", env) end
  if text:byte() == 27 then return nil, "attempt to load a binary chunk" end
  local chunk, message = loadstring(text, name)
  return chunk and setfenv(chunk, env), message
end

---@return fun(fn: function, at: integer): any id_of Gives equal ids for the upvalues that are one variable.
function vm.upvalue_ids()
  if not vm.is_plain_51 then return debug.upvalueid end
  local by_name = {}
  -- Two are one variable if a change to the first shows in the second.
  return function(fn, at)
    local name, value = debug.getupvalue(fn, at)
    local known, id = by_name[name] or {}, { fn = fn, at = at }
    by_name[name] = known
    debug.setupvalue(fn, at, id)
    local found
    for _, other in ipairs(known) do
      if rawequal(select(2, debug.getupvalue(other.fn, other.at)), id) then found = other end
    end
    debug.setupvalue(fn, at, value)
    if not found then table.insert(known, id) end
    return found or id
  end
end

---@param fn function
---@param handler function
---@param ... any
---@return boolean ok
---@return any ...
local function xpcall_with_arguments(fn, handler, ...)
  local arguments, count = { ... }, select("#", ...)
  return xpcall(function() return fn(unpack(arguments, 1, count)) end, handler)
end

---@param name string
---@param templates string
---@return string? path
local function search(name, templates)
  local marks = { ["?"] = name:gsub("%.", package.config:sub(1, 1)) }
  for template in templates:gmatch "[^;]+" do
    local path = template:gsub("%?", marks)
    local file = io.open(path)
    if file and file:close() then return path end
  end
end

if vm.is_plain_51 then vm.xpcall, vm.searchpath = xpcall_with_arguments, search end

return vm
