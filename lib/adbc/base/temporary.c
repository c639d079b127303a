/* Temporary files: see temporary.h. */
#include "adbc/base/temporary.h"

#include "disk/replacement.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

static char *temporary_name(struct ctd_scope *scope)
{
    const char *folder = getenv("TMPDIR");
    struct ctd_text name = {.arena = &scope->arena};
    ctd_text_printf(&name, "%s/ctdc-XXXXXX", folder && *folder ? folder : "/tmp");
    return name.bytes;
}

static void remove_folder(void *object)
{
    char *const *path = object;
    if (*path)
        (void)rmdir(*path);
}

const char *ctd_temporary_folder(struct ctd_scope *scope)
{
    char **path = ctd_scope_own(scope, sizeof *path, remove_folder);
    *path = mkdtemp(temporary_name(scope));
    if (!*path)
        ctd_scope_fail_errno(scope, "make a folder in TMPDIR");
    return *path;
}

int ctd_temporary_file(struct ctd_scope *scope, const char *action)
{
    int *descriptor = ctd_scope_descriptor(scope);
    char *name = temporary_name(scope);
    *descriptor = mkstemp(name);
    if (*descriptor < 0 || unlink(name) || fcntl(*descriptor, F_SETFD, FD_CLOEXEC))
        ctd_scope_fail_errno(scope, action ? action : "make a file in TMPDIR");
    return *descriptor;
}

size_t ctd_read_at(struct ctd_scope *scope, int descriptor, char *bytes, size_t size, off_t offset)
{
    size_t done = 0;
    for (ssize_t length = 1; length && done < size; done += (size_t)length)
        if ((length = pread(descriptor, bytes + done, size - done, offset + (off_t)done)) < 0)
            ctd_scope_fail_errno(scope, "read it");
    return done;
}

void ctd_copy_file(struct ctd_scope *scope, int from, int to, const char *action)
{
    off_t at = 0;
    for (ssize_t sent; (sent = sendfile(to, from, &at, INT32_MAX));)
        if (sent < 0 && errno != EINTR)
            ctd_scope_fail_errno(scope, action);
}

static void write_block(struct ctd_scope *scope, int descriptor, const char *block, size_t length)
{
    if (!ctd_write_all(descriptor, block, length))
        ctd_scope_fail_errno(scope, "write in TMPDIR");
}

int ctd_spooled(struct ctd_scope *scope, int descriptor)
{
    const int copy = ctd_temporary_file(scope, NULL);
    char *block = ctd_alloc_raw(&scope->arena, CTD_PEEKED_BYTES, 1);
    for (ssize_t length; (length = read(descriptor, block, CTD_PEEKED_BYTES));) {
        if (length < 0 && errno != EINTR)
            ctd_scope_fail_errno(scope, "read it");
        write_block(scope, copy, block, length > 0 ? (size_t)length : 0);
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
    for (off_t at = 0; (length = ctd_read_at(scope, descriptor, block, CTD_PEEKED_BYTES, at));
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
            write_block(scope, copy, plain, CTD_PEEKED_BYTES - stream->avail_out);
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
    for (off_t at = 0; (input.size = ctd_read_at(scope, descriptor, block, CTD_PEEKED_BYTES, at));
         at += (off_t)input.size) {
        for (input.pos = 0; input.pos < input.size;) {
            ZSTD_outBuffer output = {plain, ZSTD_DStreamOutSize(), 0};
            lacking = ZSTD_decompressStream(*stream, &output, &input);
            if (ZSTD_isError(lacking))
                ctd_scope_fail(scope, CTDC_FAILED, "is damaged, as zstd: %s",
                               ZSTD_getErrorName(lacking));
            write_block(scope, copy, plain, output.pos);
        }
    }
    if (lacking)
        ctd_scope_fail(scope, CTDC_FAILED, "is cut short, as zstd");
}

int ctd_unpacked(struct ctd_scope *scope, int descriptor)
{
    char *block = ctd_alloc(&scope->arena, CTD_PEEKED_BYTES, 1);
    (void)ctd_read_at(scope, descriptor, block, CTD_PEEKED_BYTES, 0);
    const bool is_gzip = !memcmp(block, "\x1f\x8b", 2);
    if (!is_gzip && memcmp(block, "\x28\xb5\x2f\xfd", 4) != 0)
        return descriptor;
    const int copy = ctd_temporary_file(scope, NULL);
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
    const int copy = ctd_temporary_file(scope, NULL);
    char *block = ctd_alloc_raw(&scope->arena, CTD_PEEKED_BYTES, 1);
    char *text = ctd_alloc_raw(&scope->arena, room, 1);
    size_t left;
    for (off_t at = 0; (left = ctd_read_at(scope, descriptor, block, CTD_PEEKED_BYTES, at));) {
        char *from = block;
        char *to = text;
        (void)iconv(*converter, &from, &left, &to, &(size_t){room});
        if (from == block)
            ctd_scope_fail(scope, CTDC_FAILED, "is not %s, at byte %" PRId64, encoding,
                           (int64_t)at + 1);
        write_block(scope, copy, text, (size_t)(to - text));
        at += from - block;
    }
    return copy;
}
