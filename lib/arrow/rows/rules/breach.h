/* The words for a value that breaks a rule. */
#ifndef CTD_BREACH_H
#define CTD_BREACH_H

#include "arrow/rows/movement.h"
#include "core/base/utf8.h"

/* A value, as its struct holds it. */
struct ctd_held {
    struct ctd_int128 whole; /* of a float, its bits */
    double real;
    const char *items; /* of a string, list or map; or a decimal's bytes */
    size_t length;
};

/* As CTDC_LENGTH counts it. */
static inline size_t ctd_held_length(const struct ctd_field *field, const struct ctd_held *held)
{
    return field->form == CTD_FORM_STRING ? ctd_utf8_length(held->items, held->length)
                                          : held->length;
}

/* Returns false, for the caller to pass on. */
bool ctd_refuse_breach(struct ctd_movement *movement, const struct ctd_field *field,
                       const struct ctd_held *held, enum ctd_finding_kind kind);

#endif
