-- Checkpoints: a world's snapshot and a copy of its Lua objects, which a rollback puts back in place. The descriptions
-- in kinds.lua say what is copied.
local check = require "wend.check"
local class = require "wend.class"
local core = require "wend.core"
local endings = require "wend.scene.checkpoint.endings"
local eras = require "wend.scene.checkpoint.eras"
local foreign = require "wend.foreign"
local grids = require "wend.scene.checkpoint.grids"
local kinds = require "wend.scene.kinds"

local checkpoints = {}

---@class wend.Checkpoint
---@field tick integer Read-only.
---@field bytes integer About how much memory it holds, without the grids that it shares with earlier ones. Read-only.
---@field _run wend.Run|false False until it is whole.
---@field _era wend.Era|false
---@field _tick integer
---@field _bytes integer Without any grid.
---@field _grid_bytes integer
---@field _snapshot userdata|integer At first its likely size, as with `_tape`.
---@field _size integer
---@field _objects any[] With the next two, as bindings/lua/tape.h lays them out.
---@field _constants any[]
---@field _tape userdata|integer
---@field _tape_size integer
---@field _lists table<integer, any[]> The objects of each plan whose kind has a `resume`.
---@field _kept table<wend.Kind, any>
---@field _active wend.ActiveOrders
---@field _grid wend.Grid|false The world's.
---@field _copies table<wend.Grid, wend.GridCopy>

local metatable = class {
  name = "checkpoint",
  methods = {},
  get = {
    tick = function(checkpoint) return checkpoint._tick end,
    bytes = function(checkpoint) return checkpoint._bytes + checkpoint._grid_bytes end,
  },
  tostring = function(checkpoint) return ("checkpoint of tick %.0f"):format(checkpoint._tick) end,
}

---The keys to copy of one kind of object.
---@class wend.Plan
---@field [integer] string
---@field owner? string[]
---@field is_agents boolean
---@field resume? fun(state: wend.State, object: any)

---A list, with the number of each under the name of its metatable.
---@type table<integer|string, any>
local PLANS = {}
for _, kind in ipairs(kinds.all) do
  local plan = { owner = kind.owner, is_agents = kind.name == "agent", resume = kind.resume }
  for _, field in ipairs(kind.fields) do plan[#plan + 1] = field.key end
  if plan[1] and not kind.is_only_saved then PLANS[#PLANS + 1], PLANS["wend." .. kind.name] = plan, #PLANS + 1 end
end
local GRID_PLAN = PLANS["wend.grid"]

local BYTES_OF_ITS_OWN = 2000 -- Its tables.
local BYTES_AN_ITEM = jit and 12 or 24 -- A list is on average half as large again as what it holds.
local BYTES_AN_OBJECT = 32 -- Some, such as orders, are soon held by checkpoints alone.

---What the checkpoints of a run share. A new one starts with the sizes of the last, which spares it growing.
---@class wend.CheckpointRoom
---@field scratch? userdata
---@field objects integer
---@field tape integer
---@field snapshot integer

---@param room wend.CheckpointRoom
---@return wend.Checkpoint
local function new(room)
  local lists, objects = {}, core.new_table(room.objects, 0)
  for number, plan in ipairs(PLANS) do lists[number] = plan.resume and {} end
  objects[1] = {}
  return setmetatable({
    _run = false, _era = false, _tick = 0, _bytes = 0, _grid_bytes = 0, _snapshot = room.snapshot, _size = 0,
    _objects = objects, _constants = {}, _tape = room.tape, _tape_size = 0, _lists = lists, _kept = {}, _grid = false,
    _copies = {}, _active = {},
  }, metatable)
end

---@param run wend.Run
---@param checkpoint wend.Checkpoint
---@param room wend.CheckpointRoom
local function copy_objects(run, checkpoint, room)
  local objects, constants, lists = checkpoint._objects, checkpoint._constants, checkpoint._lists
  objects[1][1], objects[1][2] = run.world, run.hooks
  room.scratch, checkpoint._tape, checkpoint._tape_size =
    core.capture(objects, constants, PLANS, checkpoint._tape, lists, run.world, package.loaded, room.scratch)
  room.objects, room.tape, room.snapshot = #objects, checkpoint._tape_size, checkpoint._size
  checkpoint._bytes = BYTES_OF_ITS_OWN + math.floor(1.1 * (room.snapshot + room.tape)) + #objects * BYTES_AN_OBJECT
    + (#objects + #constants) * BYTES_AN_ITEM
  local is_whole = true
  for _, grid in ipairs(lists[GRID_PLAN]) do is_whole = grids.list_portals(grid) and is_whole end
  if not is_whole then copy_objects(run, checkpoint, room) end
end

---@param state wend.State
---@param checkpoint wend.Checkpoint
local function copy_grids(state, checkpoint)
  local copies = checkpoint._copies
  local old = copies[checkpoint._grid]
  for grid, copy in pairs(copies) do copy.users, copies[grid] = copy.users - 1, nil end
  checkpoint._grid, checkpoint._grid_bytes = state.grid or false, 0
  for _, grid in ipairs(checkpoint._lists[GRID_PLAN]) do
    local copy, is_new = grids.copy(grid, grid == state.grid, old)
    copies[grid], checkpoint._grid_bytes = copy, checkpoint._grid_bytes + (is_new and copy.size or 0)
  end
end

---@param value any
---@param name string
local function check_checkpoint(value, name)
  if getmetatable(value) ~= metatable then check.fail("%s must be a checkpoint, got %s", name, core.describe(value)) end
end

---@param run wend.Run
---@param old? wend.Checkpoint
---@return wend.Checkpoint
function checkpoints.take(run, old)
  if old ~= nil then check_checkpoint(old, "the argument of checkpoint") end
  local state = core.state(run.world)
  if state.delivery.at <= state.delivery.count then
    check.fail("cannot take a checkpoint: an error has left events of the last tick undelivered; %s",
      "world:step(0) delivers them")
  end
  if state.shared then foreign.catch_up(state) end
  local grid = foreign.grid(state)
  if grid then grids.list_portals(grid) end -- Other grids are found only by copying, which must then be done again.
  run.room = run.room or { objects = 0, tape = 0, snapshot = 0 }
  run.endings = run.endings or endings.new_log()
  local checkpoint = old or new(run.room)
  checkpoint._run = false
  checkpoint._snapshot, checkpoint._size = core.snapshot_apart(run.world, checkpoint._snapshot)
  copy_objects(run, checkpoint, run.room)
  copy_grids(state, checkpoint)
  for _, kind in ipairs(kinds.all) do
    if kind.keep then checkpoint._kept[kind] = kind.keep(state, checkpoint._kept[kind]) end
  end
  endings.list_active(run.endings, state, checkpoint._active)
  checkpoint._bytes = checkpoint._bytes + #checkpoint._active * BYTES_AN_ITEM
  checkpoint._run, checkpoint._era, checkpoint._tick = run, run.era, core.clock(run.world)
  return checkpoint
end

---@param state wend.State
---@param checkpoint wend.Checkpoint
---@return wend.World past
local function restore_core(state, checkpoint)
  local world, grid = state.world, checkpoint._grid
  if state.shared then foreign.catch_up(state) end
  if grid then world.grid = grid end
  local copy = checkpoint._copies[grid]
  local past, message = core.restore(world, checkpoint._snapshot --[[@as userdata]], checkpoint._size,
    state.track_sets, copy and copy.cells, copy and copy.size)
  if not past then check.fail("cannot roll back: %s", message) end
  for each, its_copy in pairs(checkpoint._copies) do grids.put_back(each, its_copy) end
  return past --[[@as wend.World]]
end

---@param run wend.Run
---@param checkpoint wend.Checkpoint
---@return boolean is_outdated Whether there has been a reload since it was taken.
function checkpoints.roll_back(run, checkpoint)
  check_checkpoint(checkpoint, "the argument of rollback")
  if checkpoint._run ~= run then
    check.fail("cannot roll back: the checkpoint is %s",
      checkpoint._run and "of another scene, or from before a restart" or "not whole, because taking it failed")
  end
  local state, era, released = core.state(run.world), checkpoint._era --[[@as wend.Era]], {}
  local spared = era.next and eras.edited_since(run, era)
  local past = restore_core(state, checkpoint)
  state.just_despawned = nil
  endings.roll_back(run.endings, checkpoint._active)
  for _, kind in ipairs(kinds.all) do
    if kind.release then released[kind] = kind.release(state) end
  end
  core.put_back(checkpoint._objects, checkpoint._constants, PLANS, checkpoint._tape --[[@as userdata]],
    checkpoint._tape_size, spared)
  for _, kind in ipairs(kinds.all) do
    if kind.settle then kind.settle(state, checkpoint._kept[kind], released[kind], past) end
  end
  core.recycle(run.world, past)
  for number, plan in ipairs(PLANS) do
    local resume, list = plan.resume, checkpoint._lists[number]
    for at = 1, resume and #list or 0 do resume(state, list[at]) end
  end
  if state.observer then state.observer_due = 0 end
  if era.next then eras.catch_up(run, era, checkpoint._copies) end
  return era.next ~= nil
end

---About how much memory they hold together. A copy of a grid counts once, however many share it.
---@param list wend.Checkpoint[]
---@return integer bytes
function checkpoints.bytes_of(list)
  local total, counted = 0, {}
  for _, checkpoint in ipairs(list) do
    total = total + checkpoint._bytes
    for _, copy in pairs(checkpoint._copies) do
      total, counted[copy] = total + (counted[copy] and 0 or copy.size), true
    end
  end
  return total
end

return checkpoints
