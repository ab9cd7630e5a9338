---@meta wend.core
-- The C module: bindings/lua. Scripts reach it only through the facade, which shows some functions as they are.

---@class wend.core
---@field version string
---@field metatables table<string, table> By type: "wend.world", "wend.agent", and so on.
---@field agent_get table<string, fun(agent: wend.Agent): any> By setting.
---@field agent_set table<string, fun(agent: wend.Agent, value: any)> By setting.
local core = {}

---@alias wend.OrderName "idle"|"stop"|"steer"|"move_to"|"follow"|"mirror"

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
---@field phases { move: number, settle: number } Real seconds spent moving agents, and ending orders.

-- Errors and checks

---Raises an error that blames the user's line.
---@param message string
function core.raise(message) end

---@param value any
---@return string text For an error message.
function core.describe(value) end

---@param prefix string How the chunk names of wend's own files start.
function core.set_library(prefix) end

---Raises unless it is a whole number, up to 2^53.
---@param value any
---@param name string
---@return integer
function core.whole(value, name) end

-- Maths and time

---The sine, with the same bits on every machine.
---@param angle number Radians.
---@return number
function core.sin(angle) end

---The cosine, with the same bits on every machine.
---@param angle number Radians.
---@return number
function core.cos(angle) end

---The angle of (x, y), with the same bits on every machine.
---@param y number
---@param x number
---@return number angle From -pi to pi; 0 for the zero vector.
function core.atan2(y, x) end

---Real seconds on a clock that never goes back, from an arbitrary start.
---@return number
function core.now() end

-- Worlds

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

---@param world wend.World
---@param id integer
---@return boolean
function core.has_agent(world, id) end

---Marks it for good if a host has despawned it.
---@param agent wend.Agent
---@return boolean despawned
function core.notice_despawn(agent) end

---Makes an object for an id. It is despawned if the world has no such agent.
---@param world wend.World
---@param id integer
---@param record wend.Record
---@return wend.Agent
function core.wrap_agent(world, id, record) end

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

---@param world wend.World
---@param fields wend.Field[]
---@param tag string?
---@param out table
---@return integer agents
function core.read_table(world, fields, tag, out) end

---@param world wend.World
---@param fields wend.Field[]
---@param tag string?
---@param scratch userdata? Used again if it is big enough.
---@param as_floats boolean
---@return userdata scratch
---@return integer bytes
function core.read_bytes(world, fields, tag, scratch, as_floats) end

-- The clock

---@param world wend.World
---@return integer tick
---@return number tick_rate
---@return number time_scale
---@return number max_dt
---@return integer dropped
function core.clock(world) end

---@param world wend.World
---@param time_scale number
function core.set_time_scale(world, time_scale) end

---@param world wend.World
---@param max_dt number
function core.set_max_dt(world, max_dt) end

---@param world wend.World
---@param dt number
---@param budget? number
function core.begin_frame(world, dt, budget) end

---Stops early after a tick that has events.
---@param world wend.World
---@param most number
---@return integer ran
---@return integer events
---@return integer tick
function core.step(world, most) end

---As `step`, for the ticks that the frame bought.
---@param world wend.World
---@param most number
---@return integer ran
---@return integer events
---@return integer tick
function core.advance(world, most) end

---@param world wend.World
---@param index integer
---@return integer kind From 1, in the order of wend_event_kind.
---@return integer order
---@return integer detail For a waypoint, its index, from 1.
---@return integer agent
function core.event(world, index) end

---Calls `fn(...)`, during which the world can be neither run again nor closed.
---@param world wend.World
---@param what string The call's name, for the error.
---@param on_error fun(message: any): any
---@param fn function
---@param ... any
---@return any ...
function core.exclusively(world, what, on_error, fn, ...) end

-- Agents

---@param world wend.World
---@param options wend.SpawnOptions?
---@param tags string|string[]|nil
function core.set_defaults(world, options, tags) end

---@param world wend.World
---@param options wend.SpawnOptions?
---@param tags string|string[]|nil
---@param owner wend.State|wend.Record
---@param agents table<integer, wend.Agent> The new agent is listed here.
---@param is_record boolean
---@return wend.Agent agent Nothing if an option is unknown.
function core.spawn(world, options, tags, owner, agents, is_record) end

---@param agent wend.Agent
function core.despawn(agent) end

---@param agent wend.Agent
---@param despawned_is_fine? boolean
---@return wend.Record
---@return integer id
function core.record(agent, despawned_is_fine) end

---False once it is despawned or its world is closed.
---@param agent wend.Agent
---@return boolean
function core.alive(agent) end

---Where it is after the last tick, or where it was despawned.
---@param agent wend.Agent
---@return number x
---@return number y
function core.position(agent) end

---Units a second of the agent's own time. Shoves are no part of it.
---@param agent wend.Agent
---@return number vx
---@return number vy
function core.velocity(agent) end

---Where to draw it: between the last two ticks, by the frame remainder.
---@param agent wend.Agent
---@return number x
---@return number y
---@return number heading
function core.render_position(agent) end

---@param agent wend.Agent
---@param x number
---@param y number
---@param options table?
function core.teleport(agent, x, y, options) end

---Knockback: moves it by (dx, dy) on top of its own motion, and keeps its order.
---@param agent wend.Agent
---@param dx number
---@param dy number
---@param seconds? number How long that takes. Default 0, the next tick.
function core.shove(agent, dx, dy, seconds) end

---Adds a tag, or removes it.
---@param agent wend.Agent
---@param tag string
---@param on? boolean Default true.
function core.tag(agent, tag, on) end

---@param agent wend.Agent
---@param tag string
---@return boolean? has Nil once despawned.
function core.is(agent, tag) end

---A new list of its tags, in the order in which the world first met them.
---@param agent wend.Agent
---@return string[]
function core.tags(agent) end

---@param agent wend.Agent
---@param on boolean
function core.agent_hears_waypoints(agent, on) end

-- Orders

---@param agent wend.Agent
---@param orders table<integer, wend.Order> `order` is listed here.
---@param order wend.Order
---@param options wend.OrderOptions?
---@param x number
---@param y number
---@return integer id
function core.move_to(agent, orders, order, options, x, y) end

---@param agent wend.Agent
---@param orders table<integer, wend.Order> `order` is listed here.
---@param order wend.Order
---@param options wend.OrderOptions?
---@param x number
---@param y number
---@return integer id
function core.go_to(agent, orders, order, options, x, y) end

---@param agent wend.Agent
---@param orders table<integer, wend.Order> `order` is listed here.
---@param order wend.Order
---@param options wend.FollowOptions?
---@param path wend.Points|wend.Path
---@param mode integer A wend_path_mode.
---@param corner number?
---@param waypoints any Whether the order has a handler for them.
---@return integer id
function core.follow(agent, orders, order, options, path, mode, corner, waypoints) end

---Joystick input, cut to length 1. It cancels the agent's orders and holds until the next.
---@param agent wend.Agent
---@param dx number
---@param dy number
function core.steer(agent, dx, dy) end

---Cancels its orders and brakes to rest.
---@param agent wend.Agent
function core.stop(agent) end

---@param agent wend.Agent
---@param id integer
---@return boolean
function core.order_active(agent, id) end

---@param agent wend.Agent
---@param id integer
function core.cancel_order(agent, id) end

---@param agent wend.Agent
---@return integer id 0 unless an order with a goal is under way.
function core.order_id(agent) end

---The name of the order under way, or "idle".
---@param agent wend.Agent
---@return wend.OrderName
function core.order_name(agent) end

---The distance left along its path, to the end of this pass if it repeats. 0 with no goal.
---@param agent wend.Agent
---@return number
function core.remaining(agent) end

---A new list of the points still ahead, as `{x, y}` pairs.
---@param agent wend.Agent
---@return number[][]
function core.points_ahead(agent) end

-- Paths

---Copies points into a path that any number of agents can share.
---@param points wend.Points|wend.Path
---@return wend.Path
function core.new_path(points) end

---@param path wend.Path
---@return integer
function core.path_count(path) end

---@param path wend.Path
---@return number
function core.path_length(path) end

---A new list of its points, as `{x, y}` pairs.
---@param path wend.Path
---@return number[][]
function core.path_points(path) end

-- Steering orders and queries.

---@param agent wend.Agent
---@param orders table<integer, wend.Order> `order` is listed here.
---@param order wend.Order
---@param options wend.OrderOptions?
---@param other wend.Agent
---@return integer id
function core.chase(agent, orders, order, options, other) end

---@param agent wend.Agent
---@param orders table<integer, wend.Order> `order` is listed here.
---@param order wend.Order
---@param options wend.OrderOptions?
---@param other wend.Agent
---@return integer id
function core.flee(agent, orders, order, options, other) end

---@param agent wend.Agent
---@param options wend.WanderOptions?
---@param home_x? number
---@param home_y? number
function core.wander(agent, options, home_x, home_y) end

---@param agent wend.Agent
---@param options wend.FlockOptions
---@param home_x? number
---@param home_y? number
---@param tag? string
---@param fear? string
function core.flock(agent, options, home_x, home_y, tag, fear) end

---@param world wend.World
---@param options wend.FindOptions
---@param tag string?
---@param is_box boolean
---@param except wend.Agent|string|nil
---@param sort integer
---@param agents table<integer, wend.Agent>
---@param out wend.Agent[]
---@return boolean has_ids Whether `out` holds ids, for agents that have no object yet.
function core.find(world, options, tag, is_box, except, sort, agents, out) end

---@param world wend.World
---@param area wend.Area
---@param tag string?
---@param is_box boolean
---@param zones table<integer, wend.Zone> `zone` is listed here.
---@param zone wend.Zone
---@return integer id
function core.new_zone(world, area, tag, is_box, zones, zone) end

---@param world wend.World
---@param id integer
function core.remove_zone(world, id) end

-- Grids.

---@param options wend.GridOptions
---@return wend.Grid
function core.new_grid(options) end

---@param grid wend.Grid
---@return integer width
---@return integer height
---@return number cell
---@return number x
---@return number y
---@return integer bytes
function core.grid_shape(grid) end

---@param grid wend.Grid
---@param i integer
---@param j integer
---@param cost number From 1 to 1e6, or wend.WALL.
function core.grid_set(grid, i, j, cost) end

---@param grid wend.Grid
---@param i integer
---@param j integer
---@param width integer
---@param height integer
---@param cost number From 1 to 1e6, or wend.WALL.
function core.grid_fill(grid, i, j, width, height, cost) end

---@param grid wend.Grid
---@param i integer
---@param j integer
---@return number cost wend.WALL outside the grid.
function core.grid_get(grid, i, j) end

---Makes it a copy of another, of any size.
---@param grid wend.Grid
---@param other wend.Grid
function core.grid_assign(grid, other) end

---Where a moving disc's centre is when it first touches a wall, or nil.
---@param grid wend.Grid
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param radius? number
---@return number? x
---@return number? y
---@return number? normal_x
---@return number? normal_y
function core.raycast(grid, x0, y0, x1, y1, radius) end

---@param grid wend.Grid
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param radius? number
---@return boolean
function core.reachable(grid, x0, y0, x1, y1, radius) end

---@param grid wend.Grid
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param radius? number
---@param smooth? boolean
---@return number[][]? points
---@return number|string length_or_reason
function core.find_path(grid, x0, y0, x1, y1, radius, smooth) end

---@param world wend.World
---@param grid? wend.Grid
function core.set_grid(world, grid) end

-- Tracks. A track is a set and an id, and each `...` is one number a dimension.

---@param options wend.TracksOptions
---@param mode integer
---@param angle_bits integer
---@param state table
---@param world? wend.World
---@param grid? wend.Grid
---@return wend.Tracks
function core.new_tracks(options, mode, angle_bits, state, world, grid) end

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

---@param world wend.World
---@param members wend.Agent[]
---@param x number
---@param y number
---@param formation integer
---@param options table
---@return number[][] slots
function core.formation_slots(world, members, x, y, formation, options) end

---@param agent wend.Agent
---@return string[]
function core.ignored(agent) end

---@param agent wend.Agent
---@param tags? string|string[]
function core.ignore(agent, tags) end

---Raises unless it is nil, a name or a list of names.
---@param tags any
function core.check_tags(tags) end

---@param world wend.World
---@param scratch? userdata
---@return string snapshot
---@return userdata scratch
function core.snapshot(world, scratch) end

---@param world wend.World
---@param snapshot string
---@param sets table<integer, wend.Tracks>
---@return wend.World? past
---@return string? message
function core.restore(world, snapshot, sets) end

---@param past wend.World
---@param world wend.World
---@param scratch? userdata
---@return userdata scratch
---@return integer[] gone
---@return integer[] come
function core.differences(past, world, scratch) end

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
---@return string[] tags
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

---@param tracks wend.Tracks
---@param after integer
---@return integer id
function core.tracks_next(tracks, after) end

return core
