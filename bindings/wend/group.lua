-- Groups: agents that are given orders together.
local check = require "wend.check"
local class = require "wend.class"
local core = require "wend.core"
local group_orders = require "wend.group_order"

---@class wend.GroupOptions
---@field formation? "cluster"|"line"|"box"|"keep" Default "cluster".
---@field spacing? number Between slots. Default: three times the largest radius.
---@field facing? number Radians. Default: from the members to the goal.
---@field within? number Each member arrives at this distance from its slot.
---@field queue? boolean Each member first finishes its other orders.
---@field on_arrive? fun(group: wend.Group, order: wend.GroupOrder)
---@field on_fail? fun(group: wend.Group, reason: string, order: wend.GroupOrder)
---@field on_cancel? fun(group: wend.Group, order: wend.GroupOrder)
---@field on_waypoint? fun(agent: wend.Agent, index: integer) For each member.

---@class wend.GroupFollowOptions: wend.GroupOptions
---@field mode? "once"|"loop"|"pingpong"
---@field corner? number The most a member strays from its path. Default: its radius.

---@class wend.Group
---@field world wend.World Read-only.
---@field order wend.GroupOrder? The oldest of its orders that is active. Read-only.
---@field _world wend.World
---@field _tag string|false
---@field _agents wend.Agent[] By id. Empty with a tag.
---@field _orders wend.GroupOrder[] Those whose answer has not been delivered.
local Group = {}

local HANDLERS = { "on_arrive", "on_fail", "on_cancel", "on_waypoint" }
local SHARED = "formation spacing facing within queue " .. table.concat(HANDLERS, " ")
local TO_POINT, FOLLOW = check.set(SHARED), check.set(SHARED .. " mode corner")
local FORMATIONS = { cluster = 0, line = 1, box = 2, keep = 3 } -- As in wend_formation.
local MODES = check.set "once loop pingpong"
local LIMIT = 1e9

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

---Checks even what the members' own orders would, because there may be no members.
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
  if options.formation == nil then return options, FORMATIONS.cluster end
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
---@param members wend.Agent[]
---@param verb "move_to"|"go_to"|"follow"
---@param goals any[] For each member: a point, or for "follow" a path.
---@param options wend.GroupFollowOptions
---@return wend.GroupOrder
local function issue(group, members, verb, goals, options)
  local replaced, parts, own = options.queue and {} or active_orders(group), {}, group_orders.part_options(options)
  for at, agent in ipairs(members) do
    local goal = goals[at]
    parts[at] = verb == "follow" and agent:follow(goal, own) or agent[verb](agent, goal[1], goal[2], own)
  end
  for _, order in ipairs(replaced) do group_orders.call_off(order) end
  return group_orders.new(group, parts, options)
end

---@param group wend.Group
---@param verb "move_to"|"go_to"
---@param x number
---@param y number
---@param given? wend.GroupOptions
---@return wend.GroupOrder
local function to_point(group, verb, x, y, given)
  local members = Group.agents(group)
  local options, formation = checked(given --[[@as wend.GroupFollowOptions?]], TO_POINT, verb)
  local slots = core.formation_slots(group._world, members, x, y, formation, options)
  if formation == FORMATIONS.cluster and (options.within or 0) > 0 then
    -- The goal may well be in a wall, such as a building to attack, and each comes at it from its own side.
    for _, slot in ipairs(slots) do slot[1], slot[2] = x, y end
  end
  return issue(group, members, verb, slots, options)
end

---Each member goes straight to its slot round the point.
---@param x number
---@param y number
---@param options? wend.GroupOptions
---@return wend.GroupOrder
function Group:move_to(x, y, options) return (to_point(self, "move_to", x, y, options)) end

---Each member plans a route to its slot round the point.
---@param x number
---@param y number
---@param options? wend.GroupOptions
---@return wend.GroupOrder
function Group:go_to(x, y, options) return (to_point(self, "go_to", x, y, options)) end

---The path moved so that it ends on the slot. Points move only as far as walls let them.
---@param points number[][]
---@param slot number[]
---@param grid? wend.Grid
---@param radius number
---@return number[][]
local function lane_to(points, slot, grid, radius)
  local lane, last = {}, points[#points]
  for at = 1, #points - 1 do
    local x, y = points[at][1], points[at][2]
    local to_x = math.max(-LIMIT, math.min(x + (slot[1] - last[1]), LIMIT))
    local to_y = math.max(-LIMIT, math.min(y + (slot[2] - last[2]), LIMIT))
    local hit_x, hit_y
    if grid then hit_x, hit_y = grid:raycast(x, y, to_x, to_y, radius) end
    lane[at] = { hit_x or to_x, hit_y or to_y }
  end
  lane[#points] = slot
  return lane
end

---In a cluster all follow the path itself; otherwise each follows a copy that is moved to end on its slot.
---@param path wend.Points|wend.Path
---@param given? wend.GroupFollowOptions
---@return wend.GroupOrder
function Group:follow(path, given)
  local members = Group.agents(self)
  local options, formation = checked(given, FOLLOW, "follow")
  local shared, lanes = core.new_path(path), {}
  local points = shared:points()
  local slots = core.formation_slots(self._world, members, points[#points][1], points[#points][2], formation, options)
  for at, agent in ipairs(members) do
    lanes[at] = formation == FORMATIONS.cluster and shared or lane_to(points, slots[at], self._world.grid, agent.radius)
  end
  return (issue(self, members, "follow", lanes, options))
end

---Cancels the group's orders, and every member brakes to rest.
function Group:stop()
  local members, active = Group.agents(self), active_orders(self)
  for _, agent in ipairs(members) do agent:stop() end
  for _, order in ipairs(active) do group_orders.call_off(order) end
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
  return setmetatable({ _world = world, _tag = tag, _agents = agents, _orders = {} }, metatable)
end
