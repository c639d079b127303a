/* The input is an ELF file or an archive. It must give types that conform to themselves and can be
 * written in a lock, or else an error. This stands in for cli/base/program.c, to survive that. */
#include "fuzz.h"

#include "cli/base/program.h"
#include "cli/sources/elf/object.h"
#include "cli/sources/dwarf/visitor.h"
#include "cli/sources/merge/variants.h"

#include <setjmp.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct ctd_arena *const program_arena = &fuzz_arena;

static jmp_buf refusal;
static struct object object;

void fail(const char *format, ...)
{
    require(*format, "a refusal gives no cause");
    longjmp(refusal, 1);
}

static void add_unit(void *merge, const struct object *from, const struct compiled *unit)
{
    const struct ctd_interface *interface = unit->part.interface;
    const uint32_t *merged = merge_types(merge, &unit->part, &fuzz_arena);
    (void)from;
    for (uint32_t i = 0; i < interface->count; i++)
        merge_declaration(merge, interface->declarations[i], merged);
}

static void close_last_object(void)
{
    close_object(&object);
    object = (struct object){0};
}

static void read_object(void *visitor, const char *name, int descriptor)
{
    object.name = name;
    open_object(&object, descriptor);
    if (object.dwarf)
        visit_units_of(visitor, &object);
    close_last_object();
}

static const struct variant *choose(void *merge, const struct variant *first)
{
    const bool has_rival =
        first->next && is_definition(merge, first) && is_definition(merge, first->next);
    return has_rival && variants_differ(merge, first, first->next) ? NULL : first;
}

/* No name from the file may end the C string that a lock has it in. */
static void check_type(const struct unit *unit, uint32_t type)
{
    const struct ctd_shape shape = {&unit->table, type};
    const char *problem;
    compare_with_itself(shape);
    const char *text = ctd_shape_to_text(&fuzz_arena, &shape, &problem);
    require(!text || !strpbrk(text, "\"\\?"), "a name has become code:\n%s", text);
}

void fuzz(struct input input)
{
    static struct merge merge;
    struct compiled_visitor visitor = {.arena = &fuzz_arena,
                                       .visit = add_unit,
                                       .context = &merge,
                                       .wants_interface = input.length % 3};
    if (setjmp(refusal)) {
        close_last_object();
        return;
    }
    merge_init(&merge);
    if (input.length >= SARMAG && !memcmp(input.at, ARMAG, SARMAG)) {
        visit_members("input", input.at, input.length, read_object, &visitor);
    } else {
        const int descriptor = memfd_create("input", 0);
        require(write(descriptor, input.at, input.length) == (ssize_t)input.length, "no room");
        read_object(&visitor, "input", descriptor);
    }
    const struct unit *unit = finish_merge(&merge, choose, &merge);
    for (uint32_t type = 0; type < unit->table.type_count; type++)
        if (unit->names_of_type[type])
            check_type(unit, type);
}
