/* Reads and writes the block of versions, and keeps them in order. */
#include "core/history/versions.h"

#include "core/lock/scanner.h"
#include "core/lock/words.h"
#include "core/shape/spelling.h"

#include <inttypes.h>
#include <stdlib.h>

static int compare_names(const char *left, const char *right)
{
    const char *tags[2] = {ctd_tag_in(left), ctd_tag_in(right)};
    const int order = strcmp(tags[0] ? tags[0] : left, tags[1] ? tags[1] : right);
    return order ? order : !tags[0] - !tags[1];
}

static int compare_versions(const void *left_item, const void *right_item)
{
    const struct ctd_version *left = left_item;
    const struct ctd_version *right = right_item;
    const int order = compare_names(left->entry.name, right->entry.name);
    return order ? order : (left->number > right->number) - (left->number < right->number);
}

bool ctd_versions_read(struct ctd_arena *arena, const struct ctd_lock_section *section,
                       struct ctd_versions *versions, struct ctd_lock_error *error)
{
    struct ctd_scanner scanner = {.arena = arena, .error = error};
    *versions = (struct ctd_versions){0};
    for (ctd_scan_enter_block(&scanner, &section->blocks[CTD_VERSIONS]);
         ctd_scan_next_statement(&scanner);) {
        struct ctd_scanned_name name;
        struct ctd_version version;
        ctd_scan_expect_word(&scanner, "version");
        version.number = ctd_scan_number(&scanner, UINT64_MAX);
        ctd_scan_expect_word(&scanner, "of");
        ctd_scan_peek(&scanner);
        version.entry.start = scanner.at;
        if (!ctd_scan_entry_name(&scanner, &name) || !name.name.length || name.kind == CTD_ENUM) {
            ctd_scan_fail(&scanner, "expected the name of a struct or union");
            break;
        }
        version.entry.name = ctd_scanned_name_text(arena, &name);
        ctd_scan_skip_body(&scanner);
        version.entry.end = scanner.at;
        ctd_scan_expect(&scanner, ';');
        CTD_APPEND(arena, versions, version);
    }
    if (versions->count)
        qsort(versions->items, versions->count, sizeof *versions->items, compare_versions);
    for (uint32_t i = 1; i < versions->count && !scanner.failed; i++) {
        scanner.statement = versions->items[i].entry.start;
        if (!compare_versions(&versions->items[i - 1], &versions->items[i]))
            ctd_scan_fail(&scanner, "version %" PRIu64 " is there twice",
                          versions->items[i].number);
    }
    return !scanner.failed;
}

struct ctd_lock_entry ctd_versions_write(struct ctd_arena *arena,
                                         const struct ctd_versions *versions)
{
    struct ctd_text text = {.arena = arena};
    for (uint32_t i = 0; i < versions->count; i++) {
        const struct ctd_lock_entry *entry = &versions->items[i].entry;
        ctd_text_printf(&text, "version %" PRIu64 " of %.*s;", versions->items[i].number,
                        (int)(entry->end - entry->start), entry->start);
    }
    return versions->count ? ctd_lock_block(CTD_VERSIONS, &text) : (struct ctd_lock_entry){0};
}

/* The index of the first version that does not come before `sought`. */
static uint32_t place_of(const struct ctd_versions *versions, const struct ctd_version *sought)
{
    uint32_t low = 0;
    for (uint32_t high = versions->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (compare_versions(&versions->items[middle], sought) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct ctd_versions ctd_versions_of(const struct ctd_versions *versions, const char *name)
{
    const uint32_t first = place_of(versions, &(struct ctd_version){.entry.name = name});
    uint32_t end = first;
    while (end < versions->count && !compare_names(versions->items[end].entry.name, name))
        end++;
    return (struct ctd_versions){end > first ? versions->items + first : NULL, end - first, 0};
}

struct ctd_version *ctd_find_version(const struct ctd_versions *own, uint64_t number)
{
    for (uint32_t i = 0; i < own->count; i++)
        if (own->items[i].number == number)
            return &own->items[i];
    return NULL;
}

void ctd_put_version(struct ctd_arena *arena, struct ctd_versions *versions,
                     struct ctd_version version)
{
    const uint32_t place = place_of(versions, &version);
    if (place == versions->count || compare_versions(&versions->items[place], &version)) {
        CTD_APPEND(arena, versions, version);
        memmove(versions->items + place + 1, versions->items + place,
                (versions->count - 1 - place) * sizeof version);
    }
    versions->items[place] = version;
}

const char *ctd_version_numbers(struct ctd_arena *arena, const struct ctd_versions *own)
{
    struct ctd_text text = {.arena = arena};
    for (uint32_t i = 0; i < own->count; i++)
        ctd_text_printf(&text, "%s%" PRIu64,
                        !i                    ? ""
                        : i + 1 == own->count ? " and "
                                              : ", ",
                        own->items[i].number);
    return ctd_text_string(&text);
}
