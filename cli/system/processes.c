#include "system/processes.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/shm.h>
#include <unistd.h>

/* Field numbers in /proc/PID/stat and /proc/sysvipc/shm. */
enum { PARENT = 4, GROUP = 5, FIRST_TIME = 14, LAST_TIME = 17, START = 22, RESIDENT = 24 };
enum { SEGMENT_ID = 2, SEGMENT_CREATOR = 5 };

typedef struct {
    char state;
    unsigned long long field[RESIDENT + 1];
} status_line;

static void read_fields(char *at, unsigned long long field[], int first, int last) {
    for (int i = first; i <= last; i++)
        field[i] = strtoull(at, &at, 10);
}

static bool read_status(pid_t process, status_line *out) {
    char line[1024];
    snprintf(line, sizeof line, "/proc/%d/stat", process);
    FILE *file = fopen(line, "re");
    if (!file)
        return false;
    line[fread(line, 1, sizeof line - 1, file)] = '\0';
    fclose(file);
    char *name_end = strrchr(line, ')');
    if (!name_end || strlen(name_end) < 4)
        return false;
    out->state = name_end[2];
    read_fields(name_end + 3, out->field, PARENT, RESIDENT);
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

static double cpu_seconds_of(const status_line *status) {
    unsigned long long ticks = 0;
    for (int i = FIRST_TIME; i <= LAST_TIME; i++)
        ticks += status->field[i];
    return (double)ticks / (double)sysconf(_SC_CLK_TCK);
}

double cpu_of_family(pid_t ancestor) {
    double seconds = 0;
    DIR *all = opendir("/proc");
    for (pid_t process; (process = next_process(all));) {
        status_line status;
        pid_t elder = process;
        while (elder != ancestor && elder > 1 && read_status(elder, &status))
            elder = (pid_t)status.field[PARENT];
        if (elder == ancestor && read_status(process, &status))
            seconds += cpu_seconds_of(&status);
    }
    return seconds;
}

group_usage usage_of_group(pid_t group) {
    group_usage usage = {0};
    DIR *all = opendir("/proc");
    for (pid_t process; (process = next_process(all));) {
        status_line status;
        if (getpgid(process) != group || !read_status(process, &status))
            continue;
        usage.cpu_seconds += cpu_seconds_of(&status);
        usage.memory_bytes += status.field[RESIDENT] * (size_t)sysconf(_SC_PAGESIZE);
        usage.runnable |= status.state == 'R' || status.state == 'D';
    }
    return usage;
}

unsigned long long start_tick_of(pid_t process) {
    status_line status;
    return read_status(process, &status) ? status.field[START] : 0;
}

pid_t find_child(unsigned long long since) {
    pid_t found = 0;
    DIR *all = opendir("/proc");
    for (pid_t process; (process = next_process(all));) {
        status_line status;
        if (read_status(process, &status) && (pid_t)status.field[PARENT] == getpid() &&
            (pid_t)status.field[GROUP] != getpgrp() && status.field[START] >= since)
            found = process;
    }
    return found;
}

void remove_shared_memory_of(pid_t creator) {
    FILE *segments = fopen("/proc/sysvipc/shm", "re");
    if (!segments)
        return;
    for (char line[512]; fgets(line, sizeof line, segments);) {
        unsigned long long field[SEGMENT_CREATOR + 1];
        read_fields(line, field, 1, SEGMENT_CREATOR);
        if ((pid_t)field[SEGMENT_CREATOR] == creator)
            shmctl((int)field[SEGMENT_ID], IPC_RMID, NULL);
    }
    fclose(segments);
}
