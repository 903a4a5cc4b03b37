#include "os/reaper.h"

#include <dirent.h>

/* These are field numbers in /proc/PID/stat. */
enum { PARENT = 4, FIRST_TIME = 14, LAST_TIME = 17, RESIDENT = 24 };

typedef struct {
    char state;
    long long field[RESIDENT + 1];
} status_line;

/* `folder` is /proc, or a process's folder of threads. */
static bool read_status(const char *folder, pid_t id, status_line *out) {
    char line[1024];
    snprintf(line, sizeof line, "%s/%d/stat", folder, id);
    FILE *file = fopen(line, "re");
    if (!file)
        return false;
    line[fread(line, 1, sizeof line - 1, file)] = '\0';
    fclose(file);
    char *at = strrchr(line, ')');
    if (!at || strlen(at) < 4)
        return false;
    out->state = at[2];
    at += 3;
    for (int i = PARENT; i <= RESIDENT; i++)
        out->field[i] = strtoll(at, &at, 10);
    return true;
}

/* Returns 0 after the last one, and then closes `all`. */
static pid_t next_process(DIR *all) {
    for (const struct dirent *entry; all && (entry = readdir(all));) {
        pid_t process = (pid_t)strtol(entry->d_name, NULL, 10);
        if (process > 0)
            return process;
    }
    if (all)
        closedir(all);
    return 0;
}

/* A process's own state is only that of its main thread, which may be waiting for another. */
static bool has_runnable_thread(pid_t process) {
    char folder[64];
    snprintf(folder, sizeof folder, "/proc/%d/task", process);
    DIR *threads = opendir(folder);
    bool runnable = false;
    status_line status;
    for (pid_t thread; (thread = next_process(threads));)
        if (!runnable && read_status(folder, thread, &status))
            runnable = status.state == 'R' || status.state == 'D';
    return runnable;
}

usage usage_of_process(pid_t process) {
    usage used = {0};
    status_line status;
    if (!read_status("/proc", process, &status))
        return used;
    for (int i = FIRST_TIME; i <= LAST_TIME; i++)
        used.cpu_seconds += (double)status.field[i] / (double)sysconf(_SC_CLK_TCK);
    used.memory_bytes = (size_t)(status.field[RESIDENT] * sysconf(_SC_PAGESIZE));
    used.runnable = has_runnable_thread(process);
    return used;
}

usage usage_of_session(pid_t leader) {
    usage sum = {0};
    DIR *all = opendir("/proc");
    for (pid_t process; (process = next_process(all));) {
        if (getsid(process) != leader)
            continue;
        usage used = usage_of_process(process);
        sum.cpu_seconds += used.cpu_seconds;
        sum.memory_bytes += used.memory_bytes;
        sum.runnable |= used.runnable;
    }
    return sum;
}

void kill_children(void) {
    DIR *all = opendir("/proc");
    status_line status;
    for (pid_t process; (process = next_process(all));)
        if (read_status("/proc", process, &status) && status.field[PARENT] == getpid())
            kill(process, SIGKILL);
}
