/* Reads a lock file as a C compiler would: string literals join into sections, and white space and
 * comments do not count. The C that is left must be just what ctdc writes for those sections. */
#include "core/lock/file.h"

#include "core/base/text.h"

#include <string.h>

/* Text without white space, and the line that each stretch of it came from. */
struct stretch {
    struct ctd_text text;
    struct ctd_lock_piece *pieces;
    uint32_t count;
    uint32_t capacity;
};

struct splitter {
    struct ctd_arena *arena;
    const char *at;
    uint32_t line;
    struct ctd_lock_file_error error;
    struct stretch code; /* with a lone '"' for each section */
    struct stretch *strings;
    uint32_t string_count;
    uint32_t string_capacity;
    const char *head_end;
    uint32_t lost_comment_line;
};

static void fail(struct splitter *splitter, uint32_t line, const char *message)
{
    if (!splitter->error.message)
        splitter->error = (struct ctd_lock_file_error){message, line};
}

static void append(struct splitter *splitter, struct stretch *stretch, const char *bytes,
                   size_t length)
{
    if (!stretch->count || stretch->pieces[stretch->count - 1].line != splitter->line)
        CTD_PUSH(splitter->arena, stretch->pieces, stretch->count, stretch->capacity,
                 ((struct ctd_lock_piece){stretch->text.length, splitter->line}));
    ctd_text_add(&stretch->text, bytes, length);
}

static uint32_t line_at(const struct ctd_lock_piece *pieces, uint32_t count, size_t offset)
{
    uint32_t low = 0;
    while (count > 1) {
        const uint32_t half = count / 2;
        low += pieces[low + half].offset <= offset ? half : 0;
        count -= half;
    }
    return count ? pieces[low].line : 1;
}

uint32_t ctd_lock_file_line(const struct ctd_lock_file_section *section, const char *at)
{
    return line_at(section->pieces, section->piece_count, (size_t)(at - section->section.text));
}

static void read_literal(struct splitter *splitter)
{
    const struct ctd_text *code = &splitter->code.text;
    const size_t length = strcspn(++splitter->at, "\"\\\n");
    if (splitter->at[length] != '"') {
        fail(splitter, splitter->line,
             splitter->at[length] == '\\' ? "a lock's strings hold no backslash"
                                          : "a string has no closing quote");
        return;
    }
    if (!code->length || code->bytes[code->length - 1] != '"') {
        append(splitter, &splitter->code, "\"", 1);
        CTD_PUSH(splitter->arena, splitter->strings, splitter->string_count,
                 splitter->string_capacity, ((struct stretch){.text = {.arena = splitter->arena}}));
    }
    append(splitter, &splitter->strings[splitter->string_count - 1], splitter->at, length);
    splitter->at += length + 1;
}

static void skip_comment(struct splitter *splitter)
{
    const bool is_block = splitter->at[1] == '*';
    const char *end =
        is_block ? strstr(splitter->at + 2, "*/") : splitter->at + strcspn(splitter->at, "\n");
    if (splitter->head_end && !splitter->lost_comment_line)
        splitter->lost_comment_line = splitter->line;
    if (!end) {
        fail(splitter, splitter->line, "a comment does not end; the file may be cut short");
        return;
    }
    for (end += is_block ? 2 : 0; splitter->at < end; splitter->at++)
        splitter->line += *splitter->at == '\n';
}

static bool is_merge_marker(const char *at)
{
    return *at && strchr("<=>|", *at) && strspn(at, (const char[]){*at, '\0'}) >= 7;
}

static struct splitter split(struct ctd_arena *arena, const char *text)
{
    struct splitter splitter = {.arena = arena, .at = text, .line = 1, .code = {{.arena = arena}}};
    while (*splitter.at && !splitter.error.message) {
        const char *at = splitter.at;
        if (*at == '"') {
            read_literal(&splitter);
        } else if (*at == '/' && (at[1] == '*' || at[1] == '/')) {
            skip_comment(&splitter);
        } else if (ctd_is_space(*at)) {
            splitter.line += *splitter.at++ == '\n';
        } else if (is_merge_marker(at)) {
            fail(&splitter, splitter.line, "the lock holds a merge conflict");
        } else {
            if (*at == '#' && splitter.code.text.length && !splitter.head_end)
                splitter.head_end = at;
            append(&splitter, &splitter.code, splitter.at++, 1);
        }
    }
    return splitter;
}

static void index_sections(struct splitter *splitter, struct ctd_lock_file *file)
{
    file->sections = ctd_alloc(splitter->arena, splitter->string_count, sizeof *file->sections);
    for (uint32_t i = 0; i < splitter->string_count && !splitter->error.message; i++) {
        const struct stretch *string = &splitter->strings[i];
        struct ctd_lock_file_section *read = &file->sections[file->count];
        struct ctd_lock_error error;
        read->pieces = string->pieces;
        read->piece_count = string->count;
        if (!ctd_lock_index(splitter->arena, string->text.bytes, &read->section, &error)) {
            fail(splitter, ctd_lock_file_line(read, error.at), error.message);
            break;
        }
        const bool is_fallback = ctd_target_is(read->section.target, CTD_NO_TARGET);
        if (read->section.is_shape || is_fallback != ctd_section_is_empty(&read->section))
            fail(splitter, string->pieces[0].line, "a section must be a lock of at least one type");
        for (uint32_t j = 0; j < file->count; j++)
            if (!strcmp(file->sections[j].section.target, read->section.target) ||
                (!is_fallback &&
                 read->section.is_portable != file->sections[j].section.is_portable))
                fail(splitter, string->pieces[0].line, "two sections bind the same target");
        file->count += !is_fallback;
    }
}

static void check_code(struct splitter *splitter, const struct ctd_lock_file *file)
{
    struct ctd_lock_file bare = {.count = file->count};
    bare.sections = ctd_alloc(splitter->arena, file->count, sizeof *bare.sections);
    for (uint32_t i = 0; i < file->count; i++) {
        bare.sections[i].section.target = file->sections[i].section.target;
        bare.sections[i].section.is_portable = file->sections[i].section.is_portable;
    }
    const struct splitter model =
        split(splitter->arena, ctd_lock_file_write(splitter->arena, &bare));
    const char *expected = model.code.text.bytes;
    const char *found = ctd_text_string(&splitter->code.text);
    size_t same = 0;
    while (found[same] && found[same] == expected[same])
        same++;
    if (!found[same] && (expected[same] || !file->count))
        fail(splitter, splitter->line, same ? "the lock is cut short" : "the lock is empty");
    else if (found[same] || !file->count)
        fail(splitter, line_at(splitter->code.pieces, splitter->code.count, same),
             same < strlen("#ifndef__ASSEMBLER__#ifdef__CTDC__")
                 ? "this is not a lock"
                 : "the C around the lock's text is not as ctdc writes it");
}

static const char *copy_head(struct ctd_arena *arena, const char *start, const char *end)
{
    struct ctd_text head = {.arena = arena};
    while (end[-1] == ' ' || end[-1] == '\t')
        end--;
    for (const char *at = start; at < end; at++)
        ctd_text_add(&head, at, *at != '\r');
    return head.bytes;
}

bool ctd_lock_file_read(struct ctd_arena *arena, const char *text, size_t length,
                        struct ctd_lock_file *file, struct ctd_lock_file_error *error)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    const char *start = ctd_copy_text(arena, text, length);
    const bool has_nul = strlen(start) < length;
    start += strncmp(start, byte_order_mark, 3) != 0 ? 0 : 3;
    struct splitter splitter = split(arena, start);
    *file = (struct ctd_lock_file){.lost_comment_line = splitter.lost_comment_line};
    if (has_nul)
        splitter.error = (struct ctd_lock_file_error){"the lock holds a NUL byte; it must be UTF-8",
                                                      splitter.line};
    const char *code = ctd_text_string(&splitter.code.text);
    if (*code && *code != '#')
        fail(&splitter, splitter.code.pieces[0].line, "this is not a lock");
    else if (strstr(code, "__ctdc_lock__"))
        index_sections(&splitter, file);
    if (!splitter.error.message)
        check_code(&splitter, file);
    if (!splitter.error.message)
        file->head = copy_head(arena, start, splitter.head_end);
    *error = splitter.error;
    return !error->message;
}
