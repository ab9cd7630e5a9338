function love.conf(settings)
  -- With no `version` set, LÖVE 11 and 12 both take the game for their own, and neither warns.
  settings.identity = "wend-harvest"
  settings.window.title, settings.window.width, settings.window.height = "Harvest", 800, 560
  settings.modules.audio, settings.modules.sound, settings.modules.joystick = false, false, false
end
