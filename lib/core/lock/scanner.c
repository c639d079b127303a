/* The words and punctuation of lock text. */
#include "core/lock/scanner.h"

#include "core/shape/spelling.h"

#include <inttypes.h>

enum {
    LONGEST_QUOTATION = 100
};

void ctd_scan_fail(struct ctd_scanner *scanner, const char *format, ...)
{
    if (scanner->failed)
        return;
    struct ctd_text message = {.arena = scanner->arena};
    va_list arguments;
    va_start(arguments, format);
    ctd_text_vprintf(&message, format, arguments);
    va_end(arguments);
    const size_t length = strcspn(scanner->statement, ";{\r\n");
    if (*scanner->statement)
        ctd_text_printf(&message, ", in \"%.*s\"",
                        (int)(length < LONGEST_QUOTATION ? length : LONGEST_QUOTATION),
                        scanner->statement);
    else
        ctd_text_puts(&message, ", but the text ends");
    *scanner->error = (struct ctd_lock_error){message.bytes, scanner->statement};
    scanner->failed = true;
    scanner->at = "";
}

struct ctd_word ctd_scan_word(struct ctd_scanner *scanner)
{
    ctd_scan_peek(scanner);
    const char *start = scanner->at;
    const char *end = start;
    while (ctd_is_name_char(*end))
        end++;
    scanner->at = end;
    return (struct ctd_word){start, (size_t)(end - start)};
}

/* Also takes the "#2" that tells two types of one name apart. */
struct ctd_word ctd_scan_scoped_word(struct ctd_scanner *scanner)
{
    if (ctd_scan_peek(scanner) == '\'') {
        const char *name = ctd_scan_quoted(scanner);
        return (struct ctd_word){name, strlen(name)};
    }
    struct ctd_word word = ctd_scan_word(scanner);
    while (word.length && (*scanner->at == '#' || !strncmp(scanner->at, "::", 2))) {
        for (scanner->at += *scanner->at == '#' ? 1 : 2; ctd_is_name_char(*scanner->at);)
            scanner->at++;
        word.length = (size_t)(scanner->at - word.start);
    }
    return word;
}

const char *ctd_scan_scoped_name(struct ctd_scanner *scanner)
{
    const struct ctd_word word = ctd_scan_scoped_word(scanner);
    if (!word.length)
        ctd_scan_fail(scanner, "expected a name");
    return ctd_copy_text(scanner->arena, word.start, word.length);
}

void ctd_scan_enter_block(struct ctd_scanner *scanner, const struct ctd_lock_entry *block)
{
    if (!scanner->failed)
        scanner->at = block->start ? strchr(block->start, '{') + 1 : "}";
}

bool ctd_scan_next_statement(struct ctd_scanner *scanner)
{
    ctd_scan_start_statement(scanner);
    return !scanner->failed && !ctd_scan_accept(scanner, '}');
}

void ctd_scan_skip_body(struct ctd_scanner *scanner)
{
    const char *at = scanner->at;
    for (size_t depth = 0;;) {
        at += strcspn(at, "{}");
        if (!*at || (*at == '}' && !depth)) {
            ctd_scan_fail(scanner, "the braces of this entry do not match");
            return;
        }
        depth = *at++ == '{' ? depth + 1 : depth - 1;
        if (!depth)
            break;
    }
    scanner->at = at;
}

uint64_t ctd_scan_number(struct ctd_scanner *scanner, uint64_t most)
{
    uint64_t number = 0;
    if (!ctd_is_digit(ctd_scan_peek(scanner)))
        ctd_scan_fail(scanner, "expected a number");
    else if (!ctd_read_number(&scanner->at, &number) || number > most)
        ctd_scan_fail(scanner, "a number is above %" PRIu64, most);
    return scanner->failed ? 0 : number;
}

static int hex_digit(char c)
{
    if (ctd_is_digit(c))
        return c - '0';
    return c >= 'A' && c <= 'F' ? c - 'A' + 10 : -1;
}

const char *ctd_scan_quoted(struct ctd_scanner *scanner)
{
    struct ctd_text text = {.arena = scanner->arena};
    ctd_scan_expect(scanner, '\'');
    const size_t plain = strcspn(scanner->at, "'%");
    ctd_text_add(&text, scanner->at, plain);
    scanner->at += plain;
    for (; *scanner->at && *scanner->at != '\''; scanner->at++) {
        char byte = *scanner->at;
        if (byte == '%') {
            const int high = hex_digit(scanner->at[1]);
            const int low = high < 0 ? -1 : hex_digit(scanner->at[2]);
            if (low < 0 || !(high | low)) {
                ctd_scan_fail(scanner, "expected two hexadecimal digits after '%%'");
                break;
            }
            byte = (char)(high << 4 | low);
            scanner->at += 2;
        }
        ctd_text_add(&text, &byte, 1);
    }
    ctd_scan_expect(scanner, '\'');
    return ctd_text_string(&text);
}

bool ctd_scan_type_name(struct ctd_scanner *scanner, struct ctd_scanned_name *name)
{
    name->is_typedef = ctd_scan_accept_word(scanner, "typedef");
    if (ctd_scan_accept_word(scanner, "struct")) {
        name->kind = CTD_STRUCT;
    } else if (ctd_scan_accept_word(scanner, "enum")) {
        name->kind = CTD_ENUM;
    } else if (ctd_scan_accept_word(scanner, "union")) {
        name->kind = CTD_UNION;
    } else {
        if (name->is_typedef)
            ctd_scan_fail(scanner, "expected 'struct', 'union' or 'enum'");
        return false;
    }
    name->name = ctd_scan_scoped_word(scanner);
    if (name->is_typedef && !name->name.length)
        ctd_scan_fail(scanner, "expected the typedef's name");
    return !scanner->failed;
}

bool ctd_scan_entry_name(struct ctd_scanner *scanner, struct ctd_scanned_name *name)
{
    if (!ctd_scan_type_name(scanner, name))
        return false;
    const bool is_quoted = name->name.start + name->name.length != scanner->at;
    const size_t length = name->is_typedef && !is_quoted ? strspn(scanner->at, "*[]0123456789") : 0;
    scanner->at += length;
    name->name.length += length;
    return true;
}

const char *ctd_scanned_name_text(struct ctd_arena *arena, const struct ctd_scanned_name *name)
{
    const char *keyword = ctd_keyword(&(struct ctd_type){.kind = name->kind});
    const size_t prefix = name->is_typedef ? 0 : strlen(keyword) + 1;
    char *text = ctd_alloc_raw(arena, prefix + name->name.length + 1, 1);
    if (prefix) {
        memcpy(text, keyword, prefix);
        text[prefix - 1] = name->name.length ? ' ' : '\0';
    }
    memcpy(text + prefix, name->name.start, name->name.length);
    text[prefix + name->name.length] = '\0';
    return text;
}
