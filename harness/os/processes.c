#include "os/processes.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Field numbers in /proc/PID/stat. */
enum { PARENT = 4, FIRST_TIME = 14, LAST_TIME = 17, RESIDENT = 24 };

typedef struct {
    char state;
    long long field[RESIDENT + 1];
} status_line;

static bool read_status(pid_t process, status_line *out) {
    char line[1024];
    snprintf(line, sizeof line, "/proc/%d/stat", process);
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

static bool descends_from(pid_t process, pid_t leader) {
    status_line status;
    while (getsid(process) != leader) {
        if (process <= 1 || !read_status(process, &status))
            return false;
        process = (pid_t)status.field[PARENT];
    }
    return true;
}

usage usage_of_session(pid_t leader, bool with_runaways) {
    usage sum = {0};
    DIR *all = opendir("/proc");
    status_line status;
    for (pid_t process; (process = next_process(all));) {
        bool member = with_runaways ? descends_from(process, leader) : getsid(process) == leader;
        if (!member || !read_status(process, &status))
            continue;
        for (int i = FIRST_TIME; i <= LAST_TIME; i++)
            sum.cpu_seconds += (double)status.field[i] / (double)sysconf(_SC_CLK_TCK);
        sum.memory_bytes += (size_t)(status.field[RESIDENT] * sysconf(_SC_PAGESIZE));
        sum.runnable |= status.state == 'R' || status.state == 'D';
    }
    return sum;
}

void kill_children(void) {
    DIR *all = opendir("/proc");
    status_line status;
    for (pid_t process; (process = next_process(all));)
        if (read_status(process, &status) && status.field[PARENT] == getpid())
            kill(process, SIGKILL);
}
