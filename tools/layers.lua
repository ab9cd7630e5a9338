-- Checks the layers of docs/architecture.md: a runtime file may name only its own folder and those of lower layers,
-- whether by an include, by `struct NAME`, or by a public handle whose struct lies higher. Only order/ may name a kind
-- of order.
local ROWS = {
  "base", "state", "agents terrain", "motion nav spatial track", "crowd route", "traffic group", "order", "sim",
  "api kernels",
}
local MAY_NAME_KINDS = { order = true, include = true, ["runtime/state/legacy.c"] = true }

local row_of = {}
for row, folders in ipairs(ROWS) do
  for folder in folders:gmatch "%S+" do row_of[folder] = row end
end

local function folder_of(path) return path:match "runtime/(%w+)/" end

local function code_of(path)
  local file = assert(io.open(path))
  local text = file:read "*a"
  file:close()
  return (text:gsub("/%*.-%*/", ""):gsub("//[^\n]*", ""))
end

local home_of = {}
for _, path in ipairs(arg) do
  local code = code_of(path)
  for name in code:gmatch "struct ([%w_]+) {" do
    if path:find "%.h$" then home_of[name] = folder_of(path) end
  end
  for name in code:gmatch "WD_RECORD%(([%w_]+)," do home_of[name] = folder_of(path) end
end

local faults = 0
local function fault(path, message, ...)
  io.stderr:write(path, ": ", message:format(...), "\n")
  faults = faults + 1
end

local function check_rows(path, folder, code)
  for other in code:gmatch '#include "([%w.]+)/' do
    local is_below = row_of[other] and row_of[other] < row_of[folder]
    if not (is_below or other == folder or other == "wend") then fault(path, "may not include %s/", other) end
  end
  for _, pattern in ipairs { "struct%s+([%w_]+)", "%f[%w_](wend_[%w_]+)" } do
    for name in code:gmatch(pattern) do
      local home = home_of[name]
      if (row_of[home] or 0) > row_of[folder] then fault(path, "may not name %s, of %s/", name, home) end
    end
  end
end

for _, path in ipairs(arg) do
  local folder, code = folder_of(path), code_of(path)
  if row_of[folder] then
    check_rows(path, folder, code)
  elseif folder ~= "include" then
    fault(path, "is in no folder of the layers")
  end
  if not (MAY_NAME_KINDS[folder] or MAY_NAME_KINDS[path]) then
    for name in code:gmatch "WEND_ORDER_[%u_]+" do fault(path, "only order/ may name %s", name) end
  end
end
os.exit(faults == 0 and 0 or 1)
