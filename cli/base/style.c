/* How results are printed: the format, and colour. */
#include "cli/base/style.h"

#include "cli/base/program.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool has_color;

enum output_format output_format;

static void choose_format(const char *format, bool serves_reviews)
{
    static const char *const names[] = {"text", "json", "sarif", "github", "markdown"};
    while (strcmp(format, names[output_format]) != 0)
        if (output_format++ == (serves_reviews ? FORMAT_MARKDOWN : FORMAT_JSON))
            fail("--format must be %s, not '%s'",
                 serves_reviews ? "'text', 'json', 'sarif', 'github' or 'markdown'"
                                : "'text' or 'json'",
                 format);
    prints_json = output_format == FORMAT_JSON;
}

void choose_output(const char *format, const char *color, bool serves_reviews)
{
    const char *terminal = getenv("TERM");
    const char *no_color = getenv("NO_COLOR");
    choose_format(format, serves_reviews);
    if (!strcmp(color, "auto"))
        has_color = isatty(STDOUT_FILENO) && !(no_color && *no_color) &&
                    !(terminal && !strcmp(terminal, "dumb"));
    else if (!strcmp(color, "always"))
        has_color = true;
    else if (strcmp(color, "never") != 0)
        fail("--color must be 'always', 'never' or 'auto', not '%s'", color);
}

const char *severity_word(enum style severity)
{
    return severity == STYLE_ERROR ? "error" : severity == STYLE_WARNING ? "warning" : "note";
}

const char *style(enum style which)
{
    static const char *const sequences[] = {"\033[0m", "\033[1m", "\033[1;31m", "\033[1;35m",
                                            "\033[1;36m"};
    return has_color ? sequences[which] : "";
}
