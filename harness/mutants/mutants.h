/* Two commands change a core in one small way at a time, build each mutant and replay boards on it.
 *
 * `mutants` asks whether a bug in this core would have been caught, and lists the mutants that
 * pass.
 *
 * `locate` starts from boards that fail. Nearly every line runs on every board, so coverage says
 * little. But a change that fixes the failing boards, and breaks no other, marks its line. It
 * tries many more kinds of change than `mutants` does, so it builds them in batches. */
#ifndef SHARK_MUTANTS_H
#define SHARK_MUTANTS_H

#include "report/report.h"

exit_status mutants_run(const run_plan *plan, GError **error);
exit_status locate_run(const run_plan *plan, GError **error);

#endif
