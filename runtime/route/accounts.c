// Which sectors' tables have been paid for.
#include "route/inside.h"

enum { WORK_A_TILE = 4, TILES_A_WORK = 4 }; // To make a lattice, and to join its regions again.

size_t wd_account_words(const wd_cells *cells)
{
    return ((size_t)wd_sectors_along(cells->width) * (size_t)wd_sectors_along(cells->height) + 63) / 64;
}

// They are for another size of grid if that has changed since the last tick.
static bool fit_grid(const wd_planner *planner, const wd_cells *cells)
{
    return planner->paid.count == planner->accounts.count * wd_account_words(cells);
}

static size_t seek_account(const wd_planner *planner, const wd_query *query)
{
    const wd_account *accounts = planner->accounts.items;
    size_t at = 0;
    while (at < planner->accounts.count &&
           (accounts[at].class_key != query->class_key || accounts[at].size != (int)query->size))
        at++;
    return at;
}

bool wd_find_account(const wd_store *store, const wd_planner *planner, const wd_query *query, size_t *first_word)
{
    size_t at = seek_account(planner, query);
    *first_word = at * wd_account_words(&store->grid->cells);
    return at < planner->accounts.count && fit_grid(planner, &store->grid->cells);
}

wend_status wd_open_account(wd_store *store, wd_planner *planner, const wd_query *query)
{
    if (!fit_grid(planner, &store->grid->cells)) planner->accounts.count = planner->paid.count = 0;
    size_t at = seek_account(planner, query), words = wd_account_words(&store->grid->cells);
    wd_account wanted = {query->class_key, (int)query->size,
                         (uint32_t)(WORK_A_TILE * wd_tile_count(&store->grid->cells))};
    if (at == planner->accounts.count) {
        WD_TRY(wd_array_reserve(&store->heap, &planner->accounts, sizeof(wd_account), 1));
        WD_TRY(wd_array_reserve(&store->heap, &planner->paid, sizeof(uint64_t), words));
        WD_PUSH(wd_account, planner->accounts) = wanted;
        while (planner->paid.count < (at + 1) * words) WD_PUSH(uint64_t, planner->paid) = 0;
    }
    planner->purse.paid = WD_ITEMS(uint64_t, planner->paid) + at * words;
    wd_spend(&planner->purse, 0, WD_ITEMS(wd_account, planner->accounts)[at].due);
    WD_ITEMS(wd_account, planner->accounts)[at].due = 0;
    return WEND_OK;
}

void wd_void_payments(wd_planner *planner, const wd_cells *cells, uint64_t class_key, wd_box box)
{
    for (size_t at = 0; at < planner->accounts.count && fit_grid(planner, cells); at++) {
        wd_account *account = WD_ITEMS(wd_account, planner->accounts) + at;
        if (account->class_key != class_key) continue;
        if (account->due == 0) account->due = (uint32_t)(wd_tile_count(cells) / TILES_A_WORK);
        uint64_t *paid = WD_ITEMS(uint64_t, planner->paid) + at * wd_account_words(cells);
        wd_box near = wd_sectors_near(cells, account->size, box);
        for (int y = near.y0; y <= near.y1; y++) {
            for (int x = near.x0; x <= near.x1; x++) {
                int sector = y * wd_sectors_along(cells->width) + x;
                paid[sector / 64] &= ~(UINT64_C(1) << sector % 64);
            }
        }
    }
}

static wend_status honour(wd_store *store, const wd_account *account, const uint64_t *paid)
{
    const wd_cells *cells = wd_cells_at(store, wd_class_index(store, account->class_key));
    wd_lattice *lattice;
    if (account->size > wd_min(cells->width, cells->height)) return WEND_OK;
    WD_TRY(wd_lattice_get(store->grid, cells, account->size, &lattice));
    lattice->serves_world = true;
    const wd_sector *sector;
    for (uint32_t at = 0; at < (uint32_t)(lattice->sectors_across * lattice->sectors_down); at++)
        if (paid[at / 64] >> at % 64 & 1) WD_TRY(wd_sector_get(store->grid, lattice, at, &sector));
    return WEND_OK;
}

// What finds no memory now is made when it is needed.
void wd_honour_accounts(wd_store *store, const wd_planner *planner, wd_sweep_kernel *kernel)
{
    if (!store->grid || planner->accounts.count == 0 || !fit_grid(planner, &store->grid->cells)) return;
    wend_status status = wd_nav_open(store->grid, kernel);
    for (size_t at = 0; at < planner->accounts.count && status == WEND_OK; at++)
        status = honour(store, WD_ITEMS(wd_account, planner->accounts) + at,
                        WD_ITEMS(uint64_t, planner->paid) + at * wd_account_words(&store->grid->cells));
}
