-- Checks of arguments. Their errors blame the caller's line.
local core = require "wend.core"

local check = {}

---@param format string
---@param ... any
function check.fail(format, ...) core.raise(format:format(...)) end

---Edits needed to turn one word into the other, where swapping two neighbours is one edit.
---@param a string
---@param b string
---@return integer
local function edit_distance(a, b)
  local rows = {}
  for i = 0, #a do
    local row = { [0] = i }
    rows[i] = row
    for j = 1, #b do
      if i == 0 then
        row[j] = j
      else
        local same = a:byte(i) == b:byte(j)
        row[j] = math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + (same and 0 or 1))
        if i > 1 and j > 1 and a:byte(i) == b:byte(j - 1) and a:byte(i - 1) == b:byte(j) then
          row[j] = math.min(row[j], rows[i - 2][j - 2] + 1)
        end
      end
    end
  end
  return rows[#a][#b]
end

---@generic K: string|number
---@param set table<K, any>
---@return K[]
function check.sorted_keys(set)
  local keys = {}
  for key in pairs(set) do keys[#keys + 1] = key end
  table.sort(keys)
  return keys
end

---@param name string
---@param known table<string, any>
---@return string? nearest
---@return number edits
function check.nearest(name, known)
  local best, least = nil, math.huge
  for _, candidate in ipairs(check.sorted_keys(known)) do
    local edits = edit_distance(name:sub(1, 40):lower(), candidate:lower())
    if edits < least then best, least = candidate, edits end
  end
  return best, least
end

---A slip changes at most a third of a name. Failing that, one name may be part of the other, as in `max_speed`.
---@param name string
---@param known table<string, any>
---@return string? meant
local function likely_meant(name, known)
  local nearest, edits = check.nearest(name, known)
  if nearest and edits < #nearest and edits <= math.max(1, math.max(#name, #nearest) / 3) then return nearest end
  local parts = {}
  for candidate in pairs(known) do
    local short, long = name:lower(), candidate:lower()
    if #short > #long then short, long = long, short end
    if #short >= 4 and (long:sub(1, #short) == short or long:sub(-#short) == short) then parts[candidate] = true end
  end
  return (check.nearest(name, parts))
end

---@param what string
---@param name any
---@param known table<string, any>
---@return string
function check.unknown_message(what, name, known)
  local names = table.concat(check.sorted_keys(known), ", ")
  if type(name) ~= "string" then
    return ("unknown %s: expected a name (%s), got %s"):format(what, names, core.describe(name))
  end
  if not next(known) then return ("unknown %s '%s'"):format(what, name) end
  local meant = likely_meant(name, known)
  local hint = meant and ("; did you mean '%s'?"):format(meant) or ""
  return ("unknown %s '%s'%s (there are: %s)"):format(what, name, hint, names)
end

---@generic T
---@param name any
---@param known table<string, T>
---@param what string
---@return T
function check.choice(name, known, what)
  local value = known[name]
  if value == nil then core.raise(check.unknown_message(what, name, known)) end
  return value
end

core.set_name_refusal(function(names, name, what)
  local known = {}
  for _, right in ipairs(names) do known[right] = true end
  core.raise(check.unknown_message(what, name, known))
end)

---@param words string Separated by spaces.
---@return table<string, true>
function check.set(words)
  local set = {}
  for word in words:gmatch("%S+") do set[word] = true end
  return set
end

---@param value any
---@param expected type
---@param name string
function check.type(value, expected, name)
  if type(value) ~= expected then check.fail("%s must be a %s, got %s", name, expected, core.describe(value)) end
end

---@param options any Nil is fine.
---@param known table<string, any>
---@param what string
function check.options(options, known, what)
  if options == nil then return end
  if type(options) ~= "table" then check.type(options, "table", "the options of " .. what) end
  for key in pairs(options) do
    if not known[key] then check.choice(key, known, what .. " option") end
  end
end

---@param seconds any
---@param endless? boolean Whether infinity is allowed.
function check.seconds(seconds, endless)
  check.type(seconds, "number", "seconds")
  if seconds >= 0 and (endless or seconds < math.huge) then return end
  check.fail("seconds must be finite and not negative, got %s", core.describe(seconds))
end

---Loads a library that only some features need.
---@param module string
---@param feature string
---@param debian string Its Debian package.
---@param rock string
---@return any library
---@return string? message
function check.optional_library(module, feature, debian, rock)
  local found, library = pcall(require, module)
  if found then return library end
  return nil, ("%s needs the Lua module '%s': install %s (Debian, Ubuntu) or the rock %s"):format(
    feature, module, debian, rock)
end

return check
