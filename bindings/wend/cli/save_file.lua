-- Writes the file of --save or --record, so that its path holds the old one or the new one and never a part of either.
local core = require "wend.core"
local files = require "wend.files"
local system = require "wend.system"

local save_file = {}

local MOST_LINKS = 40 -- As many as Linux follows.

---@param path string
---@param message any
---@return nil
---@return string message
local function cannot_write(path, message)
  return nil, ("%s: cannot write it: %s"):format(path, (tostring(message):gsub("^.*: ", "")))
end

---A rename would replace a symbolic link itself, so it must go to where the link leads. That need not exist yet.
---@param path string
---@return string? target
---@return string? message
function save_file.follow_links(path)
  local target = path
  for _ = 0, MOST_LINKS do
    if target:find("^/dev/[^/]*$") then return cannot_write(path, "it is not a file") end
    local link = system.read_link(target)
    if not link then return target end
    target = link:find("^/") and link or files.folder_of(target) .. link
  end
  return cannot_write(path, "its symbolic links go round in a circle")
end

---Beside the file, because a rename does not cross file systems. The clock keeps two runs apart.
---@param path string As the user gave it.
---@param target string
---@param text string
---@return string? draft_path
---@return string? message
local function write_draft(path, target, text)
  local draft = ("%s.%.0f.new"):format(target, core.now() * 1e9 % 1e12)
  local file, message = io.open(draft, "wb")
  if not file then return cannot_write(path, message) end
  local written, write_failure = file:write(text)
  local closed, close_failure = file:close()
  if written and closed then return draft end
  os.remove(draft)
  return cannot_write(path, write_failure or close_failure)
end

---Finds out before a long run whether its end could be saved.
---@param path string
---@return true? ok
---@return string? message
function save_file.check(path)
  local target, problem = save_file.follow_links(path)
  if not target then return nil, problem end
  local existing = io.open(target, "rb")
  if existing then
    -- A device or a folder must not be renamed over: only a file ends where its size says.
    local size = existing:seek("end")
    local rest, failure = existing:read(1)
    existing:close()
    if not size or rest or failure then return cannot_write(path, "it is not a file") end
  end
  local draft, message = write_draft(path, target, "")
  if not draft then return nil, message end
  os.remove(draft)
  return true
end

---@param path string
---@param text string
---@return true? ok
---@return string? message
function save_file.replace(path, text)
  local target, problem = save_file.follow_links(path)
  if not target then return nil, problem end
  local draft, message = write_draft(path, target, text)
  if not draft then return nil, message end
  local ok, failure = system.sync(draft) ---@type any, any
  if ok then ok, failure = os.rename(draft, target) end
  if not ok then
    os.remove(draft)
    return cannot_write(path, failure)
  end
  system.sync(files.folder_of(target) .. ".") -- If this fails, a power cut brings back the old save, which is whole.
  return true
end

return save_file
