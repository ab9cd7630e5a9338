-- Boxes of text over the world.
local colors = require "wend.viewer.colors"

local panel = { TEXT = 13, ROW = 19, PADDING = 12, MARGIN = 12 }

local CORNER, COLUMN_GAP, LONGEST_LINE = 7, 14, 1000

---@param screen wend.Screen
---@param x number
---@param y number
---@param width number
---@param height number
---@param edge? number A colour.
function panel.box(screen, x, y, width, height, edge)
  screen:rectangle(x, y, width, height, colors.panel, nil, CORNER)
  screen:rectangle(x + 0.5, y + 0.5, width - 1, height - 1, edge or colors.edge, 1, CORNER)
end

---Breaks text into lines no wider than `width`: between words, or failing that between characters.
---@param screen wend.Screen
---@param text string
---@param width number
---@param most integer Lines. If there are more, the last ends in an ellipsis.
---@return string[]
function panel.wrap(screen, text, width, most)
  local lines = {}
  for paragraph in text:gsub("\t", "    "):gmatch("[^\n]+") do
    local line, used = "", 0
    local function add(piece, piece_width)
      if used + piece_width > width and line ~= "" then lines[#lines + 1], line, used = line, "", 0 end
      line, used = line .. piece, used + piece_width
    end
    for word in paragraph:sub(1, LONGEST_LINE):gmatch("%s*%S+%s*") do
      local word_width = screen:text_width(word, panel.TEXT)
      if word_width <= width then
        add(word, word_width)
      else
        for character in word:gmatch(".[\128-\191]*") do add(character, screen:text_width(character, panel.TEXT)) end
      end
    end
    lines[#lines + 1] = line
    if #lines > most then break end
  end
  if #lines > most then lines[most] = lines[most] .. "…" end
  for at = #lines, most + 1, -1 do lines[at] = nil end
  return lines
end

---A titled table of two columns.
---@param screen wend.Screen
---@param title string
---@param rows string[][] Each is a name and a value.
---@param place fun(width: number, height: number): number, number Gives its top left.
function panel.table(screen, title, rows, place)
  local names, values = 0, 0
  for _, row in ipairs(rows) do
    names = math.max(names, screen:text_width(row[1], panel.TEXT))
    values = math.max(values, screen:text_width(row[2], panel.TEXT))
  end
  local width = math.max(names + COLUMN_GAP + values, 200) + 2 * panel.PADDING
  local height = (#rows + 1.3) * panel.ROW + 2 * panel.PADDING
  local x, y = place(width, height)
  x, y = math.floor(x), math.floor(y)
  panel.box(screen, x, y, math.ceil(width), math.ceil(height))
  x, y = x + panel.PADDING, y + panel.PADDING + panel.ROW / 2
  screen:text(title, x, y, panel.TEXT + 2, colors.accent)
  for at, row in ipairs(rows) do
    local middle = y + (at + 0.3) * panel.ROW
    screen:text(row[1], x, middle, panel.TEXT, colors.dim)
    screen:text(row[2], x + names + COLUMN_GAP, middle, panel.TEXT, colors.text)
  end
end

return panel
