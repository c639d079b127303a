/* PCRE2 has two matchers. The one that backtracks is the faster, but can take exponential time, so
 * it gets a fixed number of steps. What it leaves open goes to the one that reads the text once. */
#include "arrow/rows/rules/matcher.h"

#include "core/base/pattern.h"
#include "runtime/guard.h"
#include "runtime/report.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#define LIBRARY "libpcre2-8.so.0"

/* As pcre2.h has them. */
#define ANCHORED 0x80000000U
#define NO_UTF_CHECK 0x40000000U
enum {
    DOLLAR_ENDONLY = 0x10,
    DOTALL = 0x20,
    NO_AUTO_POSSESS = 0x4000,
    UTF = 0x80000,
    JIT_COMPLETE = 1,
    NO_MATCH = -1,
};

enum {
    MOST_STEPS = 1000,
    WORKSPACE_WORDS = 64 * CTD_LARGEST_PATTERN,
};

typedef int match_fn(const void *code, const char *text, size_t length, size_t start,
                     uint32_t options, void *data, void *context);

struct pcre2 {
    void *(*compile)(const char *pattern, size_t length, uint32_t options, int *error,
                     size_t *offset, void *context);
    int (*jit_compile)(void *code, uint32_t options);
    void (*code_free)(void *code);
    void *(*match_data_create)(uint32_t pairs, void *context);
    void (*match_data_free)(void *data);
    match_fn *match;
    match_fn *jit_match;
    int (*dfa_match)(const void *code, const char *text, size_t length, size_t start,
                     uint32_t options, void *data, void *context, int *workspace, size_t words);
    int (*get_error_message)(int error, char *message, size_t size);
};

struct ctd_matcher {
    void *library;
    struct pcre2 pcre2;
    void *limited; /* the pattern, with the limit on its steps */
    match_fn *match_limited;
    void *unlimited;
    void *data;
    int workspace[WORKSPACE_WORDS];
};

#define FIND(matcher, name)                                                                        \
    find((matcher)->library, "pcre2_" #name "_8", (void *)&(matcher)->pcre2.name)

static bool find(void *library, const char *name, void *function)
{
    void *address = dlsym(library, name);
    memcpy(function, (const void *)&address, sizeof address);
    return address;
}

static bool load(struct ctd_matcher *matcher)
{
    matcher->library = dlopen(LIBRARY, RTLD_NOW | RTLD_LOCAL);
    return matcher->library && FIND(matcher, compile) && FIND(matcher, jit_compile) &&
           FIND(matcher, code_free) && FIND(matcher, match_data_create) &&
           FIND(matcher, match_data_free) && FIND(matcher, match) && FIND(matcher, jit_match) &&
           FIND(matcher, dfa_match) && FIND(matcher, get_error_message);
}

struct compiling {
    struct ctd_matcher *matcher;
    const char *pattern;
    const char *path;
};

static void *compile_text(const struct pcre2 *pcre2, const char *text, int *error)
{
    size_t offset;
    return pcre2->compile(text, strlen(text),
                          ANCHORED | DOLLAR_ENDONLY | DOTALL | NO_AUTO_POSSESS | UTF, error,
                          &offset, NULL);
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
        pcre2->get_error_message(error, message, sizeof message);
        return ctd_tell(report, CTDC_INVALID, "unsupported", compiling->path,
                        "has a pattern that PCRE2 refuses: %s", message);
    }
    /* Where machine code cannot be made, PCRE2 interprets the pattern. */
    matcher->match_limited =
        pcre2->jit_compile(matcher->limited, JIT_COMPLETE) ? pcre2->match : pcre2->jit_match;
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
    int result = matcher->match_limited(matcher->limited, text, length, 0, NO_UTF_CHECK,
                                        matcher->data, NULL);
    if (result < NO_MATCH)
        result = pcre2->dfa_match(matcher->unlimited, text, length, 0, NO_UTF_CHECK, matcher->data,
                                  NULL, matcher->workspace, WORKSPACE_WORDS);
    return result >= 0 ? CTDC_OK : result == NO_MATCH ? CTDC_BAD_VALUE : CTDC_NO_MEMORY;
}
