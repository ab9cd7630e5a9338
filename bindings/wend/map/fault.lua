-- What is wrong with a map's file, as opposed to a bug or a caller's mistake; and the limits on a map.
local fault = {
  MAX_SIDE = 8192,
  MAX_BYTES = 256 * 1024 * 1024,
  MAX_DEPTH = 64,
  MAX_COORDINATE = 1e9,
  MAX_NAME_BYTES = 63,
}

-- Parsed, a value takes some 64 bytes, so this is the limit on bytes again, for all but tiles.
local MAX_VALUES = fault.MAX_BYTES / 64
local MAX_TERRAINS = 255

local Fault = {}

---@param format string
---@param ... any
---@return any never
function fault.raise(format, ...) error(setmetatable({ message = format:format(...) }, Fault), 0) end

---Calls a function that may raise a fault. Other errors pass through.
---@generic T
---@param fn fun(...): T
---@param ... any
---@return T? result
---@return string? message
function fault.catch(fn, ...)
  local ok, result = pcall(fn, ...)
  if ok then return result end
  if getmetatable(result) ~= Fault then error(result, 0) end
  return nil, result.message
end

---Calls a function, and says in any fault where it was.
---@param place string
---@param fn function
---@param ... any
---@return any result
function fault.within(place, fn, ...)
  local result, message = fault.catch(fn, ...)
  if message then fault.raise("%s: %s", place, message) end
  return result
end

---@param text string
---@param position integer
---@param format string
---@param ... any
---@return any never
function fault.at(text, position, format, ...)
  local line, ending = 1, text:find("\n", 1, true) and "\n" or "\r"
  local at = text:find(ending, 1, true)
  while at and at < position do line, at = line + 1, text:find(ending, at + 1, true) end
  return fault.raise("line %d: %s", line, format:format(...))
end

---A value from a file, short and safe to print.
---@param value any
---@return string
function fault.show(value)
  if type(value) == "number" then return ("%.14g"):format(value) end
  if type(value) == "table" then return "a table" end
  if type(value) ~= "string" then return value == nil and "nothing" or tostring(value) end
  return ("'%s%s'"):format(value:sub(1, 60):gsub("%c", "?"), #value > 60 and "..." or "")
end

---@param depth integer
function fault.check_depth(depth)
  if depth > fault.MAX_DEPTH then fault.raise("it is nested beyond the limit of %d levels", fault.MAX_DEPTH) end
end

---@param bytes number
function fault.check_bytes(bytes)
  if bytes > fault.MAX_BYTES then fault.raise("it is larger than the limit of 256 MiB for a map, unpacked") end
end

---@param count integer
function fault.check_values(count)
  if count > MAX_VALUES then fault.check_bytes(math.huge) end
end

---@param count integer
function fault.check_terrains(count)
  if count > MAX_TERRAINS then fault.raise("there are more terrains than the limit of %d for a grid", MAX_TERRAINS) end
end

---@param name string
---@return boolean
function fault.is_terrain_name(name)
  return #name <= fault.MAX_NAME_BYTES and name ~= "default" and not name:find("\0", 1, true)
end

---@param width number
---@param height number
function fault.check_size(width, height)
  if width <= fault.MAX_SIDE and height <= fault.MAX_SIDE then return end
  fault.raise("%.14g x %.14g cells is beyond the limit of %d x %d", width, height, fault.MAX_SIDE, fault.MAX_SIDE)
end

---@param coordinate number
---@return number coordinate
function fault.check_coordinate(coordinate)
  if math.abs(coordinate) <= fault.MAX_COORDINATE then return coordinate end
  return fault.raise("the coordinate %s is beyond the limit of 1e9", fault.show(coordinate))
end

return fault
