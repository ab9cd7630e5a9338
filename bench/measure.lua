-- Runs contestants turn by turn, so that a slow spell of the machine hits them all alike, and reports medians.
local measure = {}

local ROUNDS = 5

---@param values number[]
---@return number
function measure.median(values)
  table.sort(values)
  return values[math.ceil(#values / 2)]
end

---Runs a command and returns the numbers that it prints.
---@param format string
---@param ... any
---@return number ...
function measure.command(format, ...)
  local command = format:format(...)
  local pipe = assert(io.popen(command))
  local output, numbers = pipe:read("*a"), {}
  pipe:close()
  for word in output:gmatch("%S+") do numbers[#numbers + 1] = tonumber(word) end
  assert(numbers[1], "no figure came from: " .. command)
  return (table.unpack or unpack)(numbers)
end

---@param name string A program that the build made.
---@return string
function measure.program(name) return ("'%s/bin/%s'"):format(os.getenv("WEND_BUILD"), name) end

---@param scene string
---@return string? folder The public test data, without which that scene is skipped.
function measure.data(scene)
  local folder = os.getenv("WEND_DATA")
  if not folder then print(("\n%s: skipped, because WEND_DATA does not name the folder of test data"):format(scene)) end
  return folder
end

---@param contestants table<string, fun(): number>
---@return table<string, number> medians
function measure.interleaved(contestants)
  local names, figures = {}, {}
  for name in pairs(contestants) do names[#names + 1], figures[name] = name, {} end
  table.sort(names)
  collectgarbage()
  for round = 1, ROUNDS do
    for _, name in ipairs(names) do figures[name][round] = contestants[name]() end
  end
  for name, values in pairs(figures) do figures[name] = measure.median(values) end
  return figures
end

---@param title string
function measure.heading(title) print("\n" .. title) end

---@param label string
---@param value number
---@param unit string
---@param note? string
function measure.row(label, value, unit, note)
  local digits = value >= 100 and "%12.0f" or value >= 1 and "%12.2f" or "%12.4f"
  print((("  %-52s" .. digits .. " %-9s%s"):format(label, value, unit, note or ""):gsub("%s+$", "")))
  io.stdout:flush()
end

---@param label string
---@param value number
---@param unit string
---@param bound "at least"|"at most"
---@param target number
function measure.goal(label, value, unit, bound, target)
  local met = bound == "at least" and value >= target or bound == "at most" and value <= target
  measure.row(label, value, unit, ("target: %s %g%s"):format(bound, target, met and "" or "  MISSED"))
end

return measure
