/* Marks: the attributes on fields and typedefs. */
#ifndef CTDC_MARKS_H
#define CTDC_MARKS_H

#include "plugin/gcc/gcc-compat.h"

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
};

void read_marks(tree declaration, marks *found);

/* For PLUGIN_FINISH_TYPE: notes which struct holds each anonymous member. */
void note_anonymous_members(tree type);

/* Each struct or union with a marked field, or with one in an anonymous member. */
void list_marked_records(vec<tree> *records);

inline bool is_anonymous_member(tree field)
{
    return !DECL_NAME(field) && RECORD_OR_UNION_TYPE_P(TREE_TYPE(field));
}

#endif
