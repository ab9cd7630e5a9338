-- What bin/wend runs.
local status = require("wend.cli.main")(arg)
io.stdout:flush()
require("wend.system").release_interrupts()
if status ~= 0 then os.exit(status, true) end -- Lua 5.1 closes its state only if the script returns.
