/* How results are printed: the format, and colour. */
#include "cli/base/style.h"

#include "cli/base/program.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool has_color;

void choose_output(const char *format, const char *color)
{
    const char *terminal = getenv("TERM");
    const char *no_color = getenv("NO_COLOR");
    prints_json = !strcmp(format, "json");
    if (!prints_json && strcmp(format, "text") != 0)
        fail("--format must be 'text' or 'json', not '%s'", format);
    if (!strcmp(color, "auto"))
        has_color = isatty(STDOUT_FILENO) && !(no_color && *no_color) &&
                    !(terminal && !strcmp(terminal, "dumb"));
    else if (!strcmp(color, "always"))
        has_color = true;
    else if (strcmp(color, "never") != 0)
        fail("--color must be 'always', 'never' or 'auto', not '%s'", color);
}

const char *style(enum style which)
{
    static const char *const sequences[] = {"\033[0m", "\033[1m", "\033[1;31m", "\033[1;35m",
                                            "\033[1;36m"};
    return has_color ? sequences[which] : "";
}
