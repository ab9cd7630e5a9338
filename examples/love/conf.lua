function love.conf(settings)
  settings.identity, settings.version = "wend-harvest", "11.0"
  settings.window.title, settings.window.width, settings.window.height = "Harvest", 800, 560
  settings.modules.audio, settings.modules.sound, settings.modules.joystick = false, false, false
end
