/* A user's ctdc_file, checked; and the readers of each format. */
#ifndef CTD_ADBC_FILE_H
#define CTD_ADBC_FILE_H

#include "adbc/engine/result.h"

#include <ctdc/adbc.h>

#include <sys/types.h>

struct ctd_file {
    struct ctd_scope *scope;
    const ctdc_file *options;
    ctdc_format format;   /* never CTDC_BY_SUFFIX */
    char usual_delimiter; /* for its suffix */
    /* Set by ctd_file_open. */
    int descriptor;
    const char *sql_path;
    struct ctd_engine *engine;
};

/* Also makes the file the subject of the scope. */
struct ctd_file *ctd_file_new(struct ctd_scope *scope, const ctdc_file *given);

/* Opens it to read, with an engine to read it. */
void ctd_file_open(struct ctd_file *file);

/* Some of an open file, from `offset` on, as a string. */
const char *ctd_file_peek(const struct ctd_file *file, off_t offset);

bool ctd_json_is_array(const struct ctd_file *file);

struct ctd_csv_header {
    const char **names;
    uint32_t count;
    char delimiter;
    unsigned skipped_lines;
};

/* `expected` has the names that a header is likely to have. */
struct ctd_csv_header ctd_csv_find_header(const struct ctd_file *file,
                                          const struct ArrowSchema *expected);

/* The start of a call of read_csv, which gives `count` columns of text, c0, c1 and so on, with the
 * header as their first row. Add any further arguments and the closing parenthesis. */
const char *ctd_csv_call(const struct ctd_file *file, char delimiter, unsigned skipped_lines,
                         uint32_t count);

/* Each says how to read an open file. */
struct ctd_result_plan ctd_csv_plan(const struct ctd_file *file, const ctdc_request *request);
struct ctd_result_plan ctd_json_plan(const struct ctd_file *file, const ctdc_request *request);

#endif
