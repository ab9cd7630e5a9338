// Confined avoiders that touch. Whoever goes first pushes the other out of its way, for as long as that one has
// anywhere to go. So nobody stops for a graze, and a crowd flows through a door as grain does.
#include "terrain/sweep.h"
#include "traffic/turns.h"

#include <string.h>

#define GIVING 0.97f    // The share of an overlap that falls to the one that yields.
#define TOUCHING 0.996  // Of the two radii: what is left alone, so that pushing comes to an end.
#define CRUSHED 0.95    // Any nearer, and rank counts for nothing:
#define RELIEVED 0.96   // both are pushed until they are so far apart,
#define UNBEARABLE 0.94 // and if they are still so near after that, they stop pressing.
#define JOLT 0.5        // Radii: how much further than its own step one may be moved in a tick.
#define MARGIN 4.0      // Steps: those so near may be pushed against each other.
#define SIDEWAYS 0.5    // The cosine of the angle to a push, within which a step is against it and not out of its way.
// A long file that stops dead needs many sweeps of few pushes. A heap would take all that it was given.
enum { RANKED_SWEEPS = 2, MOST_SWEEPS = 400, LEAST_PUSHES = 6000, PUSHES_A_CONTACT = 16, LOOKS_A_PUSH = 32 };
enum { MOST_CONTACTS = 10 }; // For each avoider. In a heap, any few will do to push it apart.

typedef struct disc {
    vec from, to; ///< From the base of its place.
    double radius, furthest;
    uint32_t place;
    bool is_pushed; ///< Since it last met the walls.
} disc;

typedef struct contact {
    vec apart; ///< From base to base.
    uint32_t discs[2];
    float share; ///< Of the first; negative until it is needed.
} contact;

typedef struct knot {
    const wd_store *store;
    const wd_crowd *crowd;
    disc *discs;
    contact *contacts;
    uint32_t *disc_at; ///< By place. Only what a disc points back to counts, so it needs no clearing.
    uint32_t disc_count, contact_count;
} knot;

wend_status wd_reserve_contacts(wd_store *store, wd_crowd *crowd)
{
    size_t places = (size_t)crowd->now.count * WD_PACK;
    WD_TRY(wd_array_reserve(&store->heap, &crowd->discs, sizeof(disc), crowd->count));
    WD_TRY(wd_array_reserve(&store->heap, &crowd->contacts, sizeof(contact), (size_t)crowd->count * MOST_CONTACTS));
    if (crowd->disc_at.count >= places) return WEND_OK;
    WD_TRY(wd_array_reserve(&store->heap, &crowd->disc_at, sizeof(uint32_t), places - crowd->disc_at.count));
    while (crowd->disc_at.count < places) WD_PUSH(uint32_t, crowd->disc_at) = 0;
    return WEND_OK;
}

// No push may spoil a landing.
static bool can_be_pushed(const knot *all, uint32_t place)
{
    return wd_is_lane_driven(all->crowd, place) && all->crowd->now.states[place] != WD_LANE_PLACED;
}

static uint32_t disc_for(knot *all, uint32_t place)
{
    uint32_t index = all->disc_at[place];
    if (index < all->disc_count && all->discs[index].place == place) return index;
    const wd_packing *now = &all->crowd->now;
    double radius = now->lanes[place].radius;
    all->discs[all->disc_count] = (disc){vec_widen(now->offsets[place]),
                                         vec_widen(all->crowd->survey.passes[0][place]),
                                         radius,
                                         now->packs[place / WD_PACK].full_step[place % WD_PACK] + JOLT * radius,
                                         place,
                                         can_be_pushed(all, place)};
    return all->disc_at[place] = all->disc_count++;
}

static void list_contacts(knot *all, uint32_t index)
{
    const wd_crowd *crowd = all->crowd;
    uint32_t place = all->discs[index].place, others[MOST_CONTACTS];
    if (!can_be_pushed(all, place)) return;
    crowd->now.packs[place / WD_PACK].resolved |= (uint8_t)(1 << place % WD_PACK);
    for (uint32_t i = wd_list_touching(crowd, place, MARGIN * crowd->longest_step, others, MOST_CONTACTS); i-- > 0;) {
        uint32_t other = disc_for(all, others[i]);
        bool is_mutual = can_be_pushed(all, others[i]) && wd_gives_way(crowd, others[i], place);
        if (is_mutual && other < index) continue;
        vec apart = vec_sub(crowd->now.bases[others[i]], crowd->now.bases[place]);
        all->contacts[all->contact_count++] = (contact){apart, {index, other}, is_mutual ? -1 : 1};
    }
}

static void show_landings(const knot *all)
{
    const wd_packing *now = &all->crowd->now;
    const uint8_t *end = now->states + (size_t)now->count * WD_PACK;
    for (const uint8_t *state = now->states; (state = memchr(state, WD_LANE_PLACED, (size_t)(end - state))); state++) {
        uint32_t place = (uint32_t)(state - now->states);
        if (!wd_is_lane_driven(all->crowd, place)) continue;
        vec origin = all->store->piece[now->lanes[place].slot].origin;
        all->crowd->survey.passes[0][place] = vec_narrow(vec_sub(origin, now->bases[place]));
    }
}

// Leaves in each pack's `touching` the confined that overlap another.
static uint64_t find_knots(const wd_crowd_run *run, uint32_t begin, uint32_t end)
{
    const wd_crowd *crowd = run->crowd;
    run->kernels->find_overlaps(crowd, begin, end);
    for (uint32_t at = begin; at < end; at++) {
        wd_pack *pack = &crowd->now.packs[at];
        // With no rank to spare, one may touch another that is not its neighbour.
        uint32_t lanes = pack->driven & (pack->near == WD_NEIGHBOURS ? UINT32_MAX : pack->touching),
                 known = pack->touching;
        for (pack->touching = 0; lanes; lanes &= lanes - 1) {
            uint32_t lane = wd_lowest_bit(lanes), place = at * WD_PACK + lane, other;
            if (run->store->walker[crowd->now.lanes[place].slot].is_confined &&
                ((known >> lane & 1 && !crowd->has_soft) || wd_list_touching(crowd, place, 0, &other, 1)))
                pack->touching |= (uint8_t)(1 << lane);
        }
    }
    return 0;
}

// It begins with those, and takes in whoever they may be pushed against.
static void list_knots(knot *all)
{
    for (uint32_t at = 0; at < all->crowd->now.count; at++)
        for (uint32_t lanes = all->crowd->now.packs[at].touching; lanes; lanes &= lanes - 1)
            disc_for(all, at * WD_PACK + wd_lowest_bit(lanes));
    for (uint32_t index = 0; index < all->disc_count; index++) list_contacts(all, index);
}

static const wd_walker *walker_of(const knot *all, const disc *one)
{
    return &all->store->walker[all->crowd->now.lanes[one->place].slot];
}

static float share_by_rank(const knot *all, const disc *first, const disc *second)
{
    const wd_lane *own = &all->crowd->now.lanes[first->place], *its = &all->crowd->now.lanes[second->place];
    if (wd_flow_together(walker_of(all, first), walker_of(all, second)) ||
        wd_are_in_step(all->store, own->slot, its->slot))
        return 0.5f;
    bool yields = wd_must_yield(all->store, own->slot, its->slot);
    if (yields == wd_must_yield(all->store, its->slot, own->slot))
        return own->lightness / (own->lightness + its->lightness);
    return yields ? GIVING : 1 - GIVING;
}

// A push must not undo a step out of its way, or at a bend it would wedge the one that yields into the corner.
static vec sparing_sidestep(const wd_walker *walker, vec push)
{
    vec intent = vec_widen(walker->intent);
    double against = -vec_dot(intent, push), square = vec_dot(intent, intent);
    bool is_undoing =
        walker->is_yielding && against > 0 && against * against < SIDEWAYS * SIDEWAYS * square * vec_dot(push, push);
    return is_undoing ? vec_add_scaled(push, intent, against / square) : push;
}

static void push_disc(const knot *all, disc *one, vec push, bool yields)
{
    one->to = vec_add(one->to, yields ? sparing_sidestep(walker_of(all, one), push) : push);
    one->is_pushed = true;
}

static void meet_walls(const knot *all)
{
    const wd_packing *now = &all->crowd->now;
    for (disc *one = all->discs; one < all->discs + all->disc_count; one++) {
        if (!one->is_pushed) continue;
        one->is_pushed = false;
        uint32_t slot = now->lanes[one->place].slot;
        vec step = vec_sub(one->to, one->from);
        if (vec_dot(step, step) > one->furthest * one->furthest)
            step = vec_scale(step, one->furthest / vec_length(step));
        vec origin = now->states[one->place] == WD_LANE_AHEAD ? vec_add(now->bases[one->place], one->from)
                                                              : all->store->piece[slot].origin;
        wd_slide(wd_cells_of(all->store, slot), origin, &step, all->store->radius[slot], NULL);
        one->to = vec_add(one->from, step);
    }
}

// One Gauss-Seidel pass. Returns how many contacts it pushed apart.
static uint32_t sweep(const knot *all, uint32_t nth)
{
    const bool by_rank = nth < RANKED_SWEEPS, backwards = nth % 2;
    const double least = by_rank ? TOUCHING : CRUSHED, wanted = by_rank ? TOUCHING : RELIEVED;
    uint32_t pushes = 0;
    for (uint32_t i = 0; i < all->contact_count; i++) {
        contact *pair = &all->contacts[backwards ? all->contact_count - 1 - i : i];
        disc *first = &all->discs[pair->discs[0]], *second = &all->discs[pair->discs[1]];
        vec way = vec_add(pair->apart, vec_sub(second->to, first->to));
        double reach = first->radius + second->radius, square = vec_dot(way, way);
        if (square >= least * least * reach * reach) continue;
        if (square == 0) way = wd_hair_apart(first->place, second->place, reach);
        if (pair->share < 0) pair->share = share_by_rank(all, first, second);
        double share = by_rank || pair->share == 1 ? pair->share : 0.5;
        vec push = vec_scale(way, wanted * reach / vec_length(way) - 1);
        push_disc(all, first, vec_scale(push, -share), pair->share == GIVING);
        if (share < 1) push_disc(all, second, vec_scale(push, 1 - share), pair->share == 1 - GIVING);
        pushes++;
    }
    meet_walls(all);
    return pushes;
}

static void stop_leaning(const knot *all, const disc *one, vec way)
{
    wd_gait *gait = &all->crowd->now.gaits[one->place / WD_PACK];
    float *x = &gait->direction_x[one->place % WD_PACK], *y = &gait->direction_y[one->place % WD_PACK];
    double into = vec_dot((vec){*x, *y}, way);
    if (into <= 0 || !can_be_pushed(all, one->place)) return;
    vec32 rest = vec_narrow(vec_add_scaled((vec){*x, *y}, way, -into / vec_dot(way, way)));
    *x = rest.x;
    *y = rest.y;
}

// Where more press than the sweeps can hold apart, they stop pressing.
static void ease_off(const knot *all)
{
    for (const contact *pair = all->contacts; pair < all->contacts + all->contact_count; pair++) {
        const disc *first = &all->discs[pair->discs[0]], *second = &all->discs[pair->discs[1]];
        vec way = vec_add(pair->apart, vec_sub(second->to, first->to));
        double least = UNBEARABLE * (first->radius + second->radius);
        if (vec_dot(way, way) >= least * least) continue;
        stop_leaning(all, first, way);
        stop_leaning(all, second, vec_scale(way, -1));
    }
}

void wd_resolve_contacts(const wd_crowd_run *run)
{
    const wd_crowd *crowd = run->crowd;
    knot all = {run->store, crowd, crowd->discs.items, crowd->contacts.items, crowd->disc_at.items, 0, 0};
    show_landings(&all);
    wd_for_packs(run, find_knots);
    list_knots(&all);
    meet_walls(&all);
    int64_t budget = LEAST_PUSHES + (int64_t)PUSHES_A_CONTACT * all.contact_count;
    for (uint32_t nth = 0, pushes = 1; nth < MOST_SWEEPS && pushes > 0 && budget > 0; nth++) {
        pushes = sweep(&all, nth);
        budget -= pushes + all.contact_count / LOOKS_A_PUSH;
    }
    ease_off(&all);
    for (const disc *one = all.discs; one < all.discs + all.disc_count; one++)
        if (can_be_pushed(&all, one->place)) crowd->survey.passes[0][one->place] = vec_narrow(one->to);
}
