/* What the parts of the parser of entries share. */
#include "core/lock/reader.h"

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
    return ctd_scan_accept_word(&ahead, "size");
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
        if (ctd_scan_accept_word(scanner, "packed")) {
            sized->flags |= CTD_PACKED_BY_ATTRIBUTE;
            continue;
        }
        ctd_scan_expect_word(scanner, "align");
        sized->align = (uint32_t)ctd_scan_number(scanner, UINT32_MAX);
        if (!sized->align || (sized->align & (sized->align - 1)))
            ctd_scan_fail(scanner, "an alignment must be a power of two");
    }
    ctd_scan_expect(scanner, ')');
}

uint32_t ctd_add_named_type(struct ctd_lock_reader *reader, const struct ctd_scanned_name *name)
{
    const char *suffix = memchr(name->name.start, '#', name->name.length);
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
    if (reader->pending_count == reader->pending_capacity)
        reader->pending = ctd_grow(reader->scanner.arena, reader->pending, sizeof *reader->pending,
                                   reader->pending_count, 1, &reader->pending_capacity);
    struct ctd_pending_member *pending = &reader->pending[reader->pending_count++];
    pending->member = (struct ctd_member){
        .name = name, .type = type, .count = CTD_NONE, .flag = CTD_NONE, .parent = CTD_NONE};
    pending->statement = reader->scanner.statement;
    pending->count.length = pending->flag.length = 0;
    pending->notes = NULL;
    pending->note_count = pending->note_capacity = 0;
    return pending;
}
