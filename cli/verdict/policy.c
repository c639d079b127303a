/* None of this fails a release. */
#include "cli/verdict/verdict.h"

#include "cli/report/output.h"
#include "core/interface/symbols/binding.h"

#include <stdlib.h>
#include <string.h>

void find_deprecated(const struct ctd_interface *was, const struct ctd_interface *now,
                     struct words *names)
{
    /* Neither debug information nor an old lock says what was deprecated already. */
    if (was->table->lacks_marks || was->table->predates_facts)
        return;
    for (uint32_t i = 0; i < was->count; i++) {
        const struct ctd_declaration *old = was->declarations[i];
        const struct ctd_declaration *new = ctd_find_namesake(now, old);
        if (new && (new->traits & ~old->traits &CTD_IS_DEPRECATED))
            add_new_word(names, old->name);
    }
}

static bool was_released(struct ctd_upgrade upgrade, const struct ctd_symbol *symbol)
{
    for (uint32_t i = 0; i < upgrade.was->library_count; i++) {
        const struct ctd_library *library = upgrade.was->libraries[i];
        if (ctd_successor_of(upgrade, library) != symbol->library ||
            ctd_has_new_soname(upgrade, library))
            continue;
        FOR_EACH (version, library->versions)
            if (!strcmp(version, symbol->version))
                return !strcasestr(symbol->version, "private");
    }
    return false;
}

/* A lock does not have the symbols that it leaves out, so they would all seem new. */
static bool is_offered(const struct chooser *chooser, const struct ctd_declaration *symbol)
{
    const struct ctd_declaration *declared =
        ctd_find_declaration(chooser->interface, symbol->exported->name);
    return is_chosen(chooser, symbol) &&
           !(declared && (declared->traits & (CTD_IS_DETAIL | CTD_IS_PRIVATE)));
}

void warn_of_released_nodes(const struct ctd_interface *was, const struct chooser *chooser)
{
    const struct ctd_interface *now = chooser->interface;
    for (uint32_t i = 0; i < now->count; i++) {
        const struct ctd_symbol *symbol = now->declarations[i]->exported;
        if (!symbol || !symbol->version || symbol->is_instance ||
            ctd_export_like(&was->exports, symbol) ||
            !was_released((struct ctd_upgrade){&was->exports, &now->exports}, symbol) ||
            !is_offered(chooser, now->declarations[i]))
            continue;
        const char *message = formatted(
            "it is new in the version node '%s', which was already released; a program that needs "
            "it would start with the old library, and fail later",
            symbol->version);
        const struct remark remark = {
            .severity = STYLE_WARNING,
            .tag = "symbol",
            .heading = "Risky changes",
            .name = symbol->name,
            .message = message,
            .text = formatted("'%s': %s [ctdc-symbol]", symbol->name, message)};
        print_remark(&remark, json_pack("{s:s, s:s, s:s, s:o, s:o}", "severity", "warning", "kind",
                                        remark.tag, "impact", "none", "name",
                                        text_json(symbol->name), "message", text_json(message)));
    }
}

/* The whole version under any name, or a part of it under a name that says which. */
static bool holds_version(const struct ctd_declaration *constant, const char *version)
{
    static const char *const parts[] = {"*VER*MAJOR", "*VER*MINOR", "*VER*@(MICRO|PATCH)"};
    const struct words numbers = split_at(version, ".");
    const char *value = constant ? constant->value : NULL;
    if (!value || numbers.count < 2)
        return false;
    for (uint32_t i = 0; i < CTD_COUNT_OF(parts) && i < numbers.count; i++)
        if (matches_pattern(constant->name, parts[i]) && ctd_is_digit(*value))
            return strtoul(value, NULL, 0) == strtoul(numbers.items[i], NULL, 10);
    return *value == '\'' && strstr(value, version);
}

bool is_own_version(const struct ctd_break *found, const char *was, const char *now)
{
    return was && now && strcmp(was, now) != 0 && found->kind == CTD_FINDING_CONSTANT &&
           !found->assumed && !found->reaches.count &&
           holds_version(found->sides[CTD_CONTRACT], was) &&
           holds_version(found->sides[CTD_PRODUCER], now);
}

/* How many of its first two numbers stay. Before 1.0, each counts as the one to its left. */
static int numbers_kept(const char *was, const char *now)
{
    const struct words old = split_at(was, "._-");
    const struct words new = split_at(now, "._-");
    int kept = 0;
    for (uint32_t i = 0; i < old.count || i < new.count; i++) {
        const unsigned long before = i < old.count ? strtoul(old.items[i], NULL, 10) : 0;
        const unsigned long after = i < new.count ? strtoul(new.items[i], NULL, 10) : 0;
        if (after != before)
            return after > before ? kept : 2;
        kept += i || before;
    }
    return 2;
}

void tell_of_version(const char *was, const char *now, const char *bump)
{
    if (!was || !now)
        return;
    const int may_keep = !strcmp(bump, "major") ? 0 : 1;
    const bool is_enough = !strcmp(bump, "patch") || numbers_kept(was, now) <= may_keep;
    const char *rise = strcmp(was, now) ? formatted("went from %s to %s", was, now)
                                        : formatted("is still %s", was);
    add_to_summary(
        is_enough ? NULL
                  : formatted("The version %s, but the changes need a %s release.", rise, bump),
        "version",
        json_pack("{s:o, s:o, s:b}", "old", text_json(was), "new", text_json(now), "is_enough",
                  is_enough));
}
