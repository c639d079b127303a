/* Notes: the marks of a field that its member has no room for, since that layout is released.
 *
 * A table keeps them apart, sorted by member and kind. Most tables have none. */
#ifndef CTD_NOTES_H
#define CTD_NOTES_H

#include "core/shape/shape.h"

/* These numbers are stored in compiled programs: only append. A kind that comes after a release
 * needs new versions of blobs and of lock text. */
enum ctd_note_kind {
    CTD_NOTE_RANGE,  /* the least and the most */
    CTD_NOTE_LENGTH, /* likewise */
    CTD_NOTE_PATTERN,
    CTD_NOTE_UNIQUE,
    CTD_NOTE_FORMER_NAME,
    CTD_NOTE_FIELD_ID,
    CTD_NOTE_ENCODING,
    CTD_NOTE_JSON,
    CTD_NOTE_UNCHECKED,
    CTD_NOTE_UNCHECKED_STRUCT,
    CTD_NOTE_KIND_COUNT
};

struct ctd_note_info {
    const char *word; /* in lock text */
    unsigned argument_count;
    bool takes_numbers; /* as ctd_number_length knows them; else text that is not empty */
    bool may_repeat;    /* on one field */
};

extern const struct ctd_note_info ctd_note_kinds[CTD_NOTE_KIND_COUNT];

struct ctd_notes {
    const struct ctd_note *items;
    uint32_t count;
};

/* The texts are NULL where the kind has no such argument. */
void ctd_add_note(struct ctd_builder *builder, uint32_t member, enum ctd_note_kind kind,
                  const char *first, const char *second);

/* Those of one kind come in the order in which they were added. */
struct ctd_notes ctd_notes_of(const struct ctd_table *table, uint32_t member);

/* The first of this kind, or NULL. */
const struct ctd_note *ctd_find_note(const struct ctd_table *table, uint32_t member,
                                     enum ctd_note_kind kind);

static inline const char *ctd_note_text(const struct ctd_table *table, const struct ctd_note *note,
                                        unsigned argument)
{
    return ctd_string(table, note->texts[argument]);
}

#endif
