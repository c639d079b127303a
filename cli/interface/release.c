/* The rules are those of semantic versioning, and of libtool's manual. */
#include "cli/interface/release.h"

#include "cli/report/output.h"

#include <inttypes.h>

enum {
    CURRENT,
    REVISION,
    AGE,
    LARGEST_NUMBER = 99999, /* that libtool takes */
};

/* The last two numbers may be left out. */
static bool read_version_info(const char *at, uint64_t numbers[3])
{
    numbers[REVISION] = numbers[AGE] = 0;
    for (int i = CURRENT; i <= AGE && (i == CURRENT || *at); i++)
        if ((i > CURRENT && *at++ != ':') || !ctd_read_number(&at, &numbers[i]) ||
            numbers[i] > LARGEST_NUMBER)
            return false;
    return !*at && numbers[AGE] <= numbers[CURRENT];
}

void require_version_info(const char *text)
{
    uint64_t numbers[3];
    if (text && !read_version_info(text, numbers))
        fail("--version-info must be CURRENT:REVISION:AGE, with AGE at most CURRENT, not '%s'",
             text);
}

/* NULL if the last numbers are not known. */
static const char *next_version_info(const struct release *release, bool is_new_abi)
{
    uint64_t last[3];
    if (!release->version_info || !read_version_info(release->version_info, last))
        return NULL;
    const bool is_new = is_new_abi || release->changes_interface;
    return ctd_format(program_arena, "%" PRIu64 ":%" PRIu64 ":%" PRIu64, last[CURRENT] + is_new,
                      is_new ? 0 : last[REVISION] + 1, is_new_abi ? 0 : last[AGE] + is_new);
}

/* "from a to b" for each library that has a new SONAME, or NULL. */
static const char *soname_changes(struct ctd_upgrade upgrade)
{
    struct ctd_text changes = {.arena = program_arena};
    for (uint32_t i = 0; i < upgrade.was->library_count; i++) {
        const struct ctd_library *was = upgrade.was->libraries[i];
        if (ctd_has_new_soname(upgrade, was))
            ctd_text_printf(&changes, "%sfrom %s to %s", changes.length ? ", and " : "",
                            was->soname, ctd_successor_of(upgrade, was)->soname);
    }
    return changes.bytes;
}

static const char *soname_advice(const struct release *release)
{
    const char *changes = soname_changes(release->upgrade);
    if (changes)
        return ctd_format(program_arena, "The SONAME has changed %s%s", changes,
                          release->needs_new_soname ? ", but that of another library must too"
                                                    : "");
    return release->needs_new_soname ? "The SONAME must change" : "The SONAME can stay";
}

void advise_release(const struct release *release)
{
    const bool is_new_abi = release->breaks_binaries || soname_changes(release->upgrade);
    const char *bump = is_new_abi || release->breaks_promised_source ? "major"
                       : release->changes_interface                  ? "minor"
                                                                     : "patch";
    const char *numbers = next_version_info(release, is_new_abi);
    const char *formula = is_new_abi                   ? "current+1:0:0"
                          : release->changes_interface ? "current+1:0:age+1"
                                                       : "current:revision+1:age";
    add_to_summary(ctd_format(program_arena,
                              "Next release: %s. %s. With libtool, use -version-info %s.", bump,
                              soname_advice(release), numbers ? numbers : formula),
                   "release",
                   json_pack("{s:s, s:b, s:s?}", "bump", bump, "soname_must_change",
                             release->needs_new_soname, "version_info", numbers));
}
