-- How orders ended. A checkpoint holds no ended order that only a variable reaches, or it would keep them all for ever.
-- So a rollback notes the endings that it takes back, and a rollback to a later checkpoint finds them here.
local endings = {}

---@class wend.Ending
---@field through integer The last checkpoint that was taken while it stood.
---@field answer string
---@field reason string|false|nil
---@field miss number|false|nil

---Those of one order, oldest first.
---@class wend.Endings
---@field after integer A checkpoint from before the first.
---@field [integer] wend.Ending

---Checkpoints are numbered in the order in which they were taken.
---@class wend.EndingLog
---@field taken integer
---@field of table<wend.Order|wend.GroupOrder, wend.Endings>

---The orders that are active in a checkpoint.
---@class wend.ActiveOrders
---@field number integer The checkpoint's.
---@field [integer] wend.Order|wend.GroupOrder

---@return wend.EndingLog
function endings.new_log() return { taken = 0, of = setmetatable({}, { __mode = "k" }) } end

---@param log wend.EndingLog
---@param state wend.State
---@param active wend.ActiveOrders Of a checkpoint that is being taken.
function endings.list_active(log, state, active)
  local count = 0
  for _, order in pairs(state.orders) do count, active[count + 1] = count + 1, order end
  for _, order in pairs(state.group_orders) do count, active[count + 1] = count + 1, order end
  for at = #active, count + 1, -1 do active[at] = nil end
  log.taken = log.taken + 1
  active.number = log.taken
end

---@param list wend.Endings
---@param order wend.Order|wend.GroupOrder One that has ended.
---@param taken integer
local function note(list, order, taken)
  local last, answer = list[#list], order._answer --[[@as string]]
  local reason, miss = rawget(order, "_reason"), rawget(order, "_miss")
  if last and last.answer == answer and last.reason == reason and last.miss == miss then
    last.through = taken
  elseif not last or last.through < taken then
    list[#list + 1] = { through = taken, answer = answer, reason = reason, miss = miss }
  end
end

---Comes before the checkpoint's own objects are put back.
---@param log wend.EndingLog
---@param active wend.ActiveOrders
function endings.roll_back(log, active)
  local number, taken = active.number, log.taken
  for at = 1, number < taken and #active or 0 do
    local order = active[at]
    if order._answer and not log.of[order] then log.of[order] = { after = number } end
  end
  for order, list in pairs(log.of) do
    if order._answer then note(list, order, taken) end
    local at = #list + 1
    while at > 1 and list[at - 1].through >= number do at = at - 1 end
    local ending = number > list.after and list[at]
    if ending then
      order._answer = ending.answer
      rawset(order, "_reason", ending.reason)
      rawset(order, "_miss", ending.miss)
    end
  end
end

return endings
