-- A scenario's files: itself and the Lua modules that it requires.
local check = require "wend.check"
local files = require "wend.files"
local traceback = require "wend.traceback"
local vm = require "wend.vm"

---One file, as it was last run.
---@class wend.Unit
---@field path string
---@field module? string
---@field text string
---@field value any What it returned.
---@field required_by table<wend.Unit, true>
---@field from_disk? boolean Found through package.path, so not read with the scene's reader.
---@field globals? table<any, true> The globals that it assigned as it ran.
---@field index? wend.Index

---@class wend.Program
---@field main wend.Unit
---@field units wend.Unit[] In the order in which they finished loading.
---@field modules table<string, wend.Unit>
---@field folder string
---@field read? wend.Reader
---@field env table
---@field loading wend.Unit[]
---@field tried table<string, string|false> The files that a failed reload looked for, with their text.
---@field wend? table The module as the scenario's code sees it.
---@field maps? wend.SceneMaps Once it has loaded one.
---@field on_run fun(unit: wend.Unit, program: wend.Program) Told of each file that has run.
---@field on_require? fun(unit: wend.Unit): any Gives a loaded module's value while a reload is staged.
local Program = {}
Program.__index = Program

---@param unit wend.Unit
---@return string? text
---@return string? message
function Program:read_unit(unit) return files.read(unit.path, not unit.from_disk and self.read or nil) end

---Runs a file's text, and raises its errors.
---@param unit wend.Unit
---@param text string
---@return any value
function Program:run(unit, text)
  local chunk, message = vm.load((text:gsub("^#[^\r\n]*", "")), "@" .. unit.path, self.env)
  if not chunk then
    message = tostring(message)
    error(message:find(":%d+:") and message or unit.path .. ": " .. message, 0)
  end
  unit.globals = unit.globals or {}
  table.insert(self.loading, unit)
  local ok, value = vm.xpcall(chunk, traceback.add, unit.module, unit.module and unit.path)
  table.remove(self.loading)
  if not ok then error(value, 0) end
  if value == nil and unit.module then return true end
  return value
end

---@param unit wend.Unit
function Program:add(unit)
  table.insert(self.units, unit)
  if unit.module then self.modules[unit.module] = unit end
  self.on_run(unit, self)
end

---@param name string
---@return wend.Unit?
function Program:find_beside(name)
  for _, ending in ipairs { ".lua", "/init.lua" } do
    local path = self.folder .. name:gsub("%.", "/") .. ending
    local text = files.read(path, self.read)
    if self.on_require then self.tried[path] = text or false end
    if text then return { path = path, module = name, text = text, required_by = {} } end
  end
end

---@param name string
---@return wend.Unit?
local function find_on_package_path(name)
  local path = vm.searchpath(name, package.path)
  local text = path and files.read(path)
  if not text then return nil end
  return { path = path, module = name, text = text, required_by = {}, from_disk = true }
end

---@param name string
---@return wend.Unit? unit Nil for what cannot be reloaded, such as a C module.
function Program:load_module(name)
  local unit, on_path = self:find_beside(name), find_on_package_path(name)
  local is_namesake = unit and on_path and on_path.text ~= unit.text
  if unit and (package.loaded[name] == nil or is_namesake) then
    for _, outer in ipairs(self.loading) do
      if outer.module == name then error(("%s: module '%s' requires itself"):format(unit.path, name), 0) end
    end
    unit.value = self:run(unit, unit.text)
  else
    -- The game may use this module too, so it goes through Lua's own table of modules. Its functions
    -- are known by the path that Lua loaded it from.
    unit = not self.read and on_path or unit or on_path
    if not unit then return nil end
    unit.value = require(name)
  end
  self:add(unit)
  return unit
end

---@param name string
---@return any
function Program:require_foreign(name)
  local found, value = pcall(require, name)
  if found then return value end
  if not tostring(value):find(("module '%s' not found"):format(name), 1, true) then error(value, 0) end
  check.fail("module '%s' not found: there is no %s%s.lua, nor is it on package.path or package.cpath",
    name, self.folder, (name:gsub("%.", "/")))
end

---A copy of the module whose `load_map` knows this scene, so that no global has to say which scene is running.
---@return table
function Program:own_wend()
  if self.wend then return self.wend end
  self.wend = {}
  for key, value in pairs(require "wend") do self.wend[key] = value end
  function self.wend.load_map(from, options)
    local map, message = require("wend.scene.maps").load(self, from, options)
    return map, message
  end
  return self.wend
end

---The `require` that the scenario's code sees. Modules beside the scenario belong to this scene alone.
---@param name string
---@return any
function Program:require(name)
  if name == "wend" then return self:own_wend() end
  if type(name) ~= "string" or name:find("^wend%.") then return require(name) end
  local unit = self.modules[name] or self:load_module(name)
  if not unit then return (self:require_foreign(name)) end
  local requirer = self.loading[#self.loading]
  if requirer then unit.required_by[requirer] = true end
  if self.on_require then return self.on_require(unit) end
  return unit.value
end

---Runs the scenario's file, and raises its errors.
---@param path string
---@param read? wend.Reader
---@param on_run fun(unit: wend.Unit, program: wend.Program)
---@return wend.Program
local function load_program(path, read, on_run)
  local text, message = files.read(path, read)
  if not text then error(message, 0) end
  local program = setmetatable({
    main = { path = path, text = text, required_by = {} },
    units = {}, modules = {}, loading = {}, tried = {},
    folder = files.folder_of(path), read = read, on_run = on_run,
  }, Program)
  program.env = setmetatable({ require = function(name) return (program:require(name)) end }, {
    __index = _G,
    __newindex = function(_, name, value)
      local unit = program.loading[#program.loading]
      if unit then unit.globals[name] = true end
      _G[name] = value
    end,
  })
  program.main.value = program:run(program.main, text)
  program:add(program.main)
  return program
end

return { load = load_program }
