-- A save's bytes: named sections, one of which is a flat list of records. docs/formats.md describes them.
local bytes = require "wend.scene.save.bytes"
local fault = require "wend.map.fault"

local MAGIC, VERSION, HEADER_BYTES, CHECKSUM_BYTES = "WENDSAVE", 3, 16, 4
local MAX_BYTES, MAX_RECORDS = 2 ^ 30, 2 ^ 24
local NIL, FALSE, TRUE, SMALL, INTEGER, FLOAT, STRING, REFERENCE = 0, 1, 2, 3, 4, 5, 6, 7

local char = string.char

---An object. Each of its `n` values is nil, a boolean, a number, a string or another record.
---@class wend.SaveRecord
---@field kind string
---@field n integer
---@field id? integer Its place in the list, when it is written.
---@field object? any What it stands for.
---@field holder? wend.SaveRecord The record through which it was first reached, for messages.
---@field key? any Where in that.
---@field [integer] any

local format = {}

---@param number number
---@return boolean
local function is_integer(number)
  if math.type then return math.type(number) == "integer" end
  return number % 1 == 0 and math.abs(number) <= 2 ^ 53 and 1 / number ~= -math.huge
end

---@param value any
---@return string
local function encode(value)
  local kind = type(value)
  if kind == "string" then return char(STRING) .. bytes.text(value) end
  if kind == "table" then return char(REFERENCE) .. bytes.u32(value.id) end
  if kind ~= "number" then return char(value == nil and NIL or value and TRUE or FALSE) end
  if not is_integer(value) then return char(FLOAT) .. bytes.f64(value) end
  return value >= 0 and value < 2 ^ 32 and char(SMALL) .. bytes.u32(value) or char(INTEGER) .. bytes.i64(value)
end

---@param size number
---@param records number
local function check_limits(size, records)
  if size > MAX_BYTES then fault.raise("it is larger than the limit of 1 GiB for a save") end
  if records > MAX_RECORDS then fault.raise("it has more than the limit of 16 million objects for a save") end
end

---@param snapshot string
---@param records wend.SaveRecord[]
---@return string
function format.write(snapshot, records)
  local parts, size = { bytes.u32(#records) }, #snapshot
  for _, record in ipairs(records) do
    local values = { bytes.text(record.kind), bytes.u32(record.n) }
    for at = 1, record.n do values[at + 2] = encode(record[at]) end
    parts[#parts + 1] = table.concat(values)
    size = size + #parts[#parts]
    check_limits(size, #records)
  end
  local sections = table.concat {
    bytes.text "snapshot", bytes.text(snapshot), bytes.text "objects", bytes.text(table.concat(parts)),
  }
  size = HEADER_BYTES + #sections + CHECKSUM_BYTES
  check_limits(size, #records)
  local text = MAGIC .. bytes.u32(VERSION) .. bytes.u32(size) .. sections
  return text .. bytes.u32(bytes.adler32(text, #text))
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
  if not is_whole or text:sub(last + 1) ~= bytes.u32(bytes.adler32(text, last)) then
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

---Nothing is allocated on the word of a count, so memory stays in proportion to the text.
---@param text string
---@return string snapshot
---@return wend.SaveRecord[] records
---@return integer version
function format.read(text)
  local sections, version = read_sections(text)
  for _, name in ipairs { "snapshot", "objects" } do
    if not sections[name] then fault.raise("it has no section '%s'", name) end
  end
  local reader, records = bytes.reader(sections.objects), {}
  local count = reader:u32()
  check_limits(0, count)
  local function record_at(id)
    if id < 1 or id > count then fault.raise("it refers to object %d of %d", id, count) end
    records[id] = records[id] or {}
    return records[id]
  end
  for id = 1, count do
    local record = record_at(id)
    record.kind = reader:text()
    record.n = reader:u32()
    for at = 1, record.n do record[at] = decode(reader, record_at) end
  end
  if reader:left() > 0 then fault.raise("it has bytes after its last object") end
  return sections.snapshot, records, version
end

return format
