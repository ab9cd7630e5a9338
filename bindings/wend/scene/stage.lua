-- The part of a reload that may fail: running the changed files, off to one side.
local index = require "wend.scene.index"
local script = require "wend.scene.script"
local traceback = require "wend.traceback"

---A file that has run again, and is not yet in use.
---@class wend.Staged
---@field unit wend.Unit
---@field text string
---@field value any
---@field index wend.Index

---@param program wend.Program
---@return table<wend.Unit, string> texts Of the files to run again.
local function changed_texts(program)
  local texts = {}
  for _, unit in ipairs(program.units) do
    local text, message = program:read_unit(unit)
    if not text then error(message, 0) end
    if text ~= unit.text then texts[unit] = text end
  end
  if not next(texts) then texts[program.main] = program.main.text end
  for _, unit in ipairs(program.units) do
    -- A table or function is updated where it is held. A plain value can only be fetched again.
    local kind = type(unit.value)
    if texts[unit] and kind ~= "table" and kind ~= "function" then
      for requirer in pairs(unit.required_by) do texts[requirer] = texts[requirer] or requirer.text end
    end
  end
  return texts
end

---@param program wend.Program
---@return wend.Staged[] staged
---@return string[] warnings
local function run_changed(program)
  local texts, list, by_unit = changed_texts(program), {}, {}
  function program.on_require(unit)
    local text = texts[unit]
    if text then
      texts[unit] = nil
      local value = program:run(unit, text)
      if unit.module and value == true and unit.value ~= true then
        error(("%s:1: the module now returns nothing; is it half written?"):format(unit.path), 0)
      end
      local run_as = { path = unit.path, text = text, value = value, required_by = {} }
      by_unit[unit] = { unit = unit, text = text, value = value, index = index.of(run_as) }
      list[#list + 1] = by_unit[unit]
    end
    return (by_unit[unit] or unit).value
  end
  for _, unit in ipairs(program.units) do program.on_require(unit) end
  local main = by_unit[program.main]
  return list, main and script.check(main.value, program.main.path, main.text) or {}
end

---@param program wend.Program
---@return fun() undo Puts back the globals and the modules' own fields, which a file may write to as it runs.
local function remember(program)
  local copies, unit_count = { [_G] = {} }, #program.units
  for _, unit in ipairs(program.units) do
    if type(unit.value) == "table" then copies[unit.value] = {} end
  end
  for original, copy in pairs(copies) do
    for key, value in next, original do copy[key] = value end
  end
  return function()
    for original, copy in pairs(copies) do
      for key in next, original do rawset(original, key, copy[key]) end
      for key, value in next, copy do rawset(original, key, value) end
    end
    while #program.units > unit_count do program.modules[table.remove(program.units).module] = nil end
  end
end

---@param program wend.Program
---@return wend.Staged[]? staged
---@return string[]|string warnings_or_message
return function(program)
  local undo = remember(program)
  program.tried = {}
  local ok, staged, warnings = xpcall(run_changed, traceback.as_text, program)
  program.on_require = nil
  if not ok then
    undo()
    return nil, tostring(staged)
  end
  program.tried = {}
  return staged, warnings
end
