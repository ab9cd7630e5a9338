-- The Lua that runs the specs.
local version, is_plain_51 = _VERSION:match "%d+%.%d+", require("wend.vm").is_plain_51

return {
  version = version,
  is_plain_51 = is_plain_51,
  command = jit and "luajit" or "lua" .. version,
  name = is_plain_51 and "plain5.1" or version, -- For tools/lua.
}
