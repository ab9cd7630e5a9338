---@meta _
-- Group orders: bindings/lua/group.c. Statuses and reasons count from 1, in the order of their enums. A list of members
-- is flat: the agent, order, status and reason of each.

---@class wend.core
local core = {}

---@param world wend.World
---@param members wend.Agent[]
---@param group integer The group's key.
---@param options table
---@param formation integer
---@param x number
---@param y number
---@return integer id
---@return integer first The id of the first member's order. The others' follow it.
function core.group_move_to(world, members, group, options, formation, x, y) end

---@param world wend.World
---@param members wend.Agent[]
---@param group integer The group's key.
---@param options table
---@param formation integer
---@param x number
---@param y number
---@return integer id
---@return integer first The id of the first member's order. The others' follow it.
function core.group_go_to(world, members, group, options, formation, x, y) end

---@param world wend.World
---@param members wend.Agent[]
---@param group integer The group's key.
---@param options table
---@param formation integer
---@param path wend.Path
---@param mode integer
---@return integer id
---@return integer first The id of the first member's order. The others' follow it.
function core.group_follow(world, members, group, options, formation, path, mode) end

---@param world wend.World
---@param members integer[]
---@param group integer
---@param options table
---@return integer id
function core.adopt_group_order(world, members, group, options) end

---@param world wend.World
---@param id integer
---@return integer[] members
function core.group_order_members(world, id) end

---@param world wend.World
---@param id integer
---@return integer? status Nil once it is answered, or its world closed.
---@return integer reason
---@return integer group
function core.group_order(world, id) end

---@param world wend.World
---@param id integer
function core.cancel_group_order(world, id) end

---@param world wend.World
---@param after integer
---@return integer id Of the next that awaits its answer, or 0.
function core.next_group_order(world, after) end

---The ids that the next of each will get.
---@param world wend.World
---@return integer group_order
---@return integer order
---@return integer agent
function core.next_ids(world) end

---@param world wend.World
---@param index integer
---@return integer? id Nil past the last tick's last.
---@return integer status
---@return integer reason
---@return integer event The index of its last member's, or 0.
function core.group_answer(world, index) end

---@param world wend.World
---@param id integer
---@param index integer Among the order's members, from 1.
---@return number miss 0 for none.
function core.group_member_miss(world, id, index) end

---Nothing for one that was made of orders given one by one.
---@param world wend.World
---@param id integer
---@return wend.OrderName? kind
---@return number? x
---@return number? y
function core.group_order_goal(world, id) end
