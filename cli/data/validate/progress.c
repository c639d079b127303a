/* A line that says how far the run is. It is only shown if the standard error is a terminal. */
#include "cli/data/validate/tally.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define UPDATES_A_SECOND 10

static int shown_width;
static int64_t shown_at;

void show_progress(uint32_t file, uint32_t file_count, uint64_t rows)
{
    struct timespec time;
    (void)clock_gettime(CLOCK_MONOTONIC, &time);
    const int64_t now =
        time.tv_sec * UPDATES_A_SECOND + time.tv_nsec / (1000000000 / UPDATES_A_SECOND);
    if ((shown_width && now == shown_at) || !isatty(STDERR_FILENO))
        return;
    shown_at = now;
    shown_width = fprintf(stderr, "\rfile %" PRIu32 " of %" PRIu32 ", %" PRIu64 " rows read", file,
                          file_count, rows);
}

void erase_progress(void)
{
    if (shown_width > 0)
        fprintf(stderr, "\r%*s\r", shown_width, "");
    shown_width = 0;
}
