#include "subject/subject.h"

outcome subject_run(subject *self, sequence calls, run_options options) {
    double longest = MAX(self->limits.seconds, self->limits.set_up_seconds);
    outcome result = {.seed = options.seed,
                      .full_time = options.seconds == 0 || options.seconds >= longest};
    if (result.full_time)
        options.seconds = longest;
    double start = now();
    self->kind->run(self, calls, &options, &result);
    double seconds = now() - start;
    if (result.kind == PASSED && is_single(calls) &&
        (*self->quickest_pass == 0 || seconds < *self->quickest_pass))
        *self->quickest_pass = seconds;
    return result;
}

double subject_short_limit(const subject *self) {
    return MIN(MAX(3 * *self->quickest_pass, self->limits.shortest_seconds), self->limits.seconds);
}
