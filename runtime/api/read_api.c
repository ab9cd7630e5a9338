// The calls of wend/agent.h that only read.
#include "agents/changes.h"
#include "motion/steady.h"
#include "sim/world.h"

static wend_status body_of(const wend_world *world, wend_agent_id id, const void *out, wd_body *body)
{
    uint32_t slot;
    if (!out) return WEND_BAD_ARGUMENT;
    WD_TRY(wd_slot_to_read(world, id, &slot));
    *body = wd_body_at(&world->state.store, slot);
    return WEND_OK;
}

bool wend_agent_alive(const wend_world *world, wend_agent_id id)
{
    return wd_store_find(&world->state.store, id) != WD_NO_SLOT;
}

wend_status wend_agent_get(const wend_world *world, wend_agent_id id, wend_setting setting, double *out)
{
    const wd_store *store = &world->state.store;
    uint32_t slot;
    if (!out) return WEND_BAD_ARGUMENT;
    WD_TRY(wd_slot_to_read(world, id, &slot));
    if ((unsigned)setting >= WD_SETTINGS) return WEND_BAD_ARGUMENT;
    *out = wd_as_set(store, slot, setting, wd_setting_in_force(store, slot, setting));
    return WEND_OK;
}

const char *wend_agent_class(const wend_world *world, wend_agent_id id)
{
    const wd_store *store = &world->state.store;
    uint32_t slot = wd_store_find(store, id), index = slot == WD_NO_SLOT ? 0 : wd_class_as_set(store, slot);
    return index ? (const char *)WD_ITEMS(wd_known_class, store->classes)[index - 1].name : NULL;
}

wend_status wend_agent_position(const wend_world *world, wend_agent_id id, wend_point *out)
{
    wd_body body;
    WD_TRY(body_of(world, id, out, &body));
    *out = wd_position(&body);
    return WEND_OK;
}

static vec velocity_at(const wd_store *store, uint32_t slot)
{
    wd_body body = wd_body_at(store, slot);
    double speed = wd_pace(store, slot, wd_as_set(store, slot, WEND_SPEED, body.drive->speed));
    return wd_velocity_with(&body, speed,
                            store->tick_seconds * wd_as_set(store, slot, WEND_TIME_SCALE, wd_time_scale(store, slot)));
}

wend_status wend_agent_velocity(const wend_world *world, wend_agent_id id, wend_point *out)
{
    wd_body body;
    WD_TRY(body_of(world, id, out, &body));
    *out = velocity_at(body.store, body.slot);
    return WEND_OK;
}

wend_status wend_agent_render_pose(const wend_world *world, wend_agent_id id, wend_pose *out)
{
    wd_body body;
    WD_TRY(body_of(world, id, out, &body));
    double blend = wd_clock_blend(&world->clock);
    vec position = wd_render_position(&body, blend);
    *out = (wend_pose){position.x, position.y,
                       wd_as_set(body.store, body.slot, WEND_HEADING, wd_render_heading(&body, blend))};
    return WEND_OK;
}

bool wend_agent_is(const wend_world *world, wend_agent_id id, const char *tag)
{
    const wd_store *store = &world->state.store;
    uint32_t slot = wd_store_find(store, id);
    return tag && slot != WD_NO_SLOT && (wd_tags_of(store, slot) & wd_tags_find(&store->tag_names, tag));
}

size_t wend_agent_tags(const wend_world *world, wend_agent_id id, const char *out[WEND_MAX_TAGS])
{
    const wd_store *store = &world->state.store;
    uint32_t slot = wd_store_find(store, id);
    return slot == WD_NO_SLOT ? 0 : wd_tags_names(&store->tag_names, wd_tags_of(store, slot), out);
}

size_t wend_world_count(const wend_world *world, const char *tag)
{
    const wd_store *store = &world->state.store;
    if (!tag) return store->count - store->gaps;
    uint64_t bit = wd_tags_find(&store->tag_names, tag);
    return bit ? store->tag_names.holders[wd_lowest_bit(bit)] : 0;
}

typedef struct slot_scan {
    uint32_t slot;
    uint64_t tag; ///< 0 for all.
} slot_scan;

static slot_scan begin_scan(const wd_store *store, wend_agent_id after, const char *tag)
{
    uint64_t bit = tag ? wd_tags_find(&store->tag_names, tag) : 0;
    bool empty = (tag && !bit) || after >= store->next_id;
    return (slot_scan){empty ? store->count : wd_store_seek(store, after + 1), bit};
}

// Moves on to a slot that matches, if the present one does not.
static bool find_match(const wd_store *store, slot_scan *scan)
{
    for (; scan->slot < store->count; scan->slot++)
        if (scan->tag ? (store->tags[scan->slot] & scan->tag) != 0 : !store->drive[scan->slot].despawned) return true;
    return false;
}

wend_agent_id wend_world_next_agent(const wend_world *world, wend_agent_id after, const char *tag)
{
    slot_scan scan = begin_scan(&world->state.store, after, tag);
    return find_match(&world->state.store, &scan) ? world->state.store.id[scan.slot] : 0;
}

static int first_tag_at(const wd_store *store, uint32_t slot)
{
    uint64_t tags = wd_tags_of(store, slot);
    return tags ? (int)wd_lowest_bit(tags) + 1 : 0;
}

static void read_field(const wd_store *store, const wd_sights *chunk, wend_field field, double *restrict out,
                       size_t stride)
{
    const uint32_t *slots = chunk->slots;
#define EACH(value)                                                                                                    \
    for (size_t i = 0; i < chunk->count; i++) out[i * stride] = (value)
    switch (field) {
    case WEND_FIELD_ID: EACH((double)(int64_t)store->id[slots[i]]); break;
    case WEND_FIELD_X: EACH(chunk->x[i]); break;
    case WEND_FIELD_Y: EACH(chunk->y[i]); break;
    case WEND_FIELD_VX: EACH(velocity_at(store, slots[i]).x); break;
    case WEND_FIELD_VY: EACH(velocity_at(store, slots[i]).y); break;
    case WEND_FIELD_HEADING: EACH(chunk->heading[i]); break;
    case WEND_FIELD_RADIUS: EACH(store->radius[slots[i]]); break;
    case WEND_FIELD_SPEED: EACH(store->drive[slots[i]].speed); break;
    case WEND_FIELD_ORDER: EACH(store->task[slots[i]].kind); break;
    case WEND_FIELD_TAG: EACH(first_tag_at(store, slots[i])); break;
    default: EACH(NAN);
    }
    wend_setting setting = field == WEND_FIELD_HEADING ? WEND_HEADING
                           : field == WEND_FIELD_SPEED ? WEND_SPEED
                                                       : WEND_RADIUS;
    if (store->changes.count > 0 && (setting != WEND_RADIUS || field == WEND_FIELD_RADIUS))
        EACH(wd_as_set(store, slots[i], setting, out[i * stride]));
#undef EACH
}

// The usual fields, in one pass.
static size_t read_poses(const wd_sights *chunk, const wend_field *fields, size_t left, bool is_as_set,
                         double *restrict out, size_t stride)
{
    if (left < 2 || fields[0] != WEND_FIELD_X || fields[1] != WEND_FIELD_Y) return 0;
    const bool has_heading = left > 2 && fields[2] == WEND_FIELD_HEADING && is_as_set;
#pragma GCC unroll 4
    for (size_t i = 0; i < chunk->count; i++) {
        out[i * stride] = chunk->x[i];
        out[i * stride + 1] = chunk->y[i];
        if (has_heading) out[i * stride + 2] = chunk->heading[i];
    }
    return has_heading ? 3 : 2;
}

static uint32_t list_slots(const wd_store *store, slot_scan *scan, uint32_t *restrict slots, uint32_t most)
{
    uint32_t found = 0, slot = scan->slot;
    if (scan->tag == 0 && store->gaps == 0) {
        found = store->count - slot < most ? store->count - slot : most;
        for (uint32_t i = 0; i < found; i++) slots[i] = slot + i;
        slot += found;
    }
    for (; found < most && slot < store->count; slot++) {
        slots[found] = slot;
        found += scan->tag ? (store->tags[slot] & scan->tag) != 0 : !store->drive[slot].despawned;
    }
    scan->slot = slot;
    return found;
}

wend_status wend_world_prepare_reads(wend_world *world) { return wd_store_use(&world->state.store, WD_COLUMN_steady); }

// A few agents at a time, one field after another: short, even loops are what the processor overlaps best.
size_t wend_world_read(const wend_world *world, const wend_field *fields, size_t field_count, const char *tag,
                       wend_agent_id *after, double *out, size_t most)
{
    const wd_store *store = &world->state.store;
    bool wants_places = false, wants_headings = false;
    for (size_t i = 0; i < field_count; i++) {
        wants_places |= fields[i] == WEND_FIELD_X || fields[i] == WEND_FIELD_Y;
        wants_headings |= fields[i] == WEND_FIELD_HEADING;
    }
    slot_scan scan = begin_scan(store, *after, tag);
    wd_sights chunk;
    for (size_t count = 0;; count += chunk.count) {
        chunk.count =
            list_slots(store, &scan, chunk.slots, most - count < WD_SIGHTS ? (uint32_t)(most - count) : WD_SIGHTS);
        if (chunk.count == 0) return count;
        if (wants_places || wants_headings)
            wd_find_sights(store, &world->kernels->poses, wd_clock_blend(&world->clock), wants_headings, &chunk);
        double *rows = out + count * field_count;
        for (size_t i = 0; i < field_count;) {
            size_t done =
                read_poses(&chunk, fields + i, field_count - i, store->changes.count == 0, rows + i, field_count);
            if (done == 0) read_field(store, &chunk, fields[i], rows + i, field_count);
            i += done > 0 ? done : 1;
        }
        *after = store->id[chunk.slots[chunk.count - 1]];
    }
}
