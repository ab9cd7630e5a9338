---@meta _
-- Making and closing a world, and what is asked of it as a whole: bindings/lua/world.c.

---@class wend.core
local core = {}

---@class wend.Stats
---@field simd "scalar"|"sse2"|"avx2"|"neon"
---@field threads integer
---@field agents integer
---@field ticks integer
---@field dropped integer Ticks lost to stalls and budgets.
---@field bytes integer C memory, `path_bytes` included.
---@field path_bytes integer The world's share of the paths in use.
---@field arrivals integer
---@field decisions integer Agent-ticks that needed any work.
---@field searches integer For routes.
---@field phases { plan: number, move: number, crowd: number, settle: number } Real seconds spent in each.

---@param options wend.WorldOptions
---@param state table
---@return wend.World
function core.new_world(options, state) end

---@param world wend.World
function core.close(world) end

---@param world wend.World
---@param closed_is_fine? boolean
---@return wend.State
function core.state(world, closed_is_fine) end

---How many agents there are.
---@param world wend.World
---@param tag? string Only those with this tag.
---@return integer
function core.count(world, tag) end

---@param world wend.World
---@param after integer
---@param tag? string
---@return integer id 0 if there is none.
---@return integer next_spawn The id that the next spawn will get.
function core.next_agent(world, after, tag) end

---From the world's seeded generator, like `math.random`: in [0, 1), or a whole number from 1 to `m`, or `m` to `n`.
---@param world wend.World
---@return number
---@overload fun(world: wend.World, m: integer, n?: integer): integer
function core.random(world) end

---A digest of the simulation state. Time scale, frame remainder and Lua data are no part of it.
---@param world wend.World
---@return string hash 16 hex digits.
function core.hash(world) end

---Counters since the world was made. Takes time in proportion to the number of agents.
---@param world wend.World
---@return wend.Stats
function core.stats(world) end

---@param world wend.World
---@return boolean
function core.busy(world) end

---@param world wend.World
---@param on boolean
function core.world_hears_waypoints(world, on) end
