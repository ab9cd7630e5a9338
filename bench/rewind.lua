-- Scene "rewind": checkpoints and saves of scripted agents, on both VMs.
local measure = require "bench.measure"

local SAVE_TARGETS = { ["5.1"] = 85, ["5.4"] = 203 } -- Milliseconds: a third of what format 2 took.

for _, vm in ipairs { { "5.1", "LuaJIT" }, { "5.4", "Lua 5.4" } } do
  local version = vm[1]
  local core, scene, checkpoint, rollback, first, later =
    measure.command("tools/lua %s bench/rewind/round.lua", version)
  measure.heading(("a rollback of 200 scripted avoiders on a 512 x 512 grid, on %s"):format(vm[2]))
  measure.row("snapshot, restore and 8 ticks, with no scripts", core, "ms")
  measure.row("checkpoint, rollback and 8 ticks", scene, "ms")
  measure.row("  the checkpoint", checkpoint, "ms")
  measure.row("  the rollback", rollback, "ms")
  measure.goal("the one as a multiple of the other", scene / core, "x", "at most", 3)
  measure.row("memory of the first checkpoint", first, "KiB")
  measure.goal("memory of the next (the grid's cells are 1024)", later, "KiB", "at most", 512)

  measure.heading(("a save of 10,000 scripted agents, on %s"):format(vm[2]))
  for _, style in ipairs { "steps", "coroutines" } do
    local save, size, load = measure.command("tools/lua %s bench/rewind/save.lua %s", version, style)
    measure.goal("scene:save(), with " .. style, save, "ms", "at most", SAVE_TARGETS[version])
    measure.row("  its size", size, "MiB")
    measure.row("  loading it", load, "ms")
  end

  local growth, memory = measure.command(
    [[tools/lua %s -e 'print(require("spec.support.guesses").memory_growth(100000))']], version)
  measure.heading(("100,000 wrong guesses, on %s"):format(vm[2]))
  measure.row("memory in the second 20,000", memory / 1024, "KiB")
  measure.goal("its growth by the last 20,000", 100 * growth / memory, "%", "at most", 2)
end
