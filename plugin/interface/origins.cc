/* A type is the library's if one of the library's functions or variables leads to it, as they are
 * declared here. So is all else in the headers that have any of those, and what is in a header
 * beside them that has the locked name, and each type that was chosen by its name. */
#include "plugin/interface/origins.h"

#include "plugin/shapes/attributes.h"
#include "plugin/shapes/type-facts.h"
#include "plugin/shapes/type-names.h"

extern "C" {
#include "core/shape/spelling.h"
}

namespace
{

const char *file_of(location_t location)
{
    location = linemap_resolve_location(line_table, location, LRK_MACRO_EXPANSION_POINT, nullptr);
    return location > BUILTINS_LOCATION ? LOCATION_FILE(location) : nullptr;
}

size_t folder_length(const char *path)
{
    return static_cast<size_t>(lbasename(path) - path);
}

} // namespace

origins::origins(ctd_arena *arena, const ctd_statements &statements)
    : m_chosen(), m_locked_headers(), m_headers(), m_folders(), m_takes_all(!statements.count)
{
    ctd_map exports = {};
    exports.arena = m_chosen.arena = m_locked_headers.arena = m_headers.arena = m_folders.arena =
        arena;
    for (uint32_t i = 0; i < statements.count; i++) {
        const char *const *texts = statements.items[i].texts;
        if (texts[1])
            ctd_map_add_name(&m_locked_headers, texts[1], const_cast<char *>(texts[0]));
        else if (texts[0])
            ctd_map_add_name(strcmp(statements.items[i].word, "chosen") ? &exports : &m_chosen,
                             texts[0], this);
    }
    /* The lock lists only the symbols that have C's names. */
    m_goes_by_file_names = !exports.count || c_dialect_cxx();
    auto_vec<tree> declarations;
    if (exports.count)
        list_file_scope(&declarations, true);
    for (tree declaration : declarations) {
        if (VAR_OR_FUNCTION_DECL_P(declaration) && TREE_PUBLIC(declaration) &&
            DECL_NAME(declaration) &&
            ctd_map_get_name(&exports, IDENTIFIER_POINTER(DECL_NAME(declaration)))) {
            note_header(DECL_SOURCE_LOCATION(declaration));
            reach(TREE_TYPE(declaration));
        }
    }
}

/* The file that is being compiled is the program's own, even if it repeats a prototype. */
void origins::note_header(location_t location)
{
    const char *path = file_of(location);
    if (!path)
        return;
    ctd_map_add(&m_folders, path, folder_length(path), this);
    if (strcmp(path, main_input_filename) != 0)
        ctd_map_add_name(&m_headers, path, this);
}

void origins::reach(tree type)
{
    auto_vec<tree> pending;
    pending.safe_push(type);
    while (!pending.is_empty()) {
        tree next = pending.pop();
        if (!next || next == error_mark_node || m_reached.add(next = TYPE_MAIN_VARIANT(next)))
            continue;
        /* A program may declare one of the library's opaque types in a header of its own. */
        if (is_tagged_type(next) && COMPLETE_TYPE_P(next))
            note_header(location_of_node(next));
        if (RECORD_OR_UNION_TYPE_P(next)) {
            for (tree field = TYPE_FIELDS(next); field; field = DECL_CHAIN(field))
                if (TREE_CODE(field) == FIELD_DECL)
                    pending.safe_push(DECL_BIT_FIELD_TYPE(field) ? DECL_BIT_FIELD_TYPE(field)
                                                                 : TREE_TYPE(field));
        } else if (TREE_CODE(next) == FUNCTION_TYPE) {
            for (tree link = TYPE_ARG_TYPES(next); link; link = TREE_CHAIN(link))
                pending.safe_push(TREE_VALUE(link));
        }
        pending.safe_push(TREE_TYPE(next));
    }
}

bool origins::is_librarys(const char *name, tree node)
{
    if (m_takes_all || ctd_map_get_name(&m_chosen, name) ||
        (TYPE_P(node) && m_reached.contains(TYPE_MAIN_VARIANT(node))))
        return true;
    const char *path = file_of(location_of_node(node));
    const char *locked = static_cast<const char *>(ctd_map_get_name(&m_locked_headers, name));
    return path && (ctd_map_get_name(&m_headers, path) ||
                    (locked && !strcmp(lbasename(path), lbasename(locked)) &&
                     (m_goes_by_file_names || ctd_map_get(&m_folders, path, folder_length(path)))));
}

void origins::drop_strangers(ctd_interface *interface)
{
    if (m_takes_all)
        return;
    const ctd_interface all = *interface;
    ctd_arena *arena = all.names.arena;
    ctd_interface_init(interface, arena, all.table);
    interface->is_partial = all.is_partial;
    for (uint32_t i = 0; i < all.count; i++) {
        const ctd_declaration *found = all.declarations[i];
        const char *name = found->kind == CTD_DECLARES_ENUMERATOR
                               ? ctd_type_name(arena, all.table, found->type)
                               : found->name;
        tree node = static_cast<tree>(const_cast<void *>(found->origin));
        if (found->kind == CTD_DECLARES_FUNCTION || found->kind == CTD_DECLARES_VARIABLE ||
            is_librarys(name, node))
            ctd_interface_add(interface, found);
    }
}
