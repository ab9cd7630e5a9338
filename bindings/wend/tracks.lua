-- Tracks: smoothing of values that arrive from a server.
local buffers = require "wend.buffers"
local check = require "wend.check"
local class = require "wend.class"
local core = require "wend.core"

local MOVING, JUMP, REST = 0, 1, 2

---One remote value of 1 to 4 dimensions. Each `...` below is one number a dimension.
---@class wend.Track
---@field id integer From its set's counter. Read-only.
---@field _tracks wend.Tracks
---@field _id integer Negative once a restore has taken its id back.
local Track = {}

---@param track any
---@return wend.Tracks
---@return integer id
local function unwrap(track)
  local tracks = type(track) == "table" and rawget(track, "_tracks")
  if not tracks then check.fail("expected a track, got %s (call methods with ':', not '.')", core.describe(track)) end
  return tracks, track._id
end

---@param fn function A function of wend.core that takes a set and an id first.
---@param track wend.Track
---@param ... any
---@return any ...
local function call(fn, track, ...)
  local tracks, id = unwrap(track)
  return fn(tracks, id, ...)
end

---A sample, as packets come: late, twice or out of order.
---@param time number Seconds on the sender's clock, from any epoch.
---@param ... number
---@return boolean taken False if it was rejected, for a value that is not finite or a wild time.
function Track:push(time, ...) return (call(core.track_push, self, MOVING, time, ...)) end

---A sample that is a teleport: nothing in between is shown.
---@param time number
---@param ... number
---@return boolean taken
function Track:jump(time, ...) return (call(core.track_push, self, JUMP, time, ...)) end

---A sample at which it stopped.
---@param time number
---@param ... number
---@return boolean taken
function Track:rest(time, ...) return (call(core.track_push, self, REST, time, ...)) end

---A sample without a time: it is stamped on arrival.
---@param ... number
---@return boolean taken
function Track:update_ref(...) return (call(core.track_update_ref, self, ...)) end

---Writes the shown value from outside. Follow it with `reinit` or `notify_overwrite`.
---@param ... number
function Track:set(...) call(core.track_set, self, ...) end

---Starts afresh at the shown value, at rest.
function Track:reinit() call(core.track_reinit, self) end

---The written value is a new reference: the shown value goes back to what it was, and moves on from there.
function Track:notify_overwrite() call(core.track_notify_overwrite, self) end

---Keeps one dimension of the shown value in a range.
---@param dim integer
---@param low? number Nil for none.
---@param high? number
function Track:bound(dim, low, high) call(core.track_bound, self, dim, low, high) end

---Agents that mirror it stop.
function Track:remove() call(core.track_remove, self) end

---@return number ...
function Track:value() return core.track_value(unwrap(self)) end

---Of the shown value, in units a second.
---@return number ...
function Track:velocity() return core.track_velocity(unwrap(self)) end

local track_metatable = class {
  name = "track",
  methods = Track,
  get = { id = function(track) return math.abs(track._id) end },
  tostring = function(track) return ("track %.0f"):format(track.id) end,
}

---@class wend.TracksOptions
---@field dims? integer 1 to 4. Default 2.
---@field mode? "predict"|"buffer"|"linear"
---@field angles? integer[] The dimensions that wrap.
---@field horizon? number "predict": seconds without news before it eases back. Default 0.25.
---@field delay? number "buffer": seconds behind the present. By default it adapts.
---@field snap? number "linear": the gap from which it jumps. Default 5000.
---@field grid? wend.Grid Keeps the first two dimensions out of its walls. A world's tracks use the world's.
---@field radius? number How far out. Default 0.
---@field class? string One of the grid's, whose walls it keeps to.

---@class wend.TracksStats
---@field count integer
---@field bytes integer
---@field accepted integer Samples.
---@field rejected integer
---@field time number The sum of every `dt`.
---@field offset number Sender time, as it is on arrival, less `time`.
---@field drift number Seconds that the sender's clock gains a second.
---@field jitter number The standard deviation of the time that samples take.
---@field interval number Between one track's samples.
---@field delay number
---@field simd string

---A set of tracks that share a sender. Its fields are read-only.
---@class wend.Tracks
---@field dims integer
---@field mode "predict"|"buffer"|"linear"
---@field delay number How far "buffer" is behind the present; 0 in the other modes.
---@field class string?
---@field rejected integer Samples refused so far.
local Tracks = { update = core.tracks_update }

local WEAK_VALUES = { __mode = "v" }

---Frees it now, rather than when it or its world is collected. Closing twice is harmless.
function Tracks:close()
  local world, id = core.tracks_state(self).world, core.tracks_id(self)
  core.tracks_close(self)
  if id > 0 then core.state(world).track_sets[id] = nil end
end

---@param id integer
---@return wend.Track? track Nil if there is none, or it is removed.
function Tracks:track(id)
  id = core.whole(id, "id")
  if id < 1 or core.tracks_next(self, id - 1) ~= id then return nil end
  local handles = core.tracks_state(self).handles
  local track = handles[id] or setmetatable({ _tracks = self, _id = id }, track_metatable)
  handles[id] = track
  return track
end

---@return wend.Track[] tracks By id.
function Tracks:list()
  local list, id = {}, core.tracks_next(self, 0)
  while id > 0 do
    list[#list + 1] = self:track(id)
    id = core.tracks_next(self, id)
  end
  return list
end

---@param ... number Its first shown value. Default: zeros.
---@return wend.Track
function Tracks:add(...)
  local track = setmetatable({ _tracks = self, _id = 0 }, track_metatable)
  if select("#", ...) > 0 then
    track._id = core.tracks_add(self, ...)
  else
    track._id = core.tracks_add(self, (table.unpack or unpack)({ 0, 0, 0, 0 }, 1, core.tracks_state(self).dims))
  end
  core.tracks_state(self).handles[track._id] = track
  return track
end

---@return integer
function Tracks:count() return (core.tracks_stats(self)) end

---Feeds a whole packet of one time.
---@param time number
---@param values number[] Track by track, flat.
---@param ids? integer[] Whose they are. Default: every track, by id.
---@return integer taken The others, those of unknown ids included, are counted as rejected.
function Tracks:push(time, values, ids)
  local state = core.tracks_state(self)
  check.type(values, "table", "values")
  if ids ~= nil then check.type(ids, "table", "ids") end
  local scratch, taken = core.tracks_push(self, time, values, ids, state.scratch)
  state.scratch = scratch
  return taken
end

---Reads every shown value: track by track, flat, by id.
---@generic T: number[]|ffi.cdata*
---@param out? T A table to reuse, or on LuaJIT an FFI array of float or double, which is filled from index 0.
---@return T out
---@return integer tracks
function Tracks:read(out)
  local state, is_buffer = core.tracks_state(self), type(out) == "cdata"
  if out == nil then out = {} end
  if not is_buffer then check.type(out, "table", "out") end
  local scratch, bytes, count = core.tracks_read(self, out, state.scratch, is_buffer and buffers.holds_floats(out))
  state.scratch = scratch
  if is_buffer then buffers.fill(out, scratch, bytes) end
  return out, count
end

local STATS = {
  "count", "bytes", "accepted", "rejected", "time", "offset", "drift", "jitter", "interval", "delay", "simd",
}

---@return wend.TracksStats
function Tracks:stats()
  local stats = {}
  for at, value in ipairs { core.tracks_stats(self) } do stats[STATS[at]] = value end
  return stats
end

class({
  name = "tracks",
  methods = Tracks,
  get = {
    dims = function(tracks) return core.tracks_state(tracks).dims end,
    mode = function(tracks) return core.tracks_state(tracks).mode end,
    class = core.tracks_class,
    rejected = function(tracks) return select(4, core.tracks_stats(tracks)) end,
    delay = function(tracks) return select(10, core.tracks_stats(tracks)) end,
  },
  tostring = function(tracks) return ("tracks (%s)"):format(tracks.mode) end,
}, core.metatables["wend.tracks"])

local OPTIONS = check.set "dims mode angles horizon delay snap grid radius class"
local MODES = { predict = 0, buffer = 1, linear = 2 }

---@param angles any
---@param dims integer
---@return integer bits
local function angle_bits(angles, dims)
  if angles == nil then return 0 end
  check.type(angles, "table", "angles")
  local seen, bits = {}, 0
  for _, given in pairs(angles) do
    local dim = core.whole(given, "each of the angles")
    if dim < 1 or dim > dims then check.fail("angles names dimension %d, but dims is %d", dim, dims) end
    if not seen[dim] and dim <= 4 then bits = bits + math.floor(2 ^ (dim - 1)) end
    seen[dim] = true
  end
  return bits
end

local tracks = { track_metatable = track_metatable }

---@param options? wend.TracksOptions
---@param world? wend.World
---@return wend.Tracks
function tracks.new(options, world)
  check.options(options, OPTIONS, "tracks")
  options = options or {}
  local mode = options.mode == nil and "predict" or options.mode
  local dims = options.dims == nil and 2 or core.whole(options.dims, "dims")
  if world and options.grid ~= nil and options.grid ~= world.grid then
    check.fail("a world's tracks keep to the world's own grid: set world.grid instead")
  end
  local state = { mode = mode, dims = dims, world = world, handles = setmetatable({}, WEAK_VALUES) }
  local set = core.new_tracks(options, check.choice(mode, MODES, "mode"), angle_bits(options.angles, dims), state,
    world, options.grid)
  if world then core.state(world).track_sets[core.tracks_id(set)] = set end
  return set
end

---The world's sets, in the order in which they were made.
---@param world wend.World
---@return wend.Tracks[]
function tracks.sets_of(world)
  local sets, list, id = core.state(world).track_sets, {}, core.next_tracks(world, 0)
  while id do
    list[#list + 1] = sets[id]
    id = core.next_tracks(world, id)
  end
  return list
end

---After a restore: gives each set an object, and ends the tracks whose ids will be given out again.
---@param state wend.State
function tracks.match_sets(state)
  local world, sets = state.world, state.track_sets
  for id, set in pairs(sets) do
    if core.tracks_id(set) == 0 then sets[id] = nil end
  end
  local id, dims, mode, next_id = core.next_tracks(world, 0)
  while id do
    if not sets[id] then
      core.adopt_tracks(world, id, { dims = dims, world = world, handles = setmetatable({}, WEAK_VALUES) }, sets)
    end
    local own = core.tracks_state(sets[id])
    for name, number in pairs(MODES) do
      if number == mode then own.mode = name end
    end
    for track_id, track in pairs(own.handles) do
      if track_id >= next_id then track._id, own.handles[track_id] = -track_id, nil end
    end
    id, dims, mode, next_id = core.next_tracks(world, id)
  end
end

---Takes its position, and its heading if a later dimension is an angle, from a track of `world:tracks`.
---@param agent wend.Agent
---@param track wend.Track
function tracks.mirror(agent, track)
  core.record(agent)
  if type(track) ~= "table" then check.fail("mirror takes a track, got %s", core.describe(track)) end
  call(core.track_mirror, track, agent)
end

return tracks
