-- A helper for busted, which lists the slowest files at the end. Their CPU time leaves out other processes.
local busted = require "busted"

local MOST_FILES = tonumber(os.getenv "WEND_TIMES")

local files = {}

busted.subscribe({ "file", "start" }, function(file)
  table.insert(files, { name = file.name, real = busted.monotime(), cpu = os.clock() })
  return nil, true
end)

busted.subscribe({ "file", "end" }, function()
  local file = files[#files]
  file.real, file.cpu = busted.monotime() - file.real, os.clock() - file.cpu
  return nil, true
end)

busted.subscribe({ "exit" }, function()
  table.sort(files, function(a, b) return a.real > b.real end)
  for at = 1, math.min(MOST_FILES, #files) do
    print(("%6.1f s, %6.1f s of CPU: %s"):format(files[at].real, files[at].cpu, files[at].name))
  end
  return nil, true
end)
