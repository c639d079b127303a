/* The rules are those of semantic versioning, and of libtool's manual. */
#include "cli/interface/release.h"

#include "cli/report/output.h"

#include <inttypes.h>
#include <string.h>

enum {
    CURRENT,
    REVISION,
    AGE,
    LARGEST_NUMBER = 99999, /* that libtool takes */
};

bool soname_has_changed(const struct release *release)
{
    return release->old_soname && release->new_soname &&
           strcmp(release->old_soname, release->new_soname) != 0;
}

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

static const char *soname_advice(const struct release *release)
{
    if (soname_has_changed(release))
        return ctd_format(program_arena, "The SONAME has changed from %s to %s",
                          release->old_soname, release->new_soname);
    return release->breaks_binaries ? "The SONAME must change" : "The SONAME can stay";
}

void advise_release(const struct release *release)
{
    const bool is_new_abi = release->breaks_binaries || soname_has_changed(release);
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
                             release->breaks_binaries && !soname_has_changed(release),
                             "version_info", numbers));
}
