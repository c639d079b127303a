/* Reads and writes a lock's settings and its history. */
#include "core/lock/statements.h"

#include "core/lock/scanner.h"
#include "core/lock/words.h"

void ctd_add_statement(struct ctd_arena *arena, struct ctd_statements *statements, const char *word,
                       const char *first, const char *second)
{
    const struct ctd_statement statement = {word, {first, second}, NULL};
    CTD_APPEND(arena, statements, statement);
}

bool ctd_statements_read(struct ctd_arena *arena, const struct ctd_lock_entry *block,
                         struct ctd_statements *statements, struct ctd_lock_error *error)
{
    struct ctd_scanner scanner = {.arena = arena, .error = error};
    *statements = (struct ctd_statements){0};
    for (ctd_scan_enter_block(&scanner, block); ctd_scan_next_statement(&scanner);) {
        const struct ctd_word word = ctd_scan_word(&scanner);
        struct ctd_statement statement = {.word = ctd_copy_text(arena, word.start, word.length),
                                          .at = scanner.statement};
        for (size_t i = 0; i < CTD_COUNT_OF(statement.texts) && ctd_scan_peek(&scanner) == '\'';
             i++)
            statement.texts[i] = ctd_scan_quoted(&scanner);
        ctd_scan_expect(&scanner, ';');
        CTD_APPEND(arena, statements, statement);
    }
    return !scanner.failed;
}

struct ctd_lock_entry ctd_statements_write(struct ctd_arena *arena, enum ctd_block block,
                                           const struct ctd_statements *statements)
{
    struct ctd_text text = {.arena = arena};
    if (!statements->count && block != CTD_ORIGINS)
        return (struct ctd_lock_entry){0};
    for (uint32_t i = 0; i < statements->count; i++) {
        const struct ctd_statement *statement = &statements->items[i];
        ctd_text_puts(&text, statement->word);
        for (size_t j = 0; j < CTD_COUNT_OF(statement->texts) && statement->texts[j]; j++)
            ctd_text_printf(&text, " %s",
                            ctd_quoted(arena, statement->texts[j], strlen(statement->texts[j])));
        ctd_text_puts(&text, ";");
    }
    return ctd_lock_block(block, &text);
}
