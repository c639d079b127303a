/* Temporary files: see temporary.h. */
#include "adbc/file/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

int ctd_temporary_file(struct ctd_scope *scope)
{
    int *descriptor = ctd_scope_descriptor(scope);
    char *name = ctd_scope_temporary_name(scope);
    *descriptor = mkstemp(name);
    if (*descriptor < 0 || unlink(name) || fcntl(*descriptor, F_SETFD, FD_CLOEXEC))
        ctd_scope_fail_errno(scope, "make a file in TMPDIR");
    return *descriptor;
}

size_t ctd_read_block(struct ctd_scope *scope, int descriptor, char *block, off_t offset)
{
    const ssize_t length = pread(descriptor, block, CTD_PEEKED_BYTES, offset);
    if (length < 0)
        ctd_scope_fail_errno(scope, "read it");
    return (size_t)length;
}

void ctd_write_block(struct ctd_scope *scope, int descriptor, const char *block, size_t length)
{
    for (size_t done = 0; done < length;) {
        const ssize_t written = write(descriptor, block + done, length - done);
        if (written < 0 && errno != EINTR)
            ctd_scope_fail_errno(scope, "write in TMPDIR");
        done += written > 0 ? (size_t)written : 0;
    }
}

int ctd_spooled(struct ctd_scope *scope, int descriptor)
{
    const int copy = ctd_temporary_file(scope);
    char *block = ctd_alloc_raw(&scope->arena, CTD_PEEKED_BYTES, 1);
    for (ssize_t length; (length = read(descriptor, block, CTD_PEEKED_BYTES));) {
        if (length < 0 && errno != EINTR)
            ctd_scope_fail_errno(scope, "read it");
        ctd_write_block(scope, copy, block, length > 0 ? (size_t)length : 0);
    }
    return copy;
}

static void end_gzip(void *object)
{
    (void)inflateEnd(object);
}

/* Not gzread, as some versions of it take a file that is cut short for a whole one. */
static void unpack_gzip(struct ctd_scope *scope, int descriptor, char *block, int copy)
{
    const int gzip_window = 16 + MAX_WBITS;
    z_stream *stream = ctd_scope_own(scope, sizeof *stream, end_gzip);
    char *plain = ctd_alloc_raw(&scope->arena, CTD_PEEKED_BYTES, 1);
    int code = inflateInit2(stream, gzip_window);
    size_t length;
    for (off_t at = 0; (length = ctd_read_block(scope, descriptor, block, at));
         at += (off_t)length) {
        stream->next_in = (Bytef *)block;
        for (stream->avail_in = (uInt)length; stream->avail_in;) {
            if (code == Z_STREAM_END)
                (void)inflateReset(stream);
            stream->next_out = (Bytef *)plain;
            stream->avail_out = CTD_PEEKED_BYTES;
            code = inflate(stream, Z_NO_FLUSH);
            if (code != Z_OK && code != Z_STREAM_END)
                ctd_scope_fail(scope, CTDC_FAILED, "is damaged, as gzip: %s",
                               stream->msg ? stream->msg : zError(code));
            ctd_write_block(scope, copy, plain, CTD_PEEKED_BYTES - stream->avail_out);
        }
    }
    if (code != Z_STREAM_END)
        ctd_scope_fail(scope, CTDC_FAILED, "is cut short, as gzip");
}

static void free_zstd(void *object)
{
    (void)ZSTD_freeDStream(*(ZSTD_DStream **)object);
}

static void unpack_zstd(struct ctd_scope *scope, int descriptor, char *block, int copy)
{
    ZSTD_DStream **stream = ctd_scope_own(scope, sizeof(ZSTD_DStream *), free_zstd);
    char *plain = ctd_alloc_raw(&scope->arena, ZSTD_DStreamOutSize(), 1);
    size_t lacking = 0;
    if (!(*stream = ZSTD_createDStream()))
        ctd_scope_fail(scope, CTDC_NO_MEMORY, "out of memory");
    ZSTD_inBuffer input = {block, 0, 0};
    for (off_t at = 0; (input.size = ctd_read_block(scope, descriptor, block, at));
         at += (off_t)input.size) {
        for (input.pos = 0; input.pos < input.size;) {
            ZSTD_outBuffer output = {plain, ZSTD_DStreamOutSize(), 0};
            lacking = ZSTD_decompressStream(*stream, &output, &input);
            if (ZSTD_isError(lacking))
                ctd_scope_fail(scope, CTDC_FAILED, "is damaged, as zstd: %s",
                               ZSTD_getErrorName(lacking));
            ctd_write_block(scope, copy, plain, output.pos);
        }
    }
    if (lacking)
        ctd_scope_fail(scope, CTDC_FAILED, "is cut short, as zstd");
}

int ctd_unpacked(struct ctd_scope *scope, int descriptor)
{
    char *block = ctd_alloc(&scope->arena, CTD_PEEKED_BYTES, 1);
    (void)ctd_read_block(scope, descriptor, block, 0);
    const bool is_gzip = !memcmp(block, "\x1f\x8b", 2);
    if (!is_gzip && memcmp(block, "\x28\xb5\x2f\xfd", 4) != 0)
        return descriptor;
    const int copy = ctd_temporary_file(scope);
    (is_gzip ? unpack_gzip : unpack_zstd)(scope, descriptor, block, copy);
    return copy;
}

static void close_converter(void *object)
{
    if ((intptr_t) * (iconv_t *)object != -1)
        (void)iconv_close(*(iconv_t *)object);
}

int ctd_recoded(struct ctd_scope *scope, int descriptor, const char *encoding)
{
    const size_t room = (size_t)8 * CTD_PEEKED_BYTES;
    iconv_t *converter = ctd_scope_own(scope, sizeof *converter, close_converter);
    if ((intptr_t)(*converter = iconv_open("UTF-8", encoding)) == -1)
        ctd_scope_fail(scope, CTDC_INVALID, "the encoding '%s' is unknown; 'iconv -l' lists them",
                       encoding);
    const int copy = ctd_temporary_file(scope);
    char *block = ctd_alloc_raw(&scope->arena, CTD_PEEKED_BYTES, 1);
    char *text = ctd_alloc_raw(&scope->arena, room, 1);
    size_t left;
    for (off_t at = 0; (left = ctd_read_block(scope, descriptor, block, at));) {
        char *from = block;
        char *to = text;
        (void)iconv(*converter, &from, &left, &to, &(size_t){room});
        if (from == block)
            ctd_scope_fail(scope, CTDC_FAILED, "is not %s, at byte %" PRId64, encoding,
                           (int64_t)at + 1);
        ctd_write_block(scope, copy, text, (size_t)(to - text));
        at += from - block;
    }
    return copy;
}
