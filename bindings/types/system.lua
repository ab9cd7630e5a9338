---@meta wend.system
-- What the command needs of the process: bindings/system.

local system = {}

---From now on, SIGINT and SIGTERM are noted for `interrupted`. If that is not asked within a second of one, the
---process exits with status 130.
function system.catch_interrupts() end

---Lets those signals end the process again.
function system.release_interrupts() end

---@return boolean
function system.interrupted() end

---@return boolean
function system.stderr_is_terminal() end

---Waits until a file's contents, or a folder's names, are on the disk.
---@param path string
---@return true? ok
---@return string? message
function system.sync(path) end

---@param path string
---@return string? target What the symbolic link says, or nil if the path is not one.
function system.read_link(path) end

---@param seconds number Real seconds, below 1.
function system.sleep(seconds) end

---Hooks this thread, and coroutines made from now on, so that the user's code raises once the deadline has passed.
function system.watch_scripts() end

---@param seconds? number Of processor time, from now. Nil lifts the deadline.
function system.set_deadline(seconds) end

---Grants the seconds of the last `set_deadline` anew.
function system.renew_deadline() end

return system
