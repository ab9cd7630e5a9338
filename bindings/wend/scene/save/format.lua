-- A save's bytes: named sections, one of which is a flat list of records. docs/formats.md describes them.
local bytes = require "wend.scene.save.bytes"
local core = require "wend.core"
local fault = require "wend.map.fault"
local kinds = require "wend.scene.kinds"

local MAGIC, VERSION, HEADER_BYTES, CHECKSUM_BYTES = "WENDSAVE", 4, 16, 4
local MAX_BYTES, MAX_RECORDS = 2 ^ 30, 2 ^ 24
local TRUE, SMALL, STRING = 2, 3, 6 -- As in bindings/lua/save.h.

---An object. A value is nil, a boolean, a number, a string or another record.
---@class wend.SaveRecord
---@field kind string
---@field saved table<string, any> Values, and lists of them with their length in `n`, by the names of their fields.
---@field object? any What it stands for, once a load has made that.
---@field n integer Up to format 3, it is a list of so many values.
---@field [integer] any

local format = {}

---@param text string
---@return boolean
function format.is_save(text) return text:sub(1, #MAGIC) == MAGIC end

---@param size number
---@param records number
local function check_limits(size, records)
  if size > MAX_BYTES then fault.raise("it is larger than the limit of 1 GiB for a save") end
  if records > MAX_RECORDS then fault.raise("it has more than the limit of 16 million objects for a save") end
end
format.check_limits = check_limits

---@return string section The name of each kind, and those of its fields.
local function list_kinds()
  local values = {}
  for _, kind in ipairs(kinds.all) do
    values[#values + 1] = kind.name
    values[#values + 1] = #kind.saved
    for _, field in ipairs(kind.saved) do
      values[#values + 1] = field.name
      values[#values + 1] = field.list == true
    end
  end
  return core.snapshot_string(core.encode(values, 1, #values, {}, {}, false, false, 0))
end

---@param snapshot string
---@param records string
---@param count integer
---@return string
function format.write(snapshot, records, count)
  local parts = {
    "", bytes.text "snapshot", bytes.u32(#snapshot), snapshot, bytes.text "kinds", bytes.text(list_kinds()),
    bytes.text "objects", bytes.u32(4 + #records), bytes.u32(count), records,
  }
  local size, sum = HEADER_BYTES + CHECKSUM_BYTES, 1
  for _, part in ipairs(parts) do size = size + #part end
  check_limits(size, count)
  parts[1] = MAGIC .. bytes.u32(VERSION) .. bytes.u32(size)
  for _, part in ipairs(parts) do sum = core.adler32(part, #part, sum) end
  parts[#parts + 1] = bytes.u32(sum)
  return table.concat(parts)
end

---@param text string
---@return table<string, string> sections
---@return integer version
local function read_sections(text)
  if text == "" or text:sub(1, #MAGIC) ~= MAGIC:sub(1, #text) then fault.raise("it is not a wend save") end
  check_limits(#text, 0)
  local reader, sections, last = bytes.reader(text), {}, #text - CHECKSUM_BYTES
  reader:skip(#MAGIC)
  local version = reader:u32()
  if version > VERSION then
    fault.raise("it is of format version %d, from a newer wend; this one reads up to version %d", version, VERSION)
  end
  local size = reader:u32()
  if size > #text then fault.raise("it is cut short: %d bytes of %d", #text, size) end
  local is_whole = version > 0 and size == #text and last >= HEADER_BYTES
  if not is_whole or text:sub(last + 1) ~= bytes.u32(core.adler32(text, last, 1)) then
    fault.raise("it is damaged: its size or checksum is wrong")
  end
  while reader.at <= last do
    local name = reader:text()
    if sections[name] then fault.raise("it has two sections %s", fault.show(name)) end
    sections[name] = reader:text()
  end
  if reader:left() ~= CHECKSUM_BYTES then fault.raise("its last section runs into the checksum") end
  return sections, version
end

---@param reader wend.ByteReader
---@return integer
local function read_count(reader)
  if reader:u8() ~= SMALL then fault.raise("it is damaged: a count is not a whole number") end
  return reader:u32()
end

---@param reader wend.ByteReader
---@return string
local function read_name(reader)
  if reader:u8() ~= STRING then fault.raise("it is damaged: a name is not a string") end
  return reader:text()
end

---@param section string
---@return (string|boolean)[][] layouts As `core.decode` takes them.
local function read_kinds(section)
  local reader, layouts = bytes.reader(section), {}
  while reader:left() > 0 do
    local layout = { read_name(reader) } ---@type (string|boolean)[]
    for at = 1, read_count(reader) do layout[2 * at], layout[2 * at + 1] = read_name(reader), reader:u8() == TRUE end
    layouts[#layouts + 1] = layout
  end
  return layouts
end

---@param text string
---@return string snapshot
---@return wend.SaveRecord[] records
---@return integer version
function format.read(text)
  local sections, version = read_sections(text)
  for _, name in ipairs { "snapshot", "objects", version > 3 and "kinds" or nil } do
    if not sections[name] then fault.raise("it has no section '%s'", name) end
  end
  local reader = bytes.reader(sections.objects)
  local count, layouts = reader:u32(), version > 3 and read_kinds(sections.kinds)
  check_limits(0, count)
  local ok, records = pcall(core.decode, sections.objects:sub(reader.at), count, layouts)
  if not ok then fault.raise("%s", tostring(records)) end
  return sections.snapshot, records, version
end

return format
