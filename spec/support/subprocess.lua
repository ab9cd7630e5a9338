-- Runs Lua in another process, for what is fixed at start-up: the VM and its environment.
local subprocess = {}

local function quote(word) return "'" .. word:gsub("'", [['\'']]) .. "'" end

local function output_of(command)
  local pipe = assert(io.popen(command .. " 2>&1"))
  local output = pipe:read "*a"
  pipe:close()
  return output
end

-- `environment` is shell assignments, such as "WEND_SIMD=sse2".
function subprocess.on_this_vm(code, environment)
  local lua = os.getenv "WEND_LUA" or require("spec.support.vm").command
  return output_of(("%s %s -e %s"):format(environment or "", quote(lua), quote(code)))
end

function subprocess.on_other_vm(code, environment)
  return output_of(("%s tools/lua %s -e %s"):format(environment or "", jit and "5.4" or "5.1", quote(code)))
end

return subprocess
