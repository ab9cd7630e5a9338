-- The maps that a scenario has loaded, which reload with its code.
local maps = require "wend.map"
local source = require "wend.map.source"
local update = require "wend.map.update"

---A map in use.
---@class wend.LoadedMap
---@field path string
---@field options wend.MapOptions
---@field texts table<string, string|false> The files that it was last read from.
---@field contents wend.MapRecord
---@field weak { grid: wend.Grid? } A map whose grid is gone is forgotten.
---@field unit? wend.Unit The file that loads it as it runs, and gets the same map when it runs again.
---@field map? wend.Map Only if it has a unit.

---A map that has been read again, and whose grid is not yet in use.
---@class wend.StagedMap
---@field options wend.MapOptions
---@field texts table<string, string|false>
---@field grid wend.Grid The one in use.
---@field before wend.Grid
---@field after wend.Grid

---@class wend.MapStage
---@field earlier wend.LoadedMap[] Those from before the reload.
---@field newest table<string, wend.Grid>
---@field claimed table<wend.LoadedMap, true> Asked for again by their files.
---@field dropped table<wend.LoadedMap, true> Those whose files ran again and did not ask.
---@field maps table<wend.LoadedMap, wend.StagedMap>
---@field journal wend.Journal
---@field failure? string
---@field warnings string[]

---@class wend.SceneMaps
---@field loaded wend.LoadedMap[]
---@field newest table<string, wend.Grid> By path. Keeps each file watched, whatever the script holds.
---@field watched table<string, { text: string|false, read: wend.Reader? }> As they were last looked at.
---@field stage? wend.MapStage
---@field news string[] The maps' warnings that the scene has not taken yet.
---@field told table<string, true> Those since the last reload, so that a map which is loaded often warns once.
local SceneMaps = {}
SceneMaps.__index = SceneMaps

---@param texts table<string, string|false>
---@param read? wend.Reader
function SceneMaps:watch(texts, read)
  for path, text in pairs(texts) do self.watched[path] = self.watched[path] or { text = text, read = read } end
end

---@param warnings string[]
function SceneMaps:tell(warnings)
  for _, warning in ipairs(warnings) do
    if self.stage then
      table.insert(self.stage.warnings, warning)
    elseif not self.told[warning] then
      self.news[#self.news + 1], self.told[warning] = warning, true
    end
  end
end

---@param warnings string[] The scene's so far.
---@return string[] warnings A new list if the maps have added to them.
function SceneMaps:with_warnings(warnings)
  if not self.news[1] then return warnings end
  local all = {}
  for _, list in ipairs { warnings, self.news } do
    for _, warning in ipairs(list) do all[#all + 1] = warning end
  end
  self.news = {}
  return all
end

---@return boolean changed Since the last look.
function SceneMaps:look()
  local changed = false
  for path, file in pairs(self.watched) do
    local text = source.read(path, file.read) or false
    changed = changed or text ~= file.text
    file.text = text
  end
  return changed
end

---@param loaded wend.LoadedMap
---@return boolean
function SceneMaps:is_stale(loaded)
  for path, text in pairs(loaded.texts) do
    if self.watched[path].text ~= text then return true end
  end
  return false
end

function SceneMaps:forget_unused()
  local in_use = {}
  for _, loaded in ipairs(self.loaded) do in_use[#in_use + 1] = loaded.weak.grid and loaded end
  self.loaded = in_use
end

---@param loaded table A wend.LoadedMap but for its `weak`.
---@param grid wend.Grid
function SceneMaps:add(loaded, grid)
  self:watch(loaded.texts, loaded.options.read)
  self:forget_unused()
  self.newest[loaded.path], loaded.weak = grid, setmetatable({ grid = grid }, { __mode = "v" })
  table.insert(self.loaded, loaded)
end

---@param a wend.MapOptions
---@param b wend.MapOptions
---@return boolean
local function is_same_options(a, b)
  return table.concat(a.walls --[[@as string[] ]], "\0") == table.concat(b.walls --[[@as string[] ]], "\0")
    and a.wall_property == b.wall_property and a.cost_property == b.cost_property
    and a.terrain_property == b.terrain_property and a.cell == b.cell and a.subdivide == b.subdivide
    and a.shapes == b.shapes and a.level == b.level
end

---Reads the old texts again, which spares every map a second grid for as long as nobody saves it.
---@param loaded wend.LoadedMap
---@return wend.Grid
local function grid_as_loaded(loaded)
  local options = setmetatable({ read = function(path) return loaded.texts[path] end }, { __index = loaded.options })
  return assert(maps.read(loaded.path, options)).grid
end

---The tables change at once, so that the scenario's files see the new objects as they run.
---@param loaded wend.LoadedMap
---@param options wend.MapOptions
---@return string? failure
function SceneMaps:restage(loaded, options)
  local stage, grid = assert(self.stage), loaded.weak.grid
  if not grid or is_same_options(options, loaded.options) and not self:is_stale(loaded) then return nil end
  local reading, message, texts = maps.read(loaded.path, options)
  local refusal = reading and update.refusal(grid, reading.grid)
  message = refusal and ("%s: %s"):format(loaded.path, refusal) or message
  self:watch(texts, options.read)
  stage.failure = stage.failure or message
  if refusal or not reading then return message end
  self:tell(reading.contents.warnings)
  local before = grid_as_loaded(loaded)
  stage.maps[loaded] = { options = options, texts = texts, grid = grid, before = before, after = reading.grid }
  update.tables(stage.journal, loaded.contents, reading.contents)
  return nil
end

---@param path string
---@param options wend.MapOptions Checked.
---@param unit? wend.Unit The file that is running, if any.
---@return wend.Map? map
---@return string? message
function SceneMaps:load(path, options, unit)
  local stage = self.stage
  for _, loaded in ipairs(stage and unit and stage.earlier or {}) do
    if stage and loaded.unit == unit and loaded.path == path and not stage.claimed[loaded] then
      stage.claimed[loaded] = true
      local failure = self:restage(loaded, options)
      return not failure and loaded.map or nil, failure
    end
  end
  local reading, message, texts = maps.read(path, options)
  if not reading then
    self:watch(texts, options.read)
    return nil, message
  end
  self:tell(reading.contents.warnings)
  local map = maps.wrap(reading.contents, reading.grid)
  self:add({
    path = path, options = options, texts = texts, contents = reading.contents, unit = unit, map = unit and map,
  }, reading.grid)
  return map
end

---@param original table
---@return table
local function copy(original)
  local result = {}
  for key, value in pairs(original) do result[key] = value end
  return result
end

---Starts a reload.
function SceneMaps:begin()
  self:forget_unused()
  self.stage = {
    earlier = copy(self.loaded), newest = copy(self.newest), claimed = {}, dropped = {}, maps = {}, journal = {},
    warnings = {},
  }
end

---@return wend.Unit[] units The files that loaded a map which has changed, and so must run again.
function SceneMaps:stale_units()
  local units = {}
  for _, loaded in ipairs(self.loaded) do
    if loaded.unit and self:is_stale(loaded) then units[#units + 1] = loaded.unit end
  end
  return units
end

---Reads the changed maps that no file has asked for again, and raises if any map could not be read.
---@param rerun table<wend.Unit, any> The files that have run again.
function SceneMaps:read_the_rest(rerun)
  local stage = assert(self.stage)
  for _, loaded in ipairs(stage.earlier) do
    if not stage.claimed[loaded] and rerun[loaded.unit] then
      stage.dropped[loaded] = true
    elseif not stage.claimed[loaded] then
      self:restage(loaded, loaded.options)
    end
  end
  if stage.failure then error(stage.failure, 0) end
end

function SceneMaps:undo()
  local stage = assert(self.stage)
  update.undo(stage.journal)
  self.loaded, self.newest, self.stage = stage.earlier, stage.newest, nil
end

---@return wend.StagedMap[] updated
---@return wend.Journal journal Its keys are the tables of their contents that have changed.
function SceneMaps:commit()
  local stage, all, watched, updated = assert(self.stage), self.loaded, self.watched, {}
  self.loaded, self.watched, self.stage, self.told = {}, {}, nil, {}
  self:tell(stage.warnings)
  for _, loaded in ipairs(all) do
    local staged = stage.maps[loaded]
    if staged then
      loaded.options, loaded.texts = staged.options, staged.texts
      update.grid(staged.grid, staged.before, staged.after:clone())
      updated[#updated + 1] = staged
    end
    if not stage.dropped[loaded] then
      table.insert(self.loaded, loaded)
      for path in pairs(loaded.texts) do self.watched[path] = watched[path] end
    elseif self.newest[loaded.path] == loaded.weak.grid then
      self.newest[loaded.path] = nil
    end
  end
  return updated, stage.journal
end

---@param path string
---@param folder string
---@param read? wend.Reader
---@return string path Beside the scenario, unless the file is only where the path says.
local function locate(path, folder, read)
  local beside = source.resolve(folder, path)
  if beside ~= path and not source.read(beside, read) and source.read(path, read) then return path end
  return beside
end

---@param program wend.Program
---@return wend.SceneMaps
local function maps_of(program)
  if not program.maps then
    program.maps = setmetatable({ loaded = {}, newest = {}, watched = {}, news = {}, told = {} }, SceneMaps)
    if program.on_require then program.maps:begin() end
  end
  return program.maps
end

---The `load_map` that a scenario's code sees.
---@param program wend.Program
---@param from string|table
---@param options? wend.MapOptions
---@return wend.Map? map
---@return string? message
local function load_for(program, from, options)
  options = maps.check_arguments(from, options)
  local has_own_reader = options.read ~= nil
  options.read = options.read or program.read
  if type(from) == "table" then
    local map, message = maps.load(from, options)
    if map and map.warnings[1] then maps_of(program):tell(map.warnings) end
    return map, message
  end
  local path = has_own_reader and from or locate(from, program.folder, program.read)
  return maps_of(program):load(path, options, program.loading[#program.loading])
end

return { load = load_for, of = maps_of }
