/* The header of an Avro container file is a map from strings to bytes, in Avro's binary encoding.
 */
#include "schema/input/document.h"

#include <stdint.h>
#include <string.h>

struct span {
    const char *start;
    size_t length;
};

/* Seven bits a byte, lowest first. The lowest bit of all is the sign. */
static bool read_long(struct span *rest, uint64_t *magnitude, bool *is_negative)
{
    uint64_t bits = 0;
    for (unsigned shift = 0; shift < 64 && rest->length; shift += 7) {
        const unsigned char byte = (unsigned char)*rest->start++;
        rest->length--;
        bits |= (uint64_t)(byte & 0x7f) << shift;
        if (!(byte & 0x80)) {
            *is_negative = bits & 1;
            *magnitude = (bits >> 1) + (bits & 1);
            return true;
        }
    }
    return false;
}

static bool read_bytes(struct span *rest, struct span *bytes)
{
    uint64_t length;
    bool is_negative;
    if (!read_long(rest, &length, &is_negative) || is_negative || length > rest->length)
        return false;
    *bytes = (struct span){rest->start, (size_t)length};
    *rest = (struct span){rest->start + length, rest->length - (size_t)length};
    return true;
}

bool ctd_find_container_schema(const char **bytes, size_t *length)
{
    static const char wanted[] = "avro.schema";
    struct span rest = {*bytes + strlen(CTD_CONTAINER_MAGIC),
                        *length - strlen(CTD_CONTAINER_MAGIC)};
    uint64_t count;
    bool has_size;
    /* The entries come in blocks. A negative count is followed by the block's size. */
    while (read_long(&rest, &count, &has_size) && count) {
        if (has_size && !read_long(&rest, &(uint64_t){0}, &has_size))
            return false;
        for (struct span key, value; count; count--) {
            if (!read_bytes(&rest, &key) || !read_bytes(&rest, &value))
                return false;
            if (key.length == strlen(wanted) && !memcmp(key.start, wanted, key.length)) {
                *bytes = value.start;
                *length = value.length;
                return true;
            }
        }
    }
    return false;
}
