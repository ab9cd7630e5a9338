-- --replay: checks the hash after each tick against a recording.
local core = require "wend.core"
local recording_file = require "wend.cli.recording_file"
local recordings = require "wend.cli.recording"

---@class wend.Replay
---@field path string
---@field recording wend.Recording
---@field checking boolean False once the run has left the recording, by a divergence or by the user's choice.
---@field matched integer The last tick that was found equal.
---@field divergence? string
---@field causes string[] What is known to differ from the recorded run.
---@field overridden? boolean The command line changes how it begins.
local Replay = {}
Replay.__index = Replay

---Fills in what the command line leaves out.
---@param arguments wend.Arguments
---@param from? string The save of --load.
---@return string? from
function Replay:complete(arguments, from)
  local recording, settings, recorded = self.recording, {}, {}
  for at, setting in ipairs(recording.set) do settings[at], recorded[setting.key] = setting, setting.value end
  self.overridden = arguments.seed and arguments.seed ~= recording.seed or from and from ~= recording.from or false
  for _, setting in ipairs(arguments.set) do
    settings[#settings + 1], self.overridden = setting, self.overridden or recorded[setting.key] ~= setting.value
  end
  arguments.seed, arguments.set = arguments.seed or recording.seed, settings
  return from or recording.from
end

---Starts afresh with the session's present world.
---@param session wend.Session
function Replay:begin(session)
  local recording, causes = self.recording, {}
  local function add(applies, format, value) causes[#causes + 1] = applies and format:format(value) or nil end
  add(self.overridden, "--seed, --set or --load differs from the recording's")
  add(recording.code ~= recordings.code_of(session.scene), "the scenario's code has changed since it was recorded")
  add(recording.release ~= core.version, "it was recorded by wend %s", (recording.release:gsub("%c", "?")))
  add(recording.reloaded, "the recorded run's code was reloaded at tick %d", recording.reloaded)
  add(recording.rewound, "the recorded run was rewound to tick %d, and not exactly", recording.rewound)
  self.causes, self.checking, self.matched, self.divergence = causes, true, -1, nil
  -- A restart begins with `setup`, so it leaves a recording that begins with a save.
  if recording.from and not session.from then self.checking = false return end
  for at = 1, recording.tape.count do session.tape:append(recording.tape.ticks[at], recording.tape.lines[at]) end
end

---Raises at the first tick that differs.
---@param world wend.World
function Replay:observe(world)
  if not self.checking then return end
  local recording, tick, difference = self.recording, world.tick, nil
  local recorded = recording:hash_at(tick)
  if self.matched < 0 and tick ~= recording.first_tick then
    difference = ("the recording begins at tick %d"):format(recording.first_tick)
  elseif recorded and recorded ~= world:hash() then
    difference = ("the hash is %s, and %s in the recording"):format(world:hash(), recorded)
  elseif recorded then
    self.matched = math.max(self.matched, tick)
  end
  if not difference then return end
  self.checking = false
  self.divergence = ("the run diverges from %s at tick %d (%.6g s): %s"):format(self.path, tick, world.time, difference)
  for _, cause in ipairs(self.causes) do self.divergence = self.divergence .. "\nnote: " .. cause end
  error(self.divergence, 0)
end

---@param path string
---@return wend.Replay? replay
---@return string? message
return function(path)
  local recording, message = recording_file.read(path)
  return recording and setmetatable({ path = path, recording = recording }, Replay), message
end
