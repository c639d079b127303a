/* Patterns: POSIX extended regular expressions over UTF-8.
 *
 * Libraries each give their own meaning to what POSIX leaves undefined, such as `\d`, so all of
 * that is refused. */
#ifndef CTD_PATTERN_H
#define CTD_PATTERN_H

#include "core/base/arena.h"

#include <stdbool.h>

/* In characters and groups, once every counted repeat is written out. It bounds the time that a
 * match can take for each character of a value. The manual states this number. */
#define CTD_LARGEST_PATTERN 2000

/* NULL, or what is wrong, worded to follow "a pattern that". */
const char *ctd_pattern_problem(struct ctd_arena *arena, const char *pattern);

/* A sound pattern in the syntax that Perl and JavaScript share. It is not anchored. */
const char *ctd_pattern_as_perl(struct ctd_arena *arena, const char *pattern);

/* Whether a sound pattern matches all of `text`. This needs no library, and so serves the plugin;
 * for data, PCRE2 is faster. */
bool ctd_pattern_matches(struct ctd_arena *arena, const char *pattern, const char *text);

#endif
