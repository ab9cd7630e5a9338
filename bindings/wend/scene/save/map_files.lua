-- The files of the maps that `setup` or later code has loaded, so that a scene goes on watching them after a load.
-- A save may come from anywhere, so it can name only files in the scenario's folder, and a load opens none of them.
local check = require "wend.check"
local fault = require "wend.map.fault"
local maps = require "wend.map"
local scene_maps = require "wend.scene.maps"
local source = require "wend.map.source"

local map_files = {}

---@param program wend.Program
---@return string folder Spelt as the paths of its maps start.
local function folder_of(program) return source.resolve(program.folder, "_"):sub(1, -2) end

---@param name string
---@return boolean
local function stays_inside(name)
  return not (name:find("^[/\\]") or name:find(":") or name:find("\0", 1, true)
    or ("/" .. name .. "/"):find("[/\\]%.%.[. ]*[/\\]"))
end

---@param program wend.Program
---@param loaded wend.LoadedMap
---@return boolean
local function can_be_named(program, loaded)
  local folder = folder_of(program)
  for path in pairs(loaded.texts) do
    if path:sub(1, #folder) ~= folder or not stays_inside(path:sub(#folder + 1)) then return false end
  end
  return loaded.options.read == program.read
end

---The texts let a reload tell the file's edits from the game's.
---@param loaded wend.LoadedMap
---@param grid wend.Grid
---@param folder string
---@return table file With the keys of the kind "map_file".
local function file_of(loaded, grid, folder)
  local options, texts = {}, {}
  for key, value in pairs(loaded.options) do options[key] = value end
  options.read = nil
  for at, path in ipairs(check.sorted_keys(loaded.texts)) do
    texts[2 * at - 1], texts[2 * at] = path:sub(#folder + 1), loaded.texts[path]
  end
  local path = loaded.path:sub(#folder + 1)
  return { path = path, options = options, grid = grid, contents = loaded.contents, texts = texts }
end

---Not whichever the collector has spared, so that one state gives one save.
---@param save wend.Gatherer With all else gathered.
---@param program? wend.Program
---@return table[] files Those still in use.
function map_files.list(save, program)
  local files = {}
  if not (program and program.maps) then return files end
  for _, loaded in ipairs(program.maps.loaded) do
    local grid = loaded.weak.grid
    local is_in_use = save.numbers[grid] or grid == save.state.grid or grid == program.maps.newest[loaded.path]
    if grid and is_in_use and not loaded.unit and can_be_named(program, loaded) then
      files[#files + 1] = file_of(loaded, grid, folder_of(program))
    end
  end
  return files
end

---@param load wend.Reviver With every table filled in.
---@param saved table
function map_files.watch_again(load, saved)
  local program = load.run.program
  if not program then return end
  local function in_folder(name)
    if not stays_inside(name) then fault.raise("it is damaged: the map %s is outside the folder", fault.show(name)) end
    return folder_of(program) .. name
  end
  local path, options, texts = in_folder(saved.path), {}, {}
  for at = 1, #saved.texts, 2 do texts[in_folder(saved.texts[at])] = saved.texts[at + 1] end
  -- Raw copies, so that none of the script's code runs.
  for key, value in next, saved.options do options[key] = value end
  if type(options.walls) == "table" and debug.getmetatable(options.walls) then
    fault.raise("it is damaged: a map's walls are not a plain list")
  end
  options = maps.check_arguments(path, options)
  options.read = program.read
  scene_maps.of(program):add({ path = path, options = options, texts = texts, contents = saved.contents }, saved.grid)
end

return map_files
