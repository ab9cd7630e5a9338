-- The grids of checkpoints. One that has not changed is not copied: its checkpoints share the last copy.
local core = require "wend.core"
local portals = require "wend.portal"

local grids = {}

---@class wend.GridCopy
---@field hash string|false Of what it holds.
---@field size integer
---@field users integer The checkpoints that have it and have not been reused. With none, its memory serves again.
---@field cells userdata|false Of the world's grid, whose other state is in the snapshot.
---@field clone? wend.Grid Of any other.

---@param grid wend.Grid
---@return { of_cells: wend.GridCopy?, of_all: wend.GridCopy? } last
local function copies_of(grid)
  local own = core.grid_state(grid)
  own.copies = own.copies or {}
  return own.copies
end

---Gives each portal its object, whose `data` a checkpoint can then hold.
---@param grid wend.Grid
---@return boolean had_them Whether it is sure that none was made.
function grids.list_portals(grid)
  local own, _, hash = core.grid_state(grid), core.grid_hashes(grid)
  if own.listed_at == hash then return true end
  own.listed_at = hash
  return not portals.list(grid)[1]
end

---@param grid wend.Grid
---@param is_worlds boolean
---@param old? wend.GridCopy One that a reused checkpoint has given up.
---@return wend.GridCopy copy
---@return boolean is_new
function grids.copy(grid, is_worlds, old)
  local copies, slot = copies_of(grid), is_worlds and "of_cells" or "of_all"
  local copy, hash = copies[slot], select(is_worlds and 1 or 2, core.grid_hashes(grid))
  local is_new = not (copy and copy.hash == hash)
  if is_new then
    copy = { hash = hash, size = 0, users = 0, cells = false } --[[@as wend.GridCopy]]
    if is_worlds then
      local spare = old and old.users == 0 and old.cells
      if old and spare then old.hash, old.cells = false, false end
      copy.cells, copy.size = core.copy_cells(grid, spare)
    else
      copy.clone = grid:clone()
      copy.size = copy.clone.bytes
    end
    copies[slot] = copy
  end
  copy.users = copy.users + 1
  return copy, is_new
end

---@param grid wend.Grid
---@param copy wend.GridCopy
function grids.put_back(grid, copy)
  if copy.clone and select(2, core.grid_hashes(grid)) ~= copy.hash then core.grid_assign(grid, copy.clone) end
  copies_of(grid)[copy.clone and "of_all" or "of_cells"] = copy
  core.grid_state(grid).listed_at = select(2, core.grid_hashes(grid))
end

return grids
