// The first difference between two worlds. Causes come before effects: the tick, then who is there and what has been
// set on them, then all other state, and last the world's counters.
#include "agents/changes.h"
#include "sim/world.h"

#include <stdio.h>

typedef struct comparison {
    wend_world *world, *other;
    char *text;
    size_t size;
} comparison;

static bool say_if_different(const comparison *c, const char *owner, const char *field, double ours, double theirs)
{
    wd_entry entry = {.field = field, .elements = 1, .scalar = WD_F64};
    uint64_t others;
    memcpy(&entry.bits, &ours, sizeof ours);
    memcpy(&others, &theirs, sizeof theirs);
    if (entry.bits != others) wd_describe_difference(c->text, c->size, owner, &entry, others);
    return entry.bits != others;
}

// What a script reads, which the state keeps apart from what is in force until the next tick.
static bool say_settings(const comparison *c, wend_agent_id id, const char *owner)
{
    static const char *const names[WD_SETTINGS] = {"speed", "accel",    "radius",     "time_scale", "heading",
                                                   "avoid", "priority", "keep_place", "turn_rate"};
    for (int setting = 0; setting < WD_SETTINGS; setting++) {
        double ours = 0, theirs = 0;
        if (setting == WEND_HEADING || !names[setting]) continue; // Motion turns it, so it is seldom the cause.
        wend_agent_get(c->world, id, (wend_setting)setting, &ours);
        wend_agent_get(c->other, id, (wend_setting)setting, &theirs);
        if (ours != theirs) return say_if_different(c, owner, names[setting], ours, theirs);
    }
    const char *ours = wend_agent_class(c->world, id), *theirs = wend_agent_class(c->other, id);
    if (ours && theirs ? strcmp(ours, theirs) == 0 : ours == theirs) return false;
    snprintf(c->text, c->size, "%s: class is %s, and %s in the other", owner, ours ? ours : "none",
             theirs ? theirs : "none");
    return true;
}

static bool say_agents(const comparison *c)
{
    for (wend_agent_id id = 0;;) {
        wend_agent_id theirs = wend_world_next_agent(c->other, id, NULL);
        id = wend_world_next_agent(c->world, id, NULL);
        if (!id && !theirs) return false;
        const bool is_ours = id && (!theirs || id <= theirs);
        char owner[32];
        snprintf(owner, sizeof owner, "agent %llu", (unsigned long long)(is_ours ? id : theirs));
        if (id != theirs) snprintf(c->text, c->size, "%s is %s in the other", owner, is_ours ? "missing" : "only");
        if (id != theirs || say_settings(c, id, owner)) return true;
    }
}

static bool starts_with(const char *text, const char *start) { return strncmp(text, start, strlen(start)) == 0; }

static void say_entry(const comparison *c, const wd_entry *entry, uint64_t others)
{
    const wend_grid *grid = c->world->state.store.grid;
    char owner[64];
    if (starts_with(entry->table, "agent.")) {
        wend_agent_id id = wend_world_next_agent(c->world, 0, NULL);
        for (size_t row = 0; id && row < entry->row; row++) id = wend_world_next_agent(c->world, id, NULL);
        snprintf(owner, sizeof owner, "agent %llu", (unsigned long long)id);
    } else if (grid && (starts_with(entry->table, "grid.cost") || starts_with(entry->table, "grid.terrain"))) {
        const size_t width = (size_t)grid->cells.width;
        snprintf(owner, sizeof owner, "cell (%u, %u)", (unsigned)(entry->row % width), (unsigned)(entry->row / width));
    } else if (strcmp(entry->table, "world") == 0 || strcmp(entry->table, "grid") == 0) {
        snprintf(owner, sizeof owner, "%s", entry->table);
    } else {
        snprintf(owner, sizeof owner, "%s %llu", entry->table, (unsigned long long)entry->row);
    }
    wd_describe_difference(c->text, c->size, owner, entry, others);
}

// The entries from the first whose table's name starts so.
static wd_array from_table(wd_array entries, const char *start)
{
    while (entries.count > 0 && !starts_with(WD_ITEMS(wd_entry, entries)->table, start))
        entries = (wd_array){.items = WD_ITEMS(wd_entry, entries) + 1, .count = entries.count - 1};
    return entries;
}

static void say_difference(const comparison *c, const wd_array *ours, const wd_array *theirs)
{
    static const char *const starts[] = {"grid", "agent.", ""}; // The grid comes last in a listing.
    const double tick = (double)c->world->state.store.tick, others_tick = (double)c->other->state.store.tick;
    if (say_if_different(c, "world", "tick", tick, others_tick) || say_agents(c)) return;
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        const wd_array our_part = from_table(*ours, starts[i]), their_part = from_table(*theirs, starts[i]);
        wd_entry entry;
        uint64_t others;
        if (!wd_find_difference(&our_part, &their_part, &entry, &others)) continue;
        say_entry(c, &entry, others);
        return;
    }
}

wend_status wend_world_compare(wend_world *world, wend_world *other, char *text, size_t size)
{
    if (!other || !text || size == 0) return WEND_BAD_ARGUMENT;
    wd_walk ours = {.mode = WD_LISTING, .heap = &world->state.store.heap}, theirs = ours;
    wd_walk_world(&ours, world, world);
    wd_walk_world(&theirs, other, other);
    *text = 0;
    if (wd_walk_on(&ours, theirs.status))
        say_difference(&(comparison){world, other, text, size}, &ours.entries, &theirs.entries);
    wd_end_walk(&theirs);
    return wd_end_walk(&ours);
}
