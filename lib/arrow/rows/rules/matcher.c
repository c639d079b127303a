/* PCRE2 has two matchers. The one that backtracks is the faster, but can take exponential time, so
 * it gets a fixed number of steps. What it leaves open goes to the one that reads the text once. */
#include "arrow/rows/rules/matcher.h"

#include "core/base/pattern.h"
#include "runtime/guard.h"
#include "runtime/report.h"

#define PCRE2_CODE_UNIT_WIDTH 8

#include <dlfcn.h>
#include <pcre2.h>
#include <stdlib.h>
#include <string.h>

#define LIBRARY "libpcre2-8.so.0"

/* clang-format off */
#define FUNCTIONS(X) \
    X(compile) X(jit_compile) X(code_free) X(match_data_create) X(match_data_free) \
    X(match) X(jit_match) X(dfa_match) X(get_error_message)
/* clang-format on */

enum {
    MOST_STEPS = 1000,
    WORKSPACE_WORDS = 64 * CTD_LARGEST_PATTERN,
};

struct pcre2 {
#define DECLARE(name) __typeof__(pcre2_##name##_8) *(name);
    FUNCTIONS(DECLARE)
};

struct ctd_matcher {
    void *library;
    struct pcre2 pcre2;
    pcre2_code *limited; /* the pattern, with the limit on its steps */
    __typeof__(pcre2_match) *match_limited;
    pcre2_code *unlimited;
    pcre2_match_data *data;
    int workspace[WORKSPACE_WORDS];
};

static bool find(void *library, const char *name, void *function)
{
    void *address = dlsym(library, name);
    memcpy(function, (const void *)&address, sizeof address);
    return address;
}

static bool load(struct ctd_matcher *matcher)
{
    matcher->library = dlopen(LIBRARY, RTLD_NOW | RTLD_LOCAL);
#define AND_FIND(name) &&find(matcher->library, "pcre2_" #name "_8", (void *)&matcher->pcre2.name)
    return matcher->library FUNCTIONS(AND_FIND);
}

struct compiling {
    struct ctd_matcher *matcher;
    const char *pattern;
    const char *path;
};

static pcre2_code *compile_text(const struct pcre2 *pcre2, const char *text, int *error)
{
    size_t offset;
    return pcre2->compile((PCRE2_SPTR)text, strlen(text),
                          PCRE2_ANCHORED | PCRE2_DOLLAR_ENDONLY | PCRE2_DOTALL |
                              PCRE2_NO_AUTO_POSSESS | PCRE2_UTF,
                          error, &offset, NULL);
}

static ctdc_status compile(struct ctd_arena *arena, void *context, ctdc_report **report)
{
    const struct compiling *compiling = context;
    struct ctd_matcher *matcher = compiling->matcher;
    const struct pcre2 *pcre2 = &matcher->pcre2;
    const char *whole =
        ctd_format(arena, "(?:%s)$", ctd_pattern_as_perl(arena, compiling->pattern));
    char message[200];
    int error;
    matcher->limited =
        compile_text(pcre2, ctd_format(arena, "(*LIMIT_MATCH=%d)%s", MOST_STEPS, whole), &error);
    matcher->unlimited = matcher->limited ? compile_text(pcre2, whole, &error) : NULL;
    if (!matcher->unlimited) {
        pcre2->get_error_message(error, (PCRE2_UCHAR *)message, sizeof message);
        return ctd_tell(report, CTDC_INVALID, "unsupported", compiling->path,
                        "has a pattern that PCRE2 refuses: %s", message);
    }
    /* Where machine code cannot be made, PCRE2 interprets the pattern. */
    matcher->match_limited =
        pcre2->jit_compile(matcher->limited, PCRE2_JIT_COMPLETE) ? pcre2->match : pcre2->jit_match;
    matcher->data = pcre2->match_data_create(1, NULL);
    return matcher->data ? CTDC_OK : ctd_tell_no_memory(report);
}

ctdc_status ctd_matcher_new(const char *pattern, const char *path, struct ctd_matcher **matcher,
                            ctdc_report **report)
{
    *matcher = calloc(1, sizeof **matcher);
    if (!*matcher)
        return ctd_tell_no_memory(report);
    if (!load(*matcher))
        return ctd_tell(report, CTDC_INVALID, "unsupported", path,
                        "has a pattern, which needs PCRE2; install the package libpcre2-8-0 or "
                        "pcre2 (%s)",
                        dlerror());
    return ctd_with_scratch(compile, &(struct compiling){*matcher, pattern, path}, report);
}

void ctd_matcher_free(struct ctd_matcher *matcher)
{
    if (matcher && matcher->limited) {
        matcher->pcre2.match_data_free(matcher->data);
        matcher->pcre2.code_free(matcher->limited);
        matcher->pcre2.code_free(matcher->unlimited);
    }
    if (matcher && matcher->library)
        dlclose(matcher->library);
    free(matcher);
}

ctdc_status ctd_match(struct ctd_matcher *matcher, const char *text, size_t length)
{
    const struct pcre2 *pcre2 = &matcher->pcre2;
    int result = matcher->match_limited(matcher->limited, (PCRE2_SPTR)text, length, 0,
                                        PCRE2_NO_UTF_CHECK, matcher->data, NULL);
    if (result < PCRE2_ERROR_NOMATCH)
        result =
            pcre2->dfa_match(matcher->unlimited, (PCRE2_SPTR)text, length, 0, PCRE2_NO_UTF_CHECK,
                             matcher->data, NULL, matcher->workspace, WORKSPACE_WORDS);
    return result >= 0 ? CTDC_OK : result == PCRE2_ERROR_NOMATCH ? CTDC_BAD_VALUE : CTDC_NO_MEMORY;
}
