function love.conf(settings)
  settings.version = "11.4"
  settings.window.title = "Gridwright in LÖVE"
  settings.window.width, settings.window.height = 900, 640
  settings.window.minwidth, settings.window.minheight = 480, 360
  settings.window.resizable = true
  settings.window.msaa = 4
  settings.modules.audio, settings.modules.sound = false, false
end
