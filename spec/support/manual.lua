-- The README and docs/, read for the names that they show as code.
local manual = {}

local function output_of(command)
  local pipe = assert(io.popen("exec env -u LD_PRELOAD " .. command))
  local output = pipe:read "*a"
  pipe:close()
  return output
end

function manual.read(path)
  local file = io.open(path, "rb")
  if not file then return nil end
  local text = file:read "*a" or "" -- A folder has none.
  file:close()
  return text
end

-- Texts by path.
function manual.files(pattern)
  local files = {}
  for path in output_of("ls " .. pattern):gmatch "[^\n]+" do files[path] = manual.read(path) end
  return files
end

manual.pages = manual.files "README.md docs/*.md"

-- The code spans of each table row and paragraph. An example does not explain a name, so blocks are left out.
local function passages(text)
  local all = {}
  for passage in (text:gsub("```.-```", ""):gsub("\n|", "\n\n|") .. "\n\n"):gmatch "(.-)\n\n" do
    all[#all + 1] = {}
    for span in passage:gmatch "`([^`]+)`" do table.insert(all[#all], span) end
  end
  return all
end

-- Two sets: every word in a code span, and every "owner.member" or "owner:member". In "`grid:set`, `:fill`" the second
-- has the owner of the first.
function manual.names_in(text)
  local words, members = {}, {}
  for _, spans in ipairs(passages(text)) do
    local last_owner = ""
    for _, span in ipairs(spans) do
      for word in span:gmatch "[%w_-]+" do words[word] = true end
      for owner, member in span:gmatch "%f[%w_.:]([%a_]*)([.:][%a_][%w_]*)" do
        last_owner = owner == "" and last_owner or owner
        members[last_owner .. member] = true
      end
    end
  end
  return words, members
end

return manual
