-- wend run: flat out, or with --watch in real time.
local system = require "wend.system"
local wend = require "wend"

local SLICE_SECONDS, BAR_DELAY, BAR_WIDTH, FRAME_SECONDS = 0.05, 0.3, 30, 0.01

local headless = {}

---@param world wend.World
---@param last_tick number
local function draw_progress(world, last_tick)
  local bar = ""
  if last_tick < math.huge then
    local done = world.tick / last_tick
    local filled = math.floor(done * BAR_WIDTH)
    bar = ("[%s%s] %3d%%  "):format(("#"):rep(filled), ("-"):rep(BAR_WIDTH - filled), math.floor(done * 100))
  end
  io.stderr:write(("\r%s%.1f s, %d agents\27[K"):format(bar, world.time, world:count()))
end

---@param world wend.World
---@return boolean
local function is_quiet(world) return not world:busy() end

---@param session wend.Session
---@param show fun()
local function run_slices(session, show)
  local world, slice = session.scene.world, 1
  local open_ended = session.last_tick == math.huge
  session:play_input()
  if open_ended and session.scene.script.tick then world:step() end
  while world.tick < session.last_tick and not (session.failure or system.interrupted()) do
    local start = wend.now()
    if not open_ended then
      world:step(math.min(slice, session.last_tick - world.tick, session.tape:next_tick() - world.tick))
      session:play_input()
    elseif world:run(slice / world.tick_rate, is_quiet) then
      break
    end
    -- Slices stay short, for the bar and for Ctrl-C, even when a quiet stretch ends in a busy one.
    slice = wend.now() - start < SLICE_SECONDS and math.min(slice * 2, 4096) or math.ceil(slice / 2)
    show()
  end
end

---@param session wend.Session
function headless.flat_out(session)
  local next_bar, shown = system.stderr_is_terminal() and wend.now() + BAR_DELAY or math.huge, false
  local ok, failure = session:protect(math.huge, run_slices, session, function()
    if wend.now() < next_bar then return end
    next_bar, shown = wend.now() + SLICE_SECONDS, true
    draw_progress(session.scene.world, session.last_tick)
  end)
  if shown then io.stderr:write("\r\27[K") end
  session:note_warnings()
  if not ok then session.failure = failure end
end

---@param session wend.Session
function headless.watch(session)
  io.stderr:write(("wend: watching %s; Ctrl-C ends it\n"):format(session.arguments.file))
  local last = wend.now()
  while not session:is_over() and not system.interrupted() do
    session:poll()
    local now = wend.now()
    session:update(now - last, SLICE_SECONDS)
    last = now
    system.sleep(now + FRAME_SECONDS - wend.now())
  end
end

return headless
