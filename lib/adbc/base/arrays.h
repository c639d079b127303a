/* Reading the plain Arrow arrays that engines give. */
#ifndef CTD_ADBC_ARRAYS_H
#define CTD_ADBC_ARRAYS_H

#include "core/base/text.h"

#include <ctdc/arrow-abi.h>

#include <stdlib.h>
#include <string.h>

struct ctd_chars {
    const char *start;
    const char *end;
};

static inline struct ctd_chars ctd_chars_of(const char *string)
{
    return (struct ctd_chars){string, string + strlen(string)};
}

static inline size_t ctd_chars_length(struct ctd_chars span)
{
    return (size_t)(span.end - span.start);
}

/* `text` may have no start, and then is no string. */
static inline bool ctd_chars_are(struct ctd_chars text, const char *string)
{
    return text.start && ctd_chars_length(text) == strlen(string) &&
           !memcmp(text.start, string, strlen(string));
}

static inline struct ctd_chars ctd_chars_trim_end(struct ctd_chars text)
{
    while (text.start < text.end && ctd_is_space(text.end[-1]))
        text.end--;
    return text;
}

static inline struct ctd_chars ctd_chars_trim(struct ctd_chars text)
{
    while (text.start < text.end && ctd_is_space(*text.start))
        text.start++;
    return ctd_chars_trim_end(text);
}

static inline bool ctd_bit_at(const uint8_t *bitmap, int64_t index)
{
    return bitmap[index >> 3] >> (index & 7) & 1;
}

static inline bool ctd_is_null_at(const struct ArrowArray *array, int64_t index)
{
    return array->buffers[0] && !ctd_bit_at(array->buffers[0], array->offset + index);
}

struct ctd_elements {
    int64_t first;
    int64_t end;
};

/* The elements of a list or a map, or the bytes of a string. Either may have a fixed length. */
static inline struct ctd_elements ctd_elements_at(const char *format,
                                                  const struct ArrowArray *array, int64_t index)
{
    index += array->offset;
    if (strchr(format, ':')) {
        const int64_t length = strtoll(strchr(format, ':') + 1, NULL, 10);
        return (struct ctd_elements){index * length, (index + 1) * length};
    }
    const int32_t *offsets = array->buffers[1];
    return (struct ctd_elements){offsets[index], offsets[index + 1]};
}

static inline void ctd_release_schema_view(struct ArrowSchema *view)
{
    view->release = NULL;
}

static inline void ctd_release_view(struct ArrowArray *view)
{
    view->release = NULL;
}

/* A copy that borrows from `array`, and does not look released. */
static inline struct ArrowArray ctd_array_view(const struct ArrowArray *array)
{
    struct ArrowArray view = *array;
    view.release = ctd_release_view;
    return view;
}

/* A view that borrows from `array`. */
static inline struct ArrowArray ctd_array_slice(const struct ArrowArray *array, int64_t start,
                                                int64_t length)
{
    struct ArrowArray slice = *array;
    slice.offset += start;
    slice.length = length;
    if (slice.null_count && length != array->length)
        slice.null_count = -1;
    return slice;
}

/* Of an array of format "u" or "z". A null is empty. */
static inline struct ctd_chars ctd_text_at(const struct ArrowArray *array, int64_t index)
{
    const char *bytes = array->buffers[2];
    if (!bytes || ctd_is_null_at(array, index)) {
        const char *empty = "";
        return (struct ctd_chars){empty, empty};
    }
    const int32_t *offsets = (const int32_t *)array->buffers[1] + array->offset + index;
    return (struct ctd_chars){bytes + offsets[0], bytes + offsets[1]};
}

#endif
