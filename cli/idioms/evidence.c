/* One pass over the text of each header, under whatever conditions. */
#include "cli/idioms/inference.h"

#include "cli/sources/tokens.h"

struct marker {
    uint32_t line;
    bool is_private;
};

struct markers {
    struct marker *items;
    uint32_t count;
    uint32_t capacity;
};

static bool is_marker(const char *comment, const char *word)
{
    const char *at = comment + 2 + strspn(comment + 2, " ");
    const bool is_bracketed = *at == '<';
    at += is_bracketed + strspn(at + is_bracketed, " ");
    if (strncmp(at, word, strlen(word)) != 0)
        return false;
    at += strlen(word);
    return at[strspn(at, " ")] == (is_bracketed ? '>' : ':');
}

static void read_markers(struct evidence *evidence, const char *file, const struct tokens *tokens)
{
    struct markers *markers = ctd_alloc(program_arena, 1, sizeof *markers);
    for (uint32_t i = 0; i < tokens->comment_count; i++) {
        const struct token *comment = &tokens->comments[i];
        const struct marker marker = {comment->line, is_marker(comment->start, "private")};
        if (marker.is_private || is_marker(comment->start, "public"))
            CTD_APPEND(program_arena, markers, marker);
    }
    if (markers->count)
        ctd_map_add_name(&evidence->markers, file, markers);
}

/* What follows the field is `= 0;`, or `[0] = other = 0;`. `{ .spare = 0 }` only clears it, too. */
static bool only_clears(const struct token *first, const struct token *field)
{
    const unsigned longest = 64;
    const struct token *at = field + 1;
    if (*field[-1].start == '.' && field - 1 > first && strchr("{,", *field[-2].start))
        return true;
    while (at->length && strchr("[]0123456789", *at->start))
        at++;
    if (*at->start != '=' || *at[1].start == '=')
        return false;
    while (at->length && *at->start != ';' && at - field < longest)
        at++;
    return is_token(at - 1, "0") && *at[-2].start == '=';
}

static void read_names(struct evidence *evidence, const char *file, const struct tokens *tokens)
{
    int parentheses = 0;
    for (const struct token *token = tokens->items; token->length; token++) {
        parentheses = *token->start == ';'
                          ? 0
                          : parentheses + (*token->start == '(') - (*token->start == ')');
        if (!is_name_token(token))
            continue;
        if (names_a_member(tokens->items, token) && !only_clears(tokens->items, token)) {
            ctd_map_add(&evidence->accessed, token->start, token->length, (void *)tokens->items);
            ctd_map_add_name(&evidence->accessed_in,
                             formatted("%s %.*s", file, (int)token->length, token->start),
                             (void *)tokens->items);
        }
        if (parentheses > 0 && *token[1].start == ']')
            ctd_map_add(&evidence->bounds, token->start, token->length, (void *)tokens->items);
    }
}

struct evidence gather_evidence(const struct words *headers, const struct ctd_interface *interface)
{
    const struct ctd_map empty = {.arena = program_arena};
    struct evidence evidence = {empty, empty, empty, empty, empty};
    for (uint32_t i = 0; i < headers->count; i++) {
        const struct tokens tokens = tokens_of_file(headers->items[i]);
        read_markers(&evidence, headers->items[i], &tokens);
        read_names(&evidence, headers->items[i], &tokens);
    }
    for (uint32_t i = 0; i < interface->count; i++)
        for (CTD_WORDS(word, program_arena, interface->declarations[i]->uses))
            ctd_map_add_name(&evidence.named_in_code, word, (void *)interface);
    return evidence;
}

bool is_accessed_nearby(const struct evidence *evidence, const char *name,
                        struct source_place field)
{
    return ctd_map_get_name(&evidence->accessed, name) &&
           (!field.file || ctd_map_get_name(&evidence->accessed_in,
                                            formatted("%s %s", real_path(field.file), name)));
}

bool is_marked_private(const struct evidence *evidence, struct source_place type,
                       struct source_place field)
{
    const struct markers *markers =
        evidence->markers.count && field.file
            ? ctd_map_get_name(&evidence->markers, real_path(field.file))
            : NULL;
    uint32_t after;
    CTD_BISECT(after, markers ? markers->count : 0, markers->items[after].line < field.line);
    return after && markers->items[after - 1].line >= type.line &&
           markers->items[after - 1].is_private;
}
