-- Groups: agents that are given orders together.
local check = require "wend.check"
local class = require "wend.class"
local core = require "wend.core"
local group_key = require "wend.group_key"
local group_orders = require "wend.group_order"
local orders = require "wend.order"

---@class wend.GroupOptions
---@field formation? "cluster"|"line"|"box"|"keep" Default "cluster", or on a march "keep".
---@field march? boolean Keep the formation on the way, at the pace of the slowest.
---@field spacing? number Between slots. Default: three times the largest radius.
---@field facing? number Radians. Default: from the members to the goal.
---@field within? number Each member arrives at this distance from its slot.
---@field queue? boolean Each member first finishes its other orders.
---@field on_arrive? fun(group: wend.Group, order: wend.GroupOrder)
---@field on_fail? fun(group: wend.Group, reason: string, order: wend.GroupOrder)
---@field on_cancel? fun(group: wend.Group, order: wend.GroupOrder)
---@field on_waypoint? fun(agent: wend.Agent, index: integer) For each member.

---@class wend.GroupGoToOptions: wend.GroupOptions
---@field touch? boolean|wend.CellArea Each member arrives beside the goal's cell or this area, in no formation.
---@field partial? boolean A member with no route walks to the nearest spot that it can reach, and fails there.

---@class wend.GroupFollowOptions: wend.GroupOptions
---@field mode? "once"|"loop"|"pingpong"
---@field corner? number The most a member strays from its path. Default: its radius.

---@class wend.Group
---@field world wend.World Read-only.
---@field order wend.GroupOrder? The oldest of its orders that is active. Read-only.
---@field _world wend.World
---@field _key integer|false By which a restored world knows it; see group_key.lua. Its first order sets it.
---@field _tag string|false
---@field _agents wend.Agent[] By id. Empty with a tag.
---@field _orders wend.GroupOrder[] Those whose answer has not been delivered.
local Group = {}

local HANDLERS = { "on_arrive", "on_fail", "on_cancel", "on_waypoint" }
local SHARED = "formation march spacing facing within queue " .. table.concat(HANDLERS, " ")
local MOVE_TO, GO_TO = check.set(SHARED), check.set(SHARED .. " touch partial")
local FOLLOW = check.set(SHARED .. " mode corner")
local FORMATIONS = { cluster = 0, line = 1, box = 2, keep = 3 } -- As in wend_formation.
local MODES = { once = 0, loop = 1, pingpong = 2 }

---@return wend.Agent[] agents Its living members, by id, in a new list.
function Group:agents()
  check.type(self, "table", "self")
  core.state(self._world)
  local members = {}
  if self._tag then
    for agent in self._world:agents(self._tag --[[@as string]]) do members[#members + 1] = agent end
  end
  for _, agent in ipairs(self._agents) do
    if agent:alive() then members[#members + 1] = agent end
  end
  return members
end

---@return integer
function Group:count() return #Group.agents(self) end

---@param options? wend.GroupFollowOptions
---@param known table<string, true>
---@param what string
---@return wend.GroupFollowOptions options
---@return integer formation
local function checked(options, known, what)
  check.options(options, known, what)
  options = options or {}
  for _, name in ipairs(HANDLERS) do
    if options[name] ~= nil then check.type(options[name], "function", name) end
  end
  for _, name in ipairs { "within", "corner" } do
    local length = options[name]
    if length ~= nil then
      check.type(length, "number", name)
      local is_fine = length >= 0 and length < math.huge
      if not is_fine then check.fail("%s must be finite and not negative, got %s", name, core.describe(length)) end
    end
  end
  if options.mode ~= nil then check.choice(options.mode, MODES, "mode") end
  if options.formation == nil then return options, options.march and FORMATIONS.keep or FORMATIONS.cluster end
  return options, check.choice(options.formation, FORMATIONS, "formation")
end

---@param group wend.Group
---@return wend.GroupOrder[]
local function active_orders(group)
  local active = {}
  for _, order in ipairs(group._orders) do
    if order.status == "active" then active[#active + 1] = order end
  end
  return active
end

---@param group wend.Group
---@param replaced wend.GroupOrder[]
local function call_off(group, replaced)
  for _, order in ipairs(replaced) do core.cancel_group_order(group._world, order._id) end
end

---@param group wend.Group
---@param give function A function of wend.core.
---@param options wend.GroupFollowOptions
---@param formation integer
---@param ... any The goal.
---@return wend.GroupOrder
local function issue(group, give, options, formation, ...)
  local members, state = Group.agents(group), core.state(group._world)
  local replaced = options.queue and {} or active_orders(group)
  local key = group._key or group_key.make(group, (core.next_ids(group._world)))
  local id, first = give(group._world, members, key, options, formation, ...)
  group._key, state.groups[key] = key, group
  local order = group_orders.stand_for(group, id)
  order._handlers = { arrive = options.on_arrive, fail = options.on_fail, cancel = options.on_cancel }
  for at, agent in ipairs(members) do
    local part = orders.adopt(agent, first + at - 1)
    if options.on_waypoint then part._handlers, state.orders_have_scripts = { waypoint = options.on_waypoint }, true end
    order._parts[at], state.orders[part._id] = part, part
  end
  group_orders.enlist(state, order)
  call_off(group, replaced)
  return order
end

---Each member goes straight to its slot round the point.
---@param x number
---@param y number
---@param options? wend.GroupOptions
---@return wend.GroupOrder
function Group:move_to(x, y, options)
  local given, formation = checked(options --[[@as wend.GroupFollowOptions?]], MOVE_TO, "move_to")
  return (issue(self, core.group_move_to, given, formation, x, y))
end

---Each member plans a route to its slot round the point.
---@param x number
---@param y number
---@param options? wend.GroupGoToOptions
---@return wend.GroupOrder
function Group:go_to(x, y, options)
  local given, formation = checked(options --[[@as wend.GroupFollowOptions?]], GO_TO, "go_to")
  return (issue(self, core.group_go_to, given, formation, x, y))
end

---In a cluster all follow the path itself; otherwise each follows a copy that is moved to end on its slot.
---@param path wend.Points|wend.Path
---@param given? wend.GroupFollowOptions
---@return wend.GroupOrder
function Group:follow(path, given)
  local options, formation = checked(given, FOLLOW, "follow")
  return (issue(self, core.group_follow, options, formation, core.new_path(path), MODES[options.mode or "once"]))
end

---Cancels the group's orders, and every member brakes to rest.
function Group:stop()
  local members, active = Group.agents(self), active_orders(self)
  for _, agent in ipairs(members) do agent:stop() end
  call_off(self, active)
end

local metatable = class {
  name = "group",
  methods = Group,
  get = {
    world = function(group) return group._world end,
    order = function(group) return active_orders(group)[1] end,
  },
  tostring = function(group)
    return group._tag and ("group of the tag '%s'"):format(group._tag) or ("group of %d agents"):format(#group._agents)
  end,
}

---@param a wend.Agent
---@param b wend.Agent
local function by_id(a, b) return a.id < b.id end

---@param world wend.World
---@param list any
---@return wend.Agent[]
local function checked_members(world, list)
  if type(list) ~= "table" or list[1] == nil and next(list) ~= nil then
    check.fail("a group is made from a list of agents or a tag, got %s", core.describe(list))
  end
  local agents, seen, is_sorted = {}, {}, true
  for at = 1, #list do
    local agent = list[at]
    if getmetatable(agent) ~= "wend.agent" then
      check.fail("member %d of the group must be an agent, got %s", at, core.describe(agent))
    end
    if agent.world ~= world then check.fail("member %d of the group belongs to another world", at) end
    if not seen[agent] then
      is_sorted = is_sorted and (not agents[1] or by_id(agents[#agents], agent))
      agents[#agents + 1], seen[agent] = agent, true
    end
  end
  if not is_sorted then table.sort(agents, by_id) end
  return agents
end

---Makes a group of these agents, or of whichever agents have the tag when it is given an order.
---@param world wend.World
---@param members wend.Agent[]|string
---@return wend.Group
return function(world, members)
  local tag = type(members) == "string" and members
  core.count(world, tag or nil) -- Checks both.
  local agents = tag and {} or checked_members(world, members)
  return setmetatable({ _world = world, _key = false, _tag = tag, _agents = agents, _orders = {} }, metatable)
end
