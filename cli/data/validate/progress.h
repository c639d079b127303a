/* A line that says how far the run is. It is only shown if the standard error is a terminal. */
#ifndef CLI_VALIDATE_PROGRESS_H
#define CLI_VALIDATE_PROGRESS_H

#include <stdint.h>

void show_progress(uint32_t file, uint32_t file_count, uint64_t rows);
void erase_progress(void);

#endif
