/* Lock text: shapes as lines that people read and keep. doc/lock-format.md has the grammar.
 *
 * A section is a heading and then entries, each of one named type. A lock file holds sections
 * inside C string literals; a shape at run time is one bare section. */
#ifndef CTD_LOCK_TEXT_H
#define CTD_LOCK_TEXT_H

#include "core/base/map.h"
#include "core/shape/shape.h"

/* The version that is written. All earlier ones are read. */
#define CTD_LOCK_VERSION 3

/* The target of a section that binds all targets, and that of a lock with no section for this one.
 */
#define CTD_PORTABLE_TARGET "portable"
#define CTD_NO_TARGET "none"

struct ctd_lock_entry {
    const char *name; /* "struct point", or a typedef's name */
    const char *start;
    const char *end;
};

/* The rule of an entry that is reviewed as part of an interface, and not checked under a policy. */
#define CTD_INTERFACE_RULE "interface"

/* What a section of version 2 or later may hold beside its entries, each once and as `WORD { ...
 * }`. */
enum ctd_block {
    CTD_SETTINGS,
    CTD_IDIOMS,   /* that a person stated */
    CTD_INFERRED, /* idioms too */
    CTD_HISTORY,
    CTD_DECLARATIONS,
    CTD_ORIGINS,  /* it was made from a binary */
    CTD_VERSIONS, /* see history/versions.h */
    CTD_BLOCK_COUNT
};

struct ctd_lock_section {
    const char *text;
    bool is_shape;      /* not a lock: it has no rules, and every type that it reaches */
    uint32_t version;   /* 0 is written as CTD_LOCK_VERSION */
    const char *target; /* and then any configuration: "arm-none-32-little with A=1 !B" */
    bool is_portable;
    bool big_endian;
    uint32_t pointer_size;
    struct ctd_lock_entry *entries;
    uint32_t count;
    struct ctd_map by_name;                        /* of the entries */
    struct ctd_lock_entry blocks[CTD_BLOCK_COUNT]; /* one that is absent has no start */
};

static inline bool ctd_locks_interface(const struct ctd_lock_section *section)
{
    return section->blocks[CTD_DECLARATIONS].start;
}

static inline bool ctd_section_is_empty(const struct ctd_lock_section *section)
{
    return !section->count && !ctd_locks_interface(section) && !section->blocks[CTD_VERSIONS].start;
}

/* Whether two targets are the same, but for their configurations. */
bool ctd_target_is(const char *target, const char *name);

/* What a configuration says of one macro. */
struct ctd_condition {
    const char *macro;
    const char *value; /* an integer; NULL if the macro is not defined */
};

/* Start with `*at` as a section's target. Returns false after the last. */
bool ctd_next_condition(struct ctd_arena *arena, const char **at, struct ctd_condition *condition);

struct ctd_lock_error {
    const char *message; /* quotes the text at fault */
    const char *at;      /* in the section's text */
};

/* Reads the heading and finds the entries, without parsing them. `text` must outlive `section`. */
bool ctd_lock_index(struct ctd_arena *arena, const char *text, struct ctd_lock_section *section,
                    struct ctd_lock_error *error);

/* Adds one entry's type to `builder`. Any other type that it names is opaque. */
bool ctd_lock_read_entry(struct ctd_builder *builder, const struct ctd_lock_section *section,
                         const struct ctd_lock_entry *entry, uint32_t *type, const char **rule,
                         struct ctd_lock_error *error);

/* How many lines lie between the heading and `at`, in a section as ctdc writes it. */
uint32_t ctd_lock_lines_before(const struct ctd_lock_section *section, const char *at);

/* How an entry writes another struct, union or enum. */
enum ctd_reference {
    CTD_IN_FULL,
    CTD_BY_NAME,   /* and, where it is embedded, its extent */
    CTD_BY_EXTENT, /* size and alignment alone; behind a pointer, by name */
};

struct ctd_lock_writer {
    struct ctd_arena *arena;
    const struct ctd_table *table;
    bool is_portable;
    const enum ctd_reference *references; /* for each type */
    /* For each type, NULL or a name to use instead of its own. */
    const char *const *names;
};

/* The lines of an entry, each ending in a newline. `name` and `rule` may be NULL. Returns NULL and
 * a problem for a type that cannot be written. */
const char *ctd_lock_write_entry(const struct ctd_lock_writer *lock, uint32_t type,
                                 const char *name, const char *rule, const char **problem);

/* A type as a declaration of an interface has it, or NULL and a problem. */
const char *ctd_lock_write_type(const struct ctd_lock_writer *lock, uint32_t type, bool by_value,
                                const char **problem);

/* A shape with every type that it reaches, as one section; and back. */
const char *ctd_shape_to_text(struct ctd_arena *arena, const struct ctd_shape *shape,
                              const char **problem);
bool ctd_shape_from_text(struct ctd_builder *builder, const char *text, struct ctd_shape *shape,
                         struct ctd_lock_error *error);

#endif
