-- Parses the JSON files of Tiled and LDtk.
local check = require "wend.check"
local fault = require "wend.map.fault"

---@param text string
---@param at integer Of the opening quote.
---@return integer closing_quote
local function end_of_string(text, at)
  local stop = text:find('["\\]', at + 1)
  while stop and text:sub(stop, stop) == "\\" do stop = text:find('["\\]', stop + 2) end
  return stop or fault.at(text, #text, "the file ends early, inside a string")
end

-- Under each of these keys, an array of tiles is left as text, in a table with this one field.
local LIFTED = { data = "csv", intGridCsv = "csv", autoLayerTiles = "json", gridTiles = "json" }
local LONGEST_KEY = #"autoLayerTiles"

---@param text string
---@param at integer Of the opening bracket.
---@param form? "csv"|"json"
---@return integer? closing_bracket Nil unless it is an array of tiles.
local function end_of_tiles(text, at, form)
  if form == "json" and text:find('^%s*{%s*"px"', at + 1) then
    return (text:match("^%b[]()", at) or fault.at(text, #text, "the file ends early, with a bracket still open")) - 1
  end
  local stop = form == "csv" and text:match("^%s*%d[%d%s,]*()", at + 1)
  return stop and text:sub(stop, stop) == "]" and stop or nil
end

---Holds the text to the limits before the library sees it, and takes out the arrays of tiles, for which a table
---entry each would be far larger than their text.
---@param text string
---@return string rest With `{"csv":n}` for the nth array, on as many lines.
---@return string[] arrays
local function lift_tiles(text)
  local pieces, arrays, copied = {}, {}, 0
  local depths, is_layer_list, open, values, key = { [0] = 0 }, {}, 0, 0, nil
  local at = text:find('[%[%]{}",]')
  while at do
    local mark = text:sub(at, at)
    local stop = mark == "[" and end_of_tiles(text, at, LIFTED[key])
    if stop then
      arrays[#arrays + 1] = text:sub(at + 1, stop - 1)
      local line_ends = arrays[#arrays]:gsub("[^\n]+", "")
      pieces[#pieces + 1] = text:sub(copied + 1, at - 1) .. ('{"%s":%d}'):format(LIFTED[key], #arrays) .. line_ends
      at, copied = stop, stop
    elseif mark == "[" or mark == "{" then
      local is_layer = is_layer_list[open] and mark == "{" -- A group is one level, as in XML.
      open = open + 1
      depths[open], is_layer_list[open] = depths[open - 1] + (is_layer and 0 or 1), mark == "[" and key == "layers"
      fault.check_depth(depths[open])
    elseif mark == "]" or mark == "}" then
      open = math.max(open - 1, 0)
    end
    key = nil
    if mark == '"' then
      local from = at
      at = end_of_string(text, from)
      key = at - from - 1 <= LONGEST_KEY and text:sub(from + 1, at - 1) or nil
    else
      values = values + 1
      fault.check_values(values)
    end
    at = text:find('[%[%]{}",]', at + 1)
  end
  if open > 0 then fault.at(text, #text, "the file ends early, with a bracket still open") end
  pieces[#pieces + 1] = text:sub(copied + 1)
  return table.concat(pieces), arrays
end

---@param node table
---@param arrays string[]
local function put_back(node, arrays)
  for key, child in pairs(node) do
    if type(child) == "table" then
      if LIFTED[key] then child[LIFTED[key]] = arrays[child[LIFTED[key]]] end
      put_back(child, arrays)
    end
  end
end

---@param text string
---@return table document
return function(text)
  local json, missing = check.optional_library("dkjson", "reading JSON", "lua-dkjson", "dkjson")
  if not json then fault.raise("%s", missing) end
  local rest, arrays = lift_tiles(text)
  local ok, document, after, message = pcall(json.decode, rest, 1, nil, nil)
  if not ok or type(document) ~= "table" then fault.raise("it is not valid JSON: %s", tostring(message or document)) end
  local extra = rest:find("%S", after)
  if extra then fault.at(rest, extra, "it is not valid JSON: there is more after the last bracket") end
  put_back(document, arrays)
  return document
end
