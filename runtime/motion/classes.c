#include "motion/classes.h"

#include "agents/changes.h"

uint32_t wd_class_index(const wd_store *store, uint64_t key)
{
    for (uint32_t at = 0; key && at < store->classes.count; at++)
        if (WD_ITEMS(wd_known_class, store->classes)[at].key == key) return at + 1;
    return 0;
}

uint32_t wd_class_as_set(const wd_store *store, uint32_t slot)
{
    const wd_change *change = wd_change_of(store, slot);
    return change && change->class_flips ? wd_class_index(store, wd_class_key(store, slot) ^ change->class_flips)
                                         : wd_class_of(store, slot);
}

static wend_status use_columns(wd_store *store)
{
    WD_TRY(wd_store_use(store, WD_COLUMN_cost));
    WD_TRY(wd_store_use(store, WD_COLUMN_class_key));
    return wd_store_use(store, WD_COLUMN_class_index);
}

wend_status wd_use_class(wd_store *store, const char *name, uint64_t *key)
{
    *key = 0;
    if (!name) return WEND_OK;
    if (!store->grid) return WEND_UNKNOWN_CLASS;
    wd_cells *cells;
    WD_TRY(wd_open_class(store->grid, name, &cells));
    wd_known_class known = {.key = *key = wd_key_of(cells->class_name), .cells = cells};
    if (wd_class_index(store, *key)) return WEND_OK;
    WD_TRY(use_columns(store));
    WD_TRY(wd_array_reserve(&store->heap, &store->classes, sizeof known, 1));
    memcpy(known.name, cells->class_name, sizeof known.name);
    WD_PUSH(wd_known_class, store->classes) = known;
    return WEND_OK;
}

void wd_take_class(wd_store *store, uint32_t slot, uint64_t key)
{
    if (key == wd_class_key(store, slot)) return;
    store->class_key[slot] = key;
    store->class_index[slot] = wd_class_index(store, key);
}

wend_status wd_open_classes(const wd_store *store, wend_grid *grid)
{
    for (size_t at = 0; at < store->classes.count; at++)
        WD_TRY(wd_open_view(grid, WD_ITEMS(wd_known_class, store->classes)[at].name, NULL));
    return WEND_OK;
}

void wd_bind_classes(wd_store *store)
{
    for (size_t at = 0; at < store->classes.count; at++) {
        wd_known_class *known = WD_ITEMS(wd_known_class, store->classes) + at;
        known->cells = store->grid ? wd_view_of(store->grid, known->name) : NULL;
    }
}

static wend_status take_stock(wd_store *store)
{
    for (size_t at = 0; at < store->classes.count; at++) {
        wd_known_class *known = WD_ITEMS(wd_known_class, store->classes) + at;
        WD_REQUIRE(wd_is_sound_name(known->name));
        known->key = wd_key_of(known->name);
    }
    if (store->classes.count > 0) WD_TRY(use_columns(store));
    for (uint32_t slot = 0; store->class_key && slot < store->count; slot++) {
        uint32_t index = wd_class_index(store, store->class_key[slot]);
        WD_REQUIRE(index || !store->class_key[slot]);
        if (index) store->class_index[slot] = index;
    }
    for (size_t i = 0; i < store->changes.count; i++) {
        const wd_change *change = WD_ITEMS(wd_change, store->changes) + i;
        uint64_t key = wd_class_key(store, wd_store_seek(store, change->agent)) ^ change->class_flips;
        WD_REQUIRE(!key || wd_class_index(store, key));
    }
    return WEND_OK;
}

void wd_walk_classes(wd_walk *walk, wd_store *store)
{
    wd_walk_array(walk, "class.known", wd_known_class_schema(), &store->classes);
    if (wd_has_read(walk)) wd_walk_on(walk, take_stock(store));
}
