/* The parser of entries and of the types in them. */
#ifndef CTD_LOCK_READER_H
#define CTD_LOCK_READER_H

#include "core/lock/scanner.h"
#include "core/base/map.h"

/* No size may be larger, so that sums of offsets in bits cannot overflow. */
#define CTD_LARGEST_SIZE (UINT64_MAX / 16)

struct ctd_pending_note {
    uint32_t kind;
    const char *texts[2];
};

/* A member whose type is still open. Members of one type must be adjacent, but types nest. */
struct ctd_pending_member {
    struct ctd_member member; /* `parent` counts from the type's first member */
    const char *statement;
    struct ctd_word count;
    struct ctd_word flag;
    struct ctd_pending_note *notes;
    uint32_t note_count;
    uint32_t note_capacity;
};

struct ctd_lock_reader {
    struct ctd_scanner scanner;
    struct ctd_builder *builder;
    const struct ctd_lock_section *section;
    struct ctd_map *entries; /* if all are read together: from each name to its type's index */
    struct ctd_pending_member *pending;
    uint32_t pending_count;
    uint32_t pending_capacity;
    unsigned depth;
    /* Fields with marks, which can be judged only when every type is known. */
    struct ctd_marked_member *marked;
    uint32_t marked_count;
    uint32_t marked_capacity;
};

struct ctd_marked_member {
    uint32_t member;
    const char *statement;
};

/* Lasts until the next type is added. */
static inline struct ctd_type *ctd_type_read(const struct ctd_lock_reader *reader, uint32_t type)
{
    return &reader->builder->types[type];
}

uint32_t ctd_read_alignment(struct ctd_scanner *scanner);

bool ctd_is_extent_next(struct ctd_scanner *scanner);

/* Reads "(size N, align N, packed)" into a type. */
void ctd_read_extent(struct ctd_lock_reader *reader, uint32_t type);

/* Returns the new member, which lasts until the next one is added. */
struct ctd_pending_member *ctd_add_pending_member(struct ctd_lock_reader *reader, uint32_t name,
                                                  uint32_t type);

/* Brackets every recursion. False, with an error, past CTD_MAX_DEPTH. */
bool ctd_reader_descend(struct ctd_lock_reader *reader);

/* A type with that name and no members. */
uint32_t ctd_add_named_type(struct ctd_lock_reader *reader, const struct ctd_scanned_name *name);

/* A type that holds no other. */
uint32_t ctd_read_scalar(struct ctd_lock_reader *reader);

/* Reads a field from the width of a bit-field to the end of the statement. */
void ctd_read_place(struct ctd_lock_reader *reader, struct ctd_pending_member *pending);

/* Makes the pending members from `first` on the members of `type`. */
void ctd_commit_members(struct ctd_lock_reader *reader, uint32_t type, uint32_t first);

uint32_t ctd_read_type(struct ctd_lock_reader *reader);

/* Reads the members of a struct, union or enum, from after its '{' through its '}'. */
void ctd_read_body(struct ctd_lock_reader *reader, uint32_t type);

struct ctd_lock_reader ctd_start_reader(struct ctd_builder *builder,
                                        const struct ctd_lock_section *section,
                                        struct ctd_lock_error *error);

struct ctd_read_entry {
    uint32_t type;
    const char *rule; /* NULL in a shape */
};

/* Parses every entry into one table, where each may name any other. The scanner says if it failed.
 */
const struct ctd_read_entry *ctd_read_all_entries(struct ctd_lock_reader *reader);

#endif
