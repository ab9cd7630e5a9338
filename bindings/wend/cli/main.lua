-- The command, from its words to its exit status.
local check = require "wend.check"
local files = require "wend.files"
local headless = require "wend.cli.headless"
local new_recorder = require "wend.cli.recorder"
local new_session = require "wend.cli.session"
local open_replay = require "wend.cli.replay"
local open_trace = require "wend.cli.trace"
local parse = require "wend.cli.arguments"
local recordings = require "wend.cli.recording"
local save_file = require "wend.cli.save_file"
local system = require "wend.system"
local wend = require "wend"

local OK, SCRIPT_ERROR, DIFFERENT, WRONG_CALL, INTERRUPTED = 0, 1, 1, 2, 130
local SUMMARY_KEYS = { "ticks", "seconds", "agents", "arrivals", "hash", "simd", "threads", "real_seconds" }

---@param status integer
---@param message any
---@return integer status
local function quit(status, message)
  io.stdout:flush()
  io.stderr:write("wend: ", tostring(message), "\n")
  return status
end

---@param session wend.Session
---@param real_seconds number
---@param json? any The library, for --json.
local function print_summary(session, real_seconds, json)
  local world = session.scene.world
  local stats, arrivals = world:stats(), session:arrivals()
  if json then
    print(json.encode({
      ticks = stats.ticks, seconds = world.time, agents = stats.agents, arrivals = arrivals, hash = world:hash(),
      simd = stats.simd, threads = stats.threads, real_seconds = math.floor(real_seconds * 1e6) / 1e6,
    }, { keyorder = SUMMARY_KEYS }))
  else
    print(("%.0f ticks (%.6g s) in %.3f s on %s: %d agents, %d arrivals, hash %s"):format(
      stats.ticks, world.time, real_seconds, stats.simd, stats.agents, arrivals, world:hash()))
  end
end

---Goes by contents, because one file has many paths.
---@param output string
---@param input string
---@return boolean
local function is_same_file(output, input)
  output, input = save_file.follow_links(output) or output, save_file.follow_links(input) or input
  return output == input or output:match("[^/]*$") == input:match("[^/]*$") and files.read(output) == files.read(input)
end

---@param arguments wend.Arguments
---@return string? message
local function find_overwritten_input(arguments)
  for _, option in ipairs { "trace", "screenshot", "save", "record" } do
    local output = arguments[option]
    if output and is_same_file(output, arguments.file) then return "refusing to write over the scenario " .. output end
    if output and option ~= "save" and arguments.load and is_same_file(output, arguments.load) then
      return "refusing to write over the save " .. output
    end
    if output and arguments.replay and is_same_file(output, arguments.replay) then
      return "refusing to write over the recording " .. output
    end
    if output and option ~= "record" and output == arguments.record then
      return ("--record and --%s both name %s"):format(option, output)
    end
  end
end

---@class wend.Needs
---@field json? any
---@field viewer? any
---@field trace? wend.Trace
---@field recorder? wend.Recorder
---@field replay? wend.Replay
---@field from? string

---Checks all that can be checked before the scenario runs, so that a long run is not wasted.
---@param arguments wend.Arguments
---@return wend.Needs? needs
---@return string? message
local function prepare(arguments)
  local needs = {}
  local usable, message = pcall(function() wend.world():close() end) ---@type any, any
  if usable then usable, message = files.read(arguments.file) end
  if not usable then return nil, message end
  message = find_overwritten_input(arguments)
  if message then return nil, message end
  if arguments.load then
    needs.from, message = files.read(arguments.load)
    if not needs.from then return nil, message end
    if arguments.seed or arguments.set[1] then
      io.stderr:write("wend: warning: --seed and --set are for `setup`, which --load does not run\n")
    end
  end
  if arguments.replay then
    needs.replay, message = open_replay(arguments.replay)
    if not needs.replay then return nil, message end
    needs.from = needs.replay:complete(arguments, needs.from)
  end
  if arguments.record then
    needs.recorder, message = new_recorder(arguments.record)
    if not needs.recorder then return nil, message end
  end
  if arguments.save then
    usable, message = save_file.check(arguments.save)
    if not usable then return nil, message end
  end
  if arguments.json then
    needs.json, message = check.optional_library("dkjson", "--json", "lua-dkjson", "dkjson")
    if not needs.json then return nil, message end
  end
  if arguments.command == "view" or arguments.screenshot then
    needs.viewer, message = require("wend.viewer").prepare(arguments)
    if not needs.viewer then return nil, message end
  end
  if arguments.trace then
    needs.trace, message = open_trace(arguments.trace, arguments.trace_every)
    if not needs.trace then return nil, message end
  end
  return needs
end

---@param session wend.Session
---@param needs wend.Needs
---@return integer? status Nil if there is a run to conclude.
local function play(session, needs)
  local arguments, world = session.arguments, session.scene.world
  if session.recorder and session.last_tick < math.huge and session.last_tick - world.tick > recordings.MOST_TICKS then
    return quit(WRONG_CALL, "the run is longer than the limit of 10 million ticks for --record")
  end
  if arguments.command == "view" then
    local ok, message = needs.viewer:run(session)
    if not ok then return quit(WRONG_CALL, message) end
  elseif arguments.watch then
    headless.watch(session)
  elseif not session.failure then
    headless.flat_out(session)
  end
end

---Writes the recording, or says how far the replay has matched.
---@param session wend.Session
---@return boolean ok
local function conclude_recording(session)
  local replay = session.replay
  if replay and not replay.divergence and replay.matched >= 0 then
    io.stderr:write(("wend: the run matches %s through tick %d\n"):format(replay.path, replay.matched))
  end
  if not session.recorder then return true end
  local ok, message = session.recorder:write(session)
  if not ok then quit(WRONG_CALL, message) end
  return ok == true
end

---@param session wend.Session
---@param needs wend.Needs
---@param real_seconds number
---@return integer status
local function conclude(session, needs, real_seconds)
  local arguments, interrupted = session.arguments, system.interrupted()
  local divergence = session.replay and session.replay.divergence
  local is_whole = not session.failure or session.failure == divergence -- A divergence comes between ticks.
  if session.failure and not arguments.watch then
    quit(SCRIPT_ERROR, session.failure)
    if not is_whole then return SCRIPT_ERROR end
  end
  if arguments.screenshot then
    local ok, message = needs.viewer:screenshot(session, arguments.screenshot)
    if not ok then return quit(WRONG_CALL, message) end
  end
  if arguments.save and is_whole then
    local text, refusal = session.scene:save()
    if not text then return quit(SCRIPT_ERROR, refusal) end
    local ok, message = save_file.replace(arguments.save, text)
    if not ok then return quit(WRONG_CALL, message) end
  end
  local world, finish = session.scene.world, session.scene.script.finish
  if finish and not session.failure then
    local ok, failure = session:protect(math.huge, finish, world)
    if not ok then return quit(SCRIPT_ERROR, failure) end
  end
  local ok, failure = pcall(print_summary, session, real_seconds, needs.json)
  if not ok then return quit(SCRIPT_ERROR, failure) end
  return interrupted and INTERRUPTED or (session.failure or divergence) and SCRIPT_ERROR or OK
end

---@param paths string[]
---@return integer status
local function diff(paths)
  local difference, message = require("wend.cli.diff")(paths)
  if message then return quit(WRONG_CALL, message) end
  if difference then print(difference) end
  return difference and DIFFERENT or OK
end

---@param words string[]
---@return integer status
return function(words)
  local argparse, message = check.optional_library("argparse", "the command", "lua-argparse", "argparse")
  if not argparse then return quit(WRONG_CALL, message) end
  local arguments, needs, session
  arguments, message = parse(argparse, words)
  if arguments and arguments.command == "diff" then return diff(arguments.files) end
  if arguments then needs, message = prepare(arguments) end
  if not (arguments and needs) then return quit(WRONG_CALL, message) end

  arguments.watch = arguments.watch or arguments.command == "view"
  io.stdout:setvbuf("line") -- So that none of it is lost if Ctrl-C has to end an endless loop.
  system.catch_interrupts()
  session, message = new_session(arguments, needs)
  if not session and tostring(message):find("^cannot load the save") then
    return quit(WRONG_CALL, ("%s: %s"):format(arguments.load or arguments.replay, message))
  end
  if not session then return quit(system.interrupted() and INTERRUPTED or SCRIPT_ERROR, message) end
  local start = wend.now()
  local status = play(session, needs)
  if not status then
    local real_seconds, is_kept = wend.now() - start, conclude_recording(session)
    status = conclude(session, needs, real_seconds)
    if not is_kept then status = WRONG_CALL end
  end
  local failure = needs.trace and needs.trace:close()
  return failure and quit(WRONG_CALL, failure) or status
end
