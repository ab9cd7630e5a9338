-- Seeded damage to a file's bytes.
local EDGES = { "\0", "\1", "\7", "\127", "\255", "\255\255\255\255", "-", "9e99", "0", '"', "<", "{", "[", "\n" }

-- One to three overwrites at `first` or later, and with `may_resize` also cuts, insertions and repeats.
return function(dice, text, first, may_resize)
  for _ = 1, dice:whole(1, 3) do
    local at, from = dice:whole(first, #text), dice:whole(1, #text)
    local patch = dice:pick { dice:pick(EDGES), string.char(dice:whole(0, 255)), text:sub(from, from + 4) }
    local replaced = may_resize and dice:whole(0, 6) or #patch
    if may_resize or at + replaced <= #text then text = text:sub(1, at - 1) .. patch .. text:sub(at + replaced) end
  end
  return text
end
