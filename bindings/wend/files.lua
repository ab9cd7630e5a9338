-- Reading text files as people save them.
local files = {}

---Takes a path and gives the file's contents, or nil and a message.
---@alias wend.Reader fun(path: string): string?, any?

---@type wend.Reader
local function read_from_disk(path)
  local file, message = io.open(path, "rb")
  if not file then return nil, message and message:sub(#path + 3) end
  local text, read_message = file:read("*a")
  file:close()
  return text, read_message
end

---Without any byte-order mark.
---@param path string
---@param read? wend.Reader
---@return string? text
---@return string? message
function files.read(path, read)
  local ok, text, message = pcall(read or read_from_disk, path)
  if not ok or type(text) ~= "string" then
    return nil, ("%s: cannot read it: %s"):format(path, tostring(not ok and text or message or "no such file"))
  end
  local mark = text:sub(1, 2)
  if mark == "\255\254" or mark == "\254\255" then return nil, path .. ": it is saved as UTF-16; save it as UTF-8" end
  return text:sub(1, 3) == "\239\187\191" and text:sub(4) or text
end

---@param path string
---@return string folder With its last separator, or empty.
function files.folder_of(path) return path:match("^(.*[/\\])") or "" end

return files
