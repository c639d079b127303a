/* The command's memory, and its ways to end. */
#include "cli/base/program.h"

#include "core/base/utf8.h"

#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void run_out_of_memory(struct ctd_arena *arena)
{
    (void)arena;
    fputs("ctdc: error: out of memory\n", stderr);
    exit(EXIT_CANNOT_CHECK);
}

static struct ctd_arena arena = {.block_size = 1 << 16, .out_of_memory = run_out_of_memory};
struct ctd_arena *const program_arena = &arena;

bool prints_json;

CTD_PRINTF(1, 0) static const char *text_of(const char *format, va_list arguments)
{
    struct ctd_text text = {.arena = program_arena};
    ctd_text_vprintf(&text, format, arguments);
    return ctd_text_string(&text);
}

const char *formatted(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = text_of(format, arguments);
    va_end(arguments);
    return text;
}

const char *text_between(const char *start, const char *end)
{
    return ctd_copy_text(program_arena, start, (size_t)(end - start));
}

void *entry_in(struct ctd_map *map, const char *key, size_t size)
{
    void *entry = ctd_map_get_name(map, key);
    map->arena = program_arena;
    if (!entry)
        ctd_map_add_name(map, key, entry = ctd_alloc(program_arena, 1, size));
    return entry;
}

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *shown = ctd_printable(program_arena, text_of(format, arguments));
    va_end(arguments);
    if (prints_json) {
        json_t *reply = json_pack("{s:s, s:o?}", "status", "error", "error", json_string(shown));
        json_dumpf(reply, stdout, JSON_INDENT(2));
        json_decref(reply);
        putchar('\n');
    }
    fflush(stdout);
    fprintf(stderr, "ctdc: error: %s\n", shown);
    exit(EXIT_CANNOT_CHECK);
}

void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fprintf(stderr, "ctdc: %s\n", ctd_printable(program_arena, text_of(format, arguments)));
    va_end(arguments);
}

int finish(enum exit_code code)
{
    if (fflush(stdout) || ferror(stdout)) {
        prints_json = false;
        fail("cannot write to standard output: %s", strerror(errno));
    }
    return (int)code;
}
