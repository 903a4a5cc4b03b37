/* Whatever is under test answers one question: given these boards, what happened?
 *
 * A subject is one build of a core (cores/) or of someone's program (judge/programs/). Replaying,
 * confirming, shrinking and reporting are written once against this interface, and the harness
 * never calls a core itself. */
#ifndef SHARK_SUBJECT_H
#define SHARK_SUBJECT_H

#include "build/build.h"
#include "store/store.h"

/* ---- outcome.c: what happened. Words for people are made from it last. */

/* Of two failures, the later kind makes the better report. */
typedef enum {
    UNFINISHED, /* Ctrl-C or the caller's own deadline ended it. */
    UNRUNNABLE, /* That is no fault of the subject's, and `errors` says why. */
    PASSED,
    STALE_ANSWER, /* The subject is right, and a stored answer is not. */
    DEBUG_PRINTS,
    TOO_SLOW,
    OUT_OF_MEMORY,
    OUTPUT_FLOOD,
    NO_OUTPUT,
    UNREADABLE_OUTPUT,
    CRASH,
    WRONG_ANSWER,
    HARNESS_FAULT /* The fast solver and the reference disagree. */
} outcome_kind;

/* A signature tells one bug from another of its kind. It holds nothing that varies with the
 * board. */
typedef struct {
    difference how;    /* A core's wrong answer has this, and a crash has the rest. */
    char error[80];    /* It is a sanitizer's name for it, an exception, or the exit status. */
    char place[240];   /* It is FILE:LINE of the top frame in the subject, if that is known. */
    char callers[480]; /* The next two count too, since one helper may fail for many reasons. */
} signature;

#define TRACE_OVERRUN "too-many-meals"
#define STACK_OVERFLOW "stack-overflow"

typedef struct {
    outcome_kind kind;
    signature signature;

    /* The rest is the evidence. */
    uint64_t boards;        /* This many were started, and the last is the one that failed. */
    uint64_t wrong_answers; /* A core gave this many to them. */
    int expected, got;      /* For STALE_ANSWER, `got` is the stored total. */
    int meals;              /* The right game has this many, on a program's board. */
    bool compared;          /* A core returned, and `games` has its answer beside the right one. */
    comparison games;
    bool fresh;     /* It had a process of its own. */
    bool full_time; /* Its limit was not shortened. */
    bool stalled;   /* It was TOO_SLOW by sleeping or blocking, and not by working. */
    double cpu_seconds;
    size_t peak_memory;
    uint32_t seed;       /* It is as in run_options. */
    bool flooded_errors; /* The OUTPUT_FLOOD was on standard error. */
    char stuck_at[240];  /* It was at this FILE:LINE when its time ran out, if that is known. */
    char printed[64];    /* This is a program's last line. */
    char output[1024];   /* This is the end of its output, if there was more than that line. */
    char errors[4096];   /* This is the part of its standard error that a reader needs. */
} outcome;

bool has_failed(const outcome *result);

/* This is false for a wrong stored answer, and for a fault of the harness. */
bool is_subjects_fault(const outcome *result);

/* A run that was stopped before its full time is only suspected of being too slow. */
bool is_suspicion(const outcome *result);

/* Returns whether it is a failure that costs a whole limit to see. */
bool is_runaway(const outcome *result);

/* This is false for a core whose trace is wrong and whose total is right. */
bool shows_in_total(const outcome *result);

bool same_bug(const outcome *a, const outcome *b);

/* Returns whether it passed or failed. If the subject could not be run, that is the error. */
bool has_verdict(const outcome *result, GError **error);

/* Sets the kind, the signature and the evidence from a core's answer. Unless `thorough`, an answer
 * that the fast solver shares passes without the reference. */
void judge_answer(const shark_board *board, const answer *core, bool thorough, outcome *result);

/* ---- subject.c */

typedef struct {
    double seconds;          /* One board gets this much CPU time. */
    double shortest_seconds; /* A limit under this would catch start-up, and not slowness. */
    size_t memory_mb;
    double set_up_seconds; /* Work that a process does once gets this, unless it is 0. */
    size_t stack_mb;       /* It is 0 for a program. */
} run_limits;

/* All zero asks for the full limits, as quickly as the subject can answer. */
typedef struct {
    double seconds;   /* This is a shorter limit for each board. */
    double deadline;  /* Past this time by now(), the run is UNFINISHED. */
    bool fresh;       /* The process must have run no other board. */
    bool new_runner;  /* It may be warm, but with none of the earlier runs behind it. */
    bool thorough;    /* The reference checks even an answer that the fast solver shares. */
    bool zero_unused; /* A core gets 0, and not garbage, in the cells past its board. */
    bool tolerant;    /* A core goes on past wrong answers. */
    uint32_t seed;    /* It is for a language that hashes differently in each process. */
} run_options;

typedef struct subject subject;

/* This is all that differs between a core and a program. */
typedef struct {
    /* It stops at the first failure. `result` starts zeroed, but for `full_time` and `seed`. */
    void (*run)(subject *self, sequence calls, const run_options *options, outcome *result);
    char *(*headline)(const outcome *result, const run_limits *limits, bool of_one_board);
    const char *noun, *verb; /* The verb is that of the command that runs it again. */
    const char *wrong_answer_name, *too_slow_name, *errors_heading;
    bool keeps_state;      /* A whole sequence goes to one process, so earlier boards may matter. */
    bool runs_quickly;     /* It takes microseconds, so thousands of runs cost nothing. */
    bool has_debugger;     /* It can be located, and its command takes --gdb and -. */
    bool tells_right_game; /* Its author may not know the rules well. */
} subject_kind;

struct subject {
    const subject_kind *kind;
    run_limits limits;
    build_kind build;
    /* These shell words go around a board's path, in the command that runs it again. */
    const char *words_before, *words_after;
    /* This is the wall time of its quickest pass, or 0. Subjects on several threads may share
     * it. */
    _Atomic double *quickest_pass;
    const char *entry_place; /* A core defines shark_solve at this FILE:LINE; or it is NULL. */
};

outcome subject_run(subject *self, sequence calls, run_options options);

/* Returns a few times what the subject needs for an easy board, which tells a likely hang. */
double subject_short_limit(const subject *self);

/* ---- watchdog.c: limits on time and memory, for a runner and for a campaign's jobs. */

typedef struct {
    const volatile double *cpu_seconds; /* The process may change this as it runs. */
    const volatile uint64_t *ticks;     /* Unless it is NULL, the clock restarts when it changes. */
    size_t memory_bytes;
    /* Unless it is NULL, this is asked once about a call that has run for `ask_after` seconds and
     * is still running. It may allow that call more time. */
    double (*extend)(void *context);
    void *context;
    double ask_after;

    /* These start at zero. */
    uint64_t last_ticks;
    double last_check, cpu_before, cpu_used, idle, extended_seconds;
    bool has_asked, stalled;
    size_t peak_memory;
} watchdog;

/* Returns PASSED while it is within its limits. Call it a few times a second or more. */
outcome_kind watchdog_check(watchdog *self, usage used);

/* ---- crash.c: from how a process ended, and what it printed, to a signature and an excerpt. */

typedef struct {
    const char *binary; /* Addresses are named in this, unless it is NULL. */
    const char *source; /* An interpreter's stack would name this file, unless it is NULL. */
    const char *clang;  /* Its symbolizer reads the binary. */
    GHashTable
        *frames; /* Naming an address is a hundred times as slow as a run, so it is done once. */
} crash_reader;

/* Adds the evidence to a CRASH or TOO_SLOW. A crash that an inherited limit may have caused becomes
 * UNRUNNABLE. */
void read_crash(crash_reader *self, const child *ended, size_t memory_mb, outcome *result);

/* Returns the last lines of a stream, each indented and printable. */
char *last_lines(const GString *text, int count);

/* ---- runner.c: gives one input at a time to a program, within limits.
 *
 * Standard input is a file in memory, rewound for each run. A cold program is started anew each
 * time. A warm one stays: it writes a line to descriptor 4 when it is ready, and then for each byte
 * on descriptor 3 it does one run and writes a line there. The line is the run's wait status, its
 * CPU time in microseconds and its peak memory in kilobytes, in decimal. */

/* Set the first four, and leave the rest zero. */
typedef struct {
    const command *what;
    bool warm;
    const shared_memory *shared; /* Unless it is NULL, it becomes descriptor 5. */
    crash_reader crashes;

    child *process;
    int input, requests[2], replies[2];
} runner;

typedef struct {
    watchdog clock;
    size_t memory_mb;    /* The subject is allowed this much, though the watchdog may allow more. */
    size_t output_bytes; /* It holds for either stream, and 0 is no limit. */
    double deadline;     /* It is as in run_options. */
    int stuck_signal;    /* It makes a program that is over its time say where it is; or it is 0. */
} runner_limits;

/* Sets what the run's ending shows. That is PASSED for exit status 0 within the limits. */
void runner_run(runner *self, const void *input, size_t size, runner_limits limits,
                outcome *result);

/* Ends the program. The next run starts it anew. */
void runner_stop(runner *self);

#endif
