#include "driver/job.h"

#include "driver/fork_server.h"
#include "shark_board.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static job_view own;

static void map_memory(int file, int job_number, process_role role) {
    own.campaign = mmap(NULL, campaign_memory_size((size_t)job_number + 1), PROT_READ | PROT_WRITE,
                        MAP_SHARED, file, 0);
    if (own.campaign == MAP_FAILED) {
        perror("sharkfuzz: cannot map the shared memory");
        _Exit(EXIT_FAILURE);
    }
    own.file = file;
    own.job_number = job_number;
    own.job = &own.campaign->jobs[job_number];
    own.log = &own.job->processes[role];
}

/* With no campaign, the time is the engine's to limit. */
static void make_own_memory(void) {
    int file = memfd_create("sharkfuzz", MFD_CLOEXEC);
    if (ftruncate(file, (off_t)campaign_memory_size(1)) != 0)
        file = -1;
    map_memory(file, 0, ENGINE_PROCESS);
    for (process_role role = 0; role < JOB_PROCESSES; role++)
        own.job->processes[role].status.limits =
            (call_limits){INFINITY, INFINITY, CORE_MEMORY_MB + FUZZER_MEMORY_MB};
}

void join_job(int job_number, process_role role) {
    own.in_campaign = getenv(JOB_VARIABLE) != NULL;
    map_memory(SHARED_FILE, job_number, role);
}

const job_view *own_job(void) {
    if (own.campaign)
        return &own;
    const char *job_number = getenv(JOB_VARIABLE);
    if (job_number)
        join_job((int)strtol(job_number, NULL, 10), ENGINE_PROCESS);
    else
        make_own_memory();
    return &own;
}

void wait_to_be_ended(void) {
    for (;;)
        pause();
}

/* AFL++ starts another process when one ends, which must not write over the evidence. */
static void take_role(process_log *log) {
    if (own.in_campaign && (log->status.in_call || log->status.failure != NO_FAILURE)) {
        log->died = true;
        wait_to_be_ended();
    }
    log->pid = getpid();
}

void run_core_as(core_call how, const shark_board *board, answer *out) {
    static bool has_role;
    process_log *log = own_job()->log;
    if (!has_role)
        take_role(log);
    has_role = true;
    if (own.campaign->stopping)
        wait_to_be_ended();

    step *logged = &log->history[log->boards % HISTORY_STEPS];
    logged->times = 1;
    logged->once = how.once;
    logged->board.side = board->side;
    memcpy(logged->board.cells, board->cells, (size_t)board->side * board->side);
    log->boards++;

    shark_board input;
    fill_leftovers(board, &input);
    how.status = &log->status;
    call_core(how, &input, out);
}

void run_core(solver *core, const shark_board *board, answer *out) {
    run_core_as((core_call){.core = core}, board, out);
}

bool is_new_mismatch(comparison *games) {
    difference how = compare_games(games);
    return how != AGREE && !(own_job()->campaign->known_differences >> how & 1);
}

void report_mismatch(const shark_board *board, const comparison *games) {
    char text[SHARK_TEXT_SIZE];
    shark_board_format(board, text);
    fprintf(stderr, "\nMismatch on this board:\n%s", text);
    comparison_print(stderr, games, "core");
    own_job()->log->wrong = games->got;
    own_job()->log->status.failure = FAILED_MISMATCH;
}
