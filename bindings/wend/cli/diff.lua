-- wend diff: the first difference between two saves or snapshots.
local compare = require "wend.compare"
local files = require "wend.files"

---@param paths string[] Two.
---@return string? difference
---@return string? message Why they cannot be compared.
return function(paths)
  local texts = {}
  for at, path in ipairs(paths) do
    local text, message = files.read(path)
    if not text then return nil, message end
    if text:find("^wend recording ") then return nil, path .. ": it is a recording; check that with --replay" end
    texts[at] = text
  end
  local difference, refusal, which = compare.try(texts[1], texts[2])
  return difference, refusal and ("%s: %s"):format(paths[which], refusal)
end
