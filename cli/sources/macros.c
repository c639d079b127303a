/* Finds macros, and picks those that the compiler can safely be asked to evaluate. */
#include "cli/sources/macros.h"

#include "cli/base/program.h"
#include "core/base/utf8.h"
#include "core/interface/model/name_words.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEEPEST_EXPANSION = 1000
};

static size_t name_length(const char *at)
{
    size_t length = 0;
    while (ctd_is_name_char(at[length]))
        length++;
    return length;
}

struct read_file {
    struct source_place place;
    const struct read_file *holder; /* if only a `#line` in that file gave this name */
    bool *has_code;                 /* for each line */
    uint32_t line_count;
    uint32_t capacity;
};

/* Reads `# 12 "file" 1 3`. A system header's macro makes such a line in any file, so only the line
 * that enters a file says whether it is a system header. */
static struct read_file *read_marker(struct macros *macros, const char *line,
                                     const struct read_file *current, struct source_place *place)
{
    struct ctd_text name = {.arena = program_arena};
    char *at;
    const uint32_t number = (uint32_t)strtoul(line + 2, &at, 10);
    for (at += strspn(at, " ") + 1; *at && *at != '"' && *at != '\n'; at++) {
        const bool is_escaped = *at == '\\';
        at += is_escaped;
        ctd_text_add(&name, is_escaped && *at == 'n' ? "\n" : at, 1);
    }
    struct read_file *file = entry_in(&macros->read_files, ctd_text_string(&name), sizeof *file);
    if (!file->place.file) {
        file->place.file = ctd_text_string(&name);
        file->place.is_system = memchr(at, '3', strcspn(at, "\n"));
        if (!strncmp(at, "\" 1", strlen("\" 1")))
            add_word(&macros->files, file->place.file);
        else if (current)
            file->holder = current->holder ? current->holder : current;
    }
    *place = file->place;
    place->line = number;
    return file;
}

const char *header_holding(const struct macros *macros, struct scope *scope,
                           const struct source_place *place)
{
    const struct read_file *read =
        place->file ? ctd_map_get_name(&macros->read_files, place->file) : NULL;
    const char *own = read && read->holder ? header_of(scope, &read->holder->place) : NULL;
    return own ? own : header_of(scope, place);
}

bool has_code_between(const struct macros *macros, const char *file, uint32_t first, uint32_t last)
{
    const struct read_file *read = ctd_map_get_name(&macros->read_files, file);
    for (uint32_t line = first; read && line <= last && line < read->line_count; line++)
        if (read->has_code[line])
            return true;
    return false;
}

/* The preprocessor writes a letter beyond ASCII in a name as \U and eight digits. */
static const char *with_plain_letters(const char *text)
{
    struct ctd_text plain = {.arena = program_arena};
    for (const char *at; (at = strstr(text, "\\U00")); text = at) {
        const size_t length = strlen("\\U00000000");
        ctd_text_add(&plain, text, (size_t)(at - text));
        if (strspn(at + 2, "0123456789abcdefABCDEF") < length - 2) {
            ctd_text_add(&plain, at++, 1);
            continue;
        }
        ctd_add_character(
            &plain, (uint32_t)strtoul(ctd_copy_text(program_arena, at + 2, length - 2), NULL, 16));
        at += length;
    }
    return plain.length ? formatted("%s%s", plain.bytes, text) : text;
}

static const char *read_parameters(const char **at)
{
    const size_t length = strcspn(*at, ")\n");
    const bool is_variadic = length > 3 && !strncmp(*at + length - 3, "...", 3);
    uint32_t count = length > 1;
    for (size_t i = 0; i < length; i++)
        count += (*at)[i] == ',';
    *at += length + 1;
    return formatted("%" PRIu32 "%s", count - is_variadic, is_variadic ? "..." : "");
}

static struct macro *read_definition(struct macros *macros, const char *at,
                                     struct source_place place)
{
    struct macro *macro = ctd_alloc(program_arena, 1, sizeof *macro);
    const size_t length = name_length(at);
    macro->name = ctd_copy_text(program_arena, at, length);
    at += length;
    macro->parameter_names =
        *at == '(' ? ctd_copy_text(program_arena, at + 1, strcspn(at + 1, ")\n")) : "";
    macro->parameters = *at == '(' ? read_parameters(&at) : NULL;
    macro->body = at + (*at == ' ');
    macro->place = place;
    macro->is_defined = true;
    struct macro *known = ctd_map_add(&macros->by_name, macro->name, length, macro);
    if (!known)
        return macro;
    macro->next = known->next;
    *known = *macro;
    return NULL;
}

static void read_code(struct macros *macros, const char *at, struct read_file *file, uint32_t line)
{
    const uint32_t longest_file = 1 << 24; /* `#line` can give any number */
    while (file && *at != '\n' && line < longest_file && file->line_count <= line)
        CTD_PUSH(program_arena, file->has_code, file->line_count, file->capacity, false);
    if (file && *at != '\n' && line < longest_file)
        file->has_code[line] = true;
    for (size_t length; *at && *at != '\n'; at += length ? length : 1)
        if ((length = name_length(at)))
            ctd_map_add(&macros->code_names, at, length, macros);
}

struct macros read_macros(const char *text)
{
    const struct ctd_map empty = {.arena = program_arena};
    struct macros macros = {.by_name = empty, .read_files = empty, .code_names = empty};
    struct macro **end = &macros.first;
    struct source_place place = {0};
    struct read_file *file = NULL;
    for (const char *line = with_plain_letters(text); *line; line += *line == '\n') {
        if (line[0] == '#' && line[1] == ' ' && ctd_is_digit(line[2])) {
            file = read_marker(&macros, line, macros.files.count ? file : NULL, &place);
            place.line--;
        } else if (!strncmp(line, "#define ", strlen("#define "))) {
            *end = read_definition(&macros, line + strlen("#define "), place);
            end = *end ? &(*end)->next : end;
        } else if (!strncmp(line, "#undef ", strlen("#undef "))) {
            const char *name = line + strlen("#undef ");
            struct macro *macro = ctd_map_get(&macros.by_name, name, name_length(name));
            if (macro)
                macro->is_defined = false;
        } else {
            read_code(&macros, line, file, place.line);
        }
        place.line++;
        line = strchrnul(line, '\n');
    }
    return macros;
}

/* The length of the name, number, literal or other character at `at`. */
static size_t token_length(const char *at)
{
    if (*at != '"' && *at != '\'')
        return ctd_is_name_char(*at) ? name_length(at) : 1;
    size_t length = 1;
    while (at[length] && at[length] != '\n' && at[length] != *at)
        length += at[length] == '\\' && at[length + 1] != '\n' ? 2 : 1;
    return length + (at[length] == *at);
}

static bool is_no_operand(const char *name, size_t length)
{
    static const char words[] = NAMES_OF_DECORATIONS " asm " NAMES_OF_THE_MOMENT;
    return (*name == '_' || ctd_is_lower(*name)) &&
           ctd_word_is_in(ctd_copy_text(program_arena, name, length), words);
}

/* g++ refuses these before it parses anything, so they would count against the headers. */
static bool is_no_token(const char *at)
{
    const size_t length = token_length(at);
    if (*at == '"' || *at == '\'')
        return length < (*at == '"' ? 2U : 3U) || at[length - 1] != *at;
    return strchr("@`\\", *at) || (*at == '#' && at[1] != '#' && at[-1] != '#');
}

/* Whatever else is wrong with an expression, the compiler is past it by the next ';'. */
static bool may_be_an_expression(struct macros *macros, struct macro *macro, unsigned depth)
{
    if (macro->form || depth > DEEPEST_EXPANSION)
        return macro->form != NO_EXPRESSION;
    int open = 0;
    bool may = true;
    macro->form = MAY_BE_AN_EXPRESSION;
    for (const char *at = macro->body; may && *at && *at != '\n'; at += token_length(at)) {
        const size_t length = name_length(at);
        struct macro *inner = length ? ctd_map_get(&macros->by_name, at, length) : NULL;
        open += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        if (inner && inner->is_defined)
            may = may_be_an_expression(macros, inner, depth + 1);
        else
            may = open >= 0 && !strchr(";{}", *at) && !is_no_token(at) &&
                  !(length && is_no_operand(at, length));
    }
    macro->form = may && !open ? MAY_BE_AN_EXPRESSION : NO_EXPRESSION;
    return macro->form == MAY_BE_AN_EXPRESSION;
}

static bool may_be_declared(const struct macros *macros, const char *name, size_t length)
{
    static const char keywords[] =
        "sizeof alignof typeof unsigned signed char short int long float double void bool const "
        "volatile struct union enum true false nullptr static_cast reinterpret_cast L u U u8";
    return *name == '_' || ctd_is_digit(*name) || name[-1] == '.' ||
           ctd_map_get(&macros->code_names, name, length) ||
           ctd_word_is_in(ctd_copy_text(program_arena, name, length), keywords);
}

/* Whether a macro puts its arguments in its body as they are, and so do the macros that it uses. */
static bool keeps_arguments(const struct macros *macros, const struct macro *macro, unsigned *steps)
{
    const char *names = ctd_names_used_in(program_arena, macro->body);
    bool keeps =
        ++*steps < DEEPEST_EXPANSION && !memchr(macro->body, '#', strcspn(macro->body, "\n"));
    FOR_EACH (parameter, split_at(macro->parameter_names, ", "))
        keeps = keeps && ctd_word_is_in(parameter, names);
    for (CTD_WORDS(name, program_arena, names)) {
        const struct macro *inner = ctd_map_get_name(&macros->by_name, name);
        keeps = keeps && (!inner || inner == macro || keeps_arguments(macros, inner, steps));
    }
    return keeps;
}

/* GCC searches all names for one like it, which for a thousand such macros takes seconds. A macro
 * that pastes or drops its arguments may make anything of what follows it. */
static bool has_undeclared_name(const struct macros *macros, const struct macro *macro,
                                unsigned *steps)
{
    for (const char *at = macro->body; *at && *at != '\n'; at += token_length(at)) {
        const size_t length = name_length(at);
        const struct macro *inner = length ? ctd_map_get(&macros->by_name, at, length) : NULL;
        if (inner && inner->is_defined && inner != macro) {
            if (!keeps_arguments(macros, inner, steps))
                return false;
            if (!inner->parameters && has_undeclared_name(macros, inner, steps))
                return true;
        } else if (length && !may_be_declared(macros, at, length)) {
            return true;
        }
    }
    return false;
}

/* As `#define acme_open ACME_VERSIONED(acme_open)` does, whose result is declared in its own right.
 */
static bool renames(const struct macros *macros, const struct macro *macro)
{
    return ctd_word_is_in(macro->name, ctd_names_used_in(program_arena, macro->body)) &&
           !ctd_map_get_name(&macros->code_names, macro->name);
}

static bool is_worth_probing(struct macros *macros, struct macro *macro)
{
    return !renames(macros, macro) && !macro->parameters && *macro->body != '\n' &&
           may_be_an_expression(macros, macro, 0) &&
           !has_undeclared_name(macros, macro, &(unsigned){0});
}

static bool is_locked(const struct ctd_interface *locked, const char *name)
{
    return locked && (ctd_find_macro(locked, name) || ctd_find_declaration(locked, name));
}

/* Each probe declares one variable again. As many typedefs would take GCC quadratic time. After
 * some syntax errors GCC drops the next declaration too, so a spare one follows each probe. */
const char *probes_of(struct macros *macros, struct scope *scope,
                      const struct ctd_interface *locked)
{
    static const char start[] = "extern char ctdc_probe_ __attribute__((__ctdc_probe_macro__(";
    struct ctd_text text = {.arena = program_arena};
    ctd_text_printf(&text, "%s)));\n", start);
    for (struct macro *macro = macros->first; macro; macro = macro->next)
        if (macro->is_defined &&
            (header_holding(macros, scope, &macro->place) || is_locked(locked, macro->name)) &&
            is_worth_probing(macros, macro))
            ctd_text_printf(&text, "%s\"%s\", %s))); extern char ctdc_probe_;\n", start,
                            macro->name, macro->name);
    return text.bytes;
}
