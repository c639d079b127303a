/* A program that uses exported data holds a copy of it, which the linker made to the size and the
 * access that it saw. The library must then use that copy too. */
#include "core/interface/symbols/differences.h"

#include "core/base/text.h"

#include <inttypes.h>

static struct ctd_export_difference plain(enum ctd_export_change change, const char *message)
{
    return (struct ctd_export_difference){change, message, NULL};
}

static struct ctd_export_difference
explain_loss(struct ctd_arena *arena, struct ctd_upgrade upgrade, const struct ctd_symbol *was)
{
    const struct ctd_export *found = ctd_export_named(upgrade.now, was->name);
    if (!found)
        return plain(was->is_instance ? CTD_EXPORT_INSTANCE_GONE : CTD_EXPORT_GONE,
                     "the library no longer exports it");
    const struct ctd_symbol *other = found->symbol;
    const struct ctd_library *library = ctd_successor_of(upgrade, was->library);
    if (other->library != library)
        return (struct ctd_export_difference){
            was->is_instance ? CTD_EXPORT_INSTANCE_GONE : CTD_EXPORT_ALTERED,
            ctd_format(arena, "only %s exports it now, and programs look for it in %s",
                       ctd_library_title(other->library), ctd_library_title(library)),
            ctd_format(arena, "%s to %s", library->name, other->library->name)};
    return (struct ctd_export_difference){
        CTD_EXPORT_ALTERED,
        ctd_format(arena, "the library no longer exports it %s; it has '%s'",
                   was->version ? "in this version" : "to programs that ask for no version",
                   ctd_symbol_spelling(arena, other)),
        was->version ? ctd_format(arena, "@%s", was->version) : NULL};
}

static struct ctd_export_difference
compare_facts(struct ctd_arena *arena, const struct ctd_symbol *was, const struct ctd_symbol *now)
{
    static const char *const kinds[] = {NULL, "a function", "a variable",
                                        "a thread-local variable"};
    if (!was->kind || !now->kind)
        return plain(CTD_EXPORT_KEPT, NULL);
    if (was->kind != now->kind)
        return plain(CTD_EXPORT_ALTERED, ctd_format(arena, "the symbol is now %s, expected %s",
                                                    kinds[now->kind], kinds[was->kind]));
    if (was->kind == CTD_SYMBOL_DATA ? now->size != was->size : now->size < was->size)
        return plain(CTD_EXPORT_ALTERED,
                     ctd_format(arena, "the object has size %" PRIu64 ", expected %" PRIu64 "%s",
                                now->size, was->size,
                                was->kind == CTD_SYMBOL_DATA
                                    ? "; built programs hold a copy of the old size"
                                    : ""));
    if (!was->storage || !now->storage)
        return plain(CTD_EXPORT_KEPT, NULL);
    if (now->is_protected && !was->is_protected)
        return (struct ctd_export_difference){
            CTD_EXPORT_ALTERED,
            "the object is now protected, so the library no longer uses the copy that a built "
            "program holds",
            "protected"};
    if (now->pure_slots > was->pure_slots)
        return plain(CTD_EXPORT_NOW_PURE, "a virtual function of the class is now pure");
    if (was->storage == now->storage)
        return plain(CTD_EXPORT_KEPT, NULL);
    return now->storage == CTD_STORAGE_WRITABLE
               ? plain(CTD_EXPORT_ALTERED,
                       "the object is now writable, but built programs hold a read-only copy of it")
               : plain(CTD_EXPORT_NOW_CONSTANT,
                       "the object is now read-only, but built programs may write to it");
}

struct ctd_export_difference ctd_compare_symbol(struct ctd_arena *arena, struct ctd_upgrade upgrade,
                                                const struct ctd_symbol *was)
{
    if (!ctd_successor_of(upgrade, was->library))
        return plain(CTD_EXPORT_KEPT, NULL);
    const struct ctd_symbol *now = ctd_bind_symbol(upgrade, was);
    return now ? compare_facts(arena, was, now) : explain_loss(arena, upgrade, was);
}

struct ctd_export_difference ctd_compare_library(struct ctd_arena *arena,
                                                 struct ctd_upgrade upgrade,
                                                 const struct ctd_library *was)
{
    const struct ctd_library *now = ctd_successor_of(upgrade, was);
    if (!now && ctd_exports_are_known(upgrade.now))
        return plain(CTD_EXPORT_LIBRARY_GONE, "it is not among the libraries of this release");
    if (now && was->soname && !now->soname)
        return plain(CTD_EXPORT_ALTERED,
                     ctd_format(arena,
                                "the library has lost its SONAME, so ldconfig makes no link of "
                                "that name; link it with -Wl,-soname,%s",
                                was->soname));
    return plain(CTD_EXPORT_KEPT, NULL);
}
