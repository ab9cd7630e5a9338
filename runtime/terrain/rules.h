// A grid's terrains, classes and portals. Terrains and classes are numbered from 1, in order of definition.
#pragma once

#include "state/walk.h"
#include "wend/terrain.h"

#include <string.h>

typedef uint8_t wd_name[WEND_MAX_NAME + 1]; ///< Padded with zeros. Empty for none.
typedef uint8_t wd_class_bits[(WEND_MAX_CLASSES + 1) / 8];

#define WD_ANY_COST WD_RANGE(WEND_MIN_COST, INFINITY)
#define WD_MOST_PORTAL_COST 1e18

#define WD_TERRAIN(F) F(wd_name, name, 0, WD_ANY) F(float, cost, 1, WD_ANY_COST) F(float, route_cost, 1, WD_ANY_COST)
WD_RECORD(wd_terrain, WD_TERRAIN)

#define WD_CLASS(F) F(wd_name, name, 0, WD_ANY)
WD_RECORD(wd_class, WD_CLASS)

#define WD_CLASS_COST(F)                                                                                               \
    F(uint32_t, owner, 0, WD_RANGE(1, WEND_MAX_CLASSES))                                                               \
    F(uint32_t, terrain, 0, WD_UP_TO(WEND_MAX_TERRAINS)) /* 0 for the class's default. */                              \
    F(float, cost, 1, WD_ANY_COST)                                                                                     \
    F(float, route_cost, 1, WD_ANY_COST)
WD_RECORD(wd_class_cost, WD_CLASS_COST)

#define WD_PORTAL(F)                                                                                                   \
    F(double, seconds, 0, WD_FINITE_SIZE)                                                                              \
    F(double, route_cost, 0, WD_UP_TO(WD_MOST_PORTAL_COST))                                                            \
    F(uint32_t, id, 0, WD_RANGE(1, UINT32_MAX))                                                                        \
    F(int, i0, 0, WD_UP_TO(WEND_MAX_GRID_SIDE))                                                                        \
    F(int, j0, 0, WD_UP_TO(WEND_MAX_GRID_SIDE))                                                                        \
    F(int, i1, 0, WD_UP_TO(WEND_MAX_GRID_SIDE))                                                                        \
    F(int, j1, 0, WD_UP_TO(WEND_MAX_GRID_SIDE))                                                                        \
    F(uint32_t, one_way, 0, WD_FLAG)                                                                                   \
    F(wd_class_bits, barred, 0, WD_ANY) /* By class, where 0 is anyone. */
WD_RECORD(wd_portal, WD_PORTAL)

typedef enum wd_rule_kind { WD_TERRAINS, WD_CLASSES, WD_CLASS_COSTS, WD_PORTALS, WD_RULE_KINDS } wd_rule_kind;

typedef struct wd_rules {
    wd_array lists[WD_RULE_KINDS]; ///< Class costs are sorted by class and terrain, and portals by id.
    wend_portal_id last_portal;
    uint64_t digest; ///< Of the lists.
} wd_rules;

/// What a cell costs one class. Zero stands for the cell's own cost.
typedef struct wd_price {
    float speed, route;
} wd_price;
typedef wd_price wd_prices[WEND_MAX_TERRAINS + 1]; ///< By terrain.

static inline bool wd_is_cost(double cost) { return in_range(cost, WEND_MIN_COST, WEND_MAX_COST) || cost == INFINITY; }
static inline bool wd_is_cost_pair(double cost, double route_cost)
{
    return wd_is_cost(cost) && wd_is_cost(route_cost) && (cost == INFINITY) == (route_cost == INFINITY);
}
static inline bool wd_same_price(wd_price a, wd_price b) { return a.speed == b.speed && a.route == b.route; }

/// False if it is NULL, empty or too long.
bool wd_make_name(wd_name name, const char *text);
bool wd_is_sound_name(const wd_name name);
/// A digest that stands for a name; 0 for none.
uint64_t wd_key_of(const wd_name name);
/// Of a terrain or a class; 0 if there is none of that name.
uint32_t wd_rule_number(const wd_rules *rules, wd_rule_kind kind, const char *name);
const char *wd_rule_name(const wd_rules *rules, wd_rule_kind kind, size_t number);
/// Where the costs of that class start.
size_t wd_first_class_cost(const wd_rules *rules, uint32_t owner);
void wd_list_prices(const wd_rules *rules, uint32_t class_number, wd_prices prices);

/// Where the first portal with at least that id is.
size_t wd_seek_portal(const wd_rules *rules, wend_portal_id id);
/// NULL if there is none.
const wd_portal *wd_find_portal(const wd_rules *rules, wend_portal_id id);
static inline bool wd_admits(const wd_portal *portal, uint32_t class_number)
{
    return !(portal->barred[class_number / 8] >> class_number % 8 & 1);
}

wend_status wd_reserve_rules(wd_heap *heap, wd_rules *rules, wd_rule_kind kind, size_t more);
/// Puts `added` rows in the place of `removed`. There must be room.
void wd_splice_rules(wd_rules *rules, wd_rule_kind kind, size_t at, size_t removed, const void *rows, size_t added);
/// After this, wd_copy_rules cannot fail.
wend_status wd_reserve_copy(wd_heap *heap, wd_rules *to, const wd_rules *from);
void wd_copy_rules(wd_rules *to, const wd_rules *from);
void wd_free_rules(wd_heap *heap, wd_rules *rules);
/// `tables` are the names of its lists. Rules that are read are checked for a grid of that size.
void wd_walk_rules(wd_walk *walk, wd_rules *rules, const char *const tables[WD_RULE_KINDS], int width, int height);
