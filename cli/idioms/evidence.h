/* What the text of the headers says that their types do not. */
#ifndef CLI_EVIDENCE_H
#define CLI_EVIDENCE_H

#include "cli/base/words.h"
#include "cli/sources/place.h"
#include "core/interface/model/interface.h"

struct evidence {
    struct ctd_map accessed;      /* field names that a macro or an inline function reaches */
    struct ctd_map accessed_in;   /* the same, each as "FILE NAME" */
    struct ctd_map bounds;        /* names that give the length of an array parameter */
    struct ctd_map markers;       /* by file */
    struct ctd_map named_in_code; /* since a method reaches a field by its name alone */
};

struct evidence gather_evidence(const struct words *headers, const struct ctd_interface *interface);

/* A name such as `reserved` is in many structs, so only its own header's word counts. */
bool is_accessed_nearby(const struct evidence *evidence, const char *name,
                        struct source_place field);

/* Whether the field follows a comment `< private >` or `private:` within its type, as gtk-doc and
 * kernel-doc write them. */
bool is_marked_private(const struct evidence *evidence, struct source_place type,
                       struct source_place field);

#endif
