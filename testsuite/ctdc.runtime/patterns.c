/* A pattern means what POSIX says, as the C library judges it, and no value makes it run away. */
#include "arrow/rows/rules/matcher.h"
#include "core/base/pattern.h"
#include "runtime/guard.h"
#include "support/runtime.h"

#include <regex.h>

static uint64_t state = 1;

static size_t pick(size_t count)
{
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(state >> 33) % count;
}

static char *add_pattern(char *end, int depth)
{
    static const char *const atoms[] = {
        "a",          "b",    "1",     ".",     "\\.",   "-",     "]",
        "\\\\",       "[ab]", "[^a]",  "[]a]",  "[a-]",  "[\\b]", "[[:digit:]b]",
        "[[.-.]]",    "\\[",  "[.-1]", "[.b.]", "[:a:]", "[=1=]", "[[:punct:]]",
        "[[:cntrl:]]"};
    static const char *const repeats[] = {"", "", "", "*", "+", "?", "{2}", "{0,2}", "{2,}"};
    for (size_t left = 1 + pick(3); left--;) {
        if (depth && !pick(3))
            end = stpcpy(add_pattern(stpcpy(end, "("), depth - 1), ")");
        else
            end = stpcpy(end, atoms[pick(COUNT(atoms))]);
        end = stpcpy(stpcpy(end, repeats[pick(COUNT(repeats))]), left && !pick(3) ? "|" : "");
    }
    return end;
}

static ctdc_status check_against_libc(struct ctd_arena *arena, void *context, ctdc_report **errors)
{
    size_t counts[2] = {0};
    size_t wrong = 0;
    (void)context;
    for (int round = 0; round < 300; round++) {
        char pattern[1024];
        struct ctd_matcher *matcher;
        regex_t oracle;
        add_pattern(pattern, 2);
        if (ctd_pattern_problem(arena, pattern) || regcomp(&oracle, pattern, REG_EXTENDED))
            return ctdc_report_add(errors, CTDC_FAILED, NULL, 0, "%s is refused", pattern);
        require(ctd_matcher_new(pattern, "x", &matcher, errors));
        for (int turn = 0; turn < 100; turn++) {
            char text[8] = "";
            const size_t length = pick(6);
            regmatch_t found;
            for (size_t i = 0; i < length; i++)
                text[i] = "aaabb1.-]\\[\n"[pick(12)];
            const bool matches = !regexec(&oracle, text, 1, &found, 0) && !found.rm_so &&
                                 (size_t)found.rm_eo == length;
            counts[matches]++;
            if (ctd_match(matcher, text, length) != (matches ? CTDC_OK : CTDC_BAD_VALUE) ||
                ctd_pattern_matches(arena, pattern, text) != matches)
                wrong += printf("'%s' on '%s'\n", pattern, text) > 0;
        }
        regfree(&oracle);
        ctd_matcher_free(matcher);
    }
    check("on random patterns, both matchers agree with regexec",
          !wrong && counts[0] > 1000 && counts[1] > 1000);
    return CTDC_OK;
}

static ctdc_status check_core(struct ctd_arena *arena, void *context, ctdc_report **errors)
{
    (void)context, (void)errors;
    check("a character is a code point", ctd_pattern_matches(arena, "[à-ü].", "é€") &&
                                             !ctd_pattern_matches(arena, "..", "é") &&
                                             !ctd_pattern_matches(arena, "[[:alpha:]]", "é"));
    check("anchors hold only at the ends", ctd_pattern_matches(arena, "(^a|b$)+", "ab") &&
                                               !ctd_pattern_matches(arena, "(^a|b$)+", "ba"));
    return CTDC_OK;
}

/* A matcher that only backtracks would never finish these, or would give up. */
static void check_hard(const char *pattern, const char *tail, ctdc_status expected)
{
    static char text[20010];
    struct ctd_matcher *matcher;
    memset(text, 'a', 20000);
    stpcpy(text + 20000, tail);
    require(ctd_matcher_new(pattern, "x", &matcher, &report));
    check_text(pattern, status_name(ctd_match(matcher, text, strlen(text))), status_name(expected));
    ctd_matcher_free(matcher);
}

int main(void)
{
    require(ctd_with_scratch(check_against_libc, NULL, &report));
    require(ctd_with_scratch(check_core, NULL, &report));
    check_hard("(a+)+", "b", CTDC_BAD_VALUE);
    check_hard("(a|aa)*", "b", CTDC_BAD_VALUE);
    check_hard("(a*)*b|a*c", "c", CTDC_OK);
    check_hard("((a?)+){3,}", "", CTDC_OK);
    check_hard(".*.*.*.*.*.*[bc]", "d", CTDC_BAD_VALUE);
    check_hard("(.*a){12}", "b", CTDC_BAD_VALUE);
    return 0;
}
