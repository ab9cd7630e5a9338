// Sharing a pass over the packs between threads. Who does which pack changes no result.
#include "crowd/avoid.h"

enum { PACKS_WORTH_SHARING = 64, CHUNKS_A_THREAD = 16, SMALLEST_CHUNK = 64 };

typedef struct share {
    _Alignas(64) atomic_uint next;
    uint32_t end;
    uint64_t sum;
} share;

typedef struct pack_pass {
    const wd_crowd_run *run;
    wd_pack_work *work;
    uint32_t parts, chunk;
    share shares[WEND_MAX_THREADS];
} pack_pass;

// A part begins with its own share, which tends to be in its thread's cache, and then helps with the others.
static void run_part(void *job, uint32_t part)
{
    pack_pass *pass = job;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < pass->parts; i++) {
        share *one = &pass->shares[(part + i) % pass->parts];
        for (uint32_t begin; (begin = atomic_fetch_add(&one->next, pass->chunk)) < one->end;)
            sum += pass->work(pass->run, begin, one->end - begin < pass->chunk ? one->end : begin + pass->chunk);
    }
    pass->shares[part].sum = sum;
}

uint64_t wd_for_packs(const wd_crowd_run *run, wd_pack_work *work)
{
    const uint64_t packs = run->crowd->now.count;
    if (packs < PACKS_WORTH_SHARING || run->workers->threads < 2) return work(run, 0, (uint32_t)packs);
    pack_pass pass = {.run = run, .work = work, .parts = (uint32_t)run->workers->threads};
    pass.chunk = (uint32_t)(packs / pass.parts / CHUNKS_A_THREAD / SMALLEST_CHUNK + 1) * SMALLEST_CHUNK;
    for (uint32_t part = 0; part < pass.parts; part++) {
        atomic_init(&pass.shares[part].next, (uint32_t)(packs * part / pass.parts));
        pass.shares[part].end = (uint32_t)(packs * (part + 1) / pass.parts);
    }
    wd_workers_run(run->workers, run_part, &pass, pass.parts);
    uint64_t sum = 0;
    for (uint32_t part = 0; part < pass.parts; part++) sum += pass.shares[part].sum;
    return sum;
}
