/* Results, in the format that was chosen. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "cli/base/program.h"
#include "cli/report/remark.h"
#include "cli/sources/unit.h"

/* One side of a check: a unit, or failing that one line of a lock. */
struct origin {
    const struct unit *unit;
    struct source_place place;
};

/* With `warns`, drift is printed as warnings. */
void print_report(const struct ctd_subject *subject, const struct origin origins[2],
                  const struct ctd_report *report, bool warns);

/* Takes over `details`, which stands for the remark in JSON. */
void print_remark(const struct remark *remark, json_t *details);

/* Values for such details. `text` may be NULL, and need not be UTF-8. */
json_t *text_json(const char *text);
json_t *words_json(const struct words *words);
json_t *place_json(struct source_place place);

/* Only in text. */
void print_note(struct source_place place, const char *text);

/* What became of a type in a lock: "added", "changed", "removed" and so on. */
void print_change(const char *change, const char *type, const char *target);

/* Whether the format has room for changes that nobody asked to see. */
static inline bool lists_changes(void)
{
    return output_format == FORMAT_JSON || output_format == FORMAT_MARKDOWN;
}

/* A line to follow the summary. In JSON, `key` has `value`, which this takes over. Any may be NULL.
 */
void add_to_summary(const char *line, const char *key, json_t *value);

/* The summary will say "Not checked: " and this. */
void add_unchecked(const char *what);

/* Prints the summary, which may be NULL, and all that the format has kept back. Returns the exit
 * status. */
int conclude(enum exit_code code, const char *summary);

/* Prints a value and frees it. */
void print_json(json_t *value);

enum exit_code exit_code_of(const struct ctd_report *report, bool warns);

/* What two files of one program or build see differently. */
void print_disagreement(const struct disagreement *found);

#endif
