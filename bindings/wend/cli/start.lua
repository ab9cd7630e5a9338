-- What bin/wend runs.
local status = require("wend.cli.main")(arg)
io.stdout:flush()
os.exit(status)
