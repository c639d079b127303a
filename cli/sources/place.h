/* Where something is declared. */
#ifndef CLI_PLACE_H
#define CLI_PLACE_H

#include <stdbool.h>
#include <stdint.h>

struct source_place {
    const char *file; /* NULL if there is none */
    uint32_t line;
    uint32_t column; /* or 0 */
    bool is_system;
    const char *revision; /* of git, unless the file is in the working tree */
};

#endif
