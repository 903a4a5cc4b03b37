/* A warm runner for native code, as harness/os/runner.h describes. */
#ifndef SHARK_FORK_SERVER_H
#define SHARK_FORK_SERVER_H

/* The descriptors that a child of the harness gets beside the standard three. */
enum { REQUESTS_FILE = 3, REPLIES_FILE = 4, SHARED_FILE = 5 };

/* Returns in a new fork for each request, and never in the server. */
void shark_serve_forks(void);

/* In such a fork: reports a run that ended well, and takes the next request in the server's
 * place. */
void shark_await_request(void);

#endif
