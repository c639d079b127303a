/* Spaces, local names, needless brackets and the base of a number are no part of a digest. */
#include "cli/sources/code.h"

#include "cli/base/program.h"
#include "core/base/digest.h"
#include "core/interface/model/name_words.h"

#include <stdlib.h>

const struct token *past(const struct token *token)
{
    int depth = 0;
    do
        depth += token->length == 1
                     ? !!strchr("([{", *token->start) - !!strchr(")]}", *token->start)
                     : 0;
    while (token->length && (++token, depth > 0));
    return token;
}

static void add_local(struct locals *locals, const char *name, size_t length, bool is_parameter)
{
    uint32_t *number = ctd_alloc(program_arena, 1, sizeof *number);
    *number = is_parameter ? ++locals->count : 0;
    ctd_map_add(&locals->numbers, name, length, number);
}

struct locals locals_of(const char *parameters, const char *others)
{
    struct locals locals = {.numbers.arena = program_arena};
    for (const char *const *list = (const char *const[]){parameters, others, NULL}; *list; list++) {
        for (const char *at = *list; *at; at += strspn(at, ", .")) {
            const size_t length = strcspn(at, ", .");
            add_local(&locals, at, length, *list == parameters);
            at += length;
        }
    }
    return locals;
}

static bool is_one_of(const struct token *token, const char *words)
{
    return ctd_word_is_in(ctd_copy_text(program_arena, token->start, token->length), words);
}

/* Whether a name follows a type, and so is being declared. */
static bool follows_a_type(const struct token *first, const struct token *name)
{
    const struct token *type = name - 1;
    while (type > first && strchr("*&", *type->start))
        type--;
    return is_name_token(name) && is_name_token(type) &&
           !is_one_of(name, "int long short char double signed unsigned const") &&
           !is_one_of(type, "return else do goto sizeof delete new throw case struct union enum "
                            "const volatile namespace using");
}

void add_declared(struct locals *locals, struct span span)
{
    int depth = 0;
    for (const struct token *token = span.start; token < span.end; token++) {
        depth += (*token->start == '{') - (*token->start == '}');
        if (depth > 0 && *token[1].start == '=' && *token[2].start != '=' &&
            follows_a_type(span.start, token))
            add_local(locals, token->start, token->length, false);
    }
}

static void add_lambda_parameters(struct locals *locals, struct span span, const struct token *open)
{
    const struct token *end = past(open);
    for (const struct token *token = open + 1;
         end < span.end && strchr("{-", *end->start) && token < end - 1; token++)
        if (strchr(",)", *token[1].start) && follows_a_type(open, token))
            add_local(locals, token->start, token->length, false);
}

/* `(x)` for `x`, as a careful macro has it. */
static bool is_needless_bracket(struct span span, const struct token *token)
{
    const struct token *open = *token->start == '('                              ? token
                               : *token->start == ')' && token - span.start >= 2 ? token - 2
                                                                                 : NULL;
    return open && span.end - open > 2 && *open->start == '(' && *open[2].start == ')' &&
           ctd_is_name_char(*open[1].start) &&
           (open == span.start || !is_name_token(open - 1) || is_token(open - 1, "return"));
}

/* `+ +` is not `++`. No caller sees a macro that the header undefines, so its body counts here. */
static uint64_t digest_token(uint64_t digest, const struct macros *macros,
                             const struct token *token)
{
    const struct macro *macro =
        is_name_token(token) ? ctd_map_get(&macros->by_name, token->start, token->length) : NULL;
    const bool is_doubled = strchr("+-&|", *token->start) && token->start[1] == *token->start;
    char *end = NULL;
    const unsigned long long number =
        token->length > 2 && !strncmp(token->start, "0x", 2) ? strtoull(token->start, &end, 0) : 0;
    const char *text = end == token->start + token->length && number <= INT32_MAX
                           ? formatted("%llu", number)
                       : is_token(token, "typename") ? "class"
                                                     : NULL;
    digest = ctd_digest(digest, text ? text : token->start, text ? strlen(text) : token->length);
    for (const struct token *inner =
             macro && !macro->is_defined ? tokens_of(macro->body, true).items : NULL;
         inner && inner->length; inner++)
        digest = ctd_digest(digest, inner->start, inner->length);
    return ctd_digest(digest, " ", !is_doubled);
}

uint64_t digest_span(uint64_t digest, const struct macros *macros, struct span span,
                     struct locals *locals, struct ctd_text *uses)
{
    int depth = 0;
    for (const struct token *token = span.start; token < span.end; token++) {
        const bool is_initialised = token < span.body && !depth;
        if (*token->start == ']' && *token[1].start == '(')
            add_lambda_parameters(locals, span, token + 1);
        uint32_t *number =
            is_name_token(token) && !names_a_member(span.start, token) && !is_initialised
                ? ctd_map_get(&locals->numbers, token->start, token->length)
                : NULL;
        depth += (*token->start == '(' || *token->start == '{') -
                 (*token->start == ')' || *token->start == '}');
        if (is_needless_bracket(span, token))
            continue;
        if (number) {
            *number = *number ? *number : ++locals->count;
            digest = ctd_digest(digest, (char[]){'$', (char)*number, (char)(*number >> 8)}, 3);
            continue;
        }
        digest = digest_token(digest, macros, token);
        if (is_name_token(token))
            ctd_text_printf(uses, "%.*s ", (int)token->length, token->start);
    }
    return digest;
}
