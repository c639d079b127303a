/* The tables of policies and options, and the parser of rules. */
#include "core/rule/rule.h"

#include "core/base/near_name.h"
#include "core/base/text.h"

#include <string.h>

struct policy {
    const char *name;
    uint32_t flags;
};

#define EXACT (CTD_STRUCTURAL | CTD_IGNORES_CASE)
#define LENIENT (CTD_STRUCTURAL | CTD_ALLOWS_SMALLER)

static const struct policy policies[] = {
    {"exact", EXACT},
    {"exact_unordered_ci", EXACT},
    {"exact_ci", EXACT},
    {"exact_ordered", CTD_STRUCTURAL | CTD_ORDERED},
    {"exact_ordered_ci", EXACT | CTD_ORDERED},
    {"exact_by_position", CTD_STRUCTURAL | CTD_BY_POSITION},
    {"backward", LENIENT | CTD_ALLOWS_EXTRA | CTD_ALLOWS_UNFED},
    {"forward", LENIENT | CTD_ALLOWS_MISSING},
    {"full", LENIENT | CTD_ALLOWS_EXTRA | CTD_ALLOWS_MISSING | CTD_ACCEPTS_ALL},
    {"layout", CTD_SAME_LAYOUT},
    {"layout_prefix", CTD_SAME_LAYOUT | CTD_MAY_GROW},
    {"overlay", CTD_OVERLAY},
    {"fits", CTD_FITS},
};

enum arguments {
    NO_PATHS,
    MAYBE_PATHS,
    PATHS,
    PAIRS,
};

struct option {
    const char *name;
    enum arguments arguments;
    uint32_t needs_one_of; /* flags of the policy */
    uint32_t refuses;      /* likewise */
    uint32_t sets;         /* when given without paths */
    uint32_t clears;
};

#define LAYOUT (CTD_SAME_LAYOUT | CTD_OVERLAY | CTD_FITS)
#define PAIRS_FIELDS (CTD_STRUCTURAL | CTD_SAME_LAYOUT | CTD_OVERLAY)
#define COMPARES_TYPES (CTD_STRUCTURAL | CTD_SAME_LAYOUT)

static const struct option options[] = {
    [CTD_OPTION_RENAME] = {"rename", PAIRS, PAIRS_FIELDS, CTD_BY_POSITION, 0, 0},
    [CTD_OPTION_IGNORE] = {"ignore", PATHS, PAIRS_FIELDS, 0, 0, 0},
    [CTD_OPTION_RESERVED] = {"reserved", PATHS, PAIRS_FIELDS, 0, 0, 0},
    [CTD_OPTION_OPTIONAL] = {"optional", PATHS, CTD_STRUCTURAL, 0, 0, 0},
    [CTD_OPTION_KEYED] = {"keyed", PATHS, CTD_STRUCTURAL, 0, 0, 0},
    [CTD_OPTION_BOOLEAN] = {"boolean", PATHS, COMPARES_TYPES, 0, 0, 0},
    [CTD_OPTION_COUNTED_BY] = {"counted_by", PAIRS, COMPARES_TYPES, 0, 0, 0},
    [CTD_OPTION_PRESENT_IF] = {"present_if", PAIRS, CTD_STRUCTURAL, 0, 0, 0},
    [CTD_OPTION_ANY_TYPES] = {"any_types", MAYBE_PATHS, CTD_SAME_LAYOUT, 0, CTD_ANY_TYPES, 0},
    {"case_sensitive", NO_PATHS, CTD_IGNORES_CASE, CTD_ORDERED, 0, CTD_IGNORES_CASE},
    {"strict_optional", NO_PATHS, CTD_STRUCTURAL, CTD_ACCEPTS_ALL, CTD_STRICT_OPTIONAL, 0},
    {"widen", NO_PATHS, CTD_STRUCTURAL, CTD_ACCEPTS_ALL, CTD_WIDEN, 0},
    {"narrow", NO_PATHS, CTD_STRUCTURAL, CTD_ACCEPTS_ALL, CTD_NARROW, 0},
    {"keep", NO_PATHS, CTD_STRUCTURAL, CTD_ACCEPTS_ALL, CTD_KEEP, 0},
    {"any_names", NO_PATHS, CTD_SAME_LAYOUT, 0, CTD_ANY_NAMES, 0},
    {"no_padding", NO_PATHS, LAYOUT, 0, CTD_NO_PADDING, 0},
    {"endian_typedefs", NO_PATHS, CTD_SAME_LAYOUT, 0, CTD_ENDIAN_TYPEDEFS, 0},
    {"warn", NO_PATHS, CTD_STRUCTURAL | LAYOUT, 0, CTD_WARN, 0},
};

struct parser {
    struct ctd_arena *arena;
    const char *at;
    const struct policy *policy;
    struct ctd_rule *rule;
    struct ctd_rule_path *paths;
    uint32_t capacity;
};

const char *ctd_option_name(enum ctd_option option)
{
    return options[option].name;
}

static void skip_space(struct parser *parser)
{
    while (ctd_is_space(*parser->at))
        parser->at++;
}

static bool accept(struct parser *parser, char c)
{
    skip_space(parser);
    if (*parser->at != c)
        return false;
    parser->at++;
    return true;
}

static const char *read_word(struct parser *parser)
{
    skip_space(parser);
    const char *start = parser->at;
    while (ctd_is_name_char(*parser->at))
        parser->at++;
    return ctd_copy_text(parser->arena, start, (size_t)(parser->at - start));
}

/* The preprocessor may leave a space beside punctuation, but never joins two names. */
static const char *read_path(struct parser *parser)
{
    struct ctd_text path = {.arena = parser->arena};
    for (skip_space(parser);; skip_space(parser)) {
        const char c = *parser->at;
        if (!ctd_is_name_char(c) && (!c || !strchr(".*[]<>@", c)))
            break;
        if (path.length && ctd_is_space(parser->at[-1]) && ctd_is_name_char(c) &&
            ctd_is_name_char(path.bytes[path.length - 1]))
            break;
        ctd_text_add(&path, parser->at++, 1);
    }
    return path.bytes;
}

static const char *expected(struct parser *parser, const char *what)
{
    skip_space(parser);
    if (!*parser->at)
        return ctd_format(parser->arena, "expected %s at the end of the rule", what);
    return ctd_format(parser->arena, "expected %s before '%.40s' in the rule", what, parser->at);
}

static const char *unknown(struct parser *parser, const char *word, bool is_policy)
{
    const size_t count = is_policy ? CTD_COUNT_OF(policies) : CTD_COUNT_OF(options);
    struct ctd_text choices = {.arena = parser->arena};
    const char *nearest = NULL;
    enum ctd_nearness best = CTD_LENGTHENED;
    for (size_t i = 0; i < count; i++) {
        const char *name = is_policy ? policies[i].name : options[i].name;
        const enum ctd_nearness nearness = ctd_name_nearness(word, name);
        if (nearness > best) {
            best = nearness;
            nearest = name;
        }
        ctd_text_printf(&choices, "%s%s", i ? ", " : "", name);
    }
    const char *what = is_policy ? "policy" : "option";
    if (nearest)
        return ctd_format(parser->arena, "unknown %s '%s'; did you mean '%s'?", what, word,
                          nearest);
    return ctd_format(parser->arena, "unknown %s '%s'; the choices are %s", what, word,
                      choices.bytes);
}

static const char *parse_policy(struct parser *parser)
{
    const char *word = read_word(parser);
    if (!*word)
        return "a rule must begin with a policy, such as 'exact', 'backward' or 'layout'";
    for (size_t i = 0; i < CTD_COUNT_OF(policies); i++) {
        if (ctd_lower(*word) == *policies[i].name &&
            (!strcmp(word, policies[i].name) || ctd_same_letters(word, policies[i].name))) {
            parser->policy = &policies[i];
            parser->rule->policy = policies[i].name;
            parser->rule->flags = policies[i].flags;
            return NULL;
        }
    }
    return unknown(parser, word, true);
}

static void add_path(struct parser *parser, struct ctd_rule_path path)
{
    CTD_PUSH(parser->arena, parser->paths, parser->rule->path_count, parser->capacity, path);
    parser->rule->paths = parser->paths;
}

static const char *last_name(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot ? dot + 1 : path;
}

static size_t parent_length(const char *path)
{
    return (size_t)(last_name(path) - path);
}

/* A sibling is given by its name, or by its whole path. */
static bool can_be_sibling(const char *sibling, const char *path)
{
    const size_t length = parent_length(sibling);
    return sibling[length] &&
           (!length || (length == parent_length(path) && !strncmp(sibling, path, length)));
}

static const char *parse_argument(struct parser *parser, enum ctd_option option)
{
    struct ctd_rule_path path = {.option = option, .path = read_path(parser)};
    if (!path.path)
        return expected(parser, "a field's path");
    if (parser->rule->path_count >= CTD_MAX_RULE_PATHS)
        return ctd_format(parser->arena, "a rule can name at most %d paths", CTD_MAX_RULE_PATHS);
    if (options[option].arguments != PAIRS) {
        add_path(parser, path);
        return NULL;
    }
    if (!accept(parser, '='))
        return expected(parser, "'='");
    const char *right = read_path(parser);
    if (!right)
        return expected(parser, "a field's name");
    if (strchr(right, '*') || (option == CTD_OPTION_RENAME && strchr(path.path, '*')))
        return ctd_format(parser->arena, "%s(%s=%s) cannot take a wildcard", options[option].name,
                          path.path, right);
    if (option != CTD_OPTION_RENAME && !can_be_sibling(right, path.path))
        return ctd_format(parser->arena, "%s(%s=%s) must name a field of the same struct as '%s'",
                          options[option].name, path.path, right, path.path);
    path.sibling = option == CTD_OPTION_RENAME ? NULL : last_name(right);
    add_path(parser, path);
    if (option == CTD_OPTION_RENAME)
        add_path(parser,
                 (struct ctd_rule_path){.option = option, .path = right, .is_rename_target = true});
    return NULL;
}

static const char *parse_option(struct parser *parser)
{
    const char *word = read_word(parser);
    enum ctd_option id = 0;
    if (!*word)
        return expected(parser, "an option");
    while (id < CTD_COUNT_OF(options) && strcmp(word, options[id].name) != 0)
        id++;
    if (id == CTD_COUNT_OF(options))
        return unknown(parser, word, false);

    const struct option *option = &options[id];
    const uint32_t preset = parser->policy->flags;
    if (!(preset & option->needs_one_of) || (preset & option->refuses))
        return ctd_format(parser->arena, "option '%s' does not apply to policy '%s'", word,
                          parser->policy->name);
    if (!accept(parser, '(')) {
        if (option->arguments >= PATHS)
            return ctd_format(parser->arena, "option '%s' needs fields: %s(%s)", word, word,
                              option->arguments == PAIRS ? "path=name, ..." : "path, ...");
        parser->rule->flags = (parser->rule->flags | option->sets) & ~option->clears;
        parser->rule->bare_options |= 1U << id;
        return NULL;
    }
    if (option->arguments == NO_PATHS)
        return ctd_format(parser->arena, "option '%s' takes no arguments", word);
    do {
        const char *problem = parse_argument(parser, id);
        if (problem)
            return problem;
    } while (accept(parser, ','));
    return accept(parser, ')') ? NULL : expected(parser, "',' or ')'");
}

static bool is_rename_source(const struct ctd_rule_path *path)
{
    return path->option == CTD_OPTION_RENAME && !path->is_rename_target;
}

/* The length of the longest start of `from` that pairs with a start of `to`, which `to_length`
 * gets. Starts pair when they are spelt alike, or when another rename pairs them. */
static size_t paired_start(const struct parser *parser, const char *from, const char *to,
                           size_t *to_length)
{
    size_t from_length = 0;
    *to_length = 0;
    for (const struct ctd_rule_path *other = parser->paths;
         other < parser->paths + parser->rule->path_count; other++) {
        const size_t length = strlen(other->path);
        if (!is_rename_source(other) || length <= from_length ||
            strncmp(from, other->path, length) != 0 || !from[length] ||
            !strchr(".[<", from[length]))
            continue;
        const size_t other_length = strlen(other[1].path);
        if (!strncmp(to, other[1].path, other_length) && to[other_length] == from[length]) {
            from_length = length;
            *to_length = other_length;
        }
    }
    for (size_t i = from_length, j = *to_length; from[i] && from[i] == to[j]; i++, j++) {
        if (from[i] == '.') {
            from_length = i + 1;
            *to_length = j + 1;
        }
    }
    return from_length;
}

static const char *check_rename(struct parser *parser, struct ctd_rule_path *from)
{
    struct ctd_rule_path *to = from + 1;
    size_t to_length;
    const size_t from_length = paired_start(parser, from->path, to->path, &to_length);
    from->shared_length = (uint32_t)from_length;
    to->shared_length = (uint32_t)to_length;
    from->crosses_structs = to->crosses_structs =
        from_length != parent_length(from->path) || to_length != parent_length(to->path);
    if (parser->rule->flags & CTD_ANY_NAMES)
        return "option 'rename' does not apply beside 'any_names', which pairs by offset";
    for (const struct ctd_rule_path *other = parser->paths; other < from; other++)
        if (is_rename_source(other) &&
            (!strcmp(other->path, from->path) || !strcmp(other[1].path, to->path)))
            return ctd_format(parser->arena, "rename(%s=%s) and rename(%s=%s) pair one field twice",
                              other->path, other[1].path, from->path, to->path);
    return NULL;
}

const char *ctd_rule_parse(struct ctd_arena *arena, const char *text, struct ctd_rule *rule)
{
    struct parser parser = {.arena = arena, .at = text, .rule = rule};
    *rule = (struct ctd_rule){0};
    const char *problem = parse_policy(&parser);
    while (!problem && accept(&parser, ','))
        problem = parse_option(&parser);
    if (!problem && *parser.at)
        problem = expected(&parser, "','");
    for (uint32_t i = 0; !problem && i < rule->path_count; i++)
        if (is_rename_source(&parser.paths[i]))
            problem = check_rename(&parser, &parser.paths[i]);
    return problem;
}

const char *ctd_rule_text(struct ctd_arena *arena, const struct ctd_rule *rule, const bool *kept)
{
    struct ctd_text text = {.arena = arena};
    ctd_text_puts(&text, rule->policy);
    for (enum ctd_option id = 0; id < CTD_COUNT_OF(options); id++) {
        bool is_open = false;
        if (rule->bare_options & 1U << id)
            ctd_text_printf(&text, ", %s", options[id].name);
        for (uint32_t i = 0; i < rule->path_count; i++) {
            const struct ctd_rule_path *path = &rule->paths[i];
            if (path->option != id || path->is_rename_target || (kept && !kept[i]))
                continue;
            ctd_text_printf(&text, ", %s%s%s", is_open ? "" : options[id].name, is_open ? "" : "(",
                            path->path);
            if (options[id].arguments == PAIRS)
                ctd_text_printf(&text, "=%s", path->sibling ? path->sibling : path[1].path);
            is_open = true;
        }
        ctd_text_puts(&text, is_open ? ")" : "");
    }
    return text.bytes;
}
