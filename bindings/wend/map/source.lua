-- The files of one map: finding, reading and parsing them.
local fault = require "wend.map.fault"
local files = require "wend.files"

---@class wend.MapSource
---@field read? wend.Reader
---@field texts table<string, string|false> Each file that was asked for.
---@field bytes integer
local Source = {}
Source.__index = Source

local source = {}

local BYTES_A_READ = 1024 * 1024
local TOO_LARGE = "it is larger than the limit of 256 MiB for a map"

---Gives up on a file that is too large without holding all of it.
---@type wend.Reader
local function read_within_limit(path)
  local file, message = io.open(path, "rb")
  if not file then return nil, message and message:sub(#path + 3) end
  local blocks = {}
  local block, problem = file:read(BYTES_A_READ)
  local size = block and #block == BYTES_A_READ and file:seek("end")
  if size then file:seek("set", #block) end
  while block do
    if math.max(size or 0, #blocks * BYTES_A_READ + #block) > fault.MAX_BYTES then
      problem = TOO_LARGE
      break
    end
    blocks[#blocks + 1] = block
    block, problem = file:read(BYTES_A_READ)
  end
  file:close()
  return not problem and table.concat(blocks) or nil, problem
end

---@param path string
---@param read? wend.Reader
---@return string? text
---@return string? message
function source.read(path, read) return files.read(path, read or read_within_limit) end

---Resolves `..` itself, because LÖVE's file system refuses it.
---@param folder string With its last separator, or empty.
---@param path string
---@return string
function source.resolve(folder, path)
  if path:find("^[/\\]") or path:find("^%a:[/\\]") then return path end
  local joined, parts = folder .. path, {}
  for part in joined:gmatch("[^/\\]+") do
    if part == ".." and parts[1] and parts[#parts] ~= ".." then
      if not (#parts == 1 and joined:find("^%a:[/\\]")) then parts[#parts] = nil end -- Nothing is above a drive.
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return joined:match("^[/\\]*") .. table.concat(parts, "/")
end

---Goes by the contents, since `.json` and `.xml` are as common as Tiled's own endings.
---@param text string
---@param path string
---@return "tmx"|"json"|"lua"|"movingai"
function source.format_of(text, path)
  local start = text:match("^%s*()")
  local first, word = text:sub(start, start), text:sub(start, start + 7):match("^%a*"):lower()
  if first == "" then fault.raise("the file is empty") end
  if path:lower():find("%.lua$") or word == "return" or first == "-" then return "lua" end
  if first == "<" then return "tmx" end
  if first == "{" then return "json" end
  if word == "type" or word == "height" or word == "width" then return "movingai" end
  return fault.raise("it is not a map: expected Tiled's .tmx, .tmj, .json or .lua, an .ldtk, or a Moving AI .map")
end

---@param path string
---@return string
function Source:text(path)
  local text, message = source.read(path, self.read)
  self.texts[path] = text or false
  if not text then return fault.raise("%s", tostring(message):sub(#path + 3)) end
  self.bytes = self.bytes + #text
  fault.check_bytes(self.bytes)
  return text
end

---@param path string
---@return string? text Nil if it cannot be read, and then the map does not depend on it.
function Source:text_if_any(path)
  local text = fault.catch(self.text, self, path)
  self.texts[path] = text
  return text
end

---@param path string A tileset or template.
---@return table document
function Source:document(path)
  local text = self:text(path)
  local format = fault.catch(source.format_of, text, path)
  if not format or format == "movingai" then fault.raise("it is not one of Tiled's files") end
  return require("wend.map." .. format)(text)
end

---@param read? wend.Reader
---@return wend.MapSource
function source.new(read) return setmetatable({ read = read, texts = {}, bytes = 0 }, Source) end

return source
