#include "nav/guest.h"

static void *resize_unless_locked(void *context, void *block, size_t old_size, size_t new_size)
{
    wd_guest *guest = context;
    if (new_size > 0) return guest->is_locked ? NULL : wd_resize(&guest->host->heap, block, old_size, new_size);
    wd_free(&guest->host->heap, block, old_size);
    return NULL;
}

wend_status wd_invite_guests(wend_grid *grid, size_t count, wd_guest *const **out)
{
    wd_array *list = &wd_nav_of(grid)->guests;
    while (list->count < count) {
        WD_TRY(wd_array_reserve(&grid->heap, list, sizeof(wd_guest *), 1));
        wd_guest *guest = wd_allocate_zeroed(&grid->heap, sizeof *guest);
        if (!guest) return WEND_NO_MEMORY;
        WD_PUSH(wd_guest *, *list) = guest;
    }
    *out = list->items;
    for (size_t at = 0; at < list->count; at++) {
        wd_guest *guest = (*out)[at];
        guest->grid = *grid;
        guest->grid.caches = &guest->nav;
        guest->grid.heap = (wd_heap){{resize_unless_locked, guest}, 0};
        guest->nav.owner = guest;
        guest->host = grid;
    }
    return WEND_OK;
}
