std = "min"
read_globals = {
  "unpack", "jit", "setfenv", "loadstring", "rawlen",
  table = { fields = { "unpack" } },
  math = { fields = { "type", "tointeger" } },
  package = { fields = { "searchers", "loaders", "searchpath" } },
  debug = { fields = { "upvalueid", "upvaluejoin" } },
}
max_line_length = 120
exclude_files = { "build" }
include_files = { "**/*.lua", "*.rockspec", ".luacheckrc", ".busted" }
files["**/*_spec.lua"] = { std = "+busted" }
files["spec/packaging.lua"] = { std = "+busted" }
files["*.rockspec"] = { std = "rockspec", globals = { "package" } }
files["spec/support"] = { std = "+busted" }
files["bindings/types"] = { unused_args = false, ignore = { "241/core" } }
files["examples/love"] = { globals = { "love" } }

local premake = {
  "workspace", "solution", "project", "configurations", "configuration", "filter", "location", "kind", "language",
  "files", "flags", "defines", "includedirs", "libdirs", "links", "buildoptions", "linkoptions", "optimize", "objdir",
  "targetdir", "targetname", "targetprefix", "targetextension", "newoption", "_OPTIONS",
}
files["premake5.lua"] = { read_globals = { os = { fields = { "isfile" } }, (table.unpack or unpack)(premake) } }
files["tools/premake4_shim.lua"] = { globals = premake }
