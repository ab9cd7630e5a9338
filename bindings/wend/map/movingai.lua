-- Reads the maps of the Moving AI grid benchmarks.
local draft = require "wend.map.draft"
local fault = require "wend.map.fault"
local field = require "wend.map.field"
local layouts = require "wend.map.layout"

---@param text string
---@return table<string, string> header
---@return integer rows_start
local function read_header(text)
  local header, at = {}, 1
  while true do
    at = text:match("^%s*()", at)
    local word, after = text:match("^(%a*)()", at)
    word = word:lower()
    if word == "map" then return header, after end
    if at > #text then fault.at(text, at, "the file ends early, before the line 'map'") end
    if (word ~= "type" and word ~= "width" and word ~= "height") or header[word] then
      local got = fault.show(text:match("^%S*", at))
      fault.at(text, at, "expected 'type', 'height' and 'width' once each, then 'map', got %s", got)
    end
    header[word], at = text:match("^[ \t]*(%S*)()", after)
  end
end

---@param text string
---@param options wend.MapOptions
---@return wend.MapReading
return function(text, options)
  if options.walls and options.walls[1] or options.wall_property or options.terrain_property then
    fault.raise("a Moving AI map has no layers or properties, so leave out walls, wall_property and terrain_property")
  end
  if options.level or options.shapes then
    fault.raise("a Moving AI map has no levels or collision shapes, so leave out level and shapes")
  end
  local header, at = read_header(text)
  local width, height = field.whole(header, "width", 1), field.whole(header, "height", 1)
  local layout, parts = layouts.orthogonal(1, 1, options), options.subdivide or 1
  local grid = layout:grid(layout:area(0, 0, width, height, 0, 0))
  for j = 0, height - 1 do
    local start, row, after = text:match("^%s*()(%S*)()", at)
    if row == "" then fault.at(text, start, "the file ends early, after %d of its %d rows", j, height) end
    local stray = row:match("[^.GS@OTW]")
    if stray then fault.at(text, start, "%s is not a kind of ground (. G S @ O T W)", fault.show(stray)) end
    if #row ~= width then fault.at(text, start, "the row has %d cells, but the width is %d", #row, width) end
    for from, to in row:gmatch("()[@OTW]+()") do
      grid:fill((from - 1) * parts, j * parts, (to - from) * parts, parts, math.huge)
    end
    at = after
  end
  local extra = text:find("%S", at)
  if extra then fault.at(text, extra, "there are more rows than the height of %d", height) end
  return { contents = draft(layout, width, height):contents {}, grid = grid }
end
