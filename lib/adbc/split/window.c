/* The file is read, and not mapped: a mapped file that shrinks would kill the process. */
#include "adbc/split/window.h"

#include <inttypes.h>
#include <stdio.h>

#define FIRST_SIZE (1 << 17)
#define LONGEST_ROW_MB 16
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static void release_window(void *object)
{
    free(((struct ctd_window *)object)->bytes);
}

static void refill(struct ctd_scope *scope, struct ctd_window *window)
{
    const size_t kept = (size_t)(window->end - window->at);
    if (kept)
        memmove(window->bytes, window->at, kept);
    if (2 * kept >= window->size) {
        const size_t size = window->size ? 2 * window->size : FIRST_SIZE;
        char *bytes = realloc(window->bytes, size + CTD_LOOKAHEAD);
        if (!bytes)
            ctd_scope_fail(scope, CTDC_NO_MEMORY, "out of memory");
        window->bytes = bytes;
        window->size = size;
    }
    window->at = window->bytes;
    window->end = window->bytes + kept;
    const size_t length = ctd_read_at(scope, window->descriptor, window->end, window->size - kept,
                                      window->end_offset);
    window->end += length;
    window->end_offset += (off_t)length;
    window->is_last = !length;
    memset(window->end, 0, CTD_LOOKAHEAD);
}

void ctd_window_seek(struct ctd_scope *scope, struct ctd_window *window, off_t offset)
{
    window->at = window->end;
    window->end_offset = offset;
    refill(scope, window);
    if (!offset && !strncmp(window->at, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)))
        window->at += strlen(BYTE_ORDER_MARK);
}

struct ctd_window *ctd_window_new(struct ctd_scope *scope, int descriptor)
{
    struct ctd_window *window = ctd_scope_own(scope, sizeof *window, release_window);
    window->descriptor = descriptor;
    ctd_window_seek(scope, window, 0);
    return window;
}

bool ctd_window_is_full(const struct ctd_window *window)
{
    return window->end - window->at >= LONGEST_ROW_MB << 20;
}

void ctd_window_widen(struct ctd_scope *scope, struct ctd_window *window)
{
    if (ctd_window_is_full(window))
        ctd_scope_fail(scope, CTDC_FAILED, "has a row of more than %d MB, on line %" PRIu64,
                       LONGEST_ROW_MB, ctd_window_line(scope, window, window->at));
    refill(scope, window);
}

uint64_t ctd_window_line(struct ctd_scope *scope, struct ctd_window *window, const char *place)
{
    const off_t offset = ctd_window_offset(window, place);
    char block[BUFSIZ];
    if (offset < window->counted) {
        window->counted = 0;
        window->line_breaks = 0;
    }
    while (window->counted < offset) {
        const off_t left = offset - window->counted;
        const size_t count = left < BUFSIZ ? (size_t)left : BUFSIZ - 1;
        const size_t length =
            ctd_read_at(scope, window->descriptor, block, count + 1, window->counted);
        for (size_t i = 0; i < count && i < length; i++)
            window->line_breaks +=
                block[i] == '\n' || (block[i] == '\r' && (i + 1 == length || block[i + 1] != '\n'));
        window->counted += (off_t)count;
    }
    return window->line_breaks + 1;
}

char *ctd_window_line_end(const struct ctd_window *window, const char *from)
{
    char *at = window->at + (from - window->at);
    while (at < window->end && *at != '\n' && *at != '\r')
        at++;
    return at;
}
