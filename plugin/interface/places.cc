/* The command reads code as tokens, which unlike trees are the same for every compiler. */
#include "plugin/interface/declarations.h"

#include "plugin/gcc/cxx-members.h"

extern "C" {
#include "core/shape/dump.h"
}

void write_place(ctd_text *records, location_t location)
{
    /* A struct belongs to the file that expands the macro which defines it. */
    location = linemap_resolve_location(line_table, location, LRK_MACRO_EXPANSION_POINT, nullptr);
    const expanded_location place = expand_location(location);
    ctd_text_printf(records, "%s%c%d%c%d%c%d%c",
                    location > BUILTINS_LOCATION && place.file ? place.file : "", 0, place.line, 0,
                    place.column, 0, place.sysp, 0);
}

static void write_name(ctd_text *records, tree declaration)
{
    ctd_text_printf(records, "%s ",
                    DECL_NAME(declaration) ? IDENTIFIER_POINTER(DECL_NAME(declaration)) : "-");
}

/* In C++ the name of a static one is in a symbol, which programs share with the library. */
static void write_locals(ctd_text *records, tree block)
{
    for (tree local = BLOCK_VARS(block); local; local = DECL_CHAIN(local))
        if (DECL_P(local) && DECL_NAME(local) && !DECL_ARTIFICIAL(local) &&
            (TREE_CODE(local) == LABEL_DECL ||
             (VAR_P(local) && !DECL_EXTERNAL(local) &&
              !(TREE_STATIC(local) && c_dialect_cxx() && !TREE_READONLY(local)))))
            write_name(records, local);
    for (tree inner = BLOCK_SUBBLOCKS(block); inner; inner = BLOCK_CHAIN(inner))
        write_locals(records, inner);
}

void write_code(ctd_text *records, const char *name, tree declaration)
{
    const bool is_function = TREE_CODE(declaration) == FUNCTION_DECL;
    auto_vec<tree> parameters;
    if (c_dialect_cxx())
        list_template_parameters(declaration, &parameters);
    for (tree next = is_function ? DECL_ARGUMENTS(declaration) : NULL_TREE; next;
         next = DECL_CHAIN(next))
        if (!DECL_ARTIFICIAL(next))
            parameters.safe_push(next);
    ctd_text_printf(records, "%c%s%c", is_function ? CTD_DUMP_BODY : CTD_DUMP_STATEMENT, name, 0);
    for (tree parameter : parameters)
        write_name(records, parameter);
    ctd_text_printf(records, "%c", 0);
    if (is_function && DECL_INITIAL(declaration) && TREE_CODE(DECL_INITIAL(declaration)) == BLOCK)
        write_locals(records, DECL_INITIAL(declaration));
    ctd_text_printf(records, "%c", 0);
    write_place(records, DECL_SOURCE_LOCATION(declaration));
}
