-- The reloads since a checkpoint was taken. A rollback takes back what the game did, but not what was edited.
local behaviours = require "wend.behaviours"
local core = require "wend.core"
local names = require "wend.scene.save.names"
local reload = require "wend.scene.reload"
local update = require "wend.map.update"

local eras = {}

---The time between two reloads. Nothing points back, so one that no checkpoint is from is collected.
---@class wend.Era
---@field next? wend.Era
---@field ended_by? wend.Reloaded

---@param run wend.Run
---@param era wend.Era
---@return table<table, true> tables Those that a reload since may have edited in place, which a rollback leaves alone.
function eras.edited_since(run, era)
  local tables = names.of(run).code
  while era.next do
    for edited in pairs(era.ended_by.map_tables) do tables[edited] = true end
    era = era.next --[[@as wend.Era]]
  end
  return tables
end

---@param so_far table From the oldest values to the newest.
---@param further table
local function compose(so_far, further)
  for old, new in pairs(so_far) do so_far[old] = further[new] or new end
  for old, new in pairs(further) do so_far[old] = so_far[old] or new end
end

---Does to a world that has been rolled back what the reloads since then did.
---@param run wend.Run
---@param era wend.Era
---@param grids table<wend.Grid, any> Those that were rolled back.
function eras.catch_up(run, era, grids)
  local replacement, metatables, state = {}, {}, core.state(run.world)
  while era.next do
    compose(replacement, era.ended_by.replacement)
    compose(metatables, era.ended_by.metatables)
    for _, map in ipairs(era.ended_by.maps) do
      if grids[map.grid] then update.grid(map.grid, map.before, map.after:clone()) end
    end
    era = era.next --[[@as wend.Era]]
  end
  reload.swap_again(run.program, state, replacement, metatables)
  behaviours.restart_where(state, {})
end

return eras
