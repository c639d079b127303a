/* A remark: one finding, with all that any format says of it. */
#ifndef CLI_REMARK_H
#define CLI_REMARK_H

#include "cli/base/style.h"
#include "cli/sources/place.h"

enum {
    MOST_NOTES = 4
};

struct note {
    struct source_place place;
    const char *text; /* NULL if this one is not used */
};

struct remark {
    enum style severity;
    const char *tag;
    const char *heading; /* under which a list groups it */
    const char *name;    /* of the declaration */
    const char *message; /* what is said of that */
    const char *text;    /* the whole line, as a compiler would word it */
    struct source_place place;
    struct note notes[MOST_NOTES]; /* the last only points at the other side */
};

#endif
