-- Brings a map that is in use up to date with its file, keeping the tables and the grid that the game holds.
local check = require "wend.check"
local core = require "wend.core"
local fault = require "wend.map.fault"
local portals = require "wend.portal"

local update = {}

---The earlier fields of each table that was changed.
---@alias wend.Journal table<table, table>

local OPTIONAL_FIELDS = check.set "points tile text tiles flipped chunks objects image tags pivot view level"

---@param journal wend.Journal
---@param target table
local function note(journal, target)
  if journal[target] then return end
  journal[target] = {}
  for key, value in pairs(target) do journal[target][key] = value end
end

---@param target table
---@param from table
local function overwrite(target, from)
  for key in pairs(target) do target[key] = nil end
  for key, value in pairs(from) do target[key] = value end
end

---Fields that the game added stay, and so do the lists and properties that it may hold.
---@param journal wend.Journal
---@param old table A map, a layer or an object.
---@param new table
local function update_fields(journal, old, new)
  note(journal, old)
  for key in pairs(OPTIONAL_FIELDS) do
    if new[key] == nil then old[key] = nil end
  end
  for key, value in pairs(new) do
    if type(value) == "table" and type(old[key]) == "table" then
      note(journal, old[key])
      overwrite(old[key], value)
    else
      old[key] = value
    end
  end
end

---@param list (wend.MapObject|wend.MapLayer)[]
---@return string[] keys By the editor's id; in a file without ids, by name and order.
local function identities(list)
  local keys, counts = {}, {}
  for at, item in ipairs(list) do
    local key = item.id ~= 0 and "#" .. fault.show(item.id) or "'" .. item.name
    counts[key] = (counts[key] or 0) + 1
    keys[at] = counts[key] .. key
  end
  return keys
end

---Puts the old items, updated, in the places of their new versions.
---@param journal wend.Journal
---@param old_list table[]
---@param new_list table[]
---@return table<table, table> kept The old item for each new one that has one.
local function keep_items(journal, old_list, new_list)
  local old_by_key, kept = {}, {}
  for at, key in ipairs(identities(old_list)) do old_by_key[key] = old_list[at] end
  for at, key in ipairs(identities(new_list)) do
    local old = old_by_key[key]
    if old then
      update_fields(journal, old, new_list[at])
      kept[new_list[at]] = old
      new_list[at] = old
    end
  end
  return kept
end

---Updates the objects, layers and properties, in a way that can be undone.
---@param journal wend.Journal
---@param old wend.MapContents
---@param new wend.MapContents Used up.
function update.tables(journal, old, new)
  local kept = keep_items(journal, old.objects, new.objects)
  for _, layer in ipairs(new.layers) do
    for at, object in ipairs(layer.objects or {}) do layer.objects[at] = kept[object] or object end
  end
  keep_items(journal, old.layers, new.layers)
  update_fields(journal, old, new)
end

---@param journal wend.Journal
function update.undo(journal)
  for target, fields in pairs(journal) do overwrite(target, fields) end
end

---@param a wend.Grid
---@param b wend.Grid
---@return boolean
local function is_same_area(a, b)
  return a.width == b.width and a.height == b.height and a.cell == b.cell and a.x == b.x and a.y == b.y
end

---@param live wend.Grid
---@param after wend.Grid
---@return string? message Why the one cannot take the other's cells.
function update.refusal(live, after)
  local count = #live:terrains()
  for _, name in ipairs(after:terrains()) do count = count + (core.terrain_cost(live, name) and 0 or 1) end
  return select(2, fault.catch(fault.check_terrains, count))
end

---Copies the game's own edits to wherever the file has not changed. They go by place, since the origin may have moved.
---@param live wend.Grid
---@param before wend.Grid
---@param after wend.Grid
---@return boolean differs Whether the file has changed any of the cells that it had.
local function keep_edits(live, before, after)
  for _, name in ipairs(live:terrains()) do
    if not core.terrain_cost(after, name) then after:terrain(name, 1) end -- Only the name is taken from there.
  end
  local shift_i = math.floor((after.x - before.x) / after.cell + 0.5)
  local shift_j = math.floor((after.y - before.y) / after.cell + 0.5)
  local first, last = math.max(shift_i, 0), math.min(before.width, after.width + shift_i) - 1
  local get, differs = core.ground_at, false
  for j = math.max(shift_j, 0), math.min(before.height, after.height + shift_j) - 1 do
    for i = first, last do
      local was = get(before, i, j)
      if get(after, i - shift_i, j - shift_j) ~= was then
        differs = true
      elseif get(live, i, j) ~= was then
        after:set(i - shift_i, j - shift_j, get(live, i, j))
      end
    end
  end
  return differs
end

---A terrain keeps the cost that it has in the game, unless the file has changed that.
---@param live wend.Grid
---@param before wend.Grid
---@param after wend.Grid
local function update_terrains(live, before, after)
  for _, name in ipairs(after:terrains()) do
    local was, cost = core.terrain_cost(before, name), assert(core.terrain_cost(after, name))
    if was and was ~= cost or not core.terrain_cost(live, name) then live:terrain(name, cost) end
  end
end

---The game's own cells, terrains, classes and portals stay wherever the file has not changed.
---@param live wend.Grid
---@param before wend.Grid As the file was.
---@param after wend.Grid As it is now. Used up.
function update.grid(live, before, after)
  update_terrains(live, before, after)
  local has_same_cells = is_same_area(live, before) and before.cell == after.cell
  if not has_same_cells or keep_edits(live, before, after) or not is_same_area(live, after) then
    core.assign_cells(live, after)
    portals.match(live)
  end
end

return update
