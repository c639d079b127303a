/* Findings about size and alignment, and what is to blame for them. */
#include "core/compare/layout/causes.h"

#include <inttypes.h>

const char *ctd_offset_text(struct ctd_arena *arena, uint64_t offset, bool in_bits)
{
    return in_bits || offset % 8 ? ctd_format(arena, "bit %" PRIu64, offset)
                                 : ctd_format(arena, "offset %" PRIu64, offset / 8);
}

const char *ctd_packing_cause(const struct ctd_comparer *comparer, const uint32_t types[2])
{
    const struct ctd_type *producer = ctd_type_at(comparer, CTD_PRODUCER, types[CTD_PRODUCER]);
    const struct ctd_type *contract = ctd_type_at(comparer, CTD_CONTRACT, types[CTD_CONTRACT]);
    const bool contract_is_packed = contract->flags & CTD_PACKED;
    if (!(producer->flags & CTD_PACKED))
        return contract_is_packed ? "; the contract is packed, and this type is not" : "";
    if (contract_is_packed && (producer->align == contract->align || !contract->align))
        return "";
    if (producer->flags & CTD_PACKED_BY_FLAG)
        return "; it is packed by -fpack-struct";
    if (producer->flags & CTD_PACKED_BY_PRAGMA)
        return "; it is packed by a '#pragma pack', which an earlier header may have left on";
    return "; it is packed by attribute 'packed'";
}

const char *ctd_width_cause(const struct ctd_comparer *comparer, const struct ctd_slot slots[2])
{
    const struct ctd_type *producer = ctd_type_at(comparer, CTD_PRODUCER, slots[0].type);
    const struct ctd_type *contract = ctd_type_at(comparer, CTD_CONTRACT, slots[1].type);
    const uint32_t marks = slots[0].marks | slots[1].marks;
    if (producer->size == contract->size)
        return "";
    if ((producer->flags | contract->flags) & CTD_SHORT_ENUM)
        return "; -fshort-enums shrinks enums";
    if (producer->kind == CTD_ENUM && contract->kind == CTD_ENUM && contract->size < producer->size)
        return "; check its range, and whether the contract was built with -fshort-enums";
    if (marks & CTD_FOLLOWS_TIME_BITS)
        return "; the width of this typedef follows _TIME_BITS";
    if (marks & CTD_FOLLOWS_FILE_OFFSET_BITS)
        return "; the width of this typedef follows _FILE_OFFSET_BITS";
    return "";
}

bool ctd_compare_size(struct ctd_comparer *comparer, const struct ctd_site *site,
                      const uint32_t types[2], bool may_grow)
{
    const uint64_t size = ctd_type_at(comparer, CTD_PRODUCER, types[CTD_PRODUCER])->size;
    const uint64_t expected = ctd_type_at(comparer, CTD_CONTRACT, types[CTD_CONTRACT])->size;
    if (size == expected || (may_grow && size > expected))
        return false;
    ctd_report(comparer, site, CTD_FINDING_SIZE, "@ has size %" PRIu64 ", expected %s%" PRIu64,
               size, may_grow ? "at least " : "", expected);
    return true;
}

bool ctd_compare_alignment(struct ctd_comparer *comparer, const struct ctd_site *site,
                           const uint32_t types[2], bool may_grow)
{
    const uint32_t align = ctd_type_at(comparer, CTD_PRODUCER, types[CTD_PRODUCER])->align;
    const uint32_t expected = ctd_type_at(comparer, CTD_CONTRACT, types[CTD_CONTRACT])->align;
    if (align == expected || !align || !expected || (may_grow && align > expected))
        return false;
    ctd_report(comparer, site, CTD_FINDING_ALIGN,
               "@ has alignment %" PRIu32 ", expected %s%" PRIu32 "%s", align,
               may_grow ? "at least " : "", expected, ctd_packing_cause(comparer, types));
    return true;
}

void ctd_compare_extent(struct ctd_comparer *comparer, const struct ctd_site *site,
                        const uint32_t types[2], bool may_grow)
{
    if (!ctd_compare_size(comparer, site, types, may_grow))
        ctd_compare_alignment(comparer, site, types, may_grow);
}
