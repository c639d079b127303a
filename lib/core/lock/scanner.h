/* The words and punctuation of lock text. After the first error a scanner sees only the end. */
#ifndef CTD_LOCK_SCANNER_H
#define CTD_LOCK_SCANNER_H

#include "core/lock/section.h"
#include "core/base/text.h"

#include <string.h>

struct ctd_scanner {
    struct ctd_arena *arena;
    const char *at;
    const char *statement; /* where the one being read began */
    struct ctd_lock_error *error;
    bool failed;
};

struct ctd_word {
    const char *start;
    size_t length;
};

void ctd_scan_fail(struct ctd_scanner *scanner, const char *format, ...) CTD_PRINTF(2, 3);

static inline char ctd_scan_peek(struct ctd_scanner *scanner)
{
    const char *at = scanner->at;
    while ((unsigned char)*at <= ' ' && ctd_is_space(*at))
        at++;
    scanner->at = at;
    return *at;
}

static inline void ctd_scan_start_statement(struct ctd_scanner *scanner)
{
    ctd_scan_peek(scanner);
    scanner->statement = scanner->at;
}

static inline bool ctd_scan_accept(struct ctd_scanner *scanner, char c)
{
    const bool is_there = ctd_scan_peek(scanner) == c;
    scanner->at += is_there;
    return is_there;
}

static inline void ctd_scan_expect(struct ctd_scanner *scanner, char c)
{
    if (!ctd_scan_accept(scanner, c))
        ctd_scan_fail(scanner, "expected '%c'", c);
}

static inline bool ctd_scan_accept_word(struct ctd_scanner *scanner, const char *word)
{
    if (ctd_scan_peek(scanner) != *word)
        return false;
    const char *at = scanner->at;
    for (; *word; word++, at++)
        if (*at != *word)
            return false;
    if (ctd_is_name_char(*at))
        return false;
    scanner->at = at;
    return true;
}

static inline void ctd_scan_expect_word(struct ctd_scanner *scanner, const char *word)
{
    if (!ctd_scan_accept_word(scanner, word))
        ctd_scan_fail(scanner, "expected '%s'", word);
}

static inline bool ctd_word_is(struct ctd_word word, const char *text)
{
    return word.length == strlen(text) && !memcmp(word.start, text, word.length);
}

/* Empty if no name is next. */
struct ctd_word ctd_scan_word(struct ctd_scanner *scanner);

/* A name, which may have namespaces before it, or be in quotes. The first may be empty. */
struct ctd_word ctd_scan_scoped_word(struct ctd_scanner *scanner);
const char *ctd_scan_scoped_name(struct ctd_scanner *scanner);

/* A loop over the statements of a block, which may be absent. */
void ctd_scan_enter_block(struct ctd_scanner *scanner, const struct ctd_lock_entry *block);
bool ctd_scan_next_statement(struct ctd_scanner *scanner);

/* Moves past the next pair of braces, and all between them. */
void ctd_scan_skip_body(struct ctd_scanner *scanner);

uint64_t ctd_scan_number(struct ctd_scanner *scanner, uint64_t most);

/* Text in single quotes, with its %XX escapes undone. */
const char *ctd_scan_quoted(struct ctd_scanner *scanner);

/* `struct a`, `typedef struct a_t`, or a keyword alone. */
struct ctd_scanned_name {
    enum ctd_kind kind;
    bool is_typedef;
    struct ctd_word name;
};

/* False, with nothing read, if no such name is next. */
bool ctd_scan_type_name(struct ctd_scanner *scanner, struct ctd_scanned_name *name);

/* The same, where a typedef's name may end in the way to an unnamed type: `state[1]`, `handle*`. */
bool ctd_scan_entry_name(struct ctd_scanner *scanner, struct ctd_scanned_name *name);

/* As an entry is known: "struct a" or "a_t". */
const char *ctd_scanned_name_text(struct ctd_arena *arena, const struct ctd_scanned_name *name);

#endif
