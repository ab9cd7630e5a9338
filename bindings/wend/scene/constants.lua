-- LuaJIT compiles a local that its file never assigns as a constant. If a reload brings code that does assign it, the
-- functions that use it must be interpreted from then on.
local util = require "jit.util"

local constants = {}

local OPCODES, OPERANDS = 256, 256
local WEAK_KEYS = { __mode = "k" }

---@param fn function Or the prototype of one.
---@param visit fun(opcode: integer, operand: integer)
local function each_instruction(fn, visit)
  for at = 1, util.funcinfo(fn).bytecodes - 1 do
    local instruction = util.funcbc(fn, at)
    visit(instruction % OPCODES, math.floor(instruction / OPCODES) % OPERANDS)
  end
end

-- Their numbers differ between releases, so they are taken from a sample of each, which ends with a return.
local ASSIGNS = {}
for _, value in ipairs { "b", "'text'", "1", "nil" } do
  local sample = assert(load("local a return function(b) a = " .. value .. " end"))()
  ASSIGNS[util.funcbc(sample, 1) % OPCODES] = true
end

---@param fn function Or the prototype of one.
---@param looks_inside boolean At the functions that it makes, where a name may also be that of a local of its own.
---@param names table<string, true> Gets those of the upvalues that it assigns.
---@return table<string, true> names
local function assigned_by(fn, looks_inside, names)
  each_instruction(fn, function(opcode, upvalue)
    if ASSIGNS[opcode] then names[util.funcuvname(fn, upvalue)] = true end
  end)
  for at = 1, looks_inside and util.funcinfo(fn).gcconsts or 0 do
    local constant = util.funck(fn, -at)
    if type(constant) == "proto" then assigned_by(constant, true, names) end
  end
  return names
end

---@param cell wend.Cell
---@param looks_inside boolean
---@param known table<function, table<string, true>>
---@return boolean
local function is_assigned(cell, looks_inside, known)
  for _, user in ipairs(cell.users) do
    known[user.fn] = known[user.fn] or assigned_by(user.fn, looks_inside, {})
    if known[user.fn][cell.name] then return true end
  end
  return false
end

---@param joined table<wend.Cell, wend.Cell> From a new version's variables to those that they now are.
function constants.reconcile(joined)
  local surely, maybe = {}, {}
  for new, old in pairs(joined) do
    new.compiled_as = old.compiled_as or is_assigned(old, false, surely) and "variable" or "constant"
    if new.compiled_as == "constant" and is_assigned(new, true, maybe) then new.compiled_as = "neither" end
    new.all_users = old.all_users or setmetatable({}, WEAK_KEYS)
    for _, cell in ipairs { old, new } do
      for _, user in ipairs(cell.users) do new.all_users[user.fn] = true end
    end
    for fn in pairs(new.compiled_as == "neither" and new.all_users or {}) do jit.off(fn, true) end
  end
end

return constants
