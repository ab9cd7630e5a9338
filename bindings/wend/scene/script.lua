-- What a scenario's table may hold.
local check = require "wend.check"
local core = require "wend.core"
local handlers = require "wend.handlers"

---What a scenario's file returns. Besides these, `on_<event>` hears any event, and other fields are the script's own.
---@class wend.Scenario
---@field world? wend.WorldOptions
---@field seconds? number How long `wend run` runs it.
---@field view? wend.ViewOptions How the viewer shows it.
---@field setup? fun(world: wend.World, params: table)
---@field tick? fun(world: wend.World, dt: number)
---@field reload? fun(world: wend.World)
---@field draw? fun(world: wend.World, canvas: any)
---@field input? fun(world: wend.World, event: any)
---@field finish? fun(world: wend.World)
---@field [string] any

local script = {}

local HOOKS = check.set "setup tick reload draw input finish"
for _, event in ipairs(handlers.EVENTS) do HOOKS["on_" .. event] = true end

---@param word string
---@return string
local function sorted_letters(word)
  local letters = { word:lower():byte(1, -1) }
  table.sort(letters)
  return table.concat(letters, " ")
end

---@param name string
---@return string? hook The one that `name` looks like a slip for.
local function slip_for(name)
  local hook, edits = check.nearest(name, HOOKS)
  if not hook then return nil end
  -- "pick" and "drag" are words of their own, so a short hook needs its very letters.
  if #hook <= 4 then return edits <= 1 and sorted_letters(name) == sorted_letters(hook) and hook or nil end
  return edits <= (#hook > 7 and 2 or 1) and hook or nil
end

---@param text string
---@param name string
---@return boolean
local function is_used(text, name)
  local code = text:gsub("%-%-[^\r\n]*", "")
  return select(2, code:gsub("%f[%w_]" .. name:gsub("%p", "%%%0") .. "%f[^%w_]", "")) > 1
end

---Raises for a table that cannot be what its author meant.
---@param value any
---@param path string
---@param text string The file's text, or empty.
---@return string[] warnings
function script.check(value, path, text)
  if type(value) ~= "table" then
    local last_line = select(2, text:gsub("%s+$", ""):gsub("\n", "")) + 1
    local got = value == nil and "nothing" or core.describe(value)
    error(("%s:%d: the file returns %s; it must end by returning the scenario's table"):format(path, last_line, got), 0)
  end
  local function place(fn)
    local info = debug.getinfo(fn, "S")
    return info.linedefined > 0 and ("%s:%d"):format(info.short_src, info.linedefined) or path
  end
  local warnings = {}
  for name, field in pairs(value) do
    if HOOKS[name] and type(field) ~= "function" then
      error(("%s: scenario.%s must be a function, got %s"):format(path, name, core.describe(field)), 0)
    elseif not HOOKS[name] and type(name) == "string" and type(field) == "function" and not is_used(text, name) then
      local hook = slip_for(name)
      if hook then error(("%s: unknown hook '%s'; did you mean '%s'?"):format(place(field), name, hook), 0) end
      if name:find("^on_") then
        warnings[#warnings + 1] = ("%s: %s"):format(place(field), check.unknown_message("hook", name, HOOKS))
      end
    end
  end
  local seconds = value.seconds
  if seconds ~= nil and not (type(seconds) == "number" and seconds >= 0) then
    error(("%s: scenario.seconds must be a number, 0 or more, got %s"):format(path, core.describe(seconds)), 0)
  end
  if value.world ~= nil and type(value.world) ~= "table" then
    error(("%s: scenario.world must be a table of options, got %s"):format(path, core.describe(value.world)), 0)
  end
  table.sort(warnings)
  return warnings
end

return script
