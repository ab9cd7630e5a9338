-- The one description of each kind of object that a scene holds in Lua. A save, a checkpoint and a comparison all walk
-- these, and know no kind themselves.
--
-- To add state to a kind, add a field to its description in kinds/. Saves name their fields, so an older one gives it
-- its default. A field that has been released keeps its name.

---@class wend.FieldDescription
---@field [1] string? Its name in a save. One that has none is only for checkpoints: a load works it out again.
---@field key? string Where the object keeps it. A checkpoint copies every such key, and what it leads to.
---@field is? string Kinds, Lua types, "whole", "tick" or "any", with `|` between. A final `?` allows nil.
---@field none? false What the object has in the place of nil.
---@field default? any For a save that lacks it.
---@field list? boolean It is a list of such values, with its length in `n` if it may hold nil.
---@field get? fun(holder: any, save: wend.Gatherer, object: any): any Its value for a save, if not that of the key.
---@field set? fun(holder: any, value: any, load: wend.Reviver) With `get` and none, it is left to the kind.
---@field place? string|fun(at: integer, item: any): string For messages; `%s` is the object, and `%d` an item's number.
---@field is_setting? boolean It changes no outcome, so a comparison names it last.
---@field is_snapshot? boolean A comparison looks into it.
---@field may_be_unknown? boolean An older save lacks it, so a comparison takes nil for any value.
---@field is_lazy? boolean Reading it makes an empty table, so a comparison takes nil for one.

---@class wend.SavedField: wend.FieldDescription
---@field name string
---@field is string
---@field allows table<string, true>

---`saved` has a save's values by name. In `make` and `title`, those that are objects are still records.
---@class wend.Description
---@field name string Its metatable's `__name` is this after "wend.".
---@field fields wend.FieldDescription[]
---@field others? string Its remaining keys, which never change or which `resume` works out. A spec checks for any more.
---@field is_only_saved? boolean Its keys are not an object's, so a checkpoint copies none and a load sets none.
---@field owner? string[] The keys that lead to its world, or to one of that world's agents.
---@field holder? fun(object: any): table The table that has its keys, if it is a userdata.
---@field view? fun(object: any, save: wend.Gatherer): table What a save reads in the place of that table.
---@field place? fun(object: any): string What a save's messages call it, if the world itself holds it.
---@field title? fun(saved: table): string? Likewise for a comparison, which pairs the objects of one title.
---@field make? fun(load: wend.Reviver, saved: table): any Finds or makes its object for a load. Default: a table.
---@field fill? fun(load: wend.Reviver, saved: table, object: any) Once all are made, before its fields are set.
---@field attach? fun(load: wend.Reviver, saved: table, object: any) Once all have their fields.
---@field resume? fun(state: wend.State, object: any) Last of all, after a load and after a rollback.
---@field keep? fun(state: wend.State, old: any): any What a checkpoint holds of the kind, besides fields.
---@field release? fun(state: wend.State): any Ends those of the present; a rollback then brings the checkpoint's back.
---@field settle? fun(state: wend.State, kept: any, released: any, past: wend.World) Then, before `resume`.

---@class wend.Kind: wend.Description
---@field saved wend.SavedField[] The fields that have a name.
---@field number integer

local kinds = {}

---@type wend.Kind[], table<string, wend.Kind>
kinds.all, kinds.named = {}, {}

---@param field wend.SavedField
local function complete(field)
  field.name, field.allows = field[1], {}
  for word in field.is:gmatch "[%w_]+" do field.allows[word] = true end
  field.allows["nil"] = field.is:find "%?$" and true or field.allows.any
  field.place = field.place or ("the %s of %%s"):format((field.name:gsub("_", " ")))
end

for _, file in ipairs { "world", "scripts", "orders", "places", "remote", "values" } do
  for _, kind in ipairs(require("wend.scene.kinds." .. file)) do
    kind.saved, kind.number = {}, #kinds.all + 1
    for _, field in ipairs(kind.fields) do
      if field[1] then
        complete(field)
        table.insert(kind.saved, field)
      end
    end
    kinds.all[kind.number], kinds.named[kind.name] = kind, kind
  end
end

---@param field wend.SavedField
---@param at? integer For a list: the item's number.
---@param item? any
---@return string place In which `%s` is that of the object.
function kinds.place_in(field, at, item)
  local place = field.place
  if type(place) == "function" then return place(at or 0, item) end
  return (tostring(place):gsub("%%d", tostring(at)))
end

---@param place string Of the first object.
---@param steps string[] Back to front, each with `%s` for the place before it. The middle of a long way is left out.
---@return string
function kinds.place_after(place, steps)
  for at = #steps, 1, -1 do
    local is_skipped = #steps > 24 and at > 12 and at <= #steps - 12
    place = is_skipped and place:gsub("%.*$", "...", 1) or steps[at]:gsub("%%s", { ["%s"] = place }, 1)
  end
  return place
end

return kinds
