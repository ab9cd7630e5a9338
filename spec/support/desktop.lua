-- Runs the command in a folder of its own, on an X server of its own, and looks at what it draws.
local system = require "wend.system"
local wend = require "wend"

local PATIENCE = 30

local Desktop = {}
Desktop.__index = Desktop

local function quote(word) return "'" .. word:gsub("'", [['\'']]) .. "'" end

-- A preloaded sanitizer is meant for wend alone, so the shell makes way for one without it.
local function shell(command)
  local pipe = assert(io.popen("exec env -u LD_PRELOAD sh -c " .. quote(command)))
  local output = pipe:read "*a"
  pipe:close()
  return output
end

local ROOT = shell("pwd"):match "[^\n]*"

function Desktop:read(name)
  local file = io.open(self.folder .. "/" .. name, "rb")
  if not file then return nil end
  local text = file:read "*a"
  file:close()
  return text
end

function Desktop:write(name, text)
  local path = self.folder .. "/" .. name
  local file = assert(io.open(path .. ".new", "wb"))
  file:write(text)
  file:close()
  assert(os.rename(path .. ".new", path))
end

function Desktop:shell(command)
  return shell(("cd %s && export DISPLAY=%s && %s"):format(quote(self.folder), self.display or "", command))
end

function Desktop:until_true(what, look)
  local deadline = wend.now() + PATIENCE
  repeat
    local found = look()
    if found then return found end
    system.sleep(0.02)
  until wend.now() > deadline
  error(("gave up waiting for %s\ntitle: %s\noutput: %s"):format(
    what, self.window and self:title() or "", self:read "wend.out" or ""), 2)
end

function Desktop:spawn(name, command)
  os.remove(("%s/%s.status"):format(self.folder, name))
  os.remove(("%s/%s.pid"):format(self.folder, name))
  self:shell((("{ (%s & echo $! >NAME.pid; wait $!; echo $? >NAME.status) >NAME.out 2>&1 </dev/null & }")
    :gsub("NAME", name)):format(command))
  self.running[name] = self:until_true(name, function() return tonumber(self:read(name .. ".pid") or "") end)
end

-- Returns its exit status and output.
function Desktop:wait(name)
  local status = self:until_true(name .. " to end", function() return tonumber(self:read(name .. ".status") or "") end)
  self.running[name] = nil
  return status, self:read(name .. ".out")
end

function Desktop:signal(name, signal)
  if self.running[name] and not self:read(name .. ".status") then
    self:shell(("kill -%s %d"):format(signal, self.running[name]))
  end
  if self.running[name] then return self:wait(name) end
end

local INTERPRETER = require("spec.support.vm").command

function Desktop:start(words, environment)
  self:spawn("wend", ("env -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER LD_PRELOAD=%s %s %s %s %s"):format(
    quote(os.getenv "LD_PRELOAD" or ""), environment or "", INTERPRETER,
    quote(ROOT .. "/bindings/wend/cli/start.lua"), (words:gsub("scripts/", function()
      return quote(ROOT) .. "/scripts/"
    end))))
end

function Desktop:run(words, environment)
  self:start(words, environment)
  return self:wait "wend"
end

function Desktop:start_server()
  self:spawn("server", "Xvfb -displayfd 3 -screen 0 800x600x24 -nolisten tcp -noreset -fbdir . 3>display")
  self.display = ":" .. self:until_true("Xvfb", function() return (self:read "display" or ""):match "(%d+)\n" end)
end

-- Xlib and D-Bus keep memory to the end and are unloaded before it, where no suppression can name them. So leaks are
-- looked for only in the runs with no window, which share all the drawing code.
Desktop.WINDOW = "ASAN_OPTIONS=detect_leaks=0 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0"

function Desktop:open(words)
  self.window = nil
  self:start("view " .. words, Desktop.WINDOW)
  self.window = self:until_true("a window", function()
    return self:shell("xdotool search --onlyvisible --name '^wend: ' 2>/dev/null"):match "%d+"
  end)
  self:xdotool "windowmove --sync WINDOW 0 0 windowfocus --sync WINDOW mousemove 1 1"
end

function Desktop:xdotool(words) return self:shell("xdotool " .. words:gsub("WINDOW", self.window) .. " 2>&1") end

function Desktop:title() return self:xdotool "getwindowname WINDOW" end

function Desktop:until_title(pattern)
  return self:until_true("the title to match " .. pattern, function() return self:title():match(pattern) end)
end

function Desktop:until_output(pattern)
  return self:until_true("the output to match " .. pattern, function() return self:read("wend.out"):match(pattern) end)
end

local function parse_picture(data)
  local width, height, start = data:match "^P6%s(%d+)%s(%d+)%s255%s()"
  assert(width, "not a picture")
  local picture = { width = tonumber(width), height = tonumber(height) }
  function picture.at(x, y)
    local first = start + 3 * (y * picture.width + x)
    return ("#%02x%02x%02x"):format(data:byte(first, first + 2))
  end
  function picture.has(color)
    return data:find((color:sub(2):gsub("..", function(hex) return string.char(tonumber(hex, 16)) end)), 1, true) ~= nil
  end
  return picture
end

function Desktop:png(name) return parse_picture(self:shell("pngtopnm " .. name)) end

function Desktop:screen() return parse_picture(self:shell "xwdtopnm -quiet Xvfb_screen0 | pnmdepth -quiet 255") end

function Desktop:until_pixel(x, y, color)
  self:until_true(("%s at %d, %d"):format(color, x, y), function() return self:screen().at(x, y) == color end)
end

function Desktop:close()
  self:signal("wend", "KILL")
  self:signal("server", "TERM")
  shell("rm -rf " .. quote(self.folder))
end

return function() return setmetatable({ folder = shell("mktemp -d"):match "[^\n]*", running = {} }, Desktop) end
