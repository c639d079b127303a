/* What every part of the command shares: its memory, its exit codes, and giving up. */
#ifndef CLI_PROGRAM_H
#define CLI_PROGRAM_H

#include "core/base/map.h"
#include "core/base/text.h"

enum exit_code {
    EXIT_CONFORMS = 0,
    EXIT_DRIFT = 1,
    EXIT_CANNOT_CHECK = 2,
};

/* Lasts as long as the process. */
extern struct ctd_arena *const program_arena;

/* Text in that arena. */
const char *formatted(const char *format, ...) CTD_PRINTF(1, 2);
const char *text_between(const char *start, const char *end);

/* What a map has under `key`, which the first time is `size` zeroed bytes. */
void *entry_in(struct ctd_map *map, const char *key, size_t size);

/* --format=json */
extern bool prints_json;

/* Prints "ctdc: error: ..." and exits with EXIT_CANNOT_CHECK. */
_Noreturn void fail(const char *format, ...) CTD_PRINTF(1, 2);

/* Prints "ctdc: ..." on standard error, where it mixes with no result. */
void say(const char *format, ...) CTD_PRINTF(1, 2);

/* Returns `code`, unless standard output could not be written. */
int finish(enum exit_code code);

#endif
