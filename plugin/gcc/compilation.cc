/* The target and the flags of this compile.
 *
 * Options are found by name. The offsets in `global_options` move between builds of one GCC
 * version, and so do the option numbers. */
#include "plugin/gcc/compilation.h"

#include "opts.h"
#include "toplev.h"
#include "c-family/c-pragma.h"

static int option_value(const char *name)
{
    const size_t option = find_opt(name, CL_C | CL_COMMON | CL_TARGET);
    const void *value = option < cl_options_count
                            ? option_flag_var(static_cast<int>(option), &global_options)
                            : nullptr;
    return value ? *static_cast<const int *>(value) : 0;
}

bool enums_are_short()
{
    static const bool are_short = option_value("fshort-enums");
    return are_short;
}

bool structs_are_packed()
{
    return option_value("fpack-struct") || option_value("fpack-struct=");
}

bool is_precompiling()
{
    return pch_file != nullptr;
}

bool is_preprocessed()
{
    return cpp_get_options(parse_in)->preprocessed;
}

bool has_other_plugins()
{
    static const char option[] = "-fplugin=";
    unsigned count = 0;
    for (unsigned i = 0; i < save_decoded_options_count; i++) {
        const char *text = save_decoded_options[i].canonical_option[0];
        count += text && !strncmp(text, option, sizeof option - 1);
    }
    return count != 1;
}

bool target_is_big_endian()
{
    return BYTES_BIG_ENDIAN;
}

struct alias {
    const char *prefix;
    const char *names[2]; /* for 32-bit pointers, and for others */
};

/* So that `gcc -m32` and an i686 compiler are one target, as are all vendors' triples. */
static const alias machines[] = {
    {"x86_64", {"x86", "x86_64"}},         {"i386", {"x86", "x86_64"}},
    {"i486", {"x86", "x86_64"}},           {"i586", {"x86", "x86_64"}},
    {"i686", {"x86", "x86_64"}},           {"arm", {"arm", "arm"}},
    {"aarch64", {"aarch64", "aarch64"}},   {"s390", {"s390", "s390x"}},
    {"powerpc", {"powerpc", "powerpc64"}}, {"ppc", {"powerpc", "powerpc64"}},
    {"riscv", {"riscv32", "riscv64"}},     {"mips", {"mips", "mips64"}},
    {"sparc", {"sparc", "sparc64"}},
};

static const char *const systems[] = {"linux",  "freebsd", "netbsd", "openbsd", "darwin", "mingw",
                                      "cygwin", "solaris", "rtems",  "vxworks", "gnu"};

const char *target_name()
{
    static char name[80];
    const char *triple = CTDC_TARGET_TRIPLE;
    const unsigned pointer_bits = TYPE_PRECISION(ptr_type_node);
    const char *machine = triple;
    const char *system = "none";
    for (const alias &entry : machines)
        if (!strncmp(triple, entry.prefix, strlen(entry.prefix)))
            machine = entry.names[pointer_bits != 32];
#ifdef TARGET_X32
    if (TARGET_X32)
        machine = "x86_64";
#endif
    for (size_t i = ARRAY_SIZE(systems); i--;)
        if (strstr(triple, systems[i]))
            system = systems[i];
    snprintf(name, sizeof name, "%.*s-%s-%u-%s", static_cast<int>(strcspn(machine, "-")), machine,
             system, pointer_bits, target_is_big_endian() ? "big" : "little");
    return name;
}
