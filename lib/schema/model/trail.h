/* Where a reader or writer is in a schema, and what it has to say about that place. */
#ifndef CTD_SCHEMA_TRAIL_H
#define CTD_SCHEMA_TRAIL_H

#include "core/base/text.h"

#include <setjmp.h>

/* Records, lists and maps inside one another. The manual states this number. */
#define CTD_SCHEMA_MAX_DEPTH 256

#define CTD_SCHEMA_MAX_WARNINGS 20

/* What an import or an export comes to. It lives in the arena. Start one as `{.arena = arena}`. */
struct ctd_outcome {
    struct ctd_arena *arena;
    const char *path;  /* of the file at hand, with which each message starts */
    const char *text;  /* NULL if there is an error */
    const char *error; /* one line */
    const char *warnings[CTD_SCHEMA_MAX_WARNINGS];
    size_t warning_count; /* may be more than are listed */
    jmp_buf escape;       /* to the start of the import or the export */
};

/* Trails live on the stack, and become a path only for a message. The root's is `{outcome}`. */
struct ctd_trail {
    struct ctd_outcome *outcome;
    const struct ctd_trail *parent;
    const char *segment; /* a field's name, or "[]", "<key>", "<value>" */
    bool is_field;
    unsigned depth;
};

struct ctd_trail ctd_trail_to_field(const struct ctd_trail *parent, const char *name);
struct ctd_trail ctd_trail_inside(const struct ctd_trail *parent, const char *segment);

/* Sets the outcome's error, and jumps to its `escape`. */
_Noreturn void ctd_fail_file(struct ctd_outcome *outcome, const char *format, ...) CTD_PRINTF(2, 3);

/* The same, but the message follows "field 'PATH' ", or "the schema " at the root. */
_Noreturn void ctd_refuse(const struct ctd_trail *trail, const char *format, ...) CTD_PRINTF(2, 3);
void ctd_caution(const struct ctd_trail *trail, const char *message);

/* Refuses past CTD_SCHEMA_MAX_DEPTH. */
void ctd_check_depth(const struct ctd_trail *trail);

#endif
