/* Reads the heading of a section and finds its entries. A compile parses only the entries that it
 * needs, so this only matches braces, which quoted text never holds. */
#include "core/lock/scanner.h"

#include "core/lock/words.h"

#include <inttypes.h>

bool ctd_target_is(const char *target, const char *name)
{
    const size_t length = strcspn(name, " ");
    return strcspn(target, " ") == length && !strncmp(target, name, length);
}

bool ctd_next_condition(struct ctd_arena *arena, const char **at, struct ctd_condition *condition)
{
    const char *word;
    size_t length;
    do {
        word = *at + strspn(*at, " ");
        *at = word + strcspn(word, " ");
        length = strcspn(word, "= ");
    } while (*word && *word != '!' && word[length] != '=');
    const bool is_defined = *word != '!';
    if (*word)
        *condition = (struct ctd_condition){
            ctd_copy_text(arena, word + !is_defined, length - !is_defined),
            is_defined ? ctd_copy_text(arena, word + length + 1, (size_t)(*at - word) - length - 1)
                       : NULL};
    return *word;
}

static void read_configuration(struct ctd_scanner *scanner, struct ctd_lock_section *section)
{
    struct ctd_text text = {.arena = scanner->arena};
    ctd_text_printf(&text, "%s with", section->target);
    do {
        const bool is_defined = !ctd_scan_accept(scanner, '!');
        const struct ctd_word macro = ctd_scan_word(scanner);
        if (!macro.length)
            ctd_scan_fail(scanner, "expected the name of a macro");
        ctd_text_printf(&text, " %s%.*s", is_defined ? "" : "!", (int)macro.length, macro.start);
        if (is_defined) {
            ctd_scan_expect(scanner, '=');
            ctd_text_puts(&text, ctd_scan_accept(scanner, '-') ? "=-" : "=");
            ctd_text_printf(&text, "%" PRIu64, ctd_scan_number(scanner, INT64_MAX));
        }
    } while (!scanner->failed && ctd_scan_peek(scanner) != ';');
    section->target = text.bytes;
}

/* A target ends in "BITS-ORDER". */
static void read_target(struct ctd_scanner *scanner, struct ctd_lock_section *section)
{
    struct ctd_word words[2] = {{"", 0}, ctd_scan_word(scanner)};
    const char *start = words[1].start;
    while (*scanner->at == '-') {
        scanner->at++;
        words[0] = words[1];
        words[1] = ctd_scan_word(scanner);
    }
    if (scanner->failed)
        return;
    section->target = ctd_copy_text(scanner->arena, start, (size_t)(scanner->at - start));
    section->is_portable = !strcmp(section->target, CTD_PORTABLE_TARGET);
    section->big_endian = ctd_word_is(words[1], "big");
    uint64_t bits = 0;
    if (!section->is_shape && (section->is_portable || !strcmp(section->target, CTD_NO_TARGET)))
        return;
    if (!ctd_read_number(&words[0].start, &bits) || !bits || bits > 256 || bits % 8 ||
        !(section->big_endian || ctd_word_is(words[1], "little")))
        ctd_scan_fail(scanner, "expected a target such as x86_64-linux-64-little");
    section->pointer_size = (uint32_t)bits / 8;
}

static void read_heading(struct ctd_scanner *scanner, struct ctd_lock_section *section)
{
    ctd_scan_start_statement(scanner);
    ctd_scan_expect_word(scanner, "ctdc");
    section->is_shape = ctd_scan_accept_word(scanner, "shape");
    if (!section->is_shape)
        ctd_scan_expect_word(scanner, "lock");
    ctd_scan_expect_word(scanner, "version");
    const uint64_t version = ctd_scan_number(scanner, UINT32_MAX);
    if (version > CTD_LOCK_VERSION)
        ctd_scan_fail(scanner, "version %" PRIu64 " is newer than this ctdc, which reads up to %d",
                      version, CTD_LOCK_VERSION);
    section->version = (uint32_t)version;
    if (!version)
        ctd_scan_fail(scanner, "there is no version 0");
    ctd_scan_expect(scanner, ',');
    ctd_scan_expect_word(scanner, "target");
    read_target(scanner, section);
    if (!scanner->failed && !section->is_shape && ctd_scan_accept_word(scanner, "with"))
        read_configuration(scanner, section);
    ctd_scan_expect(scanner, ';');
}

static bool find_block(struct ctd_scanner *scanner, struct ctd_lock_section *section)
{
    for (enum ctd_block block = 0;
         section->version > 1 && !section->is_shape && block < CTD_BLOCK_COUNT; block++) {
        if (!ctd_scan_accept_word(scanner, ctd_block_word(block)))
            continue;
        if (section->blocks[block].start || ctd_scan_peek(scanner) != '{')
            ctd_scan_fail(scanner, "expected this block once, and '{' after its name");
        ctd_scan_skip_body(scanner);
        section->blocks[block] =
            (struct ctd_lock_entry){ctd_block_word(block), scanner->statement, scanner->at};
        return true;
    }
    return false;
}

bool ctd_lock_index(struct ctd_arena *arena, const char *text, struct ctd_lock_section *section,
                    struct ctd_lock_error *error)
{
    struct ctd_scanner scanner = {.arena = arena, .at = text, .error = error};
    uint32_t capacity = 0;
    *section = (struct ctd_lock_section){.text = text, .by_name = {.arena = arena}};
    read_heading(&scanner, section);
    for (;;) {
        struct ctd_scanned_name name;
        ctd_scan_start_statement(&scanner);
        if (!ctd_scan_entry_name(&scanner, &name)) {
            if (find_block(&scanner, section))
                continue;
            break;
        }
        if (!name.name.length && !(section->is_shape && !section->count))
            ctd_scan_fail(&scanner, "expected the entry's name");
        ctd_scan_skip_body(&scanner);
        const struct ctd_lock_entry entry = {ctd_scanned_name_text(arena, &name), scanner.statement,
                                             scanner.at};
        CTD_PUSH(arena, section->entries, section->count, capacity, entry);
    }
    ctd_map_reserve(&section->by_name, section->count);
    for (uint32_t i = 0; i < section->count; i++)
        ctd_map_add_name(&section->by_name, section->entries[i].name, &section->entries[i]);
    /* A lock file's C syntax shows whether it was cut short; bare text needs a last line. */
    if (section->is_shape) {
        if (!section->count || !ctd_scan_accept_word(&scanner, "end"))
            ctd_scan_fail(&scanner,
                          section->count ? "expected an entry or 'end;'" : "expected an entry");
        ctd_scan_expect(&scanner, ';');
    }
    if (section->is_portable && ctd_locks_interface(section))
        ctd_scan_fail(&scanner, "a portable lock cannot hold declarations");
    if (ctd_scan_peek(&scanner))
        ctd_scan_fail(&scanner, "expected 'struct', 'union', 'enum' or 'typedef'");
    return !scanner.failed;
}

uint32_t ctd_lock_lines_before(const struct ctd_lock_section *section, const char *at)
{
    uint32_t lines = 0;
    uint32_t depth = 0;
    for (const char *c = section->text; c < at; c++) {
        depth += (*c == '{') - (*c == '}');
        if (*c == '{' || *c == ';' || (*c == '}' && !depth))
            lines += depth ? 1 : 2; /* a blank line follows the heading and each entry */
    }
    return lines;
}
