/* What the parts of the parser of entries share. */
#include "core/lock/parser/reader.h"

#include "core/lock/words.h"

bool ctd_reader_descend(struct ctd_lock_reader *reader)
{
    if (reader->depth >= CTD_MAX_DEPTH)
        ctd_scan_fail(&reader->scanner, "types nest more than %d deep", CTD_MAX_DEPTH);
    reader->depth += !reader->scanner.failed;
    return !reader->scanner.failed;
}

bool ctd_is_extent_next(struct ctd_scanner *scanner)
{
    if (ctd_scan_peek(scanner) != '(')
        return false;
    struct ctd_scanner ahead = *scanner;
    ahead.at++;
    return ctd_scan_accept_word(&ahead, "size") && ctd_scan_peek(&ahead) != ':';
}

uint32_t ctd_read_alignment(struct ctd_scanner *scanner)
{
    const uint32_t align = (uint32_t)ctd_scan_number(scanner, UINT32_MAX);
    if (!align || (align & (align - 1)))
        ctd_scan_fail(scanner, "an alignment must be a power of two");
    return align;
}

static uint32_t read_class_word(struct ctd_scanner *scanner)
{
    for (const struct ctd_bit_word *word = ctd_class_words; word->word; word++)
        if (ctd_scan_accept_word(scanner, word->word))
            return word->bit;
    ctd_scan_fail(scanner, "expected 'align'");
    return 0;
}

void ctd_read_extent(struct ctd_lock_reader *reader, uint32_t type)
{
    struct ctd_scanner *scanner = &reader->scanner;
    struct ctd_type *sized = ctd_type_read(reader, type);
    ctd_scan_expect(scanner, '(');
    ctd_scan_expect_word(scanner, "size");
    sized->size = ctd_scan_number(scanner, CTD_LARGEST_SIZE);
    sized->align = 0;
    while (ctd_scan_accept(scanner, ',')) {
        if (ctd_scan_accept_word(scanner, "align"))
            sized->align = ctd_read_alignment(scanner);
        else if (ctd_scan_accept_word(scanner, "packed"))
            sized->flags |= CTD_PACKED_BY_ATTRIBUTE;
        else if (ctd_is_record(sized) && ctd_scan_accept_word(scanner, "tail"))
            sized->detail = (uint32_t)ctd_scan_number(scanner, sized->size);
        else
            sized->flags |= read_class_word(scanner);
    }
    ctd_scan_expect(scanner, ')');
}

uint32_t ctd_add_named_type(struct ctd_lock_reader *reader, const struct ctd_scanned_name *name)
{
    const char *suffix =
        reader->section->is_shape ? memchr(name->name.start, '#', name->name.length) : NULL;
    const uint32_t string =
        ctd_add_string(reader->builder, name->name.start,
                       suffix ? (size_t)(suffix - name->name.start) : name->name.length);
    const uint32_t type = ctd_add_type(reader->builder, name->kind, 0);
    ctd_type_read(reader, type)->name = string;
    ctd_type_read(reader, type)->flags = CTD_OPAQUE | (name->is_typedef ? CTD_TYPEDEF_NAME : 0);
    return type;
}

struct ctd_pending_member *ctd_add_pending_member(struct ctd_lock_reader *reader, uint32_t name,
                                                  uint32_t type)
{
    const struct ctd_pending_member added = {.member = {.name = name,
                                                        .type = type,
                                                        .count = CTD_NONE,
                                                        .flag = CTD_NONE,
                                                        .parent = CTD_NONE},
                                             .statement = reader->scanner.statement};
    CTD_PUSH(reader->scanner.arena, reader->pending, reader->pending_count,
             reader->pending_capacity, added);
    return &reader->pending[reader->pending_count - 1];
}
