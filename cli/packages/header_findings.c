/* These breaks are of files, so no review of declarations finds them. */
#include "cli/packages/groups.h"

#include "cli/base/paths.h"
#include "cli/sources/database/workers.h"
#include "cli/sources/tokens.h"

#include <string.h>

enum {
    MOST_ERRORS_SHOWN = 5
};

const char *error_of(const struct pairing *pairing, const struct tree_header *header)
{
    const char *error = ctd_map_get_name(&pairing->errors, header->path);
    return error ? error : "the compiler failed";
}

void report_broken(const struct pairing *pairing, struct verdict *verdict)
{
    const struct header_list *broken = &pairing->broken;
    /* An umbrella takes its parts with it, and comes before them. */
    FOR_EACH (header, *broken)
        if (!header->mentions || broken->items[0]->mentions)
            add_file_break(
                verdict, header->name, CTD_BINARY, (struct source_place){.file = header->path},
                formatted(
                    "the header no longer compiles, so nothing shows that it is unchanged (%s)",
                    error_of(pairing, header)));
}

static bool same_tokens(const char *left, const char *right)
{
    const struct tokens one = tokens_of_file(left);
    const struct tokens other = tokens_of_file(right);
    for (uint32_t i = 0; one.count == other.count && i < one.count; i++)
        if (one.items[i].length != other.items[i].length ||
            memcmp(one.items[i].start, other.items[i].start, one.items[i].length) != 0)
            return false;
    return one.count == other.count;
}

void refuse_changed_unusable(const struct pairing *pairing, struct gate *gate)
{
    FOR_EACH (was, pairing->unusable) {
        const struct tree_header *now = counterpart_in(pairing->now.tree, was);
        if (now && same_tokens(was->path, now->path))
            continue;
        add_word(&gate->release.unchecked, was->name);
        const char *way_out =
            formatted(gate->conf_baseline ? "add 'except-headers = %s' to ctdc.conf"
                                          : "pass --except-headers '%s'",
                      was->name);
        add_to_summary(
            formatted("'%s' has changed, and cannot be compiled. Install what it needs, or %s.",
                      was->name, way_out),
            NULL, NULL);
        if (!gate->code && !ctd_is_under_new_soname(gate->release.upgrade, was->name))
            gate->code = EXIT_CANNOT_CHECK;
    }
}

void tell_of_unusable(const struct pairing *pairing)
{
    struct words names = {0};
    struct words rest = {0};
    FOR_EACH (header, pairing->unusable) {
        add_word(&names, header->name);
        if (names.count <= MOST_ERRORS_SHOWN)
            add_unchecked(formatted("'%s', which does not compile (%s)", header->name,
                                    error_of(pairing, header)));
        else
            add_word(&rest, header->name);
    }
    if (rest.count)
        add_unchecked(formatted("%s, which do not compile either", quoted_words(&rest)));
    add_to_summary(NULL, "uncompiled_headers", words_json(&names));
}

/* Headers whose text has changed, and the manner in which each is compiled. */
struct changed {
    const struct pairing *pairing;
    struct verdict *verdict;
    struct header_list was;
    struct header_list now;
    enum manner manner;
};

static void try_alone(void *context, uint32_t index, struct contents outputs[OUTPUTS_OF_A_JOB])
{
    const struct changed *changed = context;
    const struct pairing *pairing = changed->pairing;
    const struct trial now = try_headers(
        &pairing->now, changed->manner, &(struct header_list){&changed->now.items[index], 1, 1}, 0);
    if (!now.compiles && try_headers(&pairing->was, changed->manner,
                                     &(struct header_list){&changed->was.items[index], 1, 1}, 0)
                             .compiles)
        outputs[0] = (struct contents){now.error, strlen(now.error)};
}

static void take_alone(void *context, uint32_t index,
                       const struct contents outputs[OUTPUTS_OF_A_JOB])
{
    const struct changed *changed = context;
    const struct tree_header *header = changed->now.items[index];
    if (outputs[0].length)
        add_file_break(changed->verdict, header->name, CTD_SOURCE,
                       (struct source_place){.file = header->path},
                       formatted("the header no longer compiles by itself (%s)", outputs[0].bytes));
}

/* Among others, a header may compile by luck. */
void report_gone_and_dependent(const struct pairing *pairing, const struct pair *pair,
                               struct verdict *verdict)
{
    struct changed changed = {pairing, verdict, .manner = pair->manner};
    FOR_EACH (was, pair->was.owned) {
        const struct tree_header *now = counterpart_in(pairing->now.tree, was);
        if (!was->is_candidate || !was->is_chosen)
            continue;
        if (!now) {
            add_file_break(verdict, was->name, CTD_SOURCE, (struct source_place){.file = was->path},
                           "the header is gone");
        } else if (!same_contents(was->path, now->path) &&
                   (pair->now.files.count > 1 || pair->now.files.items[0] != now)) {
            add_header(&changed.was, was);
            add_header(&changed.now, now);
        }
    }
    if (run_jobs(&(struct jobs){changed.now.count, &changed, try_alone, take_alone}) <
        changed.now.count)
        fail("a header could not be tried by itself");
}
