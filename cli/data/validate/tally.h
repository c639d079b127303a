/* Counts the findings of a validation by file, column and kind, and prints them. */
#ifndef CLI_VALIDATE_TALLY_H
#define CLI_VALIDATE_TALLY_H

#include <ctdc/runtime.h>

struct row_counts {
    uint64_t read;
    uint64_t bad;
    uint64_t empty; /* which were skipped, and not read */
};

void start_tally(uint64_t max_findings);

/* Between these two, findings are about that file. */
void start_file(const char *label);
void end_file(struct row_counts rows);

void count_findings(const ctdc_report *report);

/* Not all rows of the file were read. A finding says why. */
void note_unchecked(void);

/* A condition that the contract records but cannot state. `path` is NULL for the whole row. */
void note_condition(const char *path, const char *words);

/* Of the files that have ended. */
bool was_all_checked(void);

/* A finding's message, less the name of the file and of the contract. */
const char *bare_message(const char *message);

/* Prints the last line, or all of the JSON. Returns the exit status. */
int end_tally(void);

void show_progress(uint32_t file, uint32_t file_count, uint64_t rows);
void erase_progress(void);

#endif
