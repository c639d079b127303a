/* Code is read as it is written, so a macro that changes is one finding, and not one in each user.
 */
#include "cli/sources/code.h"

#include "cli/base/program.h"
#include "cli/sources/tokens.h"
#include "core/base/digest.h"
#include "core/interface/model/name_words.h"

enum {
    DEEPEST_EXPANSION = 32
};

/* The tokens of a file that the compiler saw, less its directives. */
struct file_code {
    struct tokens tokens;
    bool *is_in_body;
};

struct reader {
    const struct macros *macros;
    struct ctd_map files;
    struct file_code **list;
    uint32_t count;
    uint32_t capacity;
};

struct span {
    const struct token *start;
    const struct token *body; /* after a constructor's initialisers */
    const struct token *end;
};

static const struct file_code *code_of(struct reader *reader, const char *path)
{
    struct file_code *code = ctd_map_get_name(&reader->files, path);
    if (code)
        return code;
    code = ctd_alloc(program_arena, 1, sizeof *code);
    ctd_map_add_name(&reader->files, path, code);
    reader->list = ctd_grow(program_arena, reader->list, sizeof(struct file_code *), reader->count,
                            1, &reader->capacity);
    reader->list[reader->count++] = code;
    code->tokens = tokens_of_file(path);
    struct token *items = code->tokens.items;
    uint32_t kept = 0;
    /* A run between two directives was skipped if the preprocessor gave nothing for its lines. */
    for (uint32_t start = 0, end; start < code->tokens.count; start = end + 1) {
        for (end = start; end < code->tokens.count && !items[end].is_in_directive;)
            end++;
        if (end > start &&
            has_code_between(reader->macros, path, items[start].line, items[end - 1].line)) {
            memmove(items + kept, items + start, (end - start) * sizeof *items);
            kept += end - start;
        }
    }
    items[code->tokens.count = kept] = (struct token){.start = ""};
    code->is_in_body = ctd_alloc(program_arena, kept + 1, sizeof(bool));
    return code;
}

static const struct token *token_at(const struct tokens *tokens, struct source_place place)
{
    uint32_t low = 0;
    for (uint32_t high = tokens->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        const struct token *token = &tokens->items[middle];
        if (token->line < place.line ||
            (token->line == place.line && token->column + token->length <= place.column))
            low = middle + 1;
        else
            high = middle;
    }
    return &tokens->items[low];
}

/* The token after this one, or after the bracket that closes it. */
static const struct token *past(const struct token *token)
{
    int depth = 0;
    do
        depth += token->length == 1
                     ? !!strchr("([{", *token->start) - !!strchr(")]}", *token->start)
                     : 0;
    while (token->length && (++token, depth > 0));
    return token;
}

static bool is_lone_colon(const struct token *token)
{
    return *token->start == ':' && *token[1].start != ':' && *token[-1].start != ':';
}

/* Of a function that a macro writes, the call of that macro is all there is. */
static struct span body_at(const struct macros *macros, const struct token *name)
{
    const struct macro *macro = ctd_map_get(&macros->by_name, name->start, name->length);
    const struct token *initialisers = NULL;
    const struct token *at =
        macro && macro->parameters && *name[1].start == '(' ? past(name + 1) : NULL;
    if (at && *at->start != '(' && *at->start != '{')
        return (struct span){name, name, at};
    for (at = past(name); at->length && *at->start != ';'; at = past(at)) {
        if (!initialisers && is_lone_colon(at))
            initialisers = at;
        if (*at->start == '{' && !(initialisers && (is_name_token(at - 1) || *at[-1].start == '>')))
            return (struct span){initialisers ? initialisers : at, at, past(at)};
    }
    return (struct span){name, name, name};
}

static struct span statement_at(const struct token *first, const struct token *name, bool with_type)
{
    struct span span = {name, name, name};
    while (span.end->length && *span.end->start != ';' && (with_type || *span.end->start != ','))
        span.end = past(span.end);
    while (with_type && span.start > first + 1 && !strchr(";{}", *span.start[-1].start) &&
           !is_lone_colon(span.start - 1))
        span.start--;
    span.body = span.start;
    return span;
}

/* What stands for a local name: a parameter's position, or the order in which the others appear. */
struct locals {
    struct ctd_map numbers;
    uint32_t count;
};

static struct locals locals_of(const char *parameters, const char *others)
{
    struct locals locals = {.numbers.arena = program_arena};
    for (const char *const *list = (const char *const[]){parameters, others, NULL}; *list; list++) {
        for (const char *at = *list; *at; at += strspn(at, ", .")) {
            const size_t length = strcspn(at, ", .");
            uint32_t *number = ctd_alloc(program_arena, 1, sizeof *number);
            *number = *list == parameters ? ++locals.count : 0;
            ctd_map_add(&locals.numbers, at, length, number);
            at += length;
        }
    }
    return locals;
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

static uint64_t digest_span(uint64_t digest, struct span span, struct locals locals,
                            struct ctd_text *uses)
{
    int depth = 0;
    for (const struct token *token = span.start; token < span.end; token++) {
        const bool is_initialised = token < span.body && !depth;
        uint32_t *number =
            is_name_token(token) && !names_a_member(span.start, token) && !is_initialised
                ? ctd_map_get(&locals.numbers, token->start, token->length)
                : NULL;
        depth += (*token->start == '(' || *token->start == '{') -
                 (*token->start == ')' || *token->start == '}');
        if (is_needless_bracket(span, token))
            continue;
        if (number) {
            *number = *number ? *number : ++locals.count;
            digest = ctd_digest(digest, (char[]){'$', (char)*number, (char)(*number >> 8)}, 3);
            continue;
        }
        digest = ctd_digest(ctd_digest(digest, token->start, token->length), " ", 1);
        if (is_name_token(token))
            ctd_text_printf(uses, "%.*s ", (int)token->length, token->start);
    }
    return digest;
}

/* Whether any of these names, or of those in the macros among them, is in a list. */
static bool leads_to(const struct macros *macros, const char *uses, const char *list,
                     unsigned *steps)
{
    for (size_t length; uses && (length = strcspn(++uses, " ")) && ++*steps < DEEPEST_EXPANSION * 8;
         uses += length) {
        const struct macro *macro = ctd_map_get(&macros->by_name, uses, length);
        if (ctd_word_is_in(ctd_copy_text(program_arena, uses, length), list) ||
            (macro && macro->is_defined &&
             leads_to(macros, ctd_names_used_in(program_arena, macro->body), list, steps)))
            return true;
    }
    return false;
}

/* A template has many parts, which are gathered here. */
struct gathered {
    struct ctd_declaration *declaration;
    struct ctd_text bodies;
    struct ctd_text uses;
    uint64_t statements;
};

static void gather(struct reader *reader, const struct unit_code *part, struct gathered *into)
{
    const struct file_code *code = code_of(reader, part->place.file);
    const struct token *name = token_at(&code->tokens, part->place);
    const struct locals locals = locals_of(part->parameters, part->locals);
    const struct span span = !name->length ? (struct span){name, name, name}
                             : part->is_body
                                 ? body_at(reader->macros, name)
                                 : statement_at(code->tokens.items, name,
                                                into->declaration->kind == CTD_DECLARES_TEMPLATE);
    if (span.start == span.end)
        return;
    if (!part->is_body) {
        into->statements = digest_span(into->statements, span, locals, &into->uses);
        return;
    }
    memset(code->is_in_body + (span.start - code->tokens.items), true,
           (size_t)(span.end - span.start));
    ctd_text_printf(
        &into->bodies, " %s",
        ctd_digest_text(program_arena, digest_span(CTD_DIGEST_START, span, locals, &into->uses)));
}

/* A value that depends on where or when it was compiled is none that a release can keep. */
static void settle(const struct macros *macros, struct gathered *all)
{
    struct ctd_declaration *declaration = all->declaration;
    unsigned steps = 0;
    if (all->statements != CTD_DIGEST_START)
        ctd_text_printf(&all->bodies, " %s", ctd_digest_text(program_arena, all->statements));
    declaration->uses = all->uses.bytes;
    if (declaration->value && leads_to(macros, declaration->uses, NAMES_OF_THE_MOMENT, &steps))
        declaration->value = NULL;
    declaration->body = all->bodies.length && !declaration->value ? all->bodies.bytes + 1 : NULL;
}

static void digest_declarations(struct reader *reader, struct unit *unit)
{
    struct ctd_map by_name = {.arena = program_arena};
    struct gathered *list = ctd_alloc(program_arena, unit->code_count, sizeof *list);
    uint32_t count = 0;
    for (const struct unit_code *part = unit->code; part < unit->code + unit->code_count; part++) {
        struct ctd_declaration *declaration =
            (struct ctd_declaration *)ctd_find_declaration(&unit->interface, part->name);
        if (!declaration || !declaration->header || !part->place.file ||
            is_source_file(part->place.file))
            continue;
        struct gathered *into = ctd_map_add_name(&by_name, declaration->name, &list[count]);
        if (!into) {
            *(into = &list[count++]) = (struct gathered){
                declaration, {.arena = program_arena}, {.arena = program_arena}, CTD_DIGEST_START};
            ctd_text_puts(&into->uses, " ");
        }
        gather(reader, part, into);
    }
    for (uint32_t i = 0; i < count; i++)
        settle(reader->macros, &list[i]);
}

/* It only marks declarations, as one for visibility does. */
static bool is_decoration(const struct macros *macros, const struct macro *macro, unsigned depth)
{
    const struct token *first = tokens_of(macro->body, true).items;
    const struct macro *inner = ctd_map_get(&macros->by_name, first->start, first->length);
    if (inner && inner != macro && inner->is_defined)
        return depth < DEEPEST_EXPANSION && is_decoration(macros, inner, depth + 1) &&
               !past(first + (*first[1].start == '('))->length;
    return !first->length
               ? depth || !macro->parameters
               : ctd_word_is_in(ctd_copy_text(program_arena, first->start, first->length),
                                NAMES_OF_DECORATIONS);
}

/* It writes declarations, as a list of fields or of errors does, and those are compared themselves.
 */
static bool writes_declarations(const struct macro *macro, struct span span,
                                const struct locals *parameters,
                                const struct ctd_map *used_in_declarations)
{
    if (!ctd_map_get_name(used_in_declarations, macro->name))
        return false;
    for (const struct token *token = span.start; token < span.end; token = past(token))
        if (*token->start == ';' ||
            (*token[1].start == '(' &&
             ctd_map_get(&parameters->numbers, token->start, token->length)))
            return true;
    return span.end - span.start > 1 && is_name_token(span.start) &&
           (is_name_token(span.start + 1) || *span.end[-1].start == ',');
}

static void digest_macro(const struct macros *macros, struct ctd_declaration *declaration,
                         const struct ctd_map *used_in_declarations)
{
    const struct macro *macro = ctd_map_get_name(&macros->by_name, declaration->name);
    if (declaration->value && !declaration->uses[1])
        return;
    const struct tokens tokens = tokens_of(macro->body, true);
    const struct locals parameters = locals_of(macro->parameter_names, "");
    struct span span = {tokens.items, tokens.items, tokens.items + tokens.count};
    struct ctd_text uses = {.arena = program_arena};
    if (*span.start->start == '(' && past(span.start) == span.end)
        span = (struct span){span.start + 1, span.start + 1, span.end - 1};
    if (!is_decoration(macros, macro, 0) &&
        !writes_declarations(macro, span, &parameters, used_in_declarations))
        declaration->body =
            ctd_digest_text(program_arena, digest_span(CTD_DIGEST_START, span, parameters, &uses));
}

void digest_code(const struct macros *macros, struct unit *unit)
{
    struct reader reader = {.macros = macros, .files.arena = program_arena};
    struct ctd_map used_in_declarations = {.arena = program_arena};
    struct ctd_declaration *const *declarations = unit->interface.declarations;
    digest_declarations(&reader, unit);
    for (uint32_t i = 0; i < unit->interface.count; i++)
        if (declarations[i]->header && declarations[i]->origin)
            code_of(&reader, ((const struct source_place *)declarations[i]->origin)->file);
    for (uint32_t i = 0; i < reader.count; i++) {
        const struct file_code *code = reader.list[i];
        for (const struct token *token = code->tokens.items; token->length; token++)
            if (is_name_token(token) && !code->is_in_body[token - code->tokens.items])
                ctd_map_add(&used_in_declarations, token->start, token->length, unit);
    }
    for (uint32_t i = 0; i < unit->interface.count; i++)
        if (declarations[i]->kind == CTD_DECLARES_MACRO && declarations[i]->header)
            digest_macro(macros, declarations[i], &used_in_declarations);
}
