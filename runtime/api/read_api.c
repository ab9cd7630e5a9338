// The calls of wend/agent.h that only read.
#include "agents/changes.h"
#include "base/maths.h"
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

// A few agents at a time, one field after another: short, even loops are what the processor overlaps best.
enum { CHUNK = 64, SLOTS_AHEAD = 32 };

typedef struct read_chunk {
    uint32_t slots[CHUNK];
    size_t count;
    vec shown[CHUNK], steps[CHUNK];
} read_chunk;

static int first_tag_at(const wd_store *store, uint32_t slot)
{
    uint64_t tags = wd_tags_of(store, slot);
    return tags ? (int)wd_lowest_bit(tags) + 1 : 0;
}

// As wd_render_heading, but with all the angles worked out together.
static void read_headings(const wd_store *store, const read_chunk *chunk, double blend, double *out, size_t stride)
{
    vec32 cruise[CHUNK];
    uint32_t others[CHUNK], other_count = 0;
    for (uint32_t i = 0; i < chunk->count; i++) {
        wd_body body = wd_body_at(store, chunk->slots[i]);
        bool is_cruising = wd_is_cruising(&body);
        vec direction = vec_scale(chunk->steps[i], is_cruising ? 1 / (body.speed * body.dt) : 0);
        cruise[i] = (vec32){(float)direction.x, (float)direction.y};
        others[other_count] = i;
        other_count += !is_cruising || (cruise[i].x == 0 && cruise[i].y == 0);
    }
    vec directions[2 * CHUNK], *befores = directions + chunk->count;
    for (size_t i = 0; i < chunk->count; i++) directions[i] = vec_widen(cruise[i]);
    for (uint32_t i = 0; i < other_count; i++) {
        wd_body body = wd_body_at(store, chunk->slots[others[i]]);
        wd_facing facing = wd_facing_of(&body);
        directions[others[i]] = facing.now;
        befores[i] = facing.before;
    }
    double angles[2 * CHUNK];
    wd_angles_of(directions, angles, chunk->count + other_count);
    for (uint32_t i = 0; i < other_count; i++) {
        uint32_t at = others[i];
        const double *stored = &store->heading[chunk->slots[at]];
        if (vec_is_zero(directions[at])) angles[at] = *stored;
        if (vec_equal(befores[i], directions[at])) continue;
        angles[at] =
            wd_heading_between(vec_is_zero(befores[i]) ? *stored : angles[chunk->count + i], angles[at], blend);
    }
    for (uint32_t i = 0; store->helm && i < other_count; i++) {
        wd_body body = wd_body_at(store, chunk->slots[others[i]]);
        if (wd_spin(&body) != 0) angles[others[i]] = wd_render_heading(&body, blend);
    }
    for (size_t i = 0; i < chunk->count; i++) out[i * stride] = angles[i];
}

static void read_field(const wd_store *store, const read_chunk *chunk, wend_field field, double blend, double *out,
                       size_t stride)
{
    const uint32_t *slots = chunk->slots;
#define EACH(value)                                                                                                    \
    for (size_t i = 0; i < chunk->count; i++) out[i * stride] = (value)
    switch (field) {
    case WEND_FIELD_ID: EACH((double)(int64_t)store->id[slots[i]]); break;
    case WEND_FIELD_X: EACH(chunk->shown[i].x); break;
    case WEND_FIELD_Y: EACH(chunk->shown[i].y); break;
    case WEND_FIELD_VX: EACH(velocity_at(store, slots[i]).x); break;
    case WEND_FIELD_VY: EACH(velocity_at(store, slots[i]).y); break;
    case WEND_FIELD_HEADING: read_headings(store, chunk, blend, out, stride); break;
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

static size_t list_slots(const wd_store *store, slot_scan *scan, uint32_t *slots, size_t most)
{
    size_t found = 0;
    if (scan->tag == 0 && store->gaps == 0)
        for (; found < most && scan->slot < store->count; found++) slots[found] = scan->slot++;
    for (; found < most && find_match(store, scan); found++) slots[found] = scan->slot++;
    return found;
}

static void read_places(const wd_store *store, read_chunk *restrict chunk, double blend)
{
    for (size_t i = 0; i < chunk->count; i++) {
        uint32_t slot = chunk->slots[i];
        if (slot + SLOTS_AHEAD < store->count) wd_prefetch(&store->piece[slot + SLOTS_AHEAD]);
        wd_body body = wd_body_at(store, slot);
        vec position = wd_position(&body), step = wd_last_step(&body);
        chunk->steps[i] = step;
        chunk->shown[i] = vec_add_scaled(position, step, blend - 1);
    }
}

size_t wend_world_read(const wend_world *world, const wend_field *fields, size_t field_count, const char *tag,
                       wend_agent_id *after, double *out, size_t most)
{
    const wd_store *store = &world->state.store;
    double blend = wd_clock_blend(&world->clock);
    slot_scan scan = begin_scan(store, *after, tag);
    read_chunk chunk;
    for (size_t count = 0;; count += chunk.count) {
        chunk.count = list_slots(store, &scan, chunk.slots, most - count < CHUNK ? most - count : CHUNK);
        if (chunk.count == 0) return count;
        read_places(store, &chunk, blend);
        for (size_t i = 0; i < field_count; i++)
            read_field(store, &chunk, fields[i], blend, out + count * field_count + i, field_count);
        *after = store->id[chunk.slots[chunk.count - 1]];
    }
}
