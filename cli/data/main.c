/* ctdc-data: the part of ctdc that needs the data engines. ctdc starts it; users need not. */
#include "cli/base/program.h"
#include "cli/data/jobs.h"

#include <string.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv); /* argv[0] is the name */
} jobs[] = {
    {"validate", validate_job},
    {"describe", describe_job},
    {"infer", infer_job},
    {NULL, NULL},
};

int main(int argc, char **argv)
{
    for (size_t i = 0; argc > 1 && jobs[i].name; i++)
        if (!strcmp(argv[1], jobs[i].name))
            return jobs[i].run(argc - 1, argv + 1);
    fail("ctdc-data is a part of ctdc, which starts it; see 'ctdc --help'");
}
