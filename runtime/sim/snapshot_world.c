// The small sections of a snapshot: counters, tags, waiting events, route requests and zones.
#include "sim/snapshot_parts.h"

#include <float.h>
#include <string.h>

typedef struct world_head {
    uint64_t tick, next_id, next_order_id, last_track_set, random, search_budget;
    double tick_rate;
    uint32_t slots;
    uint8_t zones_are_stale, crowd_is_stale, crowd_is_stirred, unused;
} world_head;

typedef struct planner_head {
    wd_question question;
    vec start;
    uint64_t work, sharers, requests;
} planner_head;

typedef struct zones_head {
    uint64_t last_id, zones, members;
} zones_head;

static void write_planner(wd_writer *writer, const wd_store *store, const wd_planner *planner)
{
    size_t waiting = store->requests.count - store->first_request;
    planner_head head = {planner->question, planner->start, planner->work, planner->sharers, waiting};
    wd_begin_section(writer, "planner");
    wd_put(writer, &head, sizeof head);
    if (waiting == 0) return;
    wd_put(writer, (const wend_agent_id *)store->requests.items + store->first_request,
           waiting * sizeof(wend_agent_id));
}

static void write_zones(wd_writer *writer, const wd_zones *zones)
{
    if (zones->last_id == 0) return;
    wd_begin_section(writer, "zones");
    wd_put(writer, &(zones_head){zones->last_id, zones->list.count, zones->members.count}, sizeof(zones_head));
    wd_put(writer, zones->list.items, zones->list.count * sizeof(wd_zone));
    wd_put(writer, zones->members.items, zones->members.count * sizeof(wd_occupant));
}

void wd_write_world(wd_writer *writer, const wend_world *world)
{
    const wd_store *store = &world->store;
    world_head head = {.tick = store->tick,
                       .next_id = store->next_id,
                       .next_order_id = store->next_order_id,
                       .last_track_set = store->last_track_set,
                       .random = world->random,
                       .search_budget = world->planner.budget,
                       .tick_rate = world->clock.tick_rate,
                       .slots = store->count,
                       .zones_are_stale = store->zones_are_stale,
                       .crowd_is_stale = store->crowd_is_stale,
                       .crowd_is_stirred = store->crowd_is_stirred};
    wd_begin_section(writer, "world");
    wd_put(writer, &head, sizeof head);
    wd_begin_section(writer, "tags");
    for (uint32_t i = 0; i < store->tag_names.count; i++)
        wd_put(writer, store->tag_names.names[i], strlen(store->tag_names.names[i]) + 1);
    wd_begin_section(writer, "events");
    wd_put(writer, store->events.waiting.items, store->events.waiting.count * sizeof(wend_event));
    write_planner(writer, store, &world->planner);
    write_zones(writer, &world->zones);
}

static wend_status read_tags(wd_reader section, wd_store *store)
{
    while (section.left > 0) {
        const char *end = memchr(section.at, 0, section.left);
        WD_REQUIRE(end && end > section.at && store->tag_names.count < WEND_MAX_TAGS);
        const char *name = wd_take(&section, (uint64_t)(end - section.at) + 1, 1);
        WD_REQUIRE(wd_tags_find(&store->tag_names, name) == 0);
        uint64_t bit;
        WD_TRY(wd_tags_add(&store->tag_names, &store->heap, &name, 1, &bit));
    }
    return WEND_OK;
}

static bool is_agent_id(const wd_store *store, wend_agent_id id) { return id > 0 && id < store->next_id; }

// Between ticks, only cancellations wait.
static wend_status read_events(wd_reader section, wd_store *store)
{
    if (!section.at) return WEND_OK;
    wd_array *waiting = &store->events.waiting;
    WD_TRY(wd_get_array(&section, &store->heap, waiting, section.left / sizeof(wend_event), sizeof(wend_event)));
    for (size_t i = 0; i < waiting->count; i++) {
        const wend_event *event = (const wend_event *)waiting->items + i;
        WD_REQUIRE(is_agent_id(store, event->agent) && event->kind == WEND_EVENT_CANCEL && event->detail == 0);
    }
    return wd_sound_if(section.left == 0);
}

static wend_status read_planner(wd_reader section, wd_store *store, wd_planner *planner)
{
    if (!section.at) return WEND_OK;
    planner_head head;
    WD_TRY(wd_get(&section, &head, sizeof head));
    WD_REQUIRE(wd_is_within(head.start, WD_FURTHEST) && head.sharers <= head.requests);
    planner->question = head.question;
    planner->start = head.start;
    planner->work = head.work;
    planner->sharers = head.sharers;
    return wd_get_array(&section, &store->heap, &store->requests, head.requests, sizeof(wend_agent_id));
}

static bool is_region(const wd_store *store, const wd_region *region)
{
    bool is_box = region->radius == -1 && in_range(region->high.x, region->low.x, DBL_MAX) &&
                  in_range(region->high.y, region->low.y, DBL_MAX);
    bool is_circle = region->radius >= 0 && vec_equal(region->low, region->high);
    return (is_box || is_circle) && check_point(region->low) == WEND_OK && wd_are_tags(store, region->tags) &&
           (region->tags & (region->tags - 1)) == 0;
}

static wend_status read_zones(wd_reader section, wd_store *store, wd_zones *zones)
{
    if (!section.at) return WEND_OK;
    zones_head head;
    WD_TRY(wd_get(&section, &head, sizeof head));
    WD_REQUIRE(head.last_id <= UINT32_MAX);
    zones->last_id = (wend_zone_id)head.last_id;
    WD_TRY(wd_get_array(&section, &store->heap, &zones->list, head.zones, sizeof(wd_zone)));
    WD_TRY(wd_get_array(&section, &store->heap, &zones->members, head.members, sizeof(wd_occupant)));
    const wd_zone *list = zones->list.items;
    const wd_occupant *members = zones->members.items;
    size_t at = 0;
    for (size_t i = 0; i < zones->list.count; i++) {
        WD_REQUIRE(list[i].id > (i > 0 ? list[i - 1].id : 0) && list[i].id <= head.last_id);
        WD_REQUIRE(is_region(store, &list[i].region));
        for (wend_agent_id last = 0; at < zones->members.count && members[at].zone == list[i].id; at++) {
            WD_REQUIRE(members[at].agent > last && is_agent_id(store, members[at].agent));
            last = members[at].agent;
        }
    }
    return wd_sound_if(at == zones->members.count);
}

static bool is_counter(uint64_t next) { return next > 0 && next < WD_MOST_COUNTED / 2; }

wend_status wd_read_world(wd_reader sections, wend_world *world, uint32_t *slots)
{
    wd_store *store = &world->store;
    wd_reader section = wd_find_section(sections, "world");
    world_head head;
    WD_TRY(wd_get(&section, &head, sizeof head));
    WD_REQUIRE(head.tick <= WD_MOST_COUNTED && is_counter(head.next_id) && is_counter(head.next_order_id));
    WD_REQUIRE(is_counter(head.last_track_set + 1) && in_range(head.tick_rate, 1e-3, 1e6));
    WD_REQUIRE(head.search_budget > 0 && head.search_budget <= UINT32_MAX && head.slots <= 2 * WEND_MAX_AGENTS);
    store->tick = head.tick;
    store->tick_seconds = 1 / head.tick_rate;
    store->next_id = head.next_id;
    store->next_order_id = head.next_order_id;
    store->last_track_set = head.last_track_set;
    store->zones_are_stale = head.zones_are_stale;
    store->crowd_is_stale = head.crowd_is_stale;
    store->crowd_is_stirred = head.crowd_is_stirred;
    store->steerers_changed = store->places_changed = true;
    world->random = head.random;
    world->planner.budget = head.search_budget;
    world->clock.tick_rate = head.tick_rate;
    *slots = head.slots;
    WD_TRY(read_tags(wd_find_section(sections, "tags"), store));
    WD_TRY(read_events(wd_find_section(sections, "events"), store));
    WD_TRY(read_planner(wd_find_section(sections, "planner"), store, &world->planner));
    return read_zones(wd_find_section(sections, "zones"), store, &world->zones);
}
