// The classes of a world's agents. An agent's state has the key of its class's name, and the store lists the names.
#pragma once

#include "agents/store.h"
#include "terrain/grid.h"

#define WD_KNOWN_CLASS(F) F(wd_name, name, 0, WD_ANY, WD_UNHASHED)
typedef struct wd_known_class {
    WD_KNOWN_CLASS(WD_MEMBER)
    uint64_t key;
    const wd_cells *cells; ///< Of the world's grid, if it has one.
} wd_known_class;
WD_SCHEMA(wd_known_class, WD_KNOWN_CLASS)

/// From 1; 0 for no class, or an unknown key.
uint32_t wd_class_index(const wd_store *store, uint64_t key);

/// NULL without a grid.
static inline const wd_cells *wd_cells_at(const wd_store *store, uint32_t class_index)
{
    if (!store->grid) return NULL;
    return class_index ? WD_ITEMS(wd_known_class, store->classes)[class_index - 1].cells : &store->grid->cells;
}

static inline uint32_t wd_class_of(const wd_store *store, uint32_t slot)
{
    return store->class_index ? store->class_index[slot] : 0;
}
static inline const wd_cells *wd_cells_of(const wd_store *store, uint32_t slot)
{
    return wd_cells_at(store, wd_class_of(store, slot));
}
static inline uint64_t wd_class_key(const wd_store *store, uint32_t slot)
{
    return store->class_key ? store->class_key[slot] : 0;
}
/// The class that was last set, if that is not yet the one in force.
uint32_t wd_class_as_set(const wd_store *store, uint32_t slot);

/// For NULL or a class of the world's grid. After this, an agent can take it without failing.
wend_status wd_use_class(wd_store *store, const char *name, uint64_t *key);
void wd_take_class(wd_store *store, uint32_t slot, uint64_t key);
/// Before the world takes a grid, and once it has.
wend_status wd_open_classes(const wd_store *store, wend_grid *grid);
void wd_bind_classes(wd_store *store);
void wd_walk_classes(wd_walk *walk, wd_store *store);
