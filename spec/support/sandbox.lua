-- A temporary folder, and shell commands that run in the background with their output in it.
local system = require "wend.system"
local wend = require "wend"

local PATIENCE_SECONDS = 120

local function quote(word) return "'" .. word:gsub("'", [['\'']]) .. "'" end

-- With a sanitizer preloaded, the system's own tools would report their leaks.
local function shell(command) os.execute("exec env -u LD_PRELOAD sh -c " .. quote(command)) end

local function read(path)
  local file = io.open(path, "rb")
  if not file then return nil end
  local text = file:read "*a"
  file:close()
  return text
end

local function line_in(path) return (read(path) or ""):match "^(.*)\n" end

local Process = {}
Process.__index = Process

function Process:stdout() return read(self.base .. ".out") or "" end
function Process:stderr() return read(self.base .. ".err") or "" end
function Process:status() return tonumber(line_in(self.base .. ".status") or "") end

function Process:poll(what, get)
  local deadline = wend.now() + self.patience
  while true do
    local is_last_look = self:status() or wend.now() > deadline
    local value = get()
    if value then return value end
    if is_last_look then error(("no %s; the output is:\n%s%s"):format(what, self:stdout(), self:stderr()), 3) end
    system.sleep(0.01)
  end
end

-- Waits for the pattern to appear in stdout or stderr.
function Process:expect(pattern)
  return (self:poll(pattern, function() return (self:stdout() .. self:stderr()):match(pattern) end))
end

function Process:signal(name)
  local pid = self:poll("process id", function() return line_in(self.base .. ".pid") end)
  if not self:status() then shell(("kill -%s %s 2>/dev/null"):format(name, pid)) end
end

function Process:wait()
  return self:poll("exit", function() return self:status() end), self:stdout(), self:stderr()
end

local Sandbox = { quote = quote }
Sandbox.__index = Sandbox

function Sandbox:path(name) return self.folder .. "/" .. name end
function Sandbox:read(name) return read(self:path(name)) end

function Sandbox:write(name, text)
  local path = self:path(name)
  if name:find "/" then shell("mkdir -p " .. quote(path:match "^(.*)/")) end
  local file = assert(io.open(path, "wb"))
  file:write(text)
  file:close()
  return path
end

-- As careful editors save: no reader sees half of it.
function Sandbox:write_by_rename(name, text) assert(os.rename(self:write("unsaved", text), self:path(name))) end

-- `command` is one simple command, and runs in the folder.
function Sandbox:start(command)
  local base = "process" .. #self.processes
  local process = setmetatable({ base = self:path(base), patience = self.patience }, Process)
  table.insert(self.processes, process)
  local job = ("(%s </dev/null >@.out 2>@.err & echo $! >@.pid; wait $!; echo $? >@.status)"):gsub("@", base)
  shell(("cd %s; export WEND_LUA=%s; %s >/dev/null 2>&1 &"):format(
    quote(self.folder), quote(self.lua), job:format(command)))
  return process
end

function Sandbox:run(command) return self:start(command):wait() end

function Sandbox:remove()
  for _, process in ipairs(self.processes) do
    process:signal "KILL"
    process:wait()
  end
  shell("rm -rf " .. quote(self.folder))
end

-- This VM, behind a script that gives the sanitizer back to it alone if there is one.
local function interpreter(folder)
  local lua, preload = require("spec.support.vm").command, os.getenv "LD_PRELOAD"
  if not preload then return lua end
  local path = ("%s/sanitized-%s"):format(folder, lua)
  local script = ('#!/bin/sh\nLD_PRELOAD=%s exec %s "$@"\n'):format(quote(preload), lua)
  shell(("printf %%s %s >%s && chmod +x %s"):format(quote(script), quote(path), quote(path)))
  return path
end

return function()
  local pipe = assert(io.popen "pwd")
  local checkout, folder = pipe:read "*l", os.tmpname()
  pipe:close()
  shell(("rm %s && mkdir %s"):format(quote(folder), quote(folder)))
  return setmetatable({
    folder = folder, processes = {}, checkout = checkout, wend = quote(checkout .. "/bin/wend"),
    lua = interpreter(folder), patience = PATIENCE_SECONDS,
  }, Sandbox)
end
