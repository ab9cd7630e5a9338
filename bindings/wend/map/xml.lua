-- Parses XML into a tree of elements.
local check = require "wend.check"
local fault = require "wend.map.fault"

---Its array part holds its children.
---@class wend.Element
---@field tag string
---@field attributes table<string, string>
---@field text string[] In pieces.
---@field [integer] wend.Element

local BYTES_A_FEED = 65536

---@param text string
---@return wend.Element root
return function(text)
  local expat, missing = check.optional_library("lxp", "reading XML", "lua-expat", "luaexpat")
  if not expat then fault.raise("%s", missing) end
  local open, values, has_declarations = { { text = {} } }, 0, false
  local depth_reached = 0

  local parser = expat.new {
    -- Entities can be declared nowhere else, and Tiled declares none.
    StartDoctypeDecl = function(self, _, _, _, has_internal_subset)
      has_declarations = has_internal_subset
      if has_declarations then self:stop() end
    end,
    StartElement = function(_, tag, attributes)
      local parent = open[#open]
      depth_reached = math.max(depth_reached, #open)
      values = values + 1
      if tag == "tile" and (parent.tag == "data" or parent.tag == "chunk") then
        table.insert(parent.text, (attributes.gid or "0") .. ",") -- An element for each tile: read as CSV.
        open[#open + 1] = parent
        return
      end
      values = values + #attributes
      for at = #attributes, 1, -1 do attributes[at] = nil end
      local element = { tag = tag, attributes = attributes, text = {} }
      parent[#parent + 1], open[#open + 1] = element, element
    end,
    EndElement = function() open[#open] = nil end,
    CharacterData = function(_, piece) table.insert(open[#open].text, piece) end,
  }

  local start = text:find("%S") or 1 -- Expat allows nothing before the declaration.
  for from = start, #text + BYTES_A_FEED, BYTES_A_FEED do
    local ok, message, line = parser:parse(from <= #text and text:sub(from, from + BYTES_A_FEED - 1) or nil)
    if has_declarations then fault.raise("its DOCTYPE declares entities or other markup, which a map may not") end
    fault.check_depth(depth_reached)
    fault.check_values(values)
    if not ok then
      line = line + select(2, text:sub(1, start):gsub("\n", ""))
      fault.raise("line %d: %s: %s", line, from > #text and "the file ends early" or "it is not valid XML", message)
    end
  end
  parser:close()
  return open[1][1]
end
