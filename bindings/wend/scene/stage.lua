-- The part of a reload that may fail: running the changed files, off to one side.
local find_misspelt = require "wend.scene.misspelt"
local index = require "wend.scene.index"
local script = require "wend.scene.script"
local traceback = require "wend.traceback"
local vm = require "wend.vm"

---A file that has run again, and is not yet in use.
---@class wend.Staged
---@field unit wend.Unit
---@field text string
---@field value any
---@field index wend.Index

---@param program wend.Program
---@return table<wend.Unit, string> texts Of the files to run again.
---@return table<wend.Unit, string> missing Why each file that is gone cannot be read.
local function changed_texts(program)
  local texts, missing = {}, {}
  for _, unit in ipairs(program.units) do
    local text, message = program:read_unit(unit)
    if not text then missing[unit] = message elseif text ~= unit.text then texts[unit] = text end
  end
  if missing[program.main] then error(missing[program.main], 0) end
  for _, unit in ipairs(program.maps and program.maps:stale_units() or {}) do
    if not missing[unit] then texts[unit] = texts[unit] or unit.text end
  end
  if not next(texts) then texts[program.main] = program.main.text end
  for _, unit in ipairs(program.units) do
    -- A table or function is updated where it is held. A plain value can only be fetched again.
    local kind = type(unit.value)
    if texts[unit] and kind ~= "table" and kind ~= "function" then
      for requirer in pairs(unit.required_by) do texts[requirer] = texts[requirer] or requirer.text end
    end
  end
  return texts, missing
end

---A module may go, if nothing requires it any more.
---@param program wend.Program
---@param missing table<wend.Unit, string>
---@param staged table<wend.Unit, wend.Staged>
local function check_not_needed(program, missing, staged)
  local is_edited = false
  for unit, new in pairs(staged) do is_edited = is_edited or new.text ~= unit.text end
  for _, unit in ipairs(program.units) do
    -- One that only a function has required is taken to be needed until some file is edited.
    if missing[unit] and not next(unit.required_by) and not is_edited then error(missing[unit], 0) end
    for requirer in pairs(missing[unit] and unit.required_by or {}) do
      if not (missing[requirer] or staged[requirer]) then error(missing[unit], 0) end
    end
  end
end

---@param program wend.Program
---@param missing table<wend.Unit, string>
local function forget(program, missing)
  for at = #program.units, 1, -1 do
    if missing[program.units[at]] then program.modules[table.remove(program.units, at).module] = nil end
  end
  for _, unit in ipairs(program.units) do
    for gone in pairs(missing) do unit.required_by[gone] = nil end
  end
end

---@param program wend.Program
---@return wend.Staged[] staged
---@return string[] warnings
local function run_changed(program)
  local list, by_unit, texts, missing = {}, {}, changed_texts(program)
  function program.on_require(unit)
    if missing[unit] then error(missing[unit], 0) end
    local text = texts[unit]
    if text then
      texts[unit] = nil
      local value = program:run(unit, text)
      if unit.module and value == true and unit.value ~= true then
        error(("%s:1: the module now returns nothing; is it half written?"):format(unit.path), 0)
      end
      local run_as = { path = unit.path, text = text, value = value, required_by = {}, globals = unit.globals }
      local others = index.list(list, index.list(program.units))
      by_unit[unit] = { unit = unit, text = text, value = value, index = index.of(run_as, others) }
      list[#list + 1] = by_unit[unit]
    end
    return (by_unit[unit] or unit).value
  end
  for _, unit in ipairs(program.units) do
    if not missing[unit] then program.on_require(unit) end
  end
  check_not_needed(program, missing, by_unit)
  local main = by_unit[program.main]
  local warnings = main and script.check(main.value, program.main.path, main.text) or {}
  for _, staged in ipairs(list) do find_misspelt(staged.value, staged.unit.path, staged.text, warnings) end
  if program.maps then program.maps:read_the_rest(by_unit) end
  forget(program, missing)
  return list, warnings
end

---@param program wend.Program
---@return fun() undo Puts back the globals and the files' tables and locals, which a file may change as it runs.
local function remember(program)
  local copies, values, unit_count = { [_G] = {} }, {}, #program.units
  for _, names in ipairs(index.list(program.units)) do
    for _, value in pairs(names.named) do
      if type(value) == "table" then copies[value] = {} end
    end
    for _, cell in ipairs(names.cells) do
      local user = cell.users[1]
      values[user] = { (select(2, debug.getupvalue(user.fn, user.at))) }
      if type(values[user][1]) == "table" then copies[values[user][1]] = {} end
    end
  end
  for library in pairs(index.foreign_tables()) do
    if library ~= _G then copies[library] = nil end
  end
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
    for user, value in pairs(values) do debug.setupvalue(user.fn, user.at, value[1]) end
    while #program.units > unit_count do program.modules[table.remove(program.units).module] = nil end
  end
end

---@param program wend.Program
---@return wend.Staged[]? staged
---@return string[]|string warnings_or_message
return function(program)
  local undo = remember(program)
  program.tried = {}
  if program.maps then program.maps:begin() end
  local ok, staged, warnings = vm.xpcall(run_changed, traceback.as_text, program)
  program.on_require = nil
  if not ok then
    if program.maps then program.maps:undo() end
    undo()
    return nil, tostring(staged)
  end
  program.tried = {}
  return staged, warnings --[[@as string[] ]]
end
