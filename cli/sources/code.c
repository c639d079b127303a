/* Code is read as it is written, so a macro that changes is one finding, and not one in each user.
 */
#include "cli/sources/code.h"

#include "cli/base/program.h"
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
    const struct token *items = tokens->items;
    uint32_t at;
    CTD_BISECT(
        at, tokens->count,
        items[at].line < place.line ||
            (items[at].line == place.line && items[at].column + items[at].length <= place.column));
    return &items[at];
}

static bool is_lone_colon(const struct token *token)
{
    return *token->start == ':' && *token[1].start != ':' && *token[-1].start != ':';
}

/* What looked like a body may have been a `requires`, and handlers may follow one. */
static const struct token *end_of_body(const struct token *at)
{
    while (*at->start == '{' || is_token(at, "catch"))
        at = past(*at->start == '{' ? at : at + 1);
    return at;
}

/* The token after the call of a macro that starts here; or NULL. */
static const struct token *past_macro_call(const struct macros *macros, const struct token *name)
{
    const struct macro *macro = ctd_map_get(&macros->by_name, name->start, name->length);
    return macro && macro->parameters && *name[1].start == '(' ? past(name + 1) : NULL;
}

/* Of a function that a macro writes, the call of that macro is all there is. */
static struct span body_at(const struct macros *macros, const struct token *name)
{
    const struct token *initialisers = NULL;
    const struct token *at = past_macro_call(macros, name);
    if (at && *at->start != '(' && *at->start != '{')
        return (struct span){name, name, at};
    for (at = past(name); at->length && *at->start != ';'; at = past(at)) {
        if (!initialisers && is_lone_colon(at))
            initialisers = at;
        if (*at->start == '{' && !(initialisers && (is_name_token(at - 1) || *at[-1].start == '>')))
            return (struct span){initialisers ? initialisers : at, at, end_of_body(at)};
    }
    return (struct span){at, at, at};
}

/* Calls of macros need no ';' between them, so one that writes a declaration is all of it. */
static const struct token *start_of_statement(const struct macros *macros,
                                              const struct token *first, const struct token *at)
{
    const struct macro *macro = ctd_map_get(&macros->by_name, at->start, at->length);
    while (!macro && at > first && !strchr(";{}", *at[-1].start) &&
           !(at > first + 1 && is_lone_colon(at - 1)) &&
           !(is_token(at, "template") && !strchr("<,>", *at[-1].start)))
        at--;
    return at;
}

static bool starts_a_class(const struct token *token)
{
    return is_token(token, "template") || is_token(token, "class") || is_token(token, "struct") ||
           is_token(token, "union");
}

/* Of a class, only what comes before its members. */
static struct span statement_at(const struct macros *macros, const struct token *first,
                                const struct token *name, bool with_type)
{
    const struct token *call_end = past_macro_call(macros, name);
    if (call_end)
        return (struct span){name, name, call_end};
    const struct token *start = with_type ? start_of_statement(macros, first, name) : name;
    const char *ends = !with_type ? ";," : starts_a_class(start) ? ";{" : ";";
    struct span span = {start, start, name};
    while (span.end->length && !strchr(ends, *span.end->start))
        span.end = past(span.end);
    return span;
}

/* Whether any of these names, or of those in the macros among them, is in a list. */
static bool leads_to(const struct macros *macros, const char *uses, const char *list,
                     unsigned *steps)
{
    for (CTD_WORDS(name, program_arena, uses)) {
        if (++*steps >= DEEPEST_EXPANSION * 8)
            break;
        const struct macro *macro = ctd_map_get_name(&macros->by_name, name);
        if (ctd_word_is_in(name, list) ||
            (macro && macro->is_defined &&
             leads_to(macros, ctd_names_used_in(program_arena, macro->body), list, steps)))
            return true;
    }
    return false;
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

/* A template has many parts, which are gathered here. */
struct gathered {
    struct ctd_declaration *declaration;
    struct ctd_text bodies;
    struct ctd_text uses;
    uint64_t statements;
};

static void add_digest(struct gathered *into, const char *prefix, uint64_t digest)
{
    ctd_text_printf(&into->bodies, " %s%s", prefix, ctd_digest_text(program_arena, digest));
}

/* No symbol holds the signature of a template, so its digest does. The order of a class template's
 * virtual functions is a part of `owner`, which may be NULL. */
static uint64_t digest_signature(const struct macros *macros, const struct token *start,
                                 const struct token *end, struct locals *locals,
                                 struct gathered *into, struct gathered *owner)
{
    uint64_t digest = CTD_DIGEST_START;
    bool is_virtual = false;
    for (const struct token *at = start; at < end; at = past(at)) {
        const struct macro *macro = ctd_map_get(&macros->by_name, at->start, at->length);
        const bool is_hint = is_token(at, "inline") || is_token(at, "constexpr") ||
                             (*at->start == '[' && *at[1].start == '[') ||
                             (macro && is_decoration(macros, macro, 0));
        is_virtual |= is_token(at, "virtual");
        if (!is_hint)
            digest =
                digest_span(digest, macros, (struct span){at, at, past(at)}, locals, &into->uses);
    }
    if (is_virtual && owner) {
        const char *text = ctd_digest_text(program_arena, digest);
        owner->statements = ctd_digest(owner->statements, text, strlen(text));
    }
    return digest;
}

static void gather(struct reader *reader, const struct unit_code *part, struct gathered *into,
                   struct gathered *owner)
{
    const struct macros *macros = reader->macros;
    const struct file_code *code = code_of(reader, part->place.file);
    const struct token *first = code->tokens.items;
    const struct token *name = token_at(&code->tokens, part->place);
    const bool is_template = into->declaration->kind == CTD_DECLARES_TEMPLATE;
    struct locals locals = locals_of(part->parameters, part->locals);
    if (!name->length)
        return;
    const struct span span =
        part->is_body ? body_at(macros, name) : statement_at(macros, first, name, is_template);
    if (!part->is_body &&
        (into->declaration->kind == CTD_DECLARES_TYPE || starts_a_class(span.start))) {
        add_digest(into, "", digest_span(CTD_DIGEST_START, macros, span, &locals, &into->uses));
    } else if (!part->is_body) {
        into->statements = digest_span(into->statements, macros, span, &locals, &into->uses);
    } else if (is_template || span.start != span.end) {
        const uint64_t digest =
            is_template ? digest_signature(macros, start_of_statement(macros, first, name),
                                           span.start, &locals, into, owner)
                        : CTD_DIGEST_START;
        memset(code->is_in_body + (span.start - first), true, (size_t)(span.end - span.start));
        add_digest(into, span.start == span.end ? CTD_UNDEFINED_BODY : "",
                   digest_span(digest, macros, span, &locals, &into->uses));
    }
}

/* A value that depends on where or when it was compiled is none that a release can keep. */
static void settle(const struct macros *macros, struct gathered *all)
{
    struct ctd_declaration *declaration = all->declaration;
    unsigned steps = 0;
    if (all->statements != CTD_DIGEST_START)
        add_digest(all, "", all->statements);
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
        const size_t scope = ctd_scope_length(declaration->name);
        gather(reader, part, into,
               scope > 2 ? ctd_map_get(&by_name, declaration->name, scope - 2) : NULL);
    }
    for (uint32_t i = 0; i < count; i++)
        settle(reader->macros, &list[i]);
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
    struct locals parameters = locals_of(macro->parameter_names, "");
    struct span span = {tokens.items, tokens.items, tokens.items + tokens.count};
    struct ctd_text uses = {.arena = program_arena};
    if (*span.start->start == '(' && past(span.start) == span.end)
        span = (struct span){span.start + 1, span.start + 1, span.end - 1};
    if (is_decoration(macros, macro, 0) ||
        writes_declarations(macro, span, &parameters, used_in_declarations))
        return;
    add_declared(&parameters, span);
    declaration->body = ctd_digest_text(
        program_arena, digest_span(CTD_DIGEST_START, macros, span, &parameters, &uses));
}

/* Of a typedef, a variable or a field. The parameters of `std::function<...>` precede the name. */
static void write_if_callback(struct reader *reader, const struct ctd_table *table, uint32_t index,
                              struct source_place place, const char *key, struct ctd_text *written)
{
    const struct ctd_type *type = &table->types[index];
    while (type->kind != CTD_FUNCTION && type->target != CTD_NONE)
        type = &table->types[type->target];
    const bool is_wrapped = ctd_is_record(type) && strchr(ctd_string(table, type->name), '(');
    if (!place.file || !(is_wrapped || type->kind == CTD_FUNCTION))
        return;
    const struct tokens *tokens = &code_of(reader, place.file)->tokens;
    const struct token *name = token_at(tokens, place);
    if (name->length)
        write_callback(
            written, key,
            statement_at(reader->macros, tokens->items, name, is_wrapped || *name[1].start == '='));
}

static void write_fields(struct reader *reader, const struct unit *unit,
                         const struct ctd_type *record, const char *path, struct ctd_text *written)
{
    const struct ctd_table *table = &unit->table;
    for (CTD_MEMBERS(field, table, record)) {
        const struct ctd_type *type = &table->types[field->type];
        const char *key = ctd_path_join(program_arena, path, ctd_string(table, field->name));
        if (ctd_is_record(type) && !type->name)
            write_fields(reader, unit, type, key, written);
        else if (!(field->marks & CTD_BASE))
            write_if_callback(reader, table, field->type,
                              unit->member_places[field - table->members], key, written);
    }
}

static const char *written_in(struct reader *reader, const struct unit *unit,
                              const struct ctd_declaration *declaration)
{
    const struct source_place *place = declaration->origin;
    const struct tokens *tokens = &code_of(reader, place->file)->tokens;
    const bool is_cxx = ctd_map_get_name(&reader->macros->by_name, "__cplusplus");
    const struct ctd_type *type =
        declaration->kind <= CTD_DECLARES_VARIABLE ? &unit->table.types[declaration->type] : NULL;
    struct ctd_text written = {.arena = program_arena};
    if (declaration->kind == CTD_DECLARES_FUNCTION || declaration->kind == CTD_DECLARES_INLINE)
        write_parameters(&written, token_at(tokens, *place), declaration->name,
                         is_cxx ? &unit->interface : NULL);
    else if (type && ctd_is_record(type) &&
             (declaration->kind == CTD_DECLARES_TYPE || (type->flags & CTD_TYPEDEF_NAME)))
        write_fields(reader, unit, type, "", &written);
    else if (type)
        write_if_callback(reader, &unit->table, declaration->type, *place, "", &written);
    return written.length ? written.bytes + 1 : NULL;
}

/* The last name of `using detail::open;` or of `using namespace detail;`. */
static void note_adopted(struct unit *unit, const struct token *token)
{
    while (is_name_token(token + 1) || *token[1].start == ':')
        token++;
    unit->adopted_names.arena = program_arena;
    if (*token[1].start == ';')
        ctd_map_add(&unit->adopted_names, token->start, token->length, unit);
}

void digest_code(const struct macros *macros, struct unit *unit)
{
    struct reader reader = {.macros = macros, .files.arena = program_arena};
    struct ctd_map used_in_declarations = {.arena = program_arena};
    struct ctd_declaration *const *declarations = unit->interface.declarations;
    digest_declarations(&reader, unit);
    for (uint32_t i = 0; i < unit->interface.count; i++)
        if (declarations[i]->header && declarations[i]->origin)
            declarations[i]->written = written_in(&reader, unit, declarations[i]);
    for (uint32_t i = 0; i < reader.count; i++) {
        const struct file_code *code = reader.list[i];
        for (const struct token *token = code->tokens.items; token->length; token++) {
            if (!is_name_token(token) || code->is_in_body[token - code->tokens.items])
                continue;
            ctd_map_add(&used_in_declarations, token->start, token->length, unit);
            if (is_token(token, "using"))
                note_adopted(unit, token);
        }
    }
    for (uint32_t i = 0; i < unit->interface.count; i++)
        if (declarations[i]->kind == CTD_DECLARES_MACRO && declarations[i]->header)
            digest_macro(macros, declarations[i], &used_in_declarations);
}
