-- Worlds.
local agenda = require "wend.agenda"
local behaviours = require "wend.behaviours"
local check = require "wend.check"
local class = require "wend.class"
local core = require "wend.core"
local events = require "wend.events"
local foreign = require "wend.foreign"
local group = require "wend.group"
local handlers = require "wend.handlers"
local heap = require "wend.heap"
local loop = require "wend.loop"
local query = require "wend.query"
local read = require "wend.read"
local snapshot = require "wend.snapshot"
local timers = require "wend.timers"
local tracks = require "wend.tracks"
require "wend.agent"

---A world's user value. All that the world holds in Lua, every function included, is reached from here.
---@class wend.State
---@field world wend.World
---@field data any
---@field grid? wend.Grid
---@field agents table<integer, wend.Agent>
---@field orders table<integer, wend.Order> Those whose answer has not been delivered.
---@field group_orders table<integer, wend.GroupOrder> Likewise.
---@field groups table<integer, wend.Group> By key. The values are weak.
---@field zones table<integer, wend.Zone>
---@field track_sets table<integer, wend.Tracks>
---@field departed table<integer, wend.Agent> Despawned agents that the script still holds, for a restore to revive.
---@field departed_zones table<integer, wend.Zone> Likewise. The values of both are weak.
---@field has_behaviours? boolean One has been started since the last restore.
---@field orders_have_scripts? boolean One has got a handler or a waiting behaviour since the last restore.
---@field listeners wend.Listeners
---@field timers wend.Heap Of wend.Timer.
---@field wakeups wend.Agenda Of wend.Behaviour.
---@field behaviour? wend.Behaviour The world's own.
---@field spare_thread? thread|false A coroutine that the last step left idle.
---@field running wend.Behaviour|false
---@field observer? fun(world: wend.World): number The command's: called after a tick, it returns when next to be.
---@field observer_due number
---@field last_tick number The command's: `update` goes no further.
---@field before_script function|false The command's: called before each handler, timer, resume and `tick`.
---@field is_commands? boolean The command goes on using it, so scripts may not close it.
---@field serial integer Breaks ties by creation.
---@field delivery wend.Delivery
---@field tick_hook? fun(world: wend.World, dt: number)
---@field tick_hook_due boolean
---@field tick_seconds number
---@field default_tags? string|string[]
---@field default_ignores? string|string[]
---@field default_data? any
---@field scratch? userdata
---@field closed? boolean
---@field shared? boolean A C host has taken the world's pointer.
---@field just_despawned? table<integer, wend.Agent> If shared: those despawned since the last tick.
---@field despawns_seen? integer If shared: how many there had been when `agents` was last searched for them.

---@class wend.SpawnOptions
---@field x? number
---@field y? number
---@field speed? number Default 1.
---@field accel? number Default 8.
---@field turn_rate? number Radians a second. Default `math.huge`.
---@field radius? number Default 0.4.
---@field time_scale? number Default 1.
---@field heading? number
---@field class? string|false One of the grid's. False is none, whatever the world's default.
---@field avoid? boolean|"soft"
---@field keep_place? boolean
---@field priority? number
---@field ignores? string|string[]
---@field tags? string|string[]
---@field data? any

---@class wend.WorldOptions
---@field tick_rate? number Default 60.
---@field time_scale? number Default 1.
---@field max_dt? number Default 0.25.
---@field seed? integer Default 1.
---@field threads? integer Default 1.
---@field search_budget? integer Search nodes a tick for `go_to`. Default 20000.
---@field grid? wend.Grid
---@field agent? wend.SpawnOptions Defaults for `spawn`.
---@field data? any

---@class wend.World
---@field time_scale number Simulated seconds a real second. 0 pauses.
---@field max_dt number A frame's time beyond this is a stall, and is dropped.
---@field data any The script's own; an empty table unless set.
---@field grid wend.Grid? Its walls and ground. A grid belongs to at most one world.
---@field tick integer Read-only.
---@field time number Simulated seconds. Read-only.
---@field tick_rate number Read-only.
local World = {
  update = loop.update,
  step = loop.step,
  run = loop.run,
  read = read,
  find = query.find,
  zone = query.zone,
  zones = query.zones,
  track_sets = tracks.sets_of,
  snapshot = snapshot.take,
  restore = snapshot.restore,
  group = group,
  count = core.count,
  random = core.random,
  hash = core.hash,
  stats = core.stats,
}

local SPAWN =
  check.set "x y speed accel turn_rate radius time_scale heading tags data avoid keep_place priority ignores class"
local WORLD = check.set "tick_rate time_scale max_dt seed threads search_budget agent data grid"
local RESTORE = check.set "time_scale max_dt threads agent data"
local WEAK_VALUES = { __mode = "v" }

---@generic T
---@param value T
---@return T
local function shallow_copy(value)
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, item in pairs(value) do copy[key] = item end
  return setmetatable(copy, getmetatable(value))
end

---@type fun(self: wend.World, options?: wend.SpawnOptions): wend.Agent
World.spawn = core.make_spawn(function(options) check.options(options, SPAWN, "spawn") end, shallow_copy)

---@param id integer
---@return wend.Agent? agent Nil if there is none, or it is despawned.
function World:agent(id)
  local state = core.state(self)
  id = core.whole(id, "id")
  if not state.shared then return state.agents[id] end
  return core.has_agent(self, id) and foreign.agent(state, id) or nil
end

---Goes by id. Agents that are spawned during the loop are left out.
---@param tag? string
---@return fun(): wend.Agent?
function World:agents(tag)
  local state, after = core.state(self), 0
  local _, first_new = core.next_agent(self, after, tag)
  return function()
    local id = core.next_agent(self, after, tag)
    if id == 0 or id >= first_new then return nil end
    after = id
    return state.agents[id] or foreign.agent(state, id)
  end
end

---Calls `fn(world, ...)` once, after a simulated time that is rounded up to whole ticks.
---@param seconds number
---@param fn fun(world: wend.World, ...: any)
---@param ... any
---@return wend.Timer
function World:after(seconds, fn, ...) return (timers.start(self, false, seconds, fn, ...)) end

---Calls `fn(world, ...)` again and again without drifting, at most once a tick.
---@param seconds number
---@param fn fun(world: wend.World, ...: any)
---@param ... any
---@return wend.Timer
function World:every(seconds, fn, ...) return (timers.start(self, true, seconds, fn, ...)) end

---@param event wend.Event
---@param fn fun(agent: wend.Agent, ...: any)
---@return wend.Handler
function World:on(event, fn) return (handlers.add(core.state(self).listeners, event, fn)) end

---Starts `fn(world, ...)` after the next tick, in place of the world's last behaviour. See `agent:behave`.
---@param fn? fun(world: wend.World, ...: any): (wend.Wait|function)?, any?, any? Nil only ends the last one.
---@param ... any
function World:behave(fn, ...)
  local state = core.state(self)
  behaviours.set(state, state, self, 0, fn, ...)
end

---In a behaviour: waits for a simulated time.
---@param seconds number
function World:sleep(seconds) behaviours.sleep(core.state(self), false, seconds) end

---Makes a set of tracks that the world advances every tick, for agents to mirror.
---@param options? wend.TracksOptions
---@return wend.Tracks
function World:tracks(options)
  core.state(self)
  return (tracks.new(options, self))
end

---Whether anything is left to happen: an order, a shove, an event, a timer or a behaviour that will wake.
---@return boolean
function World:busy()
  local state = core.state(self)
  return core.busy(self) or (state.timers[1] or state.wakeups[1]) ~= nil or state.delivery.at <= state.delivery.count
    or state.delivery.restored == true
end

---Frees its memory and joins its threads now, rather than when it is collected. Closing twice is harmless.
function World:close()
  local state = core.state(self, true)
  if state.is_commands then check.fail("cannot close the world that the wend command is running") end
  core.close(self)
  state.closed, state.agents, state.orders, state.scratch = true, {}, {}, nil
end

local metatable = class({
  name = "world",
  methods = World,
  get = {
    tick = core.clock,
    tick_rate = function(world) return select(2, core.clock(world)) end,
    time_scale = function(world) return select(3, core.clock(world)) end,
    max_dt = function(world) return select(4, core.clock(world)) end,
    time = function(world)
      local tick, rate = core.clock(world)
      return tick / rate
    end,
    data = function(world) return core.state(world, true).data end,
    grid = function(world) return foreign.grid(core.state(world)) end,
  },
  set = {
    grid = function(world, grid)
      core.set_grid(world, grid)
      core.state(world).grid = grid
    end,
    time_scale = core.set_time_scale,
    max_dt = core.set_max_dt,
    data = function(world, data) core.state(world).data = data == nil and {} or data end,
  },
  tostring = function(world)
    if core.state(world, true).closed then return "closed world" end
    return ("world of %d agents at tick %.0f"):format(world:count(), world.tick)
  end,
}, core.metatables["wend.world"])
metatable.__close = World.close

---@param world wend.World
---@param on boolean
local function hears_waypoints(world, on)
  if not core.state(world, true).closed then core.world_hears_waypoints(world, on) end
end

---@param options? wend.WorldOptions
---@return wend.World
local function new(options)
  check.options(options, WORLD, "world")
  options = options or {}
  local defaults = options.agent
  check.options(defaults, SPAWN, "agent")
  local state = {
    data = options.data == nil and {} or options.data,
    agents = {}, orders = {}, zones = {}, timers = heap.new(), wakeups = agenda.new(), serial = 0,
    delivery = events.new_delivery(), tick_hook_due = false, running = false, before_script = false,
    observer_due = math.huge, last_tick = math.huge,
    group_orders = {}, groups = setmetatable({}, WEAK_VALUES),
    track_sets = {}, departed = setmetatable({}, WEAK_VALUES), departed_zones = setmetatable({}, WEAK_VALUES),
    default_tags = defaults and shallow_copy(defaults.tags), default_data = defaults and defaults.data,
  }
  local world = core.new_world(options, state)
  core.set_defaults(world, defaults, state.default_tags)
  state.default_ignores = defaults and shallow_copy(defaults.ignores)
  core.check_tags(state.default_ignores)
  state.world, state.tick_seconds = world, 1 / world.tick_rate
  state.listeners = { owner = world, hears_waypoints = hears_waypoints }
  if options.grid ~= nil then world.grid = options.grid end
  return world
end

---Makes a world from a snapshot.
---@param source string|wend.SnapshotBuffer
---@param options? wend.WorldOptions Only those that a snapshot lacks: time_scale, max_dt, threads, agent and data.
---@return wend.World? world
---@return string? message
local function restore(source, options)
  snapshot.bytes_of(source) -- Raises before there is a world to close.
  check.options(options, RESTORE, "restore")
  local world = new(options)
  local ok, message = snapshot.load(world, source)
  if ok then return world end
  world:close()
  return nil, message
end

return { restore = restore, new = new }
