-- Keeps a world's Lua objects in step with a C host, which spawns, gives orders and despawns without telling them.
local behaviours = require "wend.behaviours"
local core = require "wend.core"
local orders = require "wend.order"

local foreign = {}

---The one object of an agent that is alive, or that an event of this tick names. It is made on first use.
---@param state wend.State
---@param id integer
---@return wend.Agent
function foreign.agent(state, id)
  local agent = state.agents[id] or state.just_despawned and state.just_despawned[id]
  if agent then return agent end
  agent = core.wrap_agent(state.world, id, { state = state })
  if core.alive(agent) then state.agents[id] = agent else foreign.depart(state, id, agent) end
  return agent
end

---Keeps a despawned agent's object until the next tick, whose events may answer orders that Lua has not seen yet.
---@param state wend.State
---@param id integer
---@param agent wend.Agent
function foreign.depart(state, id, agent)
  state.just_despawned = state.just_despawned or {}
  state.just_despawned[id] = agent
end

---The one object of an order whose answer has not been delivered. It is made on first use.
---@param state wend.State
---@param id integer
---@param agent_id integer
---@return wend.Order
function foreign.order(state, id, agent_id)
  local order = state.orders[id]
  if not order then
    order = orders.adopt(foreign.agent(state, agent_id), id)
    local kind, other = core.order_goal(order._agent, id)
    if kind == "chase" then order._x = foreign.agent(state, other --[[@as integer]]) end
    state.orders[id] = order
  end
  return order
end

---The world's grid, which a host may have set.
---@param state wend.State
---@return wend.Grid?
function foreign.grid(state)
  if state.shared then state.grid = core.grid_of(state.world, state.grid) end
  return state.grid
end

---Does to the objects of agents that the host despawned what `agent:despawn` would have.
---@param state wend.State
local function retire_despawned(state)
  for id, agent in pairs(state.agents) do
    if core.notice_despawn(agent) then
      behaviours.set(state, core.record(agent, true), agent, id, nil)
      foreign.depart(state, id, agent)
      state.agents[id], state.departed[id] = nil, agent
    end
  end
end

---Makes `state.agents` list the world's agents exactly, as a restore expects.
---@param state wend.State
function foreign.catch_up(state)
  retire_despawned(state)
  local id = core.next_agent(state.world, 0)
  while id ~= 0 do
    foreign.agent(state, id)
    id = core.next_agent(state.world, id)
  end
end

---Lets go of despawned agents, once a tick's events have their objects. The search for those that the host despawned
---waits until there may be enough of them to pay for it.
---@param state wend.State
function foreign.forget_despawned(state)
  local world = state.world
  local living, _, next_id = core.count(world), core.next_agent(world, 0)
  local despawns = next_id - 1 - living
  if math.abs(despawns - (state.despawns_seen or 0)) * 4 > living then
    retire_despawned(state)
    state.despawns_seen = despawns
  end
  state.just_despawned = nil
end

return foreign
