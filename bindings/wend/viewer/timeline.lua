-- Going back and forth in a run. Any tick is reached by a rollback to the checkpoint before it, and then by running
-- ticks with the input that they had.
local new_moments = require "wend.viewer.moments"
local tape = require "wend.cli.tape"
local wend = require "wend"

local MEGABYTE = 2 ^ 20
-- Checkpoints are at least this far apart in simulated time, and take at most this share of real time.
local INTERVAL_SECONDS, CHECKPOINT_SHARE = 0.25, 0.05
-- One that takes longer than this is felt as a stutter, so it waits until it would spare as long a run of ticks.
local UNFELT_SECONDS = 0.008
local SLICE_SECONDS = 0.004
-- Less than a checkpoint takes, so that a world that cannot fit is refused without copying it.
local LEAST_BYTES_AN_AGENT, LEAST_BYTES_A_CELL = 64, 4

---@class wend.Timeline
---@field session wend.Session
---@field limit number Bytes for checkpoints and input.
---@field world wend.World
---@field moments wend.Moments
---@field end_tick integer The furthest that the run has been.
---@field off? string Why it keeps nothing.
---@field goal? { tick: integer, played: number } Where it is on its way to.
---@field jumps integer Rollbacks so far.
---@field inexact? string Why some moment that it has met since the last reload does not roll back exactly.
---@field restarted? boolean A rollback has started coroutines again, so the moments ahead are another run's.
---@field stale? boolean The moments ahead ran older code.
---@field strayed? integer The tick at which playing on did not repeat the first run, though it should have.
---@field edits integer[] The ticks of reloads.
---@field error? { tick: integer, message: string } The last, until it is mended or passed.
---@field reloads integer The session's, when last looked at.
---@field next_checkpoint number The earliest real time for one.
---@field cost number Real seconds that the last one took.
---@field work number Real seconds of ticks since the last checkpoint or rollback.
local Timeline = {}
Timeline.__index = Timeline

---Lua lets garbage grow as large as all that is alive, which would double the timeline's memory.
---@param bytes number The timeline's.
local function pace_collector(bytes)
  local share = math.min(bytes / 1024 / collectgarbage("count"), 1)
  collectgarbage("setpause", math.floor(200 - 85 * share))
end

---Whether the run has already been further than this.
---@return boolean
function Timeline:is_past() return self.world.tick < self.end_tick or self.session.tape:next_tick() < math.huge end

---@return integer
function Timeline:first_tick() return self.moments[1] and self.moments[1].tick or self.world.tick end

---@return integer index Of the last moment that is not ahead.
function Timeline:here() return self.moments:find(self.world.tick, self.session.tape.played) end

---Whether all input is held anyway, so that the timeline neither counts it nor drops any.
---@return boolean
function Timeline:is_input_recorded() return (self.session.recorder or self.session.replay) ~= nil end

---@return number
function Timeline:input_bytes() return self:is_input_recorded() and 0 or self.session.tape.bytes end

---@return number
function Timeline:bytes() return self.moments.bytes + self:input_bytes() end

function Timeline:forget_old_input()
  local input, first = self.session.tape, self.moments[1]
  if not self:is_input_recorded() then input:forget_through(first and first.played or input.played) end
end

---@param least_bytes number Of a checkpoint.
---@return boolean
function Timeline:has_room_for(least_bytes)
  if 2 * least_bytes <= self.limit then return true end
  self.off = ("The timeline is off: it needs over %.9g MB here, and --timeline gives it %.6g"):format(
    math.floor(2000 * least_bytes / MEGABYTE) / 1000, self.limit / MEGABYTE)
  self.goal = nil
  self.moments:cut(0)
  return false
end

-- The start of the run is given up only when thinning is not enough, or input has taken half of the memory.
function Timeline:fit()
  local moments = self.moments
  moments:thin(self.limit - self:input_bytes(), self.world)
  while self:here() > 1 and (self:bytes() > self.limit or self:input_bytes() > self.limit / 2) do
    moments:remove(1)
    self:forget_old_input()
  end
  if self:bytes() > self.limit and moments[2] then moments:cut(1) end
end

function Timeline:checkpoint()
  local session, world, moments, start = self.session, self.world, self.moments, wend.now()
  if self.off or session.failure then return end
  local like = moments[self:here()]
  local spare = moments:thin(self.limit - self:input_bytes() - (like and like.checkpoint.bytes or 0), world)
  -- It is refused while an error has left a tick half done, and a later one will do as well.
  local ok, checkpoint = pcall(session.scene.checkpoint, session.scene, spare)
  if not (ok and self:has_room_for(checkpoint.bytes)) then return end
  local inexact = select(2, session.scene:exact()) or self.restarted and self.inexact or nil
  self.inexact = self.inexact or inexact
  moments:add {
    checkpoint = checkpoint, tick = world.tick, played = session.tape.played, hash = world:hash(),
    arrivals = session:arrivals(), inexact = inexact, stale = self.stale,
  }
  self:fit()
  pace_collector(self:bytes())
  self.cost, self.work = wend.now() - start, 0
  self.next_checkpoint = start + self.cost / CHECKPOINT_SHARE
end

---Notes where the run has got to, and takes a checkpoint if one is due.
function Timeline:keep_up()
  local session, world = self.session, self.world
  self.end_tick = math.max(self.end_tick, world.tick)
  if session.failure then
    self.error = { tick = world.tick, message = session.failure }
  elseif self.error and world.tick > self.error.tick then
    self.error = nil
  end
  if self.off then return self:forget_old_input() end
  local last = self.moments[self:here()]
  local interval = self.inexact and 1 or INTERVAL_SECONDS * world.tick_rate -- The ticks between would not repeat.
  local is_worth_it = self.cost <= math.max(self.work, UNFELT_SECONDS) or self.inexact
  local is_due = not last or world.tick - last.tick >= interval and is_worth_it
  if is_due and wend.now() >= self.next_checkpoint or self:bytes() > self.limit and not self:is_past() then
    self:checkpoint()
  end
end

function Timeline:begin()
  local world, replay = self.session.scene.world, self.session.replay
  self.world, self.reloads, self.moments, self.edits = world, self.session.reloads, new_moments(), {}
  self.goal, self.error, self.inexact, self.restarted, self.stale, self.strayed = nil, nil, nil, nil, nil, nil
  self.end_tick = replay and replay.checking and replay.recording:end_tick() or world.tick
  self.off, self.next_checkpoint = self.limit == 0 and "The timeline is off" or nil, 0
  self.cost, self.work = 0, 0
  local cells = world.grid and world.grid.width * world.grid.height or 0
  if not self.off and self:has_room_for(world:count() * LEAST_BYTES_AN_AGENT + cells * LEAST_BYTES_A_CELL) then
    self:checkpoint()
  end
  self:forget_old_input()
end

---Drops the checkpoints ahead, which the run will no longer lead to. Their input stays.
function Timeline:branch()
  local tick, recorder = self.world.tick, self.session.recorder
  self.moments:cut(self:here())
  while self.edits[1] and self.edits[#self.edits] > tick do table.remove(self.edits) end
  if recorder then recorder:branch(tick, self.restarted) end
  self.restarted, self.stale = nil, nil
end

---Catches up with restarts and reloads.
function Timeline:refresh()
  if self.session.scene.world ~= self.world then return self:begin() end
  if self.session.reloads == self.reloads then return end
  self.reloads, self.error, self.strayed, self.inexact = self.session.reloads, nil, nil, nil
  self:branch()
  for _, moment in ipairs(self.moments) do moment.stale = true end
  if self.edits[#self.edits] ~= self.world.tick then table.insert(self.edits, self.world.tick) end
  self:checkpoint()
end

---Makes this the present: drops all that lies ahead, the input too.
---@return boolean done Not at the present, nor on the way to a goal.
function Timeline:take_over()
  if self.goal or not self:is_past() then return false end
  self:branch()
  self.session.tape:cut()
  self.end_tick, self.error = self.world.tick, nil
  if self.session.replay then self.session.replay.checking = false end
  return true
end

---Gives the scenario a new event, at the present.
---@param event wend.InputEvent
---@return boolean ok
---@return any result
function Timeline:give(event)
  local session, tick = self.session, self.world.tick
  if self.restarted or self.stale then self:branch() end
  session.tape:append(tick, tape.encode(event))
  local ok, result = session:play_event()
  if self.world.tick ~= tick then self:begin() end -- The scenario has restored the world, or stepped it.
  return ok, result
end

---Sets out for a tick; `travel` gets there. Where ticks would not repeat, it is the moment before, which is true.
---@param tick number It is kept within the run.
---@param played? integer The events that the world is to have had by then. Default: all of that tick.
function Timeline:seek(tick, played)
  self:keep_up()
  if not self.moments[1] then return end
  tick = math.max(self:first_tick(), math.min(math.floor(tick + 0.5), self.end_tick))
  local at = self.moments:find(tick, math.huge)
  local has_been_seen = self.moments[at + 1] or tick < self.world.tick
  if self.moments[at].inexact and has_been_seen then tick = self.moments[at].tick end
  self.goal = { tick = tick, played = played or math.huge }
end

---Moves by some ticks, from where it is or is on its way to.
---@param ticks number
function Timeline:shift(ticks)
  local from = (self.goal or self.world).tick
  local next_moment = self.moments[self.moments:find(from, math.huge) + 1]
  self:seek(from + ticks)
  if ticks > 0 and next_moment and self.goal and self.goal.tick <= from then self:seek(next_moment.tick) end
end

---One tick back, or after an error in `scenario.input`, to just before that event.
function Timeline:step_back()
  local event = self.session.failure and self.session.failed_event
  if event and not self.goal then self:seek(self.world.tick, event - 1) else self:shift(-1) end
end

---Rolls back, unless running on from here is the shortest way to the goal.
---@param goal { tick: integer, played: number }
function Timeline:set_out(goal)
  local session, world, moments = self.session, self.world, self.moments
  local is_behind = world.tick < goal.tick or world.tick == goal.tick and session.tape.played <= goal.played
  if is_behind and not session.failure and moments:find(goal.tick, goal.played) <= self:here() then return end
  if not self:is_past() and not self.restarted then self:checkpoint() end -- So that coming back is quick.
  local moment = moments[math.max(moments:find(goal.tick, goal.played), 1)]
  if not moment then return end
  session:rewind(moment)
  self.jumps, self.work = self.jumps + 1, 0
  self.inexact, self.restarted, self.stale = moment.inexact or self.inexact, moment.inexact ~= nil, moment.stale
  if moment.inexact and session.replay then session.replay.checking = false end
end

---Goes towards the goal for about so long.
---@param budget number Real seconds.
function Timeline:travel(budget)
  local session, world, goal, ends, slice = self.session, self.world, self.goal, wend.now() + budget, 1
  if not goal then return end
  self:set_out(goal)
  repeat
    session:play_input(goal.played)
    local start = wend.now()
    local ticks = math.min(slice, math.min(goal.tick, session.tape:next_tick()) - world.tick)
    if session.failure or ticks <= 0 then
      self.goal = nil
    else
      session:run_ticks(world.step, ticks)
      local seconds = wend.now() - start
      self.work = self.work + seconds
      slice = seconds < SLICE_SECONDS and ticks * 2 or math.ceil(ticks / 2)
    end
    self:keep_up()
  until not self.goal or wend.now() > ends
end

---Runs a frame of real time. In the past it stops at each moment, to see that the run repeats itself.
---@param dt number
---@param budget number
---@return integer ticks
function Timeline:play(dt, budget)
  local session, world, start, ticks = self.session, self.world, wend.now(), 0
  if self.restarted or self.stale then self:branch() end
  repeat
    local ahead = self.moments[self:here() + 1]
    ticks, dt = ticks + session:update(dt, math.max(start + budget - wend.now(), 0), ahead and ahead.tick), 0
    local is_there = ahead and world.tick == ahead.tick and session.tape.played >= ahead.played and not session.failure
    if is_there and (ahead.stale or session.tape.played == ahead.played and world:hash() ~= ahead.hash) then
      self.strayed = not (ahead.stale or self.inexact) and world.tick or nil
      self.moments:cut(self.moments:find(ahead.tick, ahead.played) - 1)
      self:branch()
    end
  until not is_there
  self.work = self.work + wend.now() - start
  return ticks
end

---Runs a single tick.
function Timeline:step()
  local session = self.session
  if self.moments[1] and (self.goal or self.world).tick < self.end_tick then return self:shift(1) end
  if self.goal or session.failure or self.world.tick >= session.last_tick then return end
  if self.restarted or self.stale then self:branch() end
  session:play_input()
  if not session.failure then session:run_ticks(self.world.step) end
  session:play_input()
  self:keep_up()
end

---@param session wend.Session
---@param megabytes number
---@return wend.Timeline
return function(session, megabytes)
  local timeline = setmetatable({ session = session, limit = megabytes * MEGABYTE, jumps = 0 }, Timeline)
  timeline:begin()
  return timeline
end
