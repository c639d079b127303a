/* Learns the values of macros, from the preprocessor's table or from the command's probes. */
#include "plugin/interface/macros.h"

#include "plugin/gcc/ledger.h"
#include "plugin/interface/declarations.h"
#include "plugin/shapes/attributes.h"
#include "plugin/shapes/constants.h"

#include "c-family/c-pragma.h"

extern "C" {
#include "core/interface/model/name_words.h"
#include "core/interface/model/interface.h"
#include "core/shape/dump.h"
}

static cpp_hashnode *object_like_macro(const char *name)
{
    tree identifier = maybe_get_identifier(name);
    cpp_hashnode *node = identifier ? C_CPP_HASHNODE(identifier) : nullptr;
    return node && cpp_user_macro_p(node) && !cpp_fun_like_macro_p(node) ? node : nullptr;
}

static const char *replacement_of(ctd_arena *arena, cpp_hashnode *macro)
{
    const char *whole = reinterpret_cast<const char *>(cpp_macro_definition(parse_in, macro));
    const char *space = strchr(whole, ' ');
    return space ? ctd_copy_text(arena, space + 1, strlen(space + 1)) : "";
}

static const char *definition_of(void *context, const char *name)
{
    const ctd_interface *interface = static_cast<const ctd_interface *>(context);
    if (cpp_hashnode *macro = object_like_macro(name))
        return replacement_of(interface->names.arena, macro);
    const ctd_declaration *found = ctd_find_declaration(interface, name);
    return found && found->kind == CTD_DECLARES_ENUMERATOR ? found->value : nullptr;
}

void read_plain_macros(const ctd_interface *locked, ctd_interface *interface)
{
    ctd_arena *arena = interface->names.arena;
    for (uint32_t i = 0; i < locked->count; i++) {
        const ctd_declaration &was = *locked->declarations[i];
        cpp_hashnode *macro =
            was.value && ctd_is_constant(&was) ? object_like_macro(was.name) : nullptr;
        if (!macro)
            continue;
        ctd_declaration now = {};
        now.kind = CTD_DECLARES_MACRO;
        now.name = was.name;
        now.type = CTD_NONE;
        now.value = ctd_plain_value(arena, replacement_of(arena, macro), definition_of, interface);
        const location_t location = macro->value.macro->line;
        if (!now.value || !strcmp(now.value, was.value) || !may_be_locked(location, was.header))
            continue;
        now.uses = ctd_names_used_in(arena, replacement_of(arena, macro));
        now.origin = build_decl(location, CONST_DECL, NULL_TREE, void_type_node);
        ctd_interface_add(interface, &now);
    }
}

static bool headers_compiled;

static tree handle_probe(tree *, tree, tree arguments, int, bool *drop)
{
    *drop = true;
    if (!arguments)
        headers_compiled = !seen_error();
    else if (list_length(arguments) == 2 && !has_broken_argument(arguments))
        ledger_add(ledger::macro_values, {TREE_VALUE(arguments), nth_argument(arguments, 1)});
    return NULL_TREE;
}

void register_macro_probe()
{
    static const attribute_spec spec = plain_attribute("ctdc_probe_macro", 0, -1, handle_probe);
    register_attribute(&spec);
}

bool macros_were_probed()
{
    return headers_compiled;
}

void write_probed_macros(ctd_text *records)
{
    auto_vec<tree> probes;
    ledger_read(ledger::macro_values, &probes);
    for (tree probe : probes)
        if (const char *value = constant_text(records->arena, TREE_VEC_ELT(probe, 1)))
            ctd_text_printf(records, "%c%s%c%s%c", CTD_DUMP_MACRO_VALUE,
                            string_argument(TREE_VEC_ELT(probe, 0)), 0, value, 0);
}
