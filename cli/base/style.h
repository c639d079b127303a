/* How results are printed: the format, and colour. */
#ifndef CLI_STYLE_H
#define CLI_STYLE_H

/* Takes the values of --format and --color. */
void choose_output(const char *format, const char *color);

enum style {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_ERROR,
    STYLE_WARNING,
    STYLE_NOTE,
};

/* The escape sequence, or nothing if there is no colour. */
const char *style(enum style which);

#endif
