-- A save's bytes: named sections, one of which is a flat list of records. docs/formats.md describes them.
local bytes = require "wend.scene.save.bytes"
local core = require "wend.core"
local fault = require "wend.map.fault"
local kinds = require "wend.scene.kinds"

local MAGIC, VERSION, HEADER_BYTES, CHECKSUM_BYTES = "WENDSAVE", 4, 16, 4
local MAX_BYTES, MAX_RECORDS = 2 ^ 30, 2 ^ 24
local NIL, TRUE, SMALL, INTEGER, FLOAT, STRING, REFERENCE = 0, 2, 3, 4, 5, 6, 7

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
---@param record_at fun(id: integer): wend.SaveRecord
---@return any
local function decode(reader, record_at)
  local tag = reader:u8()
  if tag == STRING then return reader:text() end
  if tag == REFERENCE then return record_at(reader:u32()) end
  if tag == SMALL then return reader:u32() end
  if tag == FLOAT then return reader:f64() end
  if tag == INTEGER then return reader:i64() end
  if tag == NIL then return nil end
  if tag > REFERENCE then fault.raise("it has a value of the unknown type %d", tag) end
  return tag == TRUE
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
---@return { name: string, [integer]: { name: string, is_list: boolean } }[] layouts
local function read_kinds(section)
  local reader, layouts = bytes.reader(section), {}
  while reader:left() > 0 do
    local layout = { name = read_name(reader) }
    for at = 1, read_count(reader) do layout[at] = { name = read_name(reader), is_list = reader:u8() == TRUE } end
    layouts[#layouts + 1] = layout
  end
  return layouts
end

---@param reader wend.ByteReader
---@param record wend.SaveRecord
---@param record_at fun(id: integer): wend.SaveRecord
---@param layouts table[]
local function read_named(reader, record, record_at, layouts)
  local layout = layouts[read_count(reader)] or fault.raise("it is damaged: an object is of no kind")
  record.kind = layout.name
  for _, field in ipairs(layout) do
    if field.is_list then
      local list = { n = read_count(reader) }
      for at = 1, list.n do list[at] = decode(reader, record_at) end
      record.saved[field.name] = list
    else
      record.saved[field.name] = decode(reader, record_at)
    end
  end
end

---@param reader wend.ByteReader
---@param record wend.SaveRecord
---@param record_at fun(id: integer): wend.SaveRecord
local function read_by_position(reader, record, record_at)
  record.kind = reader:text()
  record.n = reader:u32()
  for at = 1, record.n do record[at] = decode(reader, record_at) end
end

---Nothing is allocated on the word of a count, so memory stays in proportion to the text.
---@param text string
---@return string snapshot
---@return wend.SaveRecord[] records
---@return integer version
function format.read(text)
  local sections, version = read_sections(text)
  for _, name in ipairs { "snapshot", "objects", version > 3 and "kinds" or nil } do
    if not sections[name] then fault.raise("it has no section '%s'", name) end
  end
  local reader, records = bytes.reader(sections.objects), {}
  local count, layouts = reader:u32(), version > 3 and read_kinds(sections.kinds)
  check_limits(0, count)
  local function record_at(id)
    if id < 1 or id > count then fault.raise("it refers to object %d of %d", id, count) end
    records[id] = records[id] or { saved = {} }
    return records[id]
  end
  for id = 1, count do
    local record = record_at(id)
    if layouts then read_named(reader, record, record_at, layouts) else read_by_position(reader, record, record_at) end
  end
  if reader:left() > 0 then fault.raise("it has bytes after its last object") end
  return sections.snapshot, records, version
end

return format
