-- Snapshots. C restores the simulation; this matches the world's Lua objects to it.
local behaviours = require "wend.behaviours"
local core = require "wend.core"
local events = require "wend.events"
local foreign = require "wend.foreign"
local group_key = require "wend.group_key"
local group_orders = require "wend.group_order"
local handlers = require "wend.handlers"
local heap = require "wend.heap"
local new_group = require "wend.group"
local orders = require "wend.order"
local portals = require "wend.portal"
local query = require "wend.query"
local snapshot_buffer = require "wend.snapshot_buffer"
local tracks = require "wend.tracks"

local snapshot = {}

---All of the simulation state, and nothing of Lua's.
---@param world wend.World
---@return string
---@overload fun(world: wend.World, buffer: wend.SnapshotBuffer): wend.SnapshotBuffer
function snapshot.take(world, buffer)
  local state = core.state(world)
  if buffer == nil then
    local scratch, size = core.snapshot(world, state.scratch)
    state.scratch = nil -- A finalizer may run while the string is made, and must not write there.
    local bytes = core.snapshot_string(scratch, size)
    state.scratch = scratch
    return bytes
  end
  snapshot_buffer.check(buffer, "world:snapshot takes a wend.snapshot_buffer() or nothing, got %s")
  buffer._memory, buffer._size = core.snapshot(world, buffer._memory)
  return buffer
end

---@param source string|wend.SnapshotBuffer
---@return string|userdata bytes
---@return integer size
function snapshot.bytes_of(source)
  if type(source) == "string" then return source, #source end
  snapshot_buffer.check(source, "the snapshot must be a string or a snapshot buffer, got %s")
  return source._memory or "", source._size
end

---@param state wend.State
local function drop_scripts(state)
  for _, timer in ipairs(state.timers) do timer._at = false end
  state.timers, state.tick_hook_due = heap.new(), false
  if state.orders_have_scripts then
    for _, order in pairs(state.orders) do order._handlers, order._waiters = false, false end
    state.orders_have_scripts = false
  end
  if not state.has_behaviours then return end
  behaviours.set(state, state, state.world, 0, nil)
  for id, agent in pairs(state.agents) do behaviours.set(state, core.record(agent, true), agent, id, nil) end
  state.has_behaviours = false
end

---The object of an agent that is despawned, or is about to be revived.
---@param state wend.State
---@param id integer
---@return wend.Agent
local function departed_agent(state, id)
  local agent = state.departed[id] or core.new_agent(state.world, id, { state = state, last_tags = {} })
  state.departed[id] = agent
  -- Whether its old object is still there is up to the collector, which must not decide what runs.
  core.record(agent, true).listeners = nil
  return agent
end

---@param state wend.State
---@param past wend.World
---@param gone integer[]
---@param come integer[]
local function match_agents(state, past, gone, come)
  for at = 1, #gone, 2 do
    local id = gone[at]
    if gone[at + 1] == 0 then
      local agent = state.agents[id]
      core.record(agent, true).last_tags = core.bury(agent, past)
      state.agents[id], state.departed[id] = nil, agent
    end
  end
  for at = 1, #come, 2 do
    local id = come[at]
    if come[at + 1] == 0 then
      state.agents[id] = departed_agent(state, id)
      state.departed[id] = nil
      core.revive(state.agents[id])
    end
  end
end

---@param state wend.State
---@param gone integer[]
---@param come integer[]
local function match_orders(state, gone, come)
  local ended = {}
  for at = 2, #gone, 2 do
    local id = gone[at]
    ended[id], state.orders[id] = ended[id] or state.orders[id], nil
  end
  for at = 1, #come, 2 do
    local id = come[at + 1]
    if id ~= 0 then
      local agent, order = state.agents[come[at]] or departed_agent(state, come[at]), ended[id]
      if order and order._agent == agent and not order._answer then
        state.orders[id], ended[id] = orders.refresh(order), nil
      else
        state.orders[id] = orders.adopt(agent, id)
      end
    end
  end
  for _, order in pairs(ended) do order._answer = order._answer or "cancel" end -- Its id may be given out again.
end

---The members' own orders. One that had ended before the snapshot keeps its object if `old` has that.
---@param state wend.State
---@param id integer
---@param old wend.Order[]
---@return wend.Order[]
local function parts_of(state, id, old)
  local members, parts = core.group_order_members(state.world, id), {}
  for at = 1, #members, 4 do
    local agent, order_id, answer = members[at], members[at + 1], group_orders.ANSWERS[members[at + 2]]
    local part = not answer and state.orders[order_id] or old[#parts + 1]
    local distance = core.group_member_miss(state.world, id, #parts + 1)
    local miss, is_same_order = distance > 0 and distance, part and part._id == order_id and part._agent.id == agent
    if not (is_same_order and part._answer == answer and (part._miss or false) == miss) then
      part = orders.stand_for(state.agents[agent] or departed_agent(state, agent), order_id)
      part._answer, part._kind = answer, core.group_order_goal(state.world, id) or false
      rawset(part, "_reason", answer == "fail" and handlers.REASONS[members[at + 3]])
      rawset(part, "_miss", miss)
    end
    parts[#parts + 1] = part
  end
  return parts
end

---@param state wend.State
---@param key integer
---@param parts wend.Order[]
---@return wend.Group group The script's own, or if it holds none, a new one of these members.
local function group_with(state, key, parts)
  local group = state.groups[key]
  -- It may have had another key in another branch of play, and goes by one at a time.
  if not group or group._orders[1] and group._key ~= key then
    local agents = {}
    for at, part in ipairs(parts) do agents[at] = part._agent end
    group = new_group(state.world, agents)
  end
  group._key, state.groups[key] = key, group
  return group
end

---@param a wend.Order[]
---@param b wend.Order[]
---@return boolean
local function start_alike(a, b)
  return #a == #b and (not a[1] or a[1]._id == b[1]._id and a[1]._agent == b[1]._agent)
end

---Gives each of the world's group orders an object, with no handlers, and ends the other objects.
---@param state wend.State
function snapshot.match_groups(state)
  local before, id = state.group_orders, core.next_group_order(state.world, 0)
  if id == 0 and not next(state.groups) then return end
  state.group_orders = {}
  local new_id = core.next_ids(state.world)
  for key, group in pairs(state.groups) do
    group._orders = {}
    -- It stays listed, in case a later snapshot comes back.
    if group._key == key and group_key.is_ahead(key, new_id) then group._key = false end
  end
  while id ~= 0 do
    local order = before[id]
    local parts = parts_of(state, id, order and order._parts or {})
    local group = group_with(state, select(3, core.group_order(state.world, id)), parts)
    if not (order and not order._answer and order._group == group and start_alike(order._parts, parts)) then
      order = group_orders.stand_for(group, id)
    end
    order._parts, order._handlers, order._waiters = parts, false, false
    group_orders.enlist(state, order)
    id = core.next_group_order(state.world, id)
  end
  for old_id, order in pairs(before) do
    if state.group_orders[old_id] ~= order then order._answer, order._handlers = order._answer or "cancel", false end
  end
end

---@param state wend.State
local function match_zones(state)
  local world, zones, id = state.world, {}, 0
  while true do
    local next_id, is_box, x, y, radius, width, height, tag = core.next_zone(world, id)
    if not next_id then break end
    id = next_id
    local area = { x = x, y = y, tag = tag }
    if is_box then area.width, area.height = width, height else area.radius = radius end
    local zone = query.adopt_zone(state, id, area)
    for _, agent_id in ipairs(core.zone_agents(world, id)) do
      zone._members[agent_id] = state.agents[agent_id] or departed_agent(state, agent_id)
    end
    zones[id] = zone
  end
  for old_id, zone in pairs(state.zones) do
    if not zones[old_id] then state.departed_zones[old_id] = zone end
  end
  state.zones = zones
end

---The orders whose answers an error in a handler has kept from being delivered.
---@param state wend.State
---@return integer[]
local function undelivered_orders(state)
  local ids = {}
  for index = state.delivery.at, state.delivery.events do
    local kind, id = core.event(state.world, index)
    if handlers.EVENTS[kind] ~= "waypoint" then ids[#ids + 1] = id end
  end
  return ids
end

---As `world:restore`, without the event.
---@param world wend.World
---@param source string|wend.SnapshotBuffer
---@return true? ok
---@return string? message
function snapshot.load(world, source)
  local state = core.state(world)
  local bytes, size = snapshot.bytes_of(source)
  if state.shared then foreign.catch_up(state) end
  local undelivered = undelivered_orders(state)
  local past, message = core.restore(world, bytes, size, state.track_sets)
  if not past then return nil, message end
  state.delivery, state.tick_seconds = events.new_delivery(), 1 / world.tick_rate
  state.grid = core.grid_of(world, state.grid)
  state.just_despawned = nil
  drop_scripts(state)
  for _, id in ipairs(undelivered) do state.orders[id] = nil end
  local gone, come
  state.scratch, gone = core.holdings_beyond(past, world, state.scratch)
  state.scratch, come = core.holdings_beyond(world, past, state.scratch)
  match_agents(state, past, gone, come)
  core.recycle(world, past)
  match_orders(state, gone, come)
  snapshot.match_groups(state)
  match_zones(state)
  if state.grid then portals.match(state.grid) end
  tracks.match_sets(state)
  if state.observer then state.observer_due = 0 end
  return true
end

---Rolls the world back, or forward, to a snapshot. `data` and handlers stay; timers, behaviours and the handlers of
---orders go. The event `restore` comes before the next tick.
---@param world wend.World
---@param source string|wend.SnapshotBuffer
---@return true? ok Nil if the snapshot is refused, which changes nothing.
---@return string? message
function snapshot.restore(world, source)
  local ok, message = snapshot.load(world, source)
  if not ok then return nil, message end
  core.state(world).delivery.restored = true
  return true
end

return snapshot
