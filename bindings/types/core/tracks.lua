---@meta _
-- Sets of tracks: bindings/lua/tracks.c.
-- A track is a set and an id, and each `...` is one number a dimension.

---@class wend.core
local core = {}

---@param options wend.TracksOptions
---@param mode integer
---@param angle_bits integer
---@param state table
---@param world? wend.World
---@param grid? wend.Grid
---@return wend.Tracks
function core.new_tracks(options, mode, angle_bits, state, world, grid) end

---@param tracks wend.Tracks
---@return string?
function core.tracks_class(tracks) end

---Frees it now. Agents that mirror its tracks stop. Closing twice is harmless.
---@param tracks wend.Tracks
function core.tracks_close(tracks) end

---Once a frame. A world's set is updated by the world.
---@param tracks wend.Tracks
---@param dt number
function core.tracks_update(tracks, dt) end

---@param tracks wend.Tracks
---@param ... number
---@return integer id
function core.tracks_add(tracks, ...) end

---@param tracks wend.Tracks
---@param time number
---@param values number[]
---@param ids? integer[]
---@param scratch? userdata
---@return userdata scratch
---@return integer taken
function core.tracks_push(tracks, time, values, ids, scratch) end

---@param tracks wend.Tracks
---@param out number[]|ffi.cdata* Filled only if it is a table.
---@param scratch? userdata
---@param as_floats boolean
---@return userdata scratch
---@return integer bytes
---@return integer count
function core.tracks_read(tracks, out, scratch, as_floats) end

---@param tracks wend.Tracks
---@return table state The one given to `new_tracks`.
function core.tracks_state(tracks) end

---@param tracks wend.Tracks
---@return integer count
---@return integer bytes
---@return integer accepted
---@return integer rejected
---@return number time
---@return number offset
---@return number drift
---@return number jitter
---@return number interval
---@return number delay
---@return string simd
function core.tracks_stats(tracks) end

---@param tracks wend.Tracks
---@param id integer
---@param kind integer 0 moving, 1 jump, 2 rest.
---@param time number
---@param ... number
---@return boolean taken
function core.track_push(tracks, id, kind, time, ...) end

---@param tracks wend.Tracks
---@param id integer
---@param ... number
---@return boolean taken
function core.track_update_ref(tracks, id, ...) end

---@param tracks wend.Tracks
---@param id integer
---@param ... number
function core.track_set(tracks, id, ...) end

---@param tracks wend.Tracks
---@param id integer
---@return number ...
function core.track_value(tracks, id) end

---@param tracks wend.Tracks
---@param id integer
---@return number ...
function core.track_velocity(tracks, id) end

---@param tracks wend.Tracks
---@param id integer
function core.track_reinit(tracks, id) end

---@param tracks wend.Tracks
---@param id integer
function core.track_remove(tracks, id) end

---@param tracks wend.Tracks
---@param id integer
function core.track_notify_overwrite(tracks, id) end

---@param tracks wend.Tracks
---@param id integer
---@param dim integer
---@param low? number
---@param high? number
function core.track_bound(tracks, id, dim, low, high) end

---@param tracks wend.Tracks
---@param id integer
---@param agent wend.Agent
function core.track_mirror(tracks, id, agent) end

---@param tracks wend.Tracks
---@param after integer
---@return integer id
function core.tracks_next(tracks, after) end
