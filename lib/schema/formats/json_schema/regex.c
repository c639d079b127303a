/* Translates regular expressions. What comes out is judged by the reader of patterns. */
#include "schema/formats/json_schema/regex.h"

#include "core/base/pattern.h"
#include "core/base/utf8.h"

#include <stdlib.h>
#include <string.h>

#define ANY_CHARACTER "[\\s\\S]"
/* JavaScript's line ends, and all its white space. */
#define LINE_ENDS "\n\r\u2028\u2029"
#define SPACES "[:space:]\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
#define SPECIAL "\\^$.*+?()[{|"

struct translator {
    const char *at;
    struct ctd_text pattern;
    bool has_failed;
};

static bool accept(struct translator *translator, const char *text)
{
    const bool is_there = !strncmp(translator->at, text, strlen(text));
    translator->at += is_there ? strlen(text) : 0;
    return is_there;
}

static void add_character(struct translator *translator, uint32_t character, bool is_in_set)
{
    const bool is_special =
        character && character < 0x80 && strchr(is_in_set ? "[]^-" : SPECIAL, (int)character);
    translator->has_failed |= !character || (character >= 0xd800 && character <= 0xdfff);
    ctd_text_puts(&translator->pattern, !is_special ? "" : is_in_set ? "[." : "\\");
    if (!translator->has_failed)
        ctd_add_character(&translator->pattern, character);
    ctd_text_puts(&translator->pattern, is_special && is_in_set ? ".]" : "");
}

static uint32_t read_character(struct translator *translator)
{
    static const char letters[] = "tnvfr";
    const bool is_escaped = accept(translator, "\\");
    const char c = *translator->at;
    translator->has_failed |= !c;
    const uint32_t character = c ? ctd_next_character(&translator->at) : 0;
    if (!is_escaped || !(ctd_is_digit(c) || ctd_is_lower(ctd_lower(c))))
        return character;
    if (strchr(letters, c))
        return '\t' + (uint32_t)(strchr(letters, c) - letters);
    const size_t digits = c == 'u' ? 4 : c == 'x' ? 2 : 0;
    if (!digits || strspn(translator->at, "0123456789ABCDEFabcdef") < digits) {
        translator->has_failed = true;
        return 0;
    }
    translator->at += digits;
    return (uint32_t)strtoul(
        ctd_copy_text(translator->pattern.arena, translator->at - digits, digits), NULL, 16);
}

/* What \d, \w or \s stands for in a set, in either case; NULL for anything else. */
static const char *class_at(const char *at)
{
    const char letter = ctd_lower(*at == '\\' ? at[1] : ' ');
    return letter == 'd' ? "0-9" : letter == 'w' ? "[:alnum:]_" : letter == 's' ? SPACES : NULL;
}

static void translate_set(struct translator *translator)
{
    bool has_dash = false;
    ctd_text_puts(&translator->pattern, accept(translator, "^") ? "[^" : "[");
    translator->has_failed |= *translator->at == ']';
    while (!translator->has_failed && !accept(translator, "]")) {
        if (class_at(translator->at)) {
            translator->has_failed |= ctd_is_upper(translator->at[1]);
            ctd_text_puts(&translator->pattern, class_at(translator->at));
            translator->at += 2;
            has_dash |= accept(translator, "-");
            continue;
        }
        const uint32_t first = read_character(translator);
        if (*translator->at == '-' && translator->at[1] != ']' && !class_at(translator->at + 1)) {
            add_character(translator, first ? first : 1, true); /* no C string holds a NUL */
            ctd_text_add(&translator->pattern, translator->at++, 1);
            add_character(translator, read_character(translator), true);
        } else if (first == '-') {
            has_dash = true;
        } else {
            add_character(translator, first, true);
        }
    }
    ctd_text_puts(&translator->pattern, has_dash ? "-]" : "]");
}

static size_t repeat_length(const char *at)
{
    if (*at != '{')
        return strchr("*+?", *at) != NULL;
    const size_t inside = ctd_is_digit(at[1]) ? strspn(at + 1, "0123456789,") : 0;
    return inside && at[inside + 1] == '}' ? inside + 2 : 0;
}

static void translate_group_start(struct translator *translator)
{
    ctd_text_puts(&translator->pattern, "(");
    if (accept(translator, "?<") && ctd_is_name_char(*translator->at)) {
        while (ctd_is_name_char(*translator->at))
            translator->at++;
        translator->has_failed |= !accept(translator, ">");
    } else if (!accept(translator, "?:")) {
        translator->has_failed |= *translator->at == '?' || translator->at[-1] == '<';
    }
}

static void translate_piece(struct translator *translator)
{
    struct ctd_text *pattern = &translator->pattern;
    const char *start = translator->at;
    if (repeat_length(start)) {
        ctd_text_add(pattern, start, repeat_length(start));
        translator->at += repeat_length(start);
        accept(translator, "?"); /* laziness does not change what matches */
    } else if (accept(translator, ANY_CHARACTER) || accept(translator, ".")) {
        ctd_text_puts(pattern, *start == '.' ? "[^" LINE_ENDS "]" : ".");
    } else if (accept(translator, "[")) {
        translate_set(translator);
    } else if (accept(translator, "(")) {
        translate_group_start(translator);
    } else if (class_at(start)) {
        ctd_text_printf(pattern, "[%s%s]", ctd_is_upper(start[1]) ? "^" : "", class_at(start));
        translator->at += 2;
    } else if (strchr("^$|)", *start)) {
        ctd_text_add(pattern, translator->at++, 1);
    } else {
        add_character(translator, read_character(translator), false);
    }
}

/* One side of an outermost `|`. An end with no anchor may have anything beyond it. */
static void translate_branch(struct translator *translator)
{
    ctd_text_puts(&translator->pattern, accept(translator, "^") ? "" : ".*");
    for (long depth = 0; !translator->has_failed; translate_piece(translator)) {
        const char *at = translator->at;
        const char *end = at + (*at == '$');
        if (!*end || (*end == '|' && !depth)) {
            ctd_text_puts(&translator->pattern, end > at ? "" : ".*");
            translator->at = end;
            return;
        }
        depth += (*at == '(') - (*at == ')');
    }
}

const char *ctd_pattern_from_regex(struct ctd_arena *arena, const char *regex)
{
    struct translator translator = {regex, {.arena = arena}, false};
    translate_branch(&translator);
    while (!translator.has_failed && accept(&translator, "|")) {
        ctd_text_puts(&translator.pattern, "|");
        translate_branch(&translator);
    }
    const char *pattern = translator.pattern.length ? translator.pattern.bytes : "()";
    return translator.has_failed || ctd_pattern_problem(arena, pattern) ? NULL : pattern;
}

const char *ctd_regex_from_pattern(struct ctd_arena *arena, const char *pattern)
{
    struct ctd_text regex = {.arena = arena};
    bool is_in_set = false;
    for (const char *at = ctd_pattern_as_perl(arena, pattern); *at; at++) {
        is_in_set = *at == '[' || (is_in_set && *at != ']');
        if (*at == '\\')
            ctd_text_add(&regex, at++, 2);
        else if (*at == '.' && !is_in_set)
            ctd_text_puts(&regex, ANY_CHARACTER);
        else
            ctd_text_add(&regex, at, 1);
    }
    return ctd_format(arena, strchr(pattern, '|') ? "^(?:%s)$" : "^%s$", ctd_text_string(&regex));
}

void ctd_add_literal_pattern(struct ctd_text *pattern, const char *literal)
{
    for (; *literal; literal++)
        ctd_text_printf(pattern, "%s%c", strchr(SPECIAL, *literal) ? "\\" : "", *literal);
}
