/* Line coverage, in the probe of a coverage build. In any other build these do nothing. */
#ifndef SHARK_PROFILE_H
#define SHARK_PROFILE_H

void profile_write(void);

/* A crash would leave an empty profile, and its own lines would seem never to have run. */
void profile_write_on_crash(void);

#endif
