/* Judges what became of the fields of a struct or union. */
#ifndef CTD_REVIEW_FIELDS_H
#define CTD_REVIEW_FIELDS_H

#include "core/interface/review/reviewer.h"

ctd_review_fields_fn ctd_review_fields;

#endif
