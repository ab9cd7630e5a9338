-- Finds a function's name that a file has misspelt, as in `return 1, scenario.fecth`. It reads as nil, which ends a
-- behaviour or leaves out a handler with no error.
local check = require "wend.check"
local tokens = require "wend.scene.tokens"

---@param before string The tokens of its line, on either side of a field.
---@param after string
---@return boolean
local function is_assigned(before, after)
  local rest = after:match "^, [%w_ .,]*(=.*)" or after
  return before:find "function $" ~= nil or rest:find "^= " ~= nil and not rest:find "^= = "
end

---@param before string
---@param after string
---@return boolean? is_step Whether it is the whole of the second value of a `return`.
local function is_returned_second(before, after)
  local first = before:gsub("%b()", ""):gsub("%b{}", ""):match "%f[%w_]return ([^,]*), $"
  return first and (after == "" or after:find "^, " or after:find "^end ") and true
end

---@param name string
---@param value table
---@return string? function_name The one that `name` looks like a slip for.
local function meant_by(name, value)
  local functions = {}
  for key, field in next, value do functions[key] = type(key) == "string" and type(field) == "function" or nil end
  local nearest, edits = check.nearest(name, functions)
  return edits <= (#name > 4 and 2 or 1) and nearest or nil
end

---@param value any What the file returned.
---@param path string
---@param text string
---@param warnings string[] Gets them.
return function(value, path, text, warnings)
  local own = type(value) == "table" and not debug.getmetatable(value) and text:match "^.*[\r\n]return +([%a_][%w_]*)"
  if not own then return end
  local may_have_one = false -- Most files have none, and tokens are slow to make.
  for name in text:gmatch("%f[%w_]" .. own .. "%.([%w_]+)") do may_have_one = may_have_one or value[name] == nil end
  if not may_have_one then return end
  local lines, uses, assigned = tokens.by_line(text), {}, {}
  for _, number in ipairs(check.sorted_keys(lines)) do
    local line = lines[number]
    for first, name, last in line:gmatch("()%f[%w_]" .. own .. " %. ([%w_]+) ()") do
      local before, after = line:sub(1, first - 1), line:sub(last)
      if is_assigned(before, after) then
        assigned[name] = true
      elseif value[name] == nil and not before:find "[^.] %. $" then
        uses[#uses + 1] = { name = name, line = number, is_step = is_returned_second(before, after) }
      end
    end
  end
  for _, use in ipairs(uses) do
    local meant = meant_by(use.name, value)
    if not assigned[use.name] and (meant or use.is_step) then
      warnings[#warnings + 1] = ("%s:%d: %s.%s is nil%s%s"):format(path, use.line, own, use.name,
        use.is_step and ", so this is no step" or "", meant and ("; did you mean '%s'?"):format(meant) or "")
    end
  end
end
