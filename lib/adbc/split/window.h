/* A window on a file of text. It moves on as rows are taken, and grows to hold a long one. */
#ifndef CTD_ADBC_WINDOW_H
#define CTD_ADBC_WINDOW_H

#include "adbc/base/arrays.h"
#include "adbc/base/temporary.h"

/* A scanner may look this far past the end, where it finds zeros. */
#define CTD_LOOKAHEAD 16

struct ctd_window {
    int descriptor;
    char *at; /* the first byte that has not been taken */
    char *end;
    off_t end_offset;
    bool is_last; /* the file ends there too */
    char *bytes;
    size_t size;
    off_t counted; /* lines are counted only when a message needs one */
    uint64_t line_breaks;
};

/* At the start of the file, past any byte-order mark. */
struct ctd_window *ctd_window_new(struct ctd_scope *scope, int descriptor);
void ctd_window_seek(struct ctd_scope *scope, struct ctd_window *window, off_t offset);

/* Whether a scanner that got as far as `reached` has seen all that it needs. */
static inline bool ctd_window_covers(const struct ctd_window *window, const char *reached)
{
    return window->is_last || window->end - reached >= CTD_LOOKAHEAD;
}

/* Whether it holds as much as a row may have. */
bool ctd_window_is_full(const struct ctd_window *window);

/* Drops what was taken, and reads more. Fails if it is full. */
void ctd_window_widen(struct ctd_scope *scope, struct ctd_window *window);

static inline off_t ctd_window_offset(const struct ctd_window *window, const char *place)
{
    return window->end_offset - (window->end - place);
}

/* The line of a place in the window, from 1. It is cheap if the places come in order. */
uint64_t ctd_window_line(struct ctd_scope *scope, struct ctd_window *window, const char *place);

/* The next CR or LF, or else the end. */
char *ctd_window_line_end(const struct ctd_window *window, const char *from);

#endif
