-- wend.compare: the first difference between two snapshots or saves. The runtime compares the worlds, and the
-- descriptions in scene/kinds.lua say what a save has besides.
local check = require "wend.check"
local core = require "wend.core"
local difference_of_records = require "wend.scene.save.difference"
local fault = require "wend.map.fault"
local format = require "wend.scene.save.format"
local names = require "wend.scene.save.names"
local save = require "wend.scene.save"
local snapshot_buffer = require "wend.snapshot_buffer"
local worlds = require "wend.world"

local compare = {}

---@class wend.Compared
---@field world? wend.World
---@field records? wend.SaveRecord[] If it is a save.

---@param side wend.Compared
---@param source string|wend.SnapshotBuffer
local function open(side, source)
  if type(source) == "string" and format.is_save(source) then
    side.records = save.open(side, source)
    return
  end
  local world, message = worlds.restore(source)
  side.world = world or fault.raise("%s", message)
end

---@param sides wend.Compared[]
---@param sources (string|wend.SnapshotBuffer)[]
---@return string? difference
---@return string? refusal
---@return integer? which
local function compare_sides(sides, sources)
  for which, side in ipairs(sides) do
    -- wend's own checks of arguments refuse some damage too.
    local ok, failure, message = pcall(fault.catch, open, side, sources[which])
    if message or not ok then return nil, message or (tostring(failure):gsub("^.-:%d+: ", "")), which end
  end
  local ours, theirs = sides[1], sides[2]
  return ours.world:hash() ~= theirs.world:hash() and core.compare(ours.world, theirs.world)
    or ours.records and theirs.records and difference_of_records(ours.records, theirs.records) or nil
end

---@param source any
local function check_source(source)
  if type(source) == "string" then return end
  if names.kind_of(source) == "checkpoint" then check.fail("to compare a checkpoint, roll back to it and save") end
  snapshot_buffer.check(source, "wend.compare takes snapshots, saves or snapshot buffers, got %s")
end

---As `wend.compare`, but returns what is wrong with one that cannot be read.
---@param a string|wend.SnapshotBuffer
---@param b string|wend.SnapshotBuffer
---@return string? difference
---@return string? refusal
---@return integer? which 1 or 2.
function compare.try(a, b)
  check_source(a)
  check_source(b)
  local sides = { {}, {} }
  local difference, refusal, which = compare_sides(sides, { a, b })
  for _, side in ipairs(sides) do
    if side.world then side.world:close() end
  end
  return difference, refusal, which
end

---@param a string|wend.SnapshotBuffer
---@param b string|wend.SnapshotBuffer
---@return string? difference
function compare.or_raise(a, b)
  local difference, refusal, which = compare.try(a, b)
  if not refusal then return difference end
  check.fail("cannot compare: the %s cannot be read: %s", which == 1 and "first" or "second", refusal)
end

return compare
