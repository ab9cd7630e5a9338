-- What bin/wend runs.
local status = require("wend.cli.main")(arg)
io.stdout:flush()
require("wend.system").release_interrupts()
os.exit(status, true)
