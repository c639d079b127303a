/* Every run makes the section that the headers call for, since that shows what was added. */
#include "cli/locking/request.h"

#include "cli/interface/capture.h"
#include "cli/interface/gate.h"

#include <string.h>

static void load_libraries(struct request *request)
{
    struct comparison *comparison = &request->comparison;
    const char *problem = NULL;
    if (comparison->given->libraries.count)
        add_libraries(&comparison->now, &comparison->given->libraries);
    else
        problem = add_recorded_libraries(&comparison->now, &comparison->settings.libraries);
    if (problem && !request->verifies)
        fail("the lock has the symbols of a library, but %s. Build it, or pass --library FILE or "
             "--no-library",
             problem);
    request->lacks_library = problem;
}

/* A lock says nothing of one machine, and is not out of date just for another build folder. */
static struct words libraries_to_record(const struct request *request)
{
    const struct words *paths = &request->comparison.settings.libraries;
    struct words recorded = {0};
    if (paths->count && request->verifies)
        recorded = settings_with(&(struct settings){0}, request->freezing.old, request->old_section)
                       .libraries;
    if (recorded.count)
        return recorded;
    for (uint32_t i = 0; i < paths->count; i++)
        add_word(&recorded, *paths->items[i] == '/' ? basename(paths->items[i]) : paths->items[i]);
    return recorded;
}

static struct captured make_section(const struct request *request)
{
    const struct stored_section *model = first_interface(request->freezing.old);
    const struct comparison *comparison = &request->comparison;
    struct settings recorded = comparison->settings;
    if (comparison->now.headers.files.count)
        recorded.language = comparison->now.headers.is_cxx ? "c++" : NULL;
    recorded.libraries = libraries_to_record(request);
    if (comparison->now.version_info && !comparison->given->version_info)
        recorded.version_info = comparison->now.version_info;
    const struct capture capture = {
        .headers = &comparison->now.headers,
        .settings = &recorded,
        .freezing = request->freezing,
        .earlier = comparison->was.locked ? comparison->was.locked
                   : model                ? model->locked
                                          : NULL,
        .infers_idioms = !request->verifies,
        .keeps_earlier_symbols = request->lacks_library,
        .reports_left_out = true,
    };
    return capture_interface(&capture);
}

static struct gate pass_gate(const struct request *request)
{
    struct gate gate = {.has_lock = true, .must_be_recorded = !request->verifies};
    review_sides(&request->comparison, &gate);
    return gate;
}

static int verify(const struct request *request)
{
    struct gate gate = pass_gate(request);
    const struct captured made = make_section(request);
    gate.code = made.code > gate.code ? made.code : gate.code;
    const bool is_outdated =
        request->requires_current && !gate.code && !holds_all_of(gate.locked, made.locked);
    if (is_outdated)
        gate.code = report_outdated(request);
    compare_declarations(&gate, made.locked, is_outdated || lists_changes());
    note_lack_of_symbols(&request->comparison.now);
    return conclude(gate.code, formatted("%s: %s verified for %s: %s", request->output,
                                         counted(gate.checked, "declaration"), made.section.target,
                                         sum_up(&gate)));
}

/* The summary of an update that is refused counts what it would have added, too. */
static int refuse(const struct request *request, struct gate *gate,
                  const struct ctd_locked_interface *next)
{
    compare_declarations(gate, next, false);
    return conclude(gate->code, formatted("%s was not changed: %s", request->output, sum_up(gate)));
}

static int update(struct request *request)
{
    struct gate gate = {0};
    if (request->comparison.was.locked)
        gate = pass_gate(request);
    else if ((gate.code = check_before_update(request)))
        return (int)gate.code;
    for (uint32_t i = 0; !gate.code && i < gate.accepted_names.count; i++)
        record_acceptance(request, gate.accepted_names.items[i]);
    const struct captured made = make_section(request);
    if (made.code != EXIT_CONFORMS)
        return conclude(made.code, "Nothing was written, because a type breaks its own rule.");
    const struct ctd_locked_interface *next = made.locked;
    if (gate.code)
        return refuse(request, &gate, next);
    if (!next->interface.count)
        fail("the lock would hold nothing. It takes what is declared in or below the folders of "
             "these files; --headers PATTERN chooses other headers");
    const bool is_new = save_section(request, &made.section);
    if (!request->output)
        return finish(EXIT_CONFORMS);
    const char *summary = formatted("%s: %s locked for %s, with %s", request->output,
                                    counted(next->interface.count, "declaration"),
                                    made.section.target, counted(next->idioms.count, "idiom"));
    if (request->comparison.was.locked && is_new) {
        compare_declarations(&gate, next, true);
        summary = formatted("%s: %s", summary, sum_up(&gate));
    }
    note_lack_of_symbols(&request->comparison.now);
    return conclude(EXIT_CONFORMS, formatted("%s%s", summary, is_new ? "" : ", as before"));
}

int run_interface_lock(struct request *request)
{
    struct comparison *comparison = &request->comparison;
    if (request->verifies && !comparison->was.locked)
        fail("'%s' holds only types for %s; run 'ctdc lock --interface' without --verify to add "
             "the rest",
             request->output, request->freezing.target);
    load_libraries(request);
    if (request->old_section && !comparison->was.locked)
        require_matches("accept", &request->accepted, request->freezing.unit, request->old_section);
    else
        comparison->accepted = request->accepted;
    require_options(comparison);
    return request->verifies ? verify(request) : update(request);
}
