-- A function's code without its comments and spacing, to tell whether an edit changed it. Bytecode would not do:
-- it holds line numbers, and differs between the VMs.
local tokens = {}

---@param text string
---@param at integer
---@return integer? last The end of the long bracket that opens here, if one does.
local function long_bracket_end(text, at)
  local level = text:match("^%[(=*)%[", at)
  return level and (select(2, text:find("]" .. level .. "]", at, true)) or #text)
end

---@param text string
---@param at integer
---@return integer last
local function quoted_end(text, at)
  local stops = "[\\" .. text:sub(at, at) .. "]"
  while true do
    at = text:find(stops, at + 1) or #text
    if at == #text or text:sub(at, at) ~= "\\" then return at end
    at = at + 1
  end
end

---@param text string
---@return table<integer, string> lines The tokens that start on each line.
function tokens.by_line(text)
  text = text:gsub("\r\n?", "\n"):gsub("^#[^\n]*", "")
  local lines, line, at = {}, 1, 1
  while at <= #text do
    local last, is_code = select(2, text:find("^%s+", at)), false
    if not last and text:find("^%-%-", at) then
      last = long_bracket_end(text, at + 2) or select(2, text:find("^[^\n]*", at))
    elseif not last then
      is_code = true
      last = long_bracket_end(text, at) or text:find("^[\"']", at) and quoted_end(text, at)
        or select(2, text:find("^[%w_]+", at)) or at
    end
    local token = text:sub(at, last)
    if is_code then lines[line] = (lines[line] or "") .. token .. " " end
    line, at = line + select(2, token:gsub("\n", "")), last + 1
  end
  return lines
end

---@param lines table<integer, string>
---@param fn function
---@return string
function tokens.of(lines, fn)
  local info, parts = debug.getinfo(fn, "S"), {}
  for line = info.linedefined, info.lastlinedefined do parts[#parts + 1] = lines[line] end
  return table.concat(parts)
end

return tokens
