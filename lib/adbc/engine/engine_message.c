/* DuckDB's errors go on to advise options of its own, which ctdc does not pass on, and call a file
 * by the descriptor that it was given. */
#include "adbc/engine/engine.h"

#include <string.h>

#define DESCRIPTOR_PATH "/dev/fd/"

/* The cause comes after these. */
static const char *const preambles[] = {
    "pending query result\nError: ", "Invalid Input Error: ", ": ERROR:  "};

/* The cause comes before these. */
static const char *const postscripts[] = {"\nPossible ",       "\nTry ",       "\n\nLINE ",
                                          "\nThis can happen", "\nQuery was:", "\nLINE "};

static const char *cause_of(struct ctd_scope *scope, const char *message)
{
    for (size_t i = 0; i < CTD_COUNT_OF(preambles); i++) {
        const char *found = strstr(message, preambles[i]);
        if (found)
            message = found + strlen(preambles[i]);
    }
    char *cause = ctd_copy_text(&scope->arena, message, strlen(message));
    for (size_t i = 0; i < CTD_COUNT_OF(postscripts); i++) {
        char *found = strstr(cause, postscripts[i]);
        if (found)
            *found = '\0';
    }
    return cause;
}

void ctd_engine_fail(struct ctd_scope *scope, const char *message)
{
    const char *rest = cause_of(scope, message ? message : "the engine failed, and gave no reason");
    struct ctd_text line = {.arena = &scope->arena};
    while (*rest) {
        const size_t breaks = strspn(rest, "\r\n");
        if (breaks) {
            rest += breaks;
            ctd_text_puts(&line, *rest && line.length ? "; " : "");
        } else if (!strncmp(rest, DESCRIPTOR_PATH, strlen(DESCRIPTOR_PATH))) {
            rest += strlen(DESCRIPTOR_PATH);
            rest += strspn(rest, "0123456789");
            ctd_text_puts(&line, scope->subject);
        } else {
            ctd_text_add(&line, rest++, 1);
        }
    }
    if (strstr(ctd_text_string(&line), "(please ROLLBACK)"))
        ctd_text_puts(&line, " after an error that the driver hid. Does a row break a constraint?");
    ctd_scope_fail(scope, CTDC_FAILED, "%s", ctd_text_string(&line));
}
