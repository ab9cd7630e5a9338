---@meta _
-- Snapshots, and matching objects to a restored world: bindings/lua/snapshot.c.

---@class wend.core
local core = {}

---@param world wend.World
---@param scratch? userdata|false
---@return userdata scratch
---@return integer size
function core.snapshot(world, scratch) end

---@param world wend.World
---@param scratch userdata|integer One to reuse, or its likely size.
---@return userdata scratch A snapshot without the cells of the grid.
---@return integer size
function core.snapshot_apart(world, scratch) end

---@param grid wend.Grid
---@param scratch? userdata|false
---@return userdata scratch
---@return integer size
function core.copy_cells(grid, scratch) end

---@param grid wend.Grid
---@return string of_cells
---@return string of_all
function core.grid_hashes(grid) end

---@param world wend.World
---@param other wend.World
---@return string? difference
function core.compare(world, other) end

---@param tracks wend.Tracks
---@param id integer 0 closes the object, but no set.
function core.bind_tracks(tracks, id) end

---@param bytes string|userdata
---@param size integer
---@return string
function core.snapshot_string(bytes, size) end

---@param world wend.World
---@param bytes string|userdata
---@param size integer
---@param sets table<integer, wend.Tracks>
---@param cells? userdata|false For a snapshot that lacks them.
---@param cells_size? integer
---@return wend.World? past
---@return string? message
function core.restore(world, bytes, size, sets, cells, cells_size) end

---@param world wend.World
---@param other wend.World
---@param scratch? userdata
---@return userdata scratch
---@return integer[] holdings
function core.holdings_beyond(world, other, scratch) end

---@param world wend.World
---@param past wend.World
function core.recycle(world, past) end

---@param world wend.World
---@param id integer
---@param record wend.Record
---@param x? number Its last position.
---@param y? number
---@return wend.Agent
function core.new_agent(world, id, record, x, y) end

---@param agent wend.Agent
function core.revive(agent) end

---@param agent wend.Agent
---@param past wend.World
---@return string[]? tags Nil if it counts as despawned already.
function core.bury(agent, past) end

---@param world wend.World
---@param old? wend.Grid
---@return wend.Grid?
function core.grid_of(world, old) end

---@param world wend.World
---@param after integer
---@return integer? id
---@return boolean is_box
---@return number x
---@return number y
---@return number radius
---@return number width
---@return number height
---@return string? tag
function core.next_zone(world, after) end

---@param world wend.World
---@param zone integer
---@return integer[] ids
function core.zone_agents(world, zone) end

---@param world wend.World
---@param after integer
---@return integer? id
---@return integer dims
---@return integer mode
---@return integer next_id
function core.next_tracks(world, after) end

---@param world wend.World
---@param id integer
---@param state table
---@param sets table<integer, wend.Tracks>
function core.adopt_tracks(world, id, state, sets) end

---@param tracks wend.Tracks
---@return integer id
function core.tracks_id(tracks) end
