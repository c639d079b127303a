/* A user's ctdc_file, checked and opened. */
#ifndef CTD_ADBC_FILE_H
#define CTD_ADBC_FILE_H

#include "adbc/engine/result.h"
#include "adbc/file/temporary.h"

#include <ctdc/adbc.h>

struct ctd_file {
    struct ctd_scope *scope;
    const ctdc_file *options;
    ctdc_format format;       /* never CTDC_BY_SUFFIX */
    char usual_delimiter;     /* for its suffix */
    const char *const *given; /* NULL, or the columns that come from elsewhere, and then NULL */
    /* Set once it is open. */
    int descriptor;
    off_t size;
    const char *sql_path;
    const char *encoding; /* of what that holds */
    struct ctd_engine *engine;
};

/* A file to write. Also makes it the subject of the scope. */
struct ctd_file *ctd_file_new(struct ctd_scope *scope, const ctdc_file *options);

/* Opens that to read, with an engine to read it. */
void ctd_file_open(struct ctd_file *file);

/* The two in one, for a file that is only read. It may be compressed, or the standard input.
 * `given` is not NULL for one file of many, which passes over the options of other formats. */
struct ctd_file *ctd_file_to_read(struct ctd_scope *scope, const ctdc_file *options,
                                  const char *const *given);

/* Whether a file of this name can be written with no .format. */
bool ctd_names_a_format(const char *path);

/* Whether any option is set that says how to read CSV, and not how to write it. */
bool ctd_has_csv_reading_option(const ctdc_file *options);

/* Some of an open file, from `offset` on, as a string. */
const char *ctd_file_peek(const struct ctd_file *file, off_t offset);

/* `text` is a few bytes long. */
bool ctd_file_contains(const struct ctd_file *file, const char *text);

bool ctd_file_is_given(const struct ctd_file *file, const char *column);

#endif
