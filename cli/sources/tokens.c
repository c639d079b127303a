/* Spaces, comments and continued lines are all that this drops. */
#include "cli/sources/tokens.h"

#include "cli/base/files.h"
#include "cli/base/paths.h"
#include "cli/base/program.h"

static const char *end_of_literal(const char *at)
{
    const char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += *at == '\\' && at[1] ? 2 : 1;
    return at + (*at == quote);
}

/* R"tag(...)tag", from its first quote. */
static const char *end_of_raw_string(const char *at)
{
    const size_t tag = strcspn(++at, "( \n");
    const char *end = at[tag] == '(' ? strstr(at, formatted(")%.*s\"", (int)tag, at)) : NULL;
    return end ? end + tag + 2 : at;
}

static const char *end_of_token(const char *start)
{
    const char *at = start;
    if (*at == '"' || *at == '\'')
        return end_of_literal(at);
    while (ctd_is_name_char(*at) ||
           (at > start && ctd_is_digit(*start) && *at == '\'' && ctd_is_name_char(at[1])))
        at++;
    if (*at == '"' && at > start && at[-1] == 'R' && at - start <= 3)
        return end_of_raw_string(at);
    return at > start ? at : start + 1;
}

static const char *end_of_comment(const char *at)
{
    const char *end = at[1] == '*' ? strstr(at + 2, "*/") : strchr(at, '\n');
    return !end ? strchr(at, '\0') : *end == '*' ? end + 2 : end;
}

struct tokens tokens_of(const char *text, bool is_one_line)
{
    struct tokens tokens = {0};
    uint32_t comment_capacity = 0;
    uint32_t capacity = 0;
    struct token token = {.line = 1};
    const char *line_start = text;
    bool starts_line = true;
    for (const char *at = text, *end; *at && !(is_one_line && *at == '\n'); at = end) {
        const bool is_comment = *at == '/' && (at[1] == '*' || at[1] == '/');
        const size_t gap = *at == '\\' ? strspn(at + 1, " \t\r") + 1 : 0;
        const bool is_continuation = gap && at[gap] == '\n';
        end = is_comment ? end_of_comment(at) : is_continuation ? at + gap + 1 : end_of_token(at);
        token.start = at;
        token.length = (uint32_t)(end - at);
        token.column = (uint32_t)(at - line_start) + 1;
        token.is_in_directive =
            *at != '\n' && (token.is_in_directive || (starts_line && *at == '#'));
        if (is_comment)
            CTD_PUSH(program_arena, tokens.comments, tokens.comment_count, comment_capacity, token);
        else if (!is_continuation && !ctd_is_space(*at))
            CTD_PUSH(program_arena, tokens.items, tokens.count, capacity, token);
        starts_line = *at == '\n' || (starts_line && (is_comment || ctd_is_space(*at)));
        for (; (at = memchr(at, '\n', (size_t)(end - at))); line_start = ++at)
            token.line++;
    }
    CTD_PUSH(program_arena, tokens.items, tokens.count, capacity, (struct token){.start = ""});
    tokens.count--;
    return tokens;
}

struct tokens tokens_of_file(const char *path)
{
    const char *text = is_file(path) ? read_file(path).bytes : "";
    return tokens_of(text + (strncmp(text, "\xef\xbb\xbf", 3) ? 0 : 3), false);
}

bool names_a_member(const struct token *first, const struct token *token)
{
    return token > first &&
           (*token[-1].start == '.' ||
            (token - 1 > first && *token[-1].start == ':' && *token[-2].start == ':') ||
            (token - 1 > first && *token[-1].start == '>' && *token[-2].start == '-'));
}
