/* The rules are those of semantic versioning, and of libtool's manual. */
#include "cli/interface/gate.h"

#include <inttypes.h>

/* NULL if the last numbers are not known. */
static const char *next_version_info(const struct release *release, bool is_new_abi)
{
    uint64_t last[3];
    if (!release->version_info || !read_version_info(release->version_info, last))
        return NULL;
    const bool is_new = is_new_abi || release->changes_interface;
    return formatted("%" PRIu64 ":%" PRIu64 ":%" PRIu64, last[CURRENT] + is_new,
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
        return formatted("The SONAME has changed %s%s", changes,
                         release->needs_new_soname ? ", but that of another library must too" : "");
    return release->needs_new_soname ? "The SONAME must change" : "The SONAME can stay";
}

static bool has_new_abi(const struct release *release)
{
    return release->breaks_binaries || soname_changes(release->upgrade);
}

const char *bump_of(const struct release *release)
{
    return has_new_abi(release) || release->breaks_promised_source   ? "major"
           : release->changes_interface || release->changes_versions ? "minor"
                                                                     : "patch";
}

/* Once the ABI is new, nothing that is still in doubt can change the advice. */
void advise_release(const struct release *release)
{
    const bool is_new = has_new_abi(release);
    const char *numbers = next_version_info(release, is_new);
    const char *formula = numbers                      ? numbers
                          : is_new                     ? "current+1:0:0"
                          : release->changes_interface ? "current+1:0:age+1"
                                                       : "current:revision+1:age";
    const char *bump = bump_of(release);
    const struct words doubts = both_words(release->unchecked, release->open);
    const bool is_sure = is_new || !doubts.count;
    const char *advice = formatted("%s. %s. With libtool, use -version-info %s", bump,
                                   soname_advice(release), formula);
    if (release->changes_versions && !is_new && !release->version_info)
        advice = bump;
    if (!is_sure && release->unchecked.count) {
        advice =
            formatted("not known, since %s could not be compared", names_text(&release->unchecked));
        bump = numbers = NULL;
    } else if (!is_sure) {
        advice =
            formatted("%s, with libtool's -version-info %s, if what is open in %s is harmless to "
                      "built programs. If not, it is major, and needs a new SONAME",
                      bump, formula, names_text(&release->open));
    }
    add_to_summary(formatted("Next release: %s.", advice), "release",
                   json_pack("{s:s?, s:o, s:s?, s:o*}", "bump", bump, "soname_must_change",
                             is_sure ? json_boolean(release->needs_new_soname) : json_null(),
                             "version_info", numbers, "depends_on",
                             is_sure ? NULL : words_json(&doubts)));
}
