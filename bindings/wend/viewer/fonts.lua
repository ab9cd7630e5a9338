-- Finds a font among the system's.
local fonts = {}

local USUAL_PLACES = {
  "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", -- Debian, Ubuntu
  "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf", -- Fedora
  "/usr/share/fonts/TTF/DejaVuSans.ttf", -- Arch
  "/usr/share/fonts/dejavu/DejaVuSans.ttf", -- Alpine, Gentoo
  "/usr/share/fonts/truetype/DejaVuSans.ttf", -- openSUSE
  "/usr/local/share/fonts/dejavu/DejaVuSans.ttf", -- FreeBSD
  "/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf",
  "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf",
  "/System/Library/Fonts/Helvetica.ttc",
  "C:/Windows/Fonts/segoeui.ttf",
}

---With no font the viewer still runs, without text.
---@param screen wend.Screen
function fonts.load(screen)
  local chosen = os.getenv("WEND_FONT") or ""
  if chosen ~= "" then
    if screen:set_font(chosen) then return end
    io.stderr:write(("wend: warning: WEND_FONT is not a font file: %s\n"):format(chosen))
  end
  for _, path in ipairs(USUAL_PLACES) do
    if screen:set_font(path) then return end
  end
  io.stderr:write("wend: warning: no font was found, so no text is drawn; ",
    "install fonts-dejavu-core, or set WEND_FONT to a .ttf file\n")
end

return fonts
