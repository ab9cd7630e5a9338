-- What the LuaLS annotations under bindings/ declare, whichever files they are in.
local manual = require "spec.support.manual"

local text = {}
for _, source in pairs(manual.files "$(find bindings -name '*.lua')") do text[#text + 1] = source end
text = table.concat(text, "\n")

-- `words` has every identifier of those files. A class is { parent =, fields = their declarations by name }.
local annotations = { words = {}, classes = {}, aliases = {}, option_tables = {}, results = {} }
for word in text:gmatch "%f[%w_]%a[%w_]*" do annotations.words[word] = true end

local class, returned, class_of_table = nil, "", {}
for line in text:gsub("\n%-%-%-|", "|"):gmatch "([^\n]*)\n" do
  local tag, name, rest = line:match "^%-%-%-@(%a+) ([%w_.]+)%??(.*)"
  if tag == "class" then
    class = annotations.classes[name] or { name = name, parent = rest:match "^: ([%w_.]+)", fields = {} }
    annotations.classes[name] = class
  elseif tag == "field" and class and not name:find "^_" then
    class.fields[name] = rest
  elseif tag == "alias" then
    annotations.aliases[name] = rest
  elseif tag == "param" and name == "options" then
    table.insert(annotations.option_tables, rest:match "^ (%b{})" or "")
  elseif tag == "return" then
    returned = returned .. " " .. name
  elseif not line:find "^%-%-%-" then
    if class then class_of_table[line:match "^local ([%w_]+) =" or ""] = class.name end
    -- The types that the functions of a class return, by its name.
    local owner = class_of_table[line:match "^function ([%w_]+)[.:]%a"]
    if owner then annotations.results[owner] = (annotations.results[owner] or "") .. returned end
    class, returned = nil, ""
  end
end

-- With those that it inherits.
function annotations.fields(name)
  local found = assert(annotations.classes[name], name .. " is not annotated")
  local fields = found.parent and annotations.fields(found.parent) or {}
  for field, declaration in pairs(found.fields) do fields[field] = declaration end
  return fields
end

return annotations
