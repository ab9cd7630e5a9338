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
  local agent = state.agents[id] or state.departed and state.departed[id]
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
  state.departed = state.departed or {}
  state.departed[id] = agent
end

---The one object of an order whose answer has not been delivered. It is made on first use.
---@param state wend.State
---@param id integer
---@param agent_id integer
---@return wend.Order
function foreign.order(state, id, agent_id)
  local order = state.orders[id]
  if not order then
    order = orders.stand_for(foreign.agent(state, agent_id), id)
    state.orders[id] = order
  end
  return order
end

---Lets go of despawned agents, once a tick's events have their objects. The search for those that the host despawned
---waits until there may be enough of them to pay for it.
---@param state wend.State
function foreign.forget_despawned(state)
  state.departed = nil
  local world = state.world
  local living, _, next_id = core.count(world), core.next_agent(world, 0)
  local despawns = next_id - 1 - living
  if math.abs(despawns - (state.despawns_seen or 0)) * 4 <= living then return end
  state.despawns_seen = despawns
  for id, agent in pairs(state.agents) do
    if not core.alive(agent) then
      behaviours.set(state, core.record(agent, true), agent, id, nil)
      state.agents[id] = nil
    end
  end
end

return foreign
