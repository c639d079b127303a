/* How results are printed: the format, and colour. */
#ifndef CLI_STYLE_H
#define CLI_STYLE_H

#include <stdbool.h>

enum output_format {
    FORMAT_TEXT,
    FORMAT_JSON,
    /* These serve pull requests and release notes. */
    FORMAT_SARIF,
    FORMAT_GITHUB,
    FORMAT_MARKDOWN,
};

extern enum output_format output_format;

/* Takes the values of --format and --color. */
void choose_output(const char *format, const char *color, bool serves_reviews);

enum style {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_ERROR,
    STYLE_WARNING,
    STYLE_NOTE,
};

/* "error", "warning" or "note". */
const char *severity_word(enum style severity);

/* The escape sequence, or nothing if there is no colour. */
const char *style(enum style which);

#endif
