/* The input is an ELF file, an archive or raw BTF. It must give types that conform to themselves
 * and can be written in a lock, or else an error. This stands in for cli/base/program.c, to survive
 * that. */
#include "fuzz.h"

#include "cli/base/program.h"
#include "cli/bindings/btf/btf.h"
#include "cli/sources/dwarf/visitor.h"

#include <setjmp.h>
#include <string.h>
#include <unistd.h>

struct ctd_arena *const program_arena = &fuzz_arena;

static jmp_buf refusal;
static struct object object;
static int input_file = -1;

const char *formatted(const char *format, ...)
{
    struct ctd_text text = {.arena = program_arena};
    va_list arguments;
    va_start(arguments, format);
    ctd_text_vprintf(&text, format, arguments);
    va_end(arguments);
    return ctd_text_string(&text);
}

const char *text_between(const char *start, const char *end)
{
    return ctd_copy_text(program_arena, start, (size_t)(end - start));
}

void fail(const char *format, ...)
{
    require(*format, "a refusal gives no cause");
    longjmp(refusal, 1);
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

static const struct unit *read_input(struct input input)
{
    struct merge *merge = new_merge();
    struct compiled_visitor visitor = {
        .arena = &fuzz_arena, .context = merge, .wants_interface = input.length % 3};
    close(input_file);
    input_file = copy_to_descriptor("input", input.at, input.length);
    const char *path = ctd_format(&fuzz_arena, "/proc/self/fd/%d", input_file);
    if (is_btf(path))
        return load_btf(&(struct words){&path, 1, 1});
    if (input.length >= SARMAG && !memcmp(input.at, ARMAG, SARMAG))
        visit_members("input", input.at, input.length, read_object, &visitor);
    else
        read_object(&visitor, "input", dup(input_file));
    return finish_merge(merge, choose, merge);
}

void fuzz(struct input input)
{
    if (setjmp(refusal)) {
        close_last_object();
        return;
    }
    const struct unit *unit = read_input(input);
    for (uint32_t type = 0; type < unit->table.type_count; type++)
        if (unit->names_of_type[type])
            check_type(unit, type);
}
