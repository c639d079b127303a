/* A user's ctdc_file, checked and opened. */
#ifndef CTD_ADBC_FILE_H
#define CTD_ADBC_FILE_H

#include "adbc/text/records.h"
#include "adbc/base/temporary.h"

#include <ctdc/adbc.h>

struct ctd_file {
    struct ctd_scope *scope;
    const ctdc_file *options;
    ctdc_format format;       /* never CTDC_BY_SUFFIX */
    char usual_delimiter;     /* for its suffix */
    const char *const *given; /* NULL, or the columns that come from elsewhere, and then NULL */
    bool is_source;           /* and not the old file of a sink */
    /* Set once it is open. */
    int descriptor;
    off_t size;
};

#define CTD_ENCODING_ADVICE                                                                        \
    "save it as UTF-8, or set .encoding to \"cp1252\", \"utf-16\" or whichever it has"

/* A copy of the user's struct, which names a local file. */
const ctdc_file *ctd_file_options(struct ctd_scope *scope, const ctdc_file *given);

/* A file to write. It becomes the subject of the scope, unless that has one. */
struct ctd_file *ctd_file_new(struct ctd_scope *scope, const ctdc_file *options);

/* Opens that to read. */
void ctd_file_open(struct ctd_file *file);

/* The two in one, for a file that is only read. It may be compressed, or the standard input.
 * `given` is not NULL for one file of many, which passes over the options of other formats. */
struct ctd_file *ctd_file_to_read(struct ctd_scope *scope, const ctdc_file *options,
                                  const char *const *given);

/* In which a file of this name is written; CTDC_BY_SUFFIX if the name does not tell. */
ctdc_format ctd_format_of_name(const char *path);

/* Whether any option is set that says how to read CSV, and not how to write it. */
bool ctd_has_csv_reading_option(const ctdc_file *options);

/* Some of an open file, from `offset` on, as a string. */
const char *ctd_file_peek(const struct ctd_file *file, off_t offset);

/* `text` is a few bytes long. */
bool ctd_file_contains(const struct ctd_file *file, const char *text);

bool ctd_file_is_given(const struct ctd_file *file, const char *column);

#endif
