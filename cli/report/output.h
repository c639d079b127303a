/* Results, as lines in a compiler's style or as one JSON object. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "cli/base/program.h"
#include "cli/base/style.h"
#include "cli/sources/unit.h"

#include <jansson.h>

/* One side of a check: a unit, or failing that one line of a lock. */
struct origin {
    const struct unit *unit;
    struct source_place place;
};

/* With `warns`, drift is printed as warnings. */
void print_report(const struct ctd_subject *subject, const struct origin origins[2],
                  const struct ctd_report *report, bool warns);

/* Only in text. */
void print_note(struct source_place place, const char *text);

/* What became of a type in a lock: "added", "changed", "removed" and so on. */
void print_change(const char *change, const char *type, const char *target);

/* Prints the last line, which may be NULL, or all of the JSON. Returns the exit status. */
int conclude(enum exit_code code, const char *summary);

/* Prints a value and frees it. */
void print_json(json_t *value);

enum exit_code exit_code_of(const struct ctd_report *report, bool warns);

#endif
