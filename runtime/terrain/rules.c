#include "terrain/rules.h"

#include "base/random.h"

static const size_t ROW_SIZES[] = {sizeof(wd_terrain), sizeof(wd_class), sizeof(wd_class_cost), sizeof(wd_portal)};
_Static_assert(sizeof(wd_portal) == 2 * sizeof(double) + 6 * sizeof(int) + sizeof(wd_class_bits), "it has no padding");

static char *row_at(const wd_rules *rules, wd_rule_kind kind, size_t at)
{
    return (char *)rules->lists[kind].items + at * ROW_SIZES[kind];
}

bool wd_make_name(wd_name name, const char *text)
{
    size_t length = text ? strlen(text) : 0;
    memset(name, 0, sizeof(wd_name));
    if (length == 0 || length > WEND_MAX_NAME) return false;
    memcpy(name, text, length + 1);
    return true;
}

bool wd_is_sound_name(const wd_name name)
{
    wd_name again;
    return !name[WEND_MAX_NAME] && wd_make_name(again, (const char *)name) && !memcmp(again, name, sizeof again);
}

uint64_t wd_key_of(const wd_name name) { return name[0] ? wd_mix(wd_digest(0, name, sizeof(wd_name))) | 1 : 0; }

uint32_t wd_rule_number(const wd_rules *rules, wd_rule_kind kind, const char *name)
{
    for (uint32_t at = 0; name && at < rules->lists[kind].count; at++)
        if (strcmp(row_at(rules, kind, at), name) == 0) return at + 1;
    return 0;
}

const char *wd_rule_name(const wd_rules *rules, wd_rule_kind kind, size_t number)
{
    return number > 0 && number <= rules->lists[kind].count ? row_at(rules, kind, number - 1) : NULL;
}

static size_t seek(const wd_rules *rules, wd_rule_kind kind, size_t offset, uint32_t key)
{
    size_t low = 0, high = rules->lists[kind].count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        uint32_t found;
        memcpy(&found, row_at(rules, kind, middle) + offset, sizeof found);
        *(found < key ? &low : &high) = middle + (found < key);
    }
    return low;
}

size_t wd_first_class_cost(const wd_rules *rules, uint32_t owner)
{
    return seek(rules, WD_CLASS_COSTS, offsetof(wd_class_cost, owner), owner);
}

size_t wd_seek_portal(const wd_rules *rules, wend_portal_id id)
{
    return seek(rules, WD_PORTALS, offsetof(wd_portal, id), id);
}

const wd_portal *wd_find_portal(const wd_rules *rules, wend_portal_id id)
{
    size_t at = wd_seek_portal(rules, id);
    const wd_portal *portals = rules->lists[WD_PORTALS].items;
    return at < rules->lists[WD_PORTALS].count && portals[at].id == id ? &portals[at] : NULL;
}

void wd_list_prices(const wd_rules *rules, uint32_t class_number, wd_prices prices)
{
    const wd_terrain *terrains = rules->lists[WD_TERRAINS].items;
    const wd_class_cost *own = rules->lists[WD_CLASS_COSTS].items;
    memset(prices, 0, sizeof(wd_prices));
    for (size_t i = 0; i < rules->lists[WD_TERRAINS].count; i++)
        prices[i + 1] = (wd_price){terrains[i].cost, terrains[i].route_cost};
    for (size_t at = wd_first_class_cost(rules, class_number);
         at < rules->lists[WD_CLASS_COSTS].count && own[at].owner == class_number; at++) {
        uint32_t last = own[at].terrain ? own[at].terrain : WEND_MAX_TERRAINS; // The default comes first.
        for (uint32_t terrain = own[at].terrain; terrain <= last; terrain++)
            prices[terrain] = (wd_price){own[at].cost, own[at].route_cost};
    }
}

// A sum, so that an edit can keep it current. Only terrains and classes go by their place.
static uint64_t digest_rows(const wd_rules *rules, wd_rule_kind kind, size_t first, size_t count)
{
    uint64_t sum = 0;
    for (size_t at = first; at < first + count; at++)
        sum += wd_mix(wd_digest(kind <= WD_CLASSES ? at : 0, row_at(rules, kind, at), ROW_SIZES[kind]));
    return sum;
}

wend_status wd_reserve_rules(wd_heap *heap, wd_rules *rules, wd_rule_kind kind, size_t more)
{
    return wd_array_reserve(heap, &rules->lists[kind], ROW_SIZES[kind], more);
}

void wd_splice_rules(wd_rules *rules, wd_rule_kind kind, size_t at, size_t removed, const void *rows, size_t added)
{
    size_t *count = &rules->lists[kind].count, size = ROW_SIZES[kind];
    if (removed + added == 0) return;
    rules->digest -= digest_rows(rules, kind, at, removed);
    memmove(row_at(rules, kind, at + added), row_at(rules, kind, at + removed), (*count - at - removed) * size);
    if (added > 0) memcpy(row_at(rules, kind, at), rows, added * size);
    *count += added - removed;
    rules->digest += digest_rows(rules, kind, at, added);
}

wend_status wd_reserve_copy(wd_heap *heap, wd_rules *to, const wd_rules *from)
{
    for (wd_rule_kind kind = WD_TERRAINS; kind < WD_RULE_KINDS; kind++)
        if (from->lists[kind].count > to->lists[kind].count)
            WD_TRY(wd_reserve_rules(heap, to, kind, from->lists[kind].count - to->lists[kind].count));
    return WEND_OK;
}

void wd_copy_rules(wd_rules *to, const wd_rules *from)
{
    for (wd_rule_kind kind = WD_TERRAINS; kind < WD_RULE_KINDS; kind++) {
        size_t count = to->lists[kind].count = from->lists[kind].count;
        if (count > 0) memmove(to->lists[kind].items, from->lists[kind].items, count * ROW_SIZES[kind]);
    }
    to->last_portal = from->last_portal;
    to->digest = from->digest;
}

void wd_free_rules(wd_heap *heap, wd_rules *rules)
{
    for (wd_rule_kind kind = WD_TERRAINS; kind < WD_RULE_KINDS; kind++) WD_FREE_ARRAYS(heap, &rules->lists[kind]);
}

static bool is_sound_row(const wd_rules *rules, wd_rule_kind kind, size_t at, int width, int height)
{
    const void *row = row_at(rules, kind, at);
    const wd_terrain *terrain = row;
    const wd_class_cost *cost = row;
    const wd_portal *portal = row;
    switch (kind) {
    case WD_CLASS_COSTS:
        return wd_is_cost_pair(cost->cost, cost->route_cost) && cost->owner <= rules->lists[WD_CLASSES].count &&
               cost->terrain <= rules->lists[WD_TERRAINS].count &&
               (at == 0 || (cost[-1].owner << 8 | cost[-1].terrain) < (cost->owner << 8 | cost->terrain));
    case WD_PORTALS:
        return (at == 0 || portal[-1].id < portal->id) && portal->i0 < width && portal->i1 < width &&
               portal->j0 < height && portal->j1 < height && (portal->i0 != portal->i1 || portal->j0 != portal->j1);
    default:
        return wd_is_sound_name(row) && wd_rule_number(rules, kind, row) == at + 1 &&
               (kind == WD_CLASSES || wd_is_cost_pair(terrain->cost, terrain->route_cost));
    }
}

void wd_walk_rules(wd_walk *walk, wd_rules *rules, const char *const tables[WD_RULE_KINDS], int width, int height)
{
    static const size_t most[] = {WEND_MAX_TERRAINS, WEND_MAX_CLASSES, SIZE_MAX, WEND_MAX_PORTALS};
    const wd_schema *schemas[] = {wd_terrain_schema(), wd_class_schema(), wd_class_cost_schema(), wd_portal_schema()};
    for (wd_rule_kind kind = WD_TERRAINS; kind < WD_RULE_KINDS; kind++) {
        if (wd_is_reading(walk) && !wd_has_table(walk, tables[kind])) continue;
        wd_walk_array(walk, tables[kind], schemas[kind], &rules->lists[kind]);
        size_t count = rules->lists[kind].count;
        for (size_t at = 0; wd_has_read(walk) && at < count; at++)
            wd_walk_on(walk, wd_sound_if(count <= most[kind] && is_sound_row(rules, kind, at, width, height)));
        if (wd_has_read(walk)) rules->digest += digest_rows(rules, kind, 0, count);
    }
}
