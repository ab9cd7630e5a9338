-- What `require "wend"` gives.
local core = require "wend.core"
local grid = require "wend.grid"
local path = require "wend.path"
local snapshot_buffer = require "wend.snapshot_buffer"
local tracks = require "wend.tracks"
local world = require "wend.world"

---@class wend
local wend = {
  version = core.version,
  world = world.new,
  restore = world.restore,
  snapshot_buffer = snapshot_buffer.new,
  path = path.new,
  grid = grid.new,
  WALL = math.huge,
  sin = core.sin,
  cos = core.cos,
  atan2 = core.atan2,
  now = core.now,
}

---Makes a set of tracks that needs no world.
---@param options? wend.TracksOptions
---@return wend.Tracks
function wend.tracks(options) return (tracks.new(options)) end

---Loads a scenario, makes its world and runs its `setup`.
---@param source string|wend.Scenario A file's path, or the table that such a file returns.
---@param options? wend.SceneOptions
---@return wend.Scene? scene
---@return string? message
function wend.scenario(source, options) return require("wend.scene").new(source, options) end

---The first difference between two snapshots or saves. One that is damaged raises.
---@param a string|wend.SnapshotBuffer
---@param b string|wend.SnapshotBuffer
---@return string? difference Such as "agent 12: speed is 4, and 3.5 in the other"; nil if there is none.
function wend.compare(a, b) return (require("wend.compare").or_raise(a, b)) end

---Reads a Tiled, LDtk or Moving AI map.
---@param source string|table A file's path, or the table that Tiled's Lua export returns.
---@param options? wend.MapOptions
---@return wend.Map? map
---@return string? message
function wend.load_map(source, options)
  local map, message = require("wend.map").load(source, options)
  return map, message
end

return wend
