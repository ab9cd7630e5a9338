-- Finds the new version of each of a reload's old functions, and tells which were edited.
local check = require "wend.check"
local tokens = require "wend.scene.tokens"

---Tokens by line, of each reloaded chunk.
---@alias wend.Lines table<string, table<integer, string>>

---@param lines wend.Lines
---@param fn function
---@return string heading The tokens of its first line, with a space at both ends.
local function heading_of(lines, fn)
  local info = debug.getinfo(fn, "S")
  return " " .. (lines[info.source] and lines[info.source][info.linedefined] or "")
end

---@param lines wend.Lines
---@param fn function
---@return string? code Nil if its file was not reloaded.
local function code_of(lines, fn)
  local own = lines[debug.getinfo(fn, "S").source]
  return own and tokens.of(own, fn)
end

---A `function NAME` statement identifies a function, whatever lists and variables it is moved between.
---@param names wend.Index
---@param lines wend.Lines
---@return table<string, function|false> by_statement False where several share a name.
local function statements(names, lines)
  local found = {}
  for name, fn in pairs(names.named) do
    local is_current = type(fn) == "function" and not names.left_over[name]
    local stated = is_current and debug.getinfo(fn, "S").source == names.source
      and heading_of(lines, fn):match(" function ([%w_][%w_.: ]*)%(")
    if stated then found[stated] = (found[stated] == nil or found[stated] == fn) and fn end
  end
  return found
end

---@param staged wend.Staged
---@param swap wend.Swap
---@param old_lines wend.Lines
---@param new_lines wend.Lines
local function match_file(staged, swap, old_lines, new_lines)
  local old, new = staged.unit.index --[[@as wend.Index]], staged.index
  local new_statements, is_settled, is_stated = statements(new, new_lines), {}, {}
  for stated, before in pairs(statements(old, old_lines)) do
    local after = new_statements[stated]
    if before then is_stated[before] = true end
    if before and after and before ~= after then swap.replacement[before], is_settled[before] = after, true end
  end
  for _, name in ipairs(check.sorted_keys(old.named)) do
    local before, after = old.named[name], new.named[name]
    if type(before) == "table" and type(after) == "table" and name ~= "" then
      if not rawequal(before, after) then swap.metatables[before] = after end
    elseif type(before) == "function" and type(after) == "function" and before ~= after and not is_settled[before]
      and not (is_stated[before] and name:find("%.%d+$")) then
      -- Of several names, the one that it was defined under counts; the others are only variables that hold it.
      is_settled[before] = heading_of(old_lines, before):find(" " .. name:match("[%w_]*$") .. " ", 1, true) ~= nil
      if is_settled[before] or not swap.replacement[before] then swap.replacement[before] = after end
    end
  end
end

---Fills in the swap's replacements.
---@param list wend.Staged[]
---@param swap wend.Swap
---@return table<function, true> edited The old functions whose code differs from their replacement's.
return function(list, swap)
  local old_lines, new_lines, edited = {}, {}, {}
  for _, staged in ipairs(list) do
    local source = staged.index.source
    old_lines[source], new_lines[source] = tokens.by_line(staged.unit.text), tokens.by_line(staged.text)
  end
  for _, staged in ipairs(list) do
    match_file(staged, swap, old_lines, new_lines)
    for name, fn in pairs(staged.unit.index.named) do
      local after = swap.replacement[fn]
      if after and (staged.unit.index.left_over[name] or code_of(old_lines, fn) ~= code_of(new_lines, after)) then
        edited[fn] = true
      end
    end
  end
  return edited
end
