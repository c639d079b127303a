/* Every run makes the section that the headers call for, since that shows what was added. */
#include "cli/interface/interface_lock.h"

#include "cli/interface/capture.h"
#include "cli/interface/changes.h"
#include "cli/interface/comparison.h"
#include "cli/locks/history.h"
#include "cli/locks/type_lock.h"

#include <string.h>

struct job {
    struct request *request;
    struct comparison comparison; /* its old side is empty if the lock has no interface yet */
    bool lacks_library;           /* that the lock records */
};

static void load_as(struct job *job, const struct stored_section *model)
{
    struct comparison *comparison = &job->comparison;
    comparison->settings = settings_with(comparison->given, comparison->lock, model);
    comparison->now = side_of_files(&job->request->compilation, &comparison->settings,
                                    model ? &model->locked->interface : NULL);
}

/* The settings decide what to compile, and only the compile tells whose settings apply. */
static void load(struct job *job)
{
    struct request *request = job->request;
    struct comparison *comparison = &job->comparison;
    const struct stored_section *guess = first_interface(comparison->lock);
    load_as(job, guess);
    aim_request(request, comparison->now.headers.unit);
    if (request->old_section && request->old_section->locked)
        comparison->was = side_of_lock(comparison->lock, request->old_section);
    /* Another target has its own library. */
    if (!comparison->was.locked)
        comparison->settings.libraries = comparison->given->libraries;
    else if (request->old_section != guess)
        load_as(job, request->old_section);
    request->freezing.unit = comparison->now.headers.unit;
    request->freezing.is_rule_recorded = !comparison->given->policy;
    request->freezing.new_rule = rule_of(&comparison->settings);
}

static void load_libraries(struct job *job)
{
    struct comparison *comparison = &job->comparison;
    const char *problem = NULL;
    if (comparison->given->libraries.count)
        add_libraries(&comparison->now, &comparison->given->libraries);
    else
        problem = add_recorded_libraries(&comparison->now, &comparison->settings.libraries);
    if (problem && !job->request->verifies)
        fail("the lock has the symbols of a library, but %s. Build it, or pass --library FILE or "
             "--no-library",
             problem);
    job->lacks_library = problem;
}

/* A lock says nothing of one machine, and is not out of date just for another build folder. */
static struct words libraries_to_record(const struct job *job)
{
    const struct request *request = job->request;
    const struct words *paths = &job->comparison.settings.libraries;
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

static enum exit_code make_section(const struct job *job, const struct ctd_statements *history,
                                   struct ctd_lock_section *section)
{
    const struct stored_section *model = first_interface(job->request->freezing.old);
    const struct comparison *comparison = &job->comparison;
    struct settings recorded = comparison->settings;
    if (comparison->now.headers.files.count)
        recorded.language = comparison->now.headers.is_cxx ? "c++" : NULL;
    recorded.libraries = libraries_to_record(job);
    if (comparison->now.version_info && !comparison->given->version_info)
        recorded.version_info = comparison->now.version_info;
    const struct capture capture = {
        .headers = &comparison->now.headers,
        .settings = &recorded,
        .freezing = job->request->freezing,
        .earlier = comparison->was.locked ? comparison->was.locked
                   : model                ? model->locked
                                          : NULL,
        .keeps_earlier_symbols = job->lacks_library,
        .reports_left_out = true,
    };
    const enum exit_code code = capture_interface(&capture, section);
    if (history->count)
        section->blocks[CTD_HISTORY] = ctd_statements_write(program_arena, CTD_HISTORY, history);
    return code;
}

static struct gate pass_gate(const struct job *job)
{
    struct gate gate = {.has_lock = true, .must_be_recorded = !job->request->verifies};
    review_sides(&job->comparison, &gate);
    return gate;
}

static int verify(const struct job *job)
{
    const struct request *request = job->request;
    struct ctd_lock_section section;
    struct gate gate = pass_gate(job);
    const enum exit_code code = make_section(job, &request->old_section->history, &section);
    gate.code = code > gate.code ? code : gate.code;
    const struct ctd_locked_interface *next = read_back("the new lock", &section);
    const bool is_outdated =
        request->requires_current && !gate.code && !holds_all_of(gate.locked, next);
    if (is_outdated)
        gate.code = report_outdated(request);
    compare_declarations(&gate, next, is_outdated || lists_changes());
    note_lack_of_symbols(&job->comparison.now);
    return conclude(gate.code, ctd_format(program_arena, "%s: %s verified for %s: %s",
                                          request->output, counted(gate.checked, "declaration"),
                                          section.target, sum_up(&gate)));
}

/* The summary of an update that is refused counts what it would have added, too. */
static int refuse(const struct job *job, struct gate *gate, const struct ctd_locked_interface *next)
{
    compare_declarations(gate, next, false);
    return conclude(gate->code, ctd_format(program_arena, "%s was not changed: %s",
                                           job->request->output, sum_up(gate)));
}

static int update(const struct job *job)
{
    const struct request *request = job->request;
    struct ctd_statements history = {0};
    struct ctd_lock_section section;
    struct gate gate = {0};
    if (request->old_section)
        history = request->old_section->history;
    if (job->comparison.was.locked)
        gate = pass_gate(job);
    else if ((gate.code = check_before_update(request, &history)))
        return (int)gate.code;
    for (uint32_t i = 0; !gate.code && i < gate.accepted_names.count; i++)
        record_acceptance(&history, gate.accepted_names.items[i], request->reason,
                          request->freezing.target);
    const enum exit_code code = make_section(job, &history, &section);
    if (code != EXIT_CONFORMS)
        return conclude(code, "Nothing was written, because a type breaks its own rule.");
    const struct ctd_locked_interface *next = read_back("the new lock", &section);
    if (gate.code)
        return refuse(job, &gate, next);
    if (!next->interface.count)
        fail("the lock would hold nothing. It takes what is declared in or below the folders of "
             "these "
             "files; --headers PATTERN chooses other headers");
    const bool is_new = save_section(request, &section);
    if (!request->output)
        return finish(EXIT_CONFORMS);
    const char *summary = ctd_format(program_arena, "%s: %s locked for %s, with %s",
                                     request->output, counted(next->interface.count, "declaration"),
                                     section.target, counted(next->idioms.count, "idiom"));
    if (job->comparison.was.locked && is_new) {
        compare_declarations(&gate, next, true);
        summary = ctd_format(program_arena, "%s: %s", summary, sum_up(&gate));
    }
    note_lack_of_symbols(&job->comparison.now);
    return conclude(EXIT_CONFORMS,
                    ctd_format(program_arena, "%s%s", summary, is_new ? "" : ", as before"));
}

int run_interface_lock(struct request *request, const struct settings *given)
{
    struct job job = {request, {.given = given, .lock = request->freezing.old}, false};
    struct comparison *comparison = &job.comparison;
    if (request->is_portable)
        fail("an interface has pointers and functions, so its lock cannot be portable");
    load(&job);
    const bool is_locked = comparison->was.locked;
    const enum exit_code code =
        settle_history(request, &(struct filters){.only = comparison->settings.only,
                                                  .except = comparison->settings.except});
    if (code != EXIT_CONFORMS)
        return (int)code;
    if (request->verifies)
        require_old_section(request);
    if (request->verifies && !is_locked && !given->is_interface && !interface_option_in(given))
        return run_type_lock(request);
    if (request->verifies && !is_locked)
        fail("'%s' holds only types for %s; run 'ctdc lock --interface' without --verify to add "
             "the rest",
             request->output, request->freezing.target);
    load_libraries(&job);
    if (request->old_section && !is_locked)
        require_matches("accept", &request->accepted, request->freezing.unit, request->old_section);
    else
        comparison->accepted = request->accepted;
    require_options(comparison);
    return request->verifies ? verify(&job) : update(&job);
}
