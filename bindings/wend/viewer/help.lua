-- The overlay that lists the controls.
local keys = require "wend.viewer.keys"
local panel = require "wend.viewer.panel"

local help = {}

local ROWS = {
  { "Click", "Inspect an agent" }, { "Drag", "Pan" }, { "Wheel", "Zoom" },
  { "Timeline", "Drag the line at the bottom to any moment" },
}
for _, binding in ipairs(keys.BINDINGS) do ROWS[#ROWS + 1] = { binding.label, binding.help } end

---@param view wend.View
---@param screen wend.Screen
function help.draw(view, screen)
  local camera = view.camera
  panel.table(screen, "Controls", ROWS, function(width, height)
    return math.max((camera.width - width) / 2, 0), math.max((camera.height - height) / 2, 0)
  end)
end

return help
