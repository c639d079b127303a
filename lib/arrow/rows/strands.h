/* Copies several columns of plain numbers in one pass over the rows, as a loop that was written for
 * the struct would. A pass for each column takes twice as long. */
#ifndef CTD_STRANDS_H
#define CTD_STRANDS_H

#include <stdbool.h>
#include <stddef.h>

#define CTD_MOST_STRANDS 4

/* A column's values lie side by side, and a field's are a stride apart. */
struct ctd_strand {
    char *to;
    const char *from;
};

/* Start one with its first three members. */
struct ctd_strands {
    bool to_rows;
    size_t stride;
    size_t count;
    unsigned wide_count;   /* of 8 bytes */
    unsigned narrow_count; /* of 4 */
    struct ctd_strand wide[CTD_MOST_STRANDS];
    struct ctd_strand narrow[CTD_MOST_STRANDS];
};

/* Values of 1, 2, 4 or 8 bytes, which may not be copied until the flush. */
void ctd_strands_add(struct ctd_strands *strands, char *to, const char *from, unsigned size);
void ctd_strands_flush(struct ctd_strands *strands);

#endif
