-- Tracebacks of the user's code, without wend's own frames.
local core = require "wend.core"

local LIBRARY = debug.getinfo(1, "S").source:match("^(.*)traceback[^/\\]*$") or "=wend"
local MOST_FRAMES = 20
local HEADING = "\nstack traceback:"

core.set_library(LIBRARY)

local traceback = {}

---@param info debuginfo Filled in with "S".
---@return boolean
function traceback.is_users(info)
  return info.what ~= "C" and info.what ~= "tail" and info.source:sub(1, #LIBRARY) ~= LIBRARY
end

---@param info debuginfo
---@return string
local function describe_frame(info)
  local place = ("\n\t%s:%d: in "):format(info.short_src, info.currentline)
  if info.what == "main" then return place .. "main chunk" end
  return place .. ("function <%s:%d>"):format(info.short_src, info.linedefined)
end

---@param thread? thread The running one if nil.
---@return string
function traceback.of(thread)
  local lines = {}
  for level = 0, 200 do
    local info = thread and debug.getinfo(thread, level, "Sl") or not thread and debug.getinfo(level, "Sl")
    if not info or #lines == MOST_FRAMES then break end
    if traceback.is_users(info) and info.currentline > 0 then lines[#lines + 1] = describe_frame(info) end
  end
  return #lines > 0 and HEADING .. table.concat(lines) or ""
end

---A message handler. An error that is not a string passes unchanged, so that the caller can still inspect it.
---@param message any
---@return any
function traceback.add(message)
  if type(message) ~= "string" or message:find(HEADING, 1, true) then return message end
  if message:find("attempt to yield", 1, true) then message = message .. " (a handler or timer cannot yield)" end
  return message .. traceback.of()
end

---A message handler for errors that are to be shown.
---@param message any
---@return string
function traceback.as_text(message) return traceback.add(tostring(message)) end

return traceback
