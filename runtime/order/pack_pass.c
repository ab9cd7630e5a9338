// Sharing a pass over the packs between threads. Who does which pack changes no result.
#include "order/avoid.h"

enum { PACKS_WORTH_SHARING = 64, PIECES_A_THREAD = 16, SMALLEST_PIECE = 64 };

typedef struct share {
    _Alignas(64) atomic_uint next;
    uint32_t end;
    uint64_t sum;
} share;

typedef struct pack_pass {
    const wd_crowd_run *run;
    wd_pack_work *work;
    uint32_t tasks, piece;
    share shares[WEND_MAX_THREADS];
} pack_pass;

// A task begins with its own share, which tends to be in its thread's cache, and then helps with the others.
static void pack_task(void *job, uint32_t task)
{
    pack_pass *pass = job;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < pass->tasks; i++) {
        share *one = &pass->shares[(task + i) % pass->tasks];
        for (uint32_t begin; (begin = atomic_fetch_add(&one->next, pass->piece)) < one->end;)
            sum += pass->work(pass->run, begin, one->end - begin < pass->piece ? one->end : begin + pass->piece);
    }
    pass->shares[task].sum = sum;
}

uint64_t wd_for_packs(const wd_crowd_run *run, wd_pack_work *work)
{
    const uint64_t packs = run->store->crowd->now.count;
    if (packs < PACKS_WORTH_SHARING || run->workers->threads < 2) return work(run, 0, (uint32_t)packs);
    pack_pass pass = {.run = run, .work = work, .tasks = (uint32_t)run->workers->threads};
    pass.piece = (uint32_t)(packs / pass.tasks / PIECES_A_THREAD / SMALLEST_PIECE + 1) * SMALLEST_PIECE;
    for (uint32_t task = 0; task < pass.tasks; task++) {
        atomic_init(&pass.shares[task].next, (uint32_t)(packs * task / pass.tasks));
        pass.shares[task].end = (uint32_t)(packs * (task + 1) / pass.tasks);
    }
    wd_workers_run(run->workers, &run->store->heap, pack_task, &pass, pass.tasks);
    uint64_t sum = 0;
    for (uint32_t task = 0; task < pass.tasks; task++) sum += pass.shares[task].sum;
    return sum;
}
