-- --record: takes the hash after each tick, and writes the file at the end.
local recording_file = require "wend.cli.recording_file"
local recordings = require "wend.cli.recording"
local save_file = require "wend.cli.save_file"

---@class wend.Recorder
---@field path string
---@field recording wend.Recording
---@field stopped? string Why it takes no more ticks.
local Recorder = {}
Recorder.__index = Recorder

---Starts afresh with the session's present world.
---@param session wend.Session
function Recorder:begin(session)
  local recording = recordings.new(session.scene.world.tick)
  recording.code, recording.tape, recording.from = recordings.code_of(session.scene), session.tape, session.from
  recording.seed, recording.set = session.arguments.seed, session.arguments.set
  self.recording, self.stopped = recording, nil
end

---@param world wend.World
function Recorder:observe(world)
  local recording = self.recording
  if self.stopped or world.tick ~= recording.last_tick + 1 then return end
  if world.tick - recording.first_tick > recordings.MOST_TICKS then
    self.stopped = "that is the limit of 10 million ticks"
  else
    recording:add(world:hash())
  end
end

---The run takes another way after this tick.
---@param tick integer
---@param is_inexact? boolean
function Recorder:branch(tick, is_inexact)
  self.recording:cut(tick)
  if is_inexact then self.recording.rewound = self.recording.rewound or tick end
end

---@param session wend.Session
---@return true? ok
---@return string? message
function Recorder:write(session)
  local recording = self.recording
  local function warn(format, ...) io.stderr:write("wend: warning: ", self.path, " ", format:format(...), "\n") end
  recording.failed = not self.stopped and session.failure ~= nil and session.scene.world.tick > recording.last_tick
  if self.stopped then warn("ends at tick %d: %s", recording.last_tick, self.stopped) end
  if recording.reloaded then warn("may not replay: the code was reloaded at tick %d", recording.reloaded) end
  if recording.rewound then warn("may not replay: the rewind to tick %d was not exact", recording.rewound) end
  return save_file.replace(self.path, recording_file.encode(recording))
end

---@param path string
---@return wend.Recorder? recorder
---@return string? message
return function(path)
  local usable, message = save_file.check(path)
  return usable and setmetatable({ path = path }, Recorder), message
end
