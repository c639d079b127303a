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

void fail(const char *format, ...)
{
    struct ctd_text message = {.arena = program_arena};
    va_list arguments;
    va_start(arguments, format);
    ctd_text_vprintf(&message, format, arguments);
    va_end(arguments);
    const char *shown = ctd_printable(program_arena, message.bytes);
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
    struct ctd_text message = {.arena = program_arena};
    va_list arguments;
    va_start(arguments, format);
    ctd_text_vprintf(&message, format, arguments);
    va_end(arguments);
    fflush(stdout);
    fprintf(stderr, "ctdc: %s\n", ctd_printable(program_arena, message.bytes));
}

int finish(enum exit_code code)
{
    if (fflush(stdout) || ferror(stdout)) {
        prints_json = false;
        fail("cannot write to standard output: %s", strerror(errno));
    }
    return (int)code;
}
