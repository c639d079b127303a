/* The rules are those of check_match in glibc's elf/dl-lookup.c, and of elf/dl-version.c. */
#include "core/interface/symbols/binding.h"

#include <string.h>

static bool has_name(const struct ctd_names *names, const char *name)
{
    for (uint32_t i = 0; i < names->count; i++)
        if (!strcmp(names->items[i], name))
            return true;
    return false;
}

static bool has_soname(const struct ctd_library *library, const char *soname)
{
    return library->soname && soname && !strcmp(library->soname, soname);
}

const struct ctd_library *ctd_successor_of(struct ctd_upgrade upgrade,
                                           const struct ctd_library *was)
{
    const struct ctd_library *namesake = NULL;
    for (uint32_t i = 0; i < upgrade.now->library_count; i++) {
        const struct ctd_library *now = upgrade.now->libraries[i];
        if (has_soname(now, was->soname))
            return now;
        if (!namesake && !strcmp(now->name, was->name))
            namesake = now;
    }
    const bool is_only_one = upgrade.was->library_count == 1 &&
                             (upgrade.now->library_count == 1 || !*was->name) &&
                             ctd_exports_are_known(upgrade.now);
    return !namesake && is_only_one ? upgrade.now->libraries[0] : namesake;
}

bool ctd_has_new_soname(struct ctd_upgrade upgrade, const struct ctd_library *was)
{
    const struct ctd_library *now = ctd_successor_of(upgrade, was);
    return now && now->soname && was->soname && !has_soname(now, was->soname);
}

bool ctd_is_under_new_soname(struct ctd_upgrade upgrade, const char *name)
{
    const struct ctd_export *found = ctd_map_get_name(&upgrade.was->by_name, name);
    bool is_new = ctd_exports_are_known(upgrade.was);
    for (uint32_t i = 0; !found && is_new && i < upgrade.was->library_count; i++)
        is_new = ctd_has_new_soname(upgrade, upgrade.was->libraries[i]);
    for (; found && is_new; found = found->namesake)
        is_new = ctd_has_new_soname(upgrade, found->symbol->library);
    return is_new;
}

/* A reference with no version takes the base or the oldest version, even a hidden one, and failing
 * that the default. One with a version takes that, and failing that the base. Higher is better. */
static int fitness(const struct ctd_symbol *now, const struct ctd_symbol *was)
{
    const struct ctd_names *versions = &now->library->versions;
    if (ctd_same_version(now, was))
        return 3;
    if (was->version)
        return !now->version;
    return !versions->count || !strcmp(versions->items[0], now->version) ? 2 : !now->is_hidden;
}

const struct ctd_symbol *ctd_bind_symbol(struct ctd_upgrade upgrade, const struct ctd_symbol *was)
{
    const struct ctd_library *library = ctd_successor_of(upgrade, was->library);
    const struct ctd_symbol *best = NULL;
    int best_score = 0;
    for (const struct ctd_export *found = ctd_map_get_name(&upgrade.now->by_name, was->name);
         library && found; found = found->namesake) {
        const struct ctd_symbol *now = found->symbol;
        const bool is_own = now->library == library;
        const int fit = fitness(now, was);
        /* The program names the library that must define the version, wherever the symbol is. */
        if (!fit || (!is_own && !has_name(&library->needs, now->library->name)) ||
            (was->version && !(is_own && now->version) &&
             !has_name(&library->versions, was->version)))
            continue;
        if (fit + 3 * is_own > best_score) {
            best = now;
            best_score = fit + 3 * is_own;
        }
    }
    return best;
}

struct ctd_binding ctd_bind_name(struct ctd_upgrade upgrade, const char *name)
{
    const struct ctd_export *was = ctd_export_named(upgrade.was, name);
    const struct ctd_export *newest = ctd_export_named(upgrade.now, name);
    if (!was || !newest)
        return (struct ctd_binding){was ? was->symbol : NULL, newest ? newest->symbol : NULL,
                                    false};
    const struct ctd_symbol *now = ctd_bind_symbol(upgrade, was->symbol);
    return (struct ctd_binding){was->symbol, now,
                                now && !newest->symbol->is_hidden &&
                                    !ctd_same_version(now, newest->symbol)};
}
