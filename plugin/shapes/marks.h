/* Marks: the attributes on fields and typedefs. */
#ifndef CTDC_MARKS_H
#define CTDC_MARKS_H

#include "plugin/gcc/gcc-compat.h"

extern "C" {
#include "core/shape/notes.h"
}

void register_marks();

/* What the attributes of one declaration say. */
struct marks {
    uint32_t bits = 0; /* enum ctd_mark */
    const char *count = nullptr;
    const char *flag = nullptr;
    const char *name = nullptr;
    tree default_value = NULL_TREE;
    const char *default_spelling = nullptr;
    uint64_t decimal_digits = 0;
    bool has_notes = false;
};

void read_marks(tree declaration, marks *found);

/* The kind of note that one of a field's attributes makes, else CTD_NOTE_KIND_COUNT. */
ctd_note_kind note_kind_of(tree attribute);

/* For PLUGIN_FINISH_TYPE: notes which struct holds each anonymous member. */
void note_anonymous_members(tree type);

/* Each struct or union with a marked field, or with one in an anonymous member. */
void list_marked_records(vec<tree> *records);

inline bool is_anonymous_member(tree field)
{
    return !DECL_NAME(field) && RECORD_OR_UNION_TYPE_P(TREE_TYPE(field));
}

#endif
