-- The command line.
local core = require "wend.core"
local words = require "wend.cli.words"

---@class wend.Arguments
---@field command "run"|"view"|"diff"
---@field file string
---@field seconds? number
---@field ticks? integer
---@field set wend.Setting[]
---@field seed? integer
---@field threads? integer
---@field time_scale? number
---@field json? boolean
---@field watch? boolean
---@field trace? string
---@field trace_every? number
---@field screenshot? string
---@field save? string
---@field load? string
---@field record? string
---@field replay? string
---@field timeline number
---@field size? integer[]
---@field files string[] Of `diff`.

---@param option string
---@param low number
---@param high number
---@param whole? boolean
---@return fun(text: string): number?, string?
local function ranged(option, low, high, whole)
  return function(text)
    local number = words.to_number(text)
    if number and number >= low and number <= high and (not whole or number % 1 == 0) then
      return whole and math.floor(number) or number
    end
    local kind = whole and "whole number" or "number"
    return nil, ("%s must be a %s from %.16g to %.16g, got '%s'"):format(option, kind, low, high, text)
  end
end

---@param text string
---@return integer[]?, string?
local function to_size(text)
  local width, height = text:match("^(%d+)[xX](%d+)$")
  width, height = tonumber(width or 0) or 0, tonumber(height or 0) or 0
  if math.min(width, height) >= 64 and math.max(width, height) <= 8192 then return { width, height } end
  return nil, ("--size takes WIDTHxHEIGHT, each from 64 to 8192, got '%s'"):format(text)
end

---@param command any An argparse command.
local function add_options(command)
  local function number(name, description, placeholder, ...)
    return command:option(name, description):argname(placeholder):convert(ranged(name, ...))
  end
  command:argument("file", "The scenario: a Lua file."):argname("FILE")
  command:mutex(
    number("--seconds", "Stop after this simulated time. Default: the scenario's `seconds`.", "S", 0, 1e9),
    number("--ticks", "Stop after this many ticks.", "N", 0, 1e15, true))
  command:option("--set", "A parameter for `setup`. Numbers, true and false are converted.")
    :argname("KEY=VALUE"):count("*"):convert(words.to_setting)
  number("--seed", "The seed of world:random.", "N", -2 ^ 53, 2 ^ 53, true)
  number("--threads", "Threads for the ticks.", "N", 1, 64, true)
  command:flag("--json", "Print the summary last, as one line of JSON.")
  command:option("--trace", "Write t, id, x, y, vx, vy of every agent as CSV."):argname("OUT.csv")
  number("--trace-every", "Simulated seconds between rows of the trace. Default: each tick.", "S", 0, 1e9)
  command:flag("--watch", "Keep real time, and reload on save. `view` always does.")
  number("--time-scale", "Simulated seconds a real second, when keeping real time.", "X", 0, 1e6)
  command:option("--screenshot", "Save a picture of the end. Needs no display."):argname("OUT.png")
  command:option("--save", "Save the end, to go on from with --load."):argname("OUT")
  command:option("--load", "Go on from a save, instead of running `setup`."):argname("SAVE")
  command:mutex(
    command:option("--record", "Keep the run's input and the hash of each tick."):argname("OUT"),
    command:option("--replay", "Play a recording, and stop at the first tick that differs."):argname("RECORDING"))
  number("--timeline", "Memory for going back in `view`. 0 turns that off.", "MB", 0, 1e6):default("256")
  command:option("--size", "Of the window and the picture."):argname("WxH"):convert(to_size)
end

---@param argparse any The library.
---@param given string[]
---@return wend.Arguments? arguments
---@return string? message
return function(argparse, given)
  local parser = argparse("wend", "Runs movement scenarios written in Lua.",
    "Exit status: 0, 1 for a script's error or a difference, 2 for a wrong call, 130 when interrupted.")
  parser:command_target("command"):help_max_width(100):usage_max_width(100)
  parser:flag("--version", "Show the version and exit."):action(function()
    print(("wend %s (%s)"):format(core.version, jit and jit.version or _VERSION))
    os.exit(0)
  end)
  add_options(parser:command("run", "Run a scenario headless, flat out, and print a summary."))
  add_options(parser:command("view", "Run a scenario in a window, reloading it on save."))
  local diff = parser:command("diff", "Print the first difference between two saves or snapshots.")
  diff:argument("files", "Each a save or a snapshot."):args(2):argname { "A", "B" }
  local ok, result = parser:pparse(given)
  if not ok then return nil, result .. "\nTry 'wend --help' or 'wend run --help'." end
  if result.trace_every and not result.trace then return nil, "--trace-every needs --trace" end
  return result
end
