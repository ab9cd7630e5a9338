-- A recording as text. docs/replays.md describes it.
local fault = require "wend.map.fault"
local files = require "wend.files"
local recordings = require "wend.cli.recording"
local tape = require "wend.cli.tape"
local words = require "wend.cli.words"

local MAGIC, VERSION, LINES_A_PIECE = "wend recording ", 1, 4096
local HASH_LINE = "^(%d+) (" .. ("%x"):rep(16) .. ")$"

local recording_file = {}

---@param recording wend.Recording
---@return string
function recording_file.encode(recording)
  local pieces, lines = {}, {}
  local function add(format, ...)
    if #lines == LINES_A_PIECE then pieces[#pieces + 1], lines = table.concat(lines), {} end
    lines[#lines + 1] = format:format(...) .. "\n"
  end
  add("%s%d", MAGIC, VERSION)
  add("release %s", words.quote(recording.release))
  add("code %s", recording.code)
  for _, name in ipairs { "seed", "reloaded", "rewound" } do
    if recording[name] then add("%s %.0f", name, recording[name]) end
  end
  for _, setting in ipairs(recording.set) do add("set %s", words.quote(setting.word)) end
  if recording.from then add("load %s", words.to_hex(recording.from)) end
  local input, next_event = recording.tape, 1
  for tick = recording.first_tick, recording.last_tick do
    add("%.0f %s", tick, recording:hash_at(tick))
    while input.ticks[next_event] == tick do
      add("input %s", input.lines[next_event])
      next_event = next_event + 1
    end
  end
  if recording.failed then add("error") end
  local text = table.concat(pieces) .. table.concat(lines)
  return text .. "end " .. words.checksum(text, #text) .. "\n"
end

---@param word string
---@return integer?
local function to_whole(word)
  local number = word:find("^%-?%d+$") and tonumber(word)
  return number and number >= -2 ^ 53 and number <= 2 ^ 53 and math.floor(number) or nil
end

---Each takes the rest of its line, and returns nothing if that makes no sense.
---@type table<string, fun(recording: wend.Recording, rest: string): any>
local read_line = {}

for name, entry in pairs {
  release = { "release", words.unquote }, code = { "code", tostring }, load = { "from", words.from_hex },
  seed = { "seed", to_whole }, reloaded = { "reloaded", to_whole }, rewound = { "rewound", to_whole },
} do
  read_line[name] = function(recording, rest)
    recording[entry[1]] = entry[2](rest)
    return recording[entry[1]]
  end
end

function read_line.set(recording, rest)
  local setting = words.to_setting(words.unquote(rest) or "")
  recording.set[#recording.set + 1] = setting
  return setting
end

function read_line.input(recording, rest)
  recording.tape:append(recording.last_tick, rest)
  return recording.last_tick >= recording.first_tick and tape.decode(rest)
end

function read_line.error(recording)
  recording.failed = true
  return true
end

---@param recording wend.Recording
---@param line string
---@return any makes_sense
local function read_hash(recording, line)
  local word, hash = line:match(HASH_LINE)
  local tick = word and to_whole(word)
  if tick and recording.last_tick < recording.first_tick then
    recording.first_tick, recording.last_tick = tick, tick - 1
  end
  if tick ~= recording.last_tick + 1 then return false end
  if tick - recording.first_tick > recordings.MOST_TICKS then
    fault.raise("it has more than the limit of 10 million ticks for a recording")
  end
  recording:add(hash)
  return true
end

---@param text string
---@return string body All but its last line, which has been checked.
local function checked(text)
  if text:find("^WENDSAVE") then fault.raise("it is a save, not a recording; use --load") end
  if text == "" or text:sub(1, #MAGIC) ~= MAGIC:sub(1, #text) then fault.raise("it is not a wend recording") end
  local version = tonumber(text:match("^%d+", #MAGIC + 1) or "")
  if version and version > VERSION then
    fault.raise("it is of format version %.0f, from a newer wend; this one reads up to version %d", version, VERSION)
  end
  text = text:gsub("\r\n?", "\n") -- As Git may check it out.
  local last, sum = text:match("()\nend (%x%x%x%x%x%x%x%x)%s*$")
  if not last then fault.raise("it is cut short or damaged: its last line is not its checksum") end
  local is_whole = version == VERSION and sum == words.checksum(text, last)
  if not is_whole then fault.raise("it is damaged: its checksum is wrong") end
  return text:sub(1, last)
end

---@param text string
---@return wend.Recording
local function decode(text)
  local recording, number = recordings.new(0), 0
  for line in checked(text):gmatch("([^\n]*)\n") do
    number = number + 1
    local name, rest = line:match("^(%l[%l_]*) ?(.*)$")
    local makes_sense
    if name then
      makes_sense = not read_line[name] or read_line[name](recording, rest) -- A later release may add kinds of line.
    else
      makes_sense = read_hash(recording, line)
    end
    if not makes_sense then fault.raise("it is damaged at line %d: %s", number, fault.show(line)) end
  end
  if recording.last_tick < recording.first_tick then fault.raise("it has no ticks") end
  return recording
end

---@param path string
---@return wend.Recording? recording
---@return string? message
function recording_file.read(path)
  local text, message = files.read(path)
  if not text then return nil, message end
  local recording, cause = fault.catch(decode, text)
  return recording, cause and ("%s: cannot replay it: %s"):format(path, cause)
end

return recording_file
