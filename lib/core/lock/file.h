/* Lock files: sections of lock text inside a C header. */
#ifndef CTD_LOCK_FILE_H
#define CTD_LOCK_FILE_H

#include "core/lock/section.h"

/* Where one string literal of a section came from. */
struct ctd_lock_piece {
    uint32_t offset; /* in the section's text */
    uint32_t line;
};

struct ctd_lock_file_section {
    struct ctd_lock_section section;
    struct ctd_lock_piece *pieces;
    uint32_t piece_count;
};

struct ctd_lock_file {
    const char
        *head; /* the first lines, whose comments are the user's to edit; NULL for new ones */
    struct ctd_lock_file_section *sections;
    uint32_t count;
    uint32_t lost_comment_line; /* of a comment that writing the file again would lose; or 0 */
};

struct ctd_lock_file_error {
    const char *message;
    uint32_t line;
};

/* Checks the C around the sections and indexes them; it does not parse their entries. */
bool ctd_lock_file_read(struct ctd_arena *arena, const char *text, size_t length,
                        struct ctd_lock_file *file, struct ctd_lock_file_error *error);

/* The line of the file that holds `at`, a place in the section's text. */
uint32_t ctd_lock_file_line(const struct ctd_lock_file_section *section, const char *at);

/* Needs only the target, entries and blocks of each section, and keeps their order. */
const char *ctd_lock_file_write(struct ctd_arena *arena, const struct ctd_lock_file *file);

/* The macro that the plugin defines for a target. */
const char *ctd_target_macro(struct ctd_arena *arena, const char *target);

#endif
