/* GCC's own check also compares configure arguments, and so refuses the plugin after a
 * distribution's rebuild of the same compiler. What fixes the interface is version and target. */
#include "plugin/gcc/compilation.h"

#include "plugin-version.h"

/* The machine in `--target=MACHINE-...`, or an empty text for a compiler that names none. */
static const char *machine_of(const plugin_gcc_version *version, int *length)
{
    const char *option = strstr(version->configuration_arguments, " --target=");
    const char *machine = option ? option + strlen(" --target=") : "";
    *length = static_cast<int>(strcspn(machine, "- "));
    return machine;
}

bool suits_compiler(const plugin_gcc_version *running)
{
    int built_length;
    int running_length;
    const char *built_machine = machine_of(&gcc_version, &built_length);
    const char *running_machine = machine_of(running, &running_length);
    const bool same_machine =
        !built_length || !running_length ||
        (built_length == running_length && !strncmp(built_machine, running_machine, built_length));
    if (same_machine && !strcmp(gcc_version.basever, running->basever))
        return true;
    char message[400];
    snprintf(message, sizeof message,
             "the ctdc plugin was built for GCC %s%s%.*s, but this is GCC %s%s%.*s; rebuild ctdc "
             "for this compiler, with 'make install-plugin TARGET_CC=COMPILER' [ctdc-usage]",
             gcc_version.basever, same_machine ? "" : " for ", same_machine ? 0 : built_length,
             built_machine, running->basever, same_machine ? "" : " for ",
             same_machine ? 0 : running_length, running_machine);
    error("%s", message);
    return false;
}
