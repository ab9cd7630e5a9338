-- Reads the fields of an editor's document, which may hold anything. XML gives every value as a string.
local fault = require "wend.map.fault"

local field = {}

---@param node table
---@param key string
---@param expected string
local function refuse(node, key, expected)
  fault.raise("%s must be %s, got %s", key, expected, fault.show(node[key]))
end

---@param node table
---@param key string
---@param default? number Without one, the field is required.
---@return number
function field.number(node, key, default)
  if node[key] == nil and default then return default end
  local value = tonumber(node[key])
  if not (value and math.abs(value + 0.0) <= fault.MAX_COORDINATE) then
    refuse(node, key, "a number within the limit of 1e9")
  end
  return value --[[@as number]]
end

---@param node table
---@param key string
---@param least number
---@param default? integer
---@return integer
function field.whole(node, key, least, default)
  if node[key] == nil and default then return default end
  local value = tonumber(node[key])
  if not (value and value >= least and value < 2 ^ 53 and value % 1 == 0) then
    refuse(node, key, least < 0 and "a whole number" or ("a whole number from %d up"):format(least))
  end
  return math.floor(value --[[@as number]])
end

---@param node table
---@param key string
---@return string? text Nil if it is missing or empty.
function field.text(node, key)
  local value = node[key]
  if value ~= nil and type(value) ~= "string" then refuse(node, key, "a string") end
  return value ~= "" and value or nil
end

---Tiled 1.9 wrote `class` where other versions write `type`.
---@param node table An object or a tile.
---@return string?
function field.class(node) return field.text(node, "class") or field.text(node, "type") end

---@param node table
---@return boolean
function field.visible(node) return node.visible ~= false and node.visible ~= "0" and node.visible ~= "false" end

---@param node table
---@param key string
---@return table value Empty if it is missing.
function field.table(node, key)
  if node[key] ~= nil and type(node[key]) ~= "table" then refuse(node, key, "a table") end
  return node[key] or {}
end

---@param node table
---@param key string
---@return table[] list Empty if it is missing.
function field.list(node, key)
  local list, count = field.table(node, key), 0
  for _ in pairs(list) do count = count + 1 end
  for at = 1, count do
    if type(list[at]) ~= "table" then refuse(node, key, "a list of tables") end
  end
  return list
end

---@param value any
---@param depth integer
---@return any
local function copy(value, depth)
  if type(value) ~= "table" then return value end
  fault.check_depth(depth)
  local result = {}
  for key, item in pairs(value) do result[key] = copy(item, depth + 1) end
  return result
end

---@param value any
---@return any
function field.copy(value) return copy(value, 1) end

---JSON and XML list properties with their types; Lua, and JSON before Tiled 1.2, key them by name.
---@param node table
---@param inherited? table<string, any> Those of its template or tile, which its own override.
---@return table<string, any>
function field.properties(node, inherited)
  local given, properties = field.table(node, "properties"), copy(inherited or {}, 1)
  if given[1] == nil then
    for name, value in pairs(given) do
      if type(name) == "string" then properties[name] = copy(value, 1) end
    end
    return properties
  end
  for _, property in ipairs(field.list(node, "properties")) do
    local value = copy(property.value, 1)
    properties[field.text(property, "name") or ""] = property.type == "object" and { id = value } or value
  end
  return properties
end

return field
