/* Checks one value against the grammar of RFC 8259, and finds its end. The parsers of libraries
 * stop at the first fault, and few keep every digit of a number. */
#include "adbc/split/json_rows.h"

#include "core/base/utf8.h"

#define DEEPEST 500

/* Returns false. */
static bool note(struct ctd_json_scan *scan, const char *problem)
{
    if (!scan->problem) {
        scan->problem = problem;
        scan->place = scan->at;
    }
    return false;
}

static bool take(struct ctd_json_scan *scan, char c)
{
    const bool found = *scan->at == c;
    scan->at += found;
    return found;
}

static bool take_word(struct ctd_json_scan *scan, const char *word)
{
    const bool found = !strncmp(scan->at, word, strlen(word));
    scan->at += found ? strlen(word) : 0;
    return found;
}

bool ctd_json_scan_comment(struct ctd_json_scan *scan)
{
    const char *at = scan->at;
    if (*at != '#' && (*at != '/' || (at[1] != '/' && at[1] != '*')))
        return false;
    (void)note(scan, "it has a comment, which JSON does not allow");
    const bool is_block = take_word(scan, "/*");
    while (scan->at < scan->end &&
           !(is_block ? take_word(scan, "*/") : *scan->at == '\n' || *scan->at == '\r'))
        scan->at++;
    return true;
}

static void skip_space(struct ctd_json_scan *scan)
{
    do
        while (*scan->at == ' ' || *scan->at == '\n' || *scan->at == '\r' || *scan->at == '\t')
            scan->at++;
    while (ctd_json_scan_comment(scan));
}

/* Of the form \uXXXX; or else -1. */
static long take_code_unit(struct ctd_json_scan *scan)
{
    char digits[5] = "";
    if (!take_word(scan, "\\u") ||
        strspn(memcpy(digits, scan->at, 4), "0123456789abcdefABCDEF") < 4)
        return -1;
    scan->at += 4;
    return strtol(digits, NULL, 16);
}

static void scan_escape(struct ctd_json_scan *scan)
{
    if (scan->at[1] && strchr("\"\\/bfnrt", scan->at[1])) {
        scan->at += 2;
        return;
    }
    const char *start = scan->at;
    const long unit = take_code_unit(scan);
    if (unit < 0)
        (void)note(scan, "a backslash in a string starts no escape");
    else if ((unit & 0xf800) == 0xd800 &&
             (unit >= 0xdc00 || (take_code_unit(scan) & 0xfc00) != 0xdc00))
        (void)note(scan, "a string has half of a surrogate pair");
    scan->at += scan->at == start;
}

static bool scan_string(struct ctd_json_scan *scan)
{
    for (scan->at++;;) {
        const char *at = scan->at;
        while ((uint8_t)(*at - ' ') < 0x80 - ' ' && *at != '"' && *at != '\\')
            at++;
        scan->at = at;
        if (take(scan, '"'))
            return true;
        if (at == scan->end || *at == '\n' || *at == '\r')
            return note(scan, "a string is not closed on its line");
        if (*at == '\\')
            scan_escape(scan);
        else if (ctd_next_character(&scan->at) == CTD_NO_CHARACTER)
            (void)note(scan, "it is not UTF-8");
        else if (!(*at & 0x80))
            (void)note(scan, "a string has a control character with no escape");
    }
}

static bool take_digits(struct ctd_json_scan *scan)
{
    const char *start = scan->at;
    while (ctd_is_digit(*scan->at))
        scan->at++;
    return scan->at > start;
}

static bool scan_number(struct ctd_json_scan *scan)
{
    (void)take(scan, '-');
    if (*scan->at == 'I' && take_word(scan, "Infinity"))
        return true;
    if (*scan->at == '0' && ctd_is_digit(scan->at[1]))
        (void)note(scan, "a number starts with a zero");
    if (!take_digits(scan) || (take(scan, '.') && !take_digits(scan)))
        return false;
    if (!take(scan, 'e') && !take(scan, 'E'))
        return true;
    (void)(take(scan, '+') || take(scan, '-'));
    return take_digits(scan);
}

static bool unexpected(struct ctd_json_scan *scan, const char *problem)
{
    return note(scan, *scan->at == '\'' ? "a string has single quotes, which JSON does not allow"
                                        : problem);
}

static bool scan_value(struct ctd_json_scan *scan, unsigned depth);

static bool scan_key(struct ctd_json_scan *scan)
{
    if (*scan->at != '"')
        return unexpected(scan, "a key in double quotes is missing");
    if (!scan_string(scan))
        return false;
    skip_space(scan);
    if (!take(scan, ':'))
        return note(scan, "a colon is missing");
    skip_space(scan);
    return true;
}

static bool scan_inside(struct ctd_json_scan *scan, char closer, unsigned depth)
{
    if (depth > DEEPEST)
        return note(scan, "it nests too deep");
    scan->at++;
    skip_space(scan);
    while (!take(scan, closer)) {
        if ((closer == '}' && !scan_key(scan)) || !scan_value(scan, depth))
            return false;
        skip_space(scan);
        if (*scan->at != closer && !take(scan, ','))
            return note(scan, "a comma or a closing bracket is missing");
        const bool has_comma = scan->at[-1] == ',';
        skip_space(scan);
        if (has_comma && *scan->at == closer)
            (void)note(scan, CTD_TRAILING_COMMA);
    }
    return true;
}

static bool scan_value(struct ctd_json_scan *scan, unsigned depth)
{
    const char first = *scan->at;
    if (first == '"')
        return scan_string(scan);
    if (first == '{' || first == '[')
        return scan_inside(scan, first == '{' ? '}' : ']', depth + 1);
    if (first == '-' || first == 'I' || ctd_is_digit(first))
        return scan_number(scan) || note(scan, "a number is not written as JSON writes one");
    return take_word(scan, "null") || take_word(scan, "true") || take_word(scan, "false") ||
           take_word(scan, "NaN") || unexpected(scan, "a value is missing, or has no quotes");
}

bool ctd_json_scan_value(struct ctd_json_scan *scan)
{
    return scan_value(scan, 0);
}
