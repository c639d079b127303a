/* A fact that is unknown has no word, so a symbol of version 2 is one that says less. */
#include "core/interface/symbols/exports_text.h"

#include "core/lock/words.h"

#include <inttypes.h>

static const char *const kind_words[] = {NULL, "function", "data", "thread_local"};
static const char *const storage_words[] = {NULL, "writable", "constant"};

void ctd_library_write(struct ctd_text *text, const struct ctd_library *library)
{
    ctd_write_quoted(text, "library ", library->name);
    ctd_write_quoted(text, " soname ", library->soname);
    for (uint32_t i = 0; i < library->versions.count; i++)
        ctd_write_quoted(text, " version ", library->versions.items[i]);
    for (uint32_t i = 0; i < library->needs.count; i++)
        ctd_write_quoted(text, " needs ", library->needs.items[i]);
    ctd_text_puts(text, ";");
}

void ctd_symbol_write(struct ctd_text *text, const struct ctd_symbol *symbol)
{
    ctd_write_quoted(text, "symbol ", ctd_symbol_spelling(text->arena, symbol));
    if (symbol->kind)
        ctd_text_printf(text, " %s", kind_words[symbol->kind]);
    if (symbol->kind >= CTD_SYMBOL_DATA)
        ctd_text_printf(text, " size %" PRIu64, symbol->size);
    if (symbol->storage)
        ctd_text_printf(text, " %s", storage_words[symbol->storage]);
    if (symbol->pure_slots)
        ctd_text_printf(text, " pure %" PRIu32, symbol->pure_slots);
    ctd_text_printf(text, "%s%s%s;", symbol->is_protected ? " protected" : "",
                    symbol->is_explicit ? " explicit" : "", symbol->is_instance ? " instance" : "");
}

static struct ctd_library *add_library(struct ctd_arena *arena, struct ctd_exports *exports,
                                       const char *name, const char *soname)
{
    struct ctd_library *library = ctd_alloc_raw(arena, 1, sizeof *library);
    *library = (struct ctd_library){.name = name, .soname = soname};
    ctd_exports_add_library(exports, library);
    return library;
}

void ctd_library_read(struct ctd_scanner *scanner, struct ctd_exports *exports)
{
    const char *name = ctd_scan_quoted(scanner);
    const char *soname = ctd_scan_accept_word(scanner, "soname") ? ctd_scan_quoted(scanner) : NULL;
    struct ctd_library *library = add_library(scanner->arena, exports, name, soname);
    while (ctd_scan_accept_word(scanner, "version"))
        ctd_names_add(scanner->arena, &library->versions, ctd_scan_quoted(scanner));
    while (ctd_scan_accept_word(scanner, "needs"))
        ctd_names_add(scanner->arena, &library->needs, ctd_scan_quoted(scanner));
}

/* The index of the word that is next, or 0. */
static unsigned accept_one_of(struct ctd_scanner *scanner, const char *const *words, unsigned count)
{
    while (--count && !ctd_scan_accept_word(scanner, words[count]))
        ;
    return count;
}

const struct ctd_symbol *ctd_symbol_read(struct ctd_scanner *scanner, struct ctd_exports *exports,
                                         const char *soname)
{
    struct ctd_arena *arena = scanner->arena;
    struct ctd_symbol *symbol = ctd_alloc_raw(arena, 1, sizeof *symbol);
    if (!ctd_exports_are_known(exports))
        add_library(arena, exports, soname ? ctd_library_name(arena, soname) : "", soname);
    *symbol = ctd_symbol_spelled(arena, ctd_scan_quoted(scanner));
    symbol->library = exports->libraries[exports->library_count - 1];
    symbol->kind = accept_one_of(scanner, kind_words, CTD_COUNT_OF(kind_words));
    if (symbol->kind != CTD_SYMBOL_FUNCTION && ctd_scan_accept_word(scanner, "size")) {
        symbol->kind = symbol->kind ? symbol->kind : CTD_SYMBOL_DATA;
        symbol->size = ctd_scan_number(scanner, UINT64_MAX);
    } else if (symbol->kind >= CTD_SYMBOL_DATA) {
        ctd_scan_fail(scanner, "expected 'size'");
    }
    symbol->storage = accept_one_of(scanner, storage_words, CTD_COUNT_OF(storage_words));
    if (ctd_scan_accept_word(scanner, "pure"))
        symbol->pure_slots = (uint32_t)ctd_scan_number(scanner, UINT32_MAX);
    symbol->is_protected = ctd_scan_accept_word(scanner, "protected");
    symbol->is_explicit = ctd_scan_accept_word(scanner, "explicit");
    symbol->is_instance = ctd_scan_accept_word(scanner, "instance");
    return symbol;
}
