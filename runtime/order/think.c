// Running the tasks that think before the move, and those that are judged after it.
#include "order/think.h"

#define THINK_SECONDS 0.1
enum { LONGEST_PERIOD = 8, TURNS_A_PART = 128 };

static wend_status list_thinkers(wd_store *store, wd_thinkers *thinkers)
{
    if (thinkers->is_listed && thinkers->removed == store->next_id - store->count) return WEND_OK;
    thinkers->slots.count = thinkers->judged.count = 0;
    WD_TRY(wd_array_reserve(&store->heap, &thinkers->slots, sizeof(uint32_t), thinkers->count));
    WD_TRY(wd_array_reserve(&store->heap, &thinkers->judged, sizeof(uint32_t), thinkers->count));
    uint32_t *all = thinkers->judged.items, found = 0, starts[WD_KIND_COUNT + 1] = {0};
    for (uint32_t slot = 0; found < thinkers->count; slot++) {
        if (!wd_is_attended(wd_kind_of(store, slot))) continue;
        all[found++] = slot;
        starts[store->task[slot].kind + 1]++;
    }
    for (int kind = 0; kind < WD_KIND_COUNT; kind++) starts[kind + 1] += starts[kind];
    for (uint32_t i = 0; i < found; i++) {
        WD_ITEMS(uint32_t, thinkers->slots)[starts[store->task[all[i]].kind]++] = all[i];
        if (wd_kind_of(store, all[i])->judge) all[thinkers->judged.count++] = all[i];
    }
    thinkers->slots.count = found;
    thinkers->removed = store->next_id - store->count;
    thinkers->is_listed = true;
    return WEND_OK;
}

// A new course changes neither where an agent is nor how it moves, so those that think later see the same.
wend_status wd_think(wd_orders *orders)
{
    wd_store *store = orders->store;
    wd_thinkers *thinkers = orders->thinkers;
    WD_TRY(wd_reserve_requests(store, orders->planner, 0));
    WD_TRY(list_thinkers(store, thinkers));
    const uint32_t *slots = thinkers->slots.items;
    for (size_t end = thinkers->done; thinkers->done < thinkers->slots.count; thinkers->done = end) {
        const wd_kind *kind = wd_kind_of(store, slots[end]);
        while (end < thinkers->slots.count && wd_kind_of(store, slots[end]) == kind) end++;
        if (kind->think) WD_TRY(kind->think(orders, slots + thinkers->done, end - thinkers->done));
    }
    thinkers->done = 0;
    return WEND_OK;
}

// Goes on with a task that was next in the queue, so that a second call finds nothing to do.
wend_status wd_judge_tasks(wd_orders *orders, wd_report *reports, size_t count)
{
    wd_store *store = orders->store;
    WD_TRY(list_thinkers(store, orders->thinkers));
    for (size_t i = 0, at = 0; i < orders->thinkers->judged.count; i++) {
        uint32_t slot = WD_ITEMS(uint32_t, orders->thinkers->judged)[i];
        for (const wd_kind *kind; (kind = wd_kind_of(store, slot))->judge;) {
            wd_outcome outcome = kind->judge(store, slot);
            if (outcome == WD_GOES_ON) break;
            WD_TRY(wd_end_order(orders, slot, outcome));
            while (at < count && reports[at].slot < slot) at++;
            if (at < count && reports[at].slot == slot)
                reports[at].passed = reports[at].reached = reports[at].stalled = 0;
        }
    }
    return WEND_OK;
}

static uint32_t period_of(const wd_store *store, uint32_t slot)
{
    double dt = store->tick_seconds * wd_time_scale(store, slot);
    return dt * LONGEST_PERIOD <= THINK_SECONDS ? LONGEST_PERIOD : (uint32_t)greater(THINK_SECONDS / dt + 0.5, 1);
}

bool wd_has_turn(const wd_store *store, uint32_t slot)
{
    return store->task[slot].is_fresh || (store->tick + store->id[slot]) % period_of(store, slot) == 0;
}

bool wd_can_move(const wd_store *store, uint32_t slot)
{
    wd_body body = wd_body_at(store, slot);
    return !wd_is_frozen(&body) && !wd_is_immobile(&body);
}

wd_thinker wd_thinker_at(const wd_orders *orders, uint32_t slot)
{
    const wd_store *store = orders->store;
    wd_body body = wd_body_at(store, slot);
    return (wd_thinker){body, orders->thinkers, &store->goal[slot], wd_position(&body),
                        period_of(store, slot) * body.dt};
}

void wd_keep_stick(wd_orders *orders, uint32_t slot)
{
    wd_course *course = &orders->store->course[slot];
    if (course->mode == WD_STICK) course->to.point = vec_widen(orders->store->drive[slot].direction);
}

void wd_set_stick(wd_store *store, uint32_t slot, vec stick)
{
    wd_course *course = &store->course[slot];
    stick = vec_widen(vec_narrow(vec_cut_to_unit(stick)));
    if (course->is_routed) store->route[slot].is_wanted = false;
    if (course->mode == WD_STICK && vec_equal(course->to.point, stick)) return;
    wd_rouse(store, slot);
    wd_set_point(course, WD_STICK, stick);
}

typedef struct turn {
    uint32_t slot;
    vec32 stick;
} turn;

static void choose_part(void *context, uint32_t part)
{
    const wd_orders *orders = context;
    turn *turns = orders->thinkers->turns.items;
    for (size_t i = (size_t)part * TURNS_A_PART, end = i + TURNS_A_PART; i < end && i < orders->thinkers->turns.count;
         i++) {
        wd_thinker thinker = wd_thinker_at(orders, turns[i].slot);
        turns[i].stick = vec_narrow(wd_kind_of(orders->store, turns[i].slot)->choose(&thinker));
    }
}

wend_status wd_reserve_turns(wd_orders *orders, size_t count)
{
    orders->thinkers->turns.count = 0;
    return wd_array_reserve(&orders->store->heap, &orders->thinkers->turns, sizeof(turn), count);
}

wend_status wd_choose_sticks(wd_orders *orders, const uint32_t *slots, size_t count)
{
    wd_store *store = orders->store;
    wd_array *turns = &orders->thinkers->turns;
    WD_TRY(wd_reserve_turns(orders, count));
    for (size_t i = 0; i < count; i++)
        if (wd_has_turn(store, slots[i]) && wd_can_move(store, slots[i]) && !wd_has_path(&store->course[slots[i]]))
            WD_PUSH(turn, *turns).slot = slots[i];
    wd_workers_run(orders->workers, choose_part, orders, (uint32_t)((turns->count + TURNS_A_PART - 1) / TURNS_A_PART));
    for (const turn *one = turns->items; one < WD_ITEMS(turn, *turns) + turns->count; one++) {
        wd_set_stick(store, one->slot, vec_widen(one->stick));
        store->task[one->slot].is_fresh = false;
    }
    return WEND_OK;
}

void wd_thinkers_free(wd_heap *heap, wd_thinkers *thinkers)
{
    WD_FREE_ARRAYS(heap, &thinkers->slots, &thinkers->judged, &thinkers->turns);
    for (wd_census *one = thinkers->censuses; one < thinkers->censuses + 2; one++)
        WD_FREE_ARRAYS(heap, &one->points, &one->details, &one->index.entries, &one->index.spare);
}
