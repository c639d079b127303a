/* Clang cannot load the plugin, so the types of its files come from their debug information. The
 * object describes even the types that its code does not use. */
#include "cli/sources/database/database.h"

#include "cli/base/process.h"
#include "cli/base/program.h"
#include "cli/sources/compiler.h"
#include "cli/sources/dwarf/visitor.h"

#include <string.h>

static struct contents run_clang(const struct compilation *compilation, struct words options)
{
    struct words command = both_words(
        *compilation->compiler, WORDS(is_cxx_driver(compilation->compiler) ? "-xc++" : "-xc"));
    FILE *output = temporary_file("");
    add_words(&command, compilation->flags);
    FOR_EACH (file, *compilation->files) {
        add_word(&command, "-include");
        add_word(&command, file);
    }
    add_words(&command, &options);
    add_word(&command, "/dev/null");
    if (!run_program("the compiler", &command, (struct streams){.output = output}))
        fail("the compiler failed, so nothing was checked");
    return take_contents(output);
}

const char *preprocess_with_clang(const struct compilation *compilation)
{
    return run_clang(compilation, WORDS("-E")).bytes;
}

struct contents compile_with_clang(const struct compilation *compilation)
{
    return run_clang(compilation,
                     WORDS("-g", "-fno-eliminate-unused-debug-types", "-fstandalone-debug",
                           "-fno-debug-types-section", "-fno-lto", "-c", "-o", "-"));
}

static void add_types(void *merge, const struct object *object, const struct compiled *unit)
{
    const struct ctd_interface *interface = unit->part.interface;
    const uint32_t *merged = merge_types(merge, &unit->part);
    (void)object;
    FOR_EACH (declaration, declarations_of(interface)) {
        if (!is_linked_to(declaration) && !unit->is_unlockable[declaration->type])
            merge_declaration(merge, declaration, merged);
    }
}

const char *merge_object(struct merge *merge, const char *name, struct contents bytes)
{
    struct object object = {.name = name};
    struct compiled_visitor visitor = {.visit = add_types, .context = merge};
    open_object(&object, copy_to_descriptor(name, bytes.bytes, bytes.length));
    if (!object.file.elf)
        fail("cannot read the types of '%s', as Clang does not compile it to ELF", name);
    if (object.dwarf)
        visit_units_of(&visitor, &object);
    close_object(&object);
    return visitor.target;
}
