/* Holds eBPF programs to their user-space side. They share no symbol, so types pair by name. To
 * this check an eBPF object is a binding, and the user-space program is its header. */
#include "cli/bindings/whole.h"

#include "cli/bindings/btf/btf.h"
#include "cli/report/output.h"
#include "cli/sources/dwarf/binaries.h"

static enum exit_code check_program(const char *path, const struct unit *user,
                                    const struct words *except)
{
    const struct binding binding = load_binding(path, NULL);
    struct ctd_rule rule;
    ctd_rule_parse(program_arena, "layout", &rule);
    const struct binding_result result = check_binding(&(struct binding_check){
        .binding = &binding, .header = user, .rule = &rule, .except = except});
    if (!count_compared_parts(&result)) {
        add_unchecked(
            formatted("'%s', which shares no type with user space%s", path, binding.advice));
        return EXIT_CANNOT_CHECK;
    }
    add_to_summary(
        formatted("'%s' and user space share %s: %s", path,
                  counted(count_compared_parts(&result), "type"),
                  result.differences ? counted(result.differences, "disagreement") : "all agree"),
        NULL, NULL);
    if (result.lone[CTD_PRODUCER].count)
        add_unchecked(formatted("%s of '%s', which user space does not describe",
                                names_text(&result.lone[CTD_PRODUCER]), path));
    return result.code;
}

bool agree_with_bpf(struct words *files, const struct words *except, enum exit_code *code)
{
    struct words programs = {0};
    struct words others = {0};
    for (uint32_t i = 0; i < files->count; i++)
        add_word(is_bpf(files->items[i]) ? &programs : &others, files->items[i]);
    for (uint32_t i = 0; !others.count && i < programs.count; i++)
        if (is_btf(programs.items[i]))
            fail("'%s' has only BTF, which says nothing of calls; name its user-space program too",
                 programs.items[i]);
    if (!programs.count || !others.count)
        return false;
    const struct unit *user = load_binaries(&others, NULL);
    for (uint32_t i = 0; i < programs.count; i++) {
        const enum exit_code own = check_program(programs.items[i], user, except);
        *code = own > *code ? own : *code;
    }
    *files = others;
    return true;
}
