/* One loop, which the compiler specialises for each mix of widths. */
#include "arrow/rows/strands.h"

#include "arrow/schema/spots.h"

CTD_SPECIALISED void copy_one(const struct ctd_strand *strand, bool to_rows, size_t in_rows,
                              size_t index, size_t size)
{
    memcpy(strand->to + (to_rows ? in_rows : index * size),
           strand->from + (to_rows ? index * size : in_rows), size);
}

CTD_SPECIALISED void copy_mix(const struct ctd_strands *shared, bool to_rows, unsigned wide_count,
                              unsigned narrow_count)
{
    /* A copy, which no store in the loop can be thought to change. */
    const struct ctd_strands strands = *shared;
#pragma GCC unroll 2
    for (size_t i = 0; i < strands.count; i++) {
#pragma GCC unroll 4
        for (unsigned strand = 0; strand < wide_count; strand++)
            copy_one(&strands.wide[strand], to_rows, i * strands.stride, i, 8);
#pragma GCC unroll 4
        for (unsigned strand = 0; strand < narrow_count; strand++)
            copy_one(&strands.narrow[strand], to_rows, i * strands.stride, i, 4);
    }
}

CTD_SPECIALISED void choose_narrow(const struct ctd_strands *strands, bool to_rows,
                                   unsigned wide_count)
{
    const unsigned most = CTD_MOST_STRANDS - wide_count;
    if (most >= 4 && strands->narrow_count == 4)
        copy_mix(strands, to_rows, wide_count, 4);
    else if (most >= 3 && strands->narrow_count == 3)
        copy_mix(strands, to_rows, wide_count, 3);
    else if (most >= 2 && strands->narrow_count == 2)
        copy_mix(strands, to_rows, wide_count, 2);
    else if (most >= 1 && strands->narrow_count == 1)
        copy_mix(strands, to_rows, wide_count, 1);
    else
        copy_mix(strands, to_rows, wide_count, 0);
}

CTD_SPECIALISED void choose_wide(const struct ctd_strands *strands, bool to_rows)
{
    if (strands->wide_count == 4)
        choose_narrow(strands, to_rows, 4);
    else if (strands->wide_count == 3)
        choose_narrow(strands, to_rows, 3);
    else if (strands->wide_count == 2)
        choose_narrow(strands, to_rows, 2);
    else if (strands->wide_count == 1)
        choose_narrow(strands, to_rows, 1);
    else
        choose_narrow(strands, to_rows, 0);
}

void ctd_strands_flush(struct ctd_strands *strands)
{
    if (!strands->wide_count && !strands->narrow_count)
        return;
    if (strands->to_rows)
        choose_wide(strands, true);
    else
        choose_wide(strands, false);
    strands->wide_count = strands->narrow_count = 0;
}

CTD_SPECIALISED void copy_alone(const struct ctd_strands *strands, struct ctd_strand strand,
                                size_t size)
{
    const size_t to_stride = strands->to_rows ? strands->stride : size;
    const size_t from_stride = strands->to_rows ? size : strands->stride;
    const size_t count = strands->count;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        memcpy(strand.to + i * to_stride, strand.from + i * from_stride, size);
}

void ctd_strands_add(struct ctd_strands *strands, char *to, const char *from, unsigned size)
{
    const struct ctd_strand strand = {to, from};
    if (strands->stride == size)
        memcpy(to, from, strands->count * size);
    else if (size == 8)
        strands->wide[strands->wide_count++] = strand;
    else if (size == 4)
        strands->narrow[strands->narrow_count++] = strand;
    else if (size == 2)
        copy_alone(strands, strand, 2);
    else
        copy_alone(strands, strand, 1);
    if (strands->wide_count + strands->narrow_count == CTD_MOST_STRANDS)
        ctd_strands_flush(strands);
}
