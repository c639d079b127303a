/* Every run makes the section that the headers call for, since that shows what was added. */
#include "cli/interface/interface_lock.h"

#include "cli/idioms/idioms.h"
#include "cli/inputs/load.h"
#include "cli/interface/capture.h"
#include "cli/interface/choice.h"
#include "cli/interface/gate.h"
#include "cli/locks/merged.h"
#include "cli/locks/type_lock.h"
#include "cli/sources/library.h"

#include <string.h>
#include <sys/stat.h>

struct job {
    struct request *request;
    const struct settings *given;
    struct settings settings; /* for the review */
    const char *version_info; /* that the name of the library gives; or NULL */
    struct headers headers;
    const struct ctd_locked_interface *locked; /* or NULL */
    const char *library_problem; /* why one that the lock records is of no use; or NULL */
};

static void load_as(struct job *job, const struct stored_section *model)
{
    const struct request *request = job->request;
    const struct words *files = &request->filters.files;
    job->settings = settings_with(job->given, request->freezing.old, model);
    job->headers = load_interface(&request->compilation, new_scope(files, &job->settings.headers),
                                  model ? &model->locked->interface : NULL);
}

/* The settings decide what to compile, and only the compile tells whose settings apply. */
static void load(struct job *job)
{
    struct request *request = job->request;
    const struct stored_section *guess = first_interface(request->freezing.old);
    load_as(job, guess);
    request->freezing.target = job->headers.unit->target;
    request->old_section = find_section(request->freezing.old, request->freezing.target);
    job->locked = request->old_section ? request->old_section->locked : NULL;
    if (job->locked && request->old_section != guess)
        load_as(job, request->old_section);
    /* Another target has its own library. */
    if (!job->locked)
        job->settings.libraries = job->given->libraries;
    request->freezing.unit = job->headers.unit;
    request->freezing.is_rule_recorded = !job->given->policy;
    request->freezing.new_rule = rule_of(&job->settings);
}

/* A library from before the headers were edited would vouch for symbols that are gone. */
static const char *why_unusable(const char *library, const struct words *headers)
{
    struct stat built;
    struct stat edited;
    if (stat(library, &built))
        return "is not there";
    for (uint32_t i = 0; i < headers->count; i++)
        if (!stat(headers->items[i], &edited) &&
            (edited.st_mtim.tv_sec != built.st_mtim.tv_sec
                 ? edited.st_mtim.tv_sec > built.st_mtim.tv_sec
                 : edited.st_mtim.tv_nsec > built.st_mtim.tv_nsec))
            return "is older than the headers";
    return NULL;
}

static void load_libraries(struct job *job)
{
    const struct words *paths = &job->settings.libraries;
    for (uint32_t i = 0; !job->given->libraries.count && i < paths->count; i++) {
        const char *problem = why_unusable(paths->items[i], &job->headers.scope->taken);
        if (problem && !job->request->verifies)
            fail("the lock has the symbols of '%s', which %s. Build it, or pass --library FILE or "
                 "--no-library",
                 paths->items[i], problem);
        if (problem)
            job->library_problem = ctd_format(program_arena, "'%s' %s", paths->items[i], problem);
    }
    if (!job->library_problem)
        job->version_info =
            read_libraries(paths, job->headers.unit->target, &job->headers.unit->interface);
}

static void note_unchecked_symbols(const struct job *job)
{
    if (job->library_problem)
        add_unchecked(
            ctd_format(program_arena, "exported symbols, since %s", job->library_problem));
    else if (!job->settings.libraries.count)
        add_unchecked("exported symbols, which --library FILE checks too");
}

/* A lock says nothing of one machine, and is not out of date just for another build folder. */
static struct words libraries_to_record(const struct job *job)
{
    const struct request *request = job->request;
    const struct words *paths = &job->settings.libraries;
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
    struct settings recorded = job->settings;
    recorded.libraries = libraries_to_record(job);
    if (job->version_info && !job->given->version_info)
        recorded.version_info = job->version_info;
    const struct capture capture = {
        .headers = &job->headers,
        .settings = &recorded,
        .freezing = job->request->freezing,
        .earlier = job->locked ? job->locked
                   : model     ? model->locked
                               : NULL,
        .keeps_earlier_symbols = job->library_problem,
        .reports_left_out = true,
    };
    const enum exit_code code = capture_interface(&capture, section);
    if (history->count)
        section->blocks[CTD_HISTORY] = ctd_statements_write(program_arena, CTD_HISTORY, history);
    return code;
}

static struct gate pass_gate(const struct job *job)
{
    struct gate gate = {
        .settings = &job->settings,
        .locked = job->locked,
        .current = &job->headers.unit->interface,
        .headers = &job->headers,
        .accepted = &job->request->accepted,
        .has_lock = true,
        .must_be_recorded = !job->request->verifies,
    };
    review_release(&gate);
    return gate;
}

static const struct ctd_locked_interface *reread(const struct ctd_lock_section *section)
{
    return reread_section("the new lock", section)->locked;
}

static int verify(const struct job *job)
{
    const struct request *request = job->request;
    struct ctd_lock_section section;
    struct gate gate = pass_gate(job);
    const enum exit_code code = make_section(job, &request->old_section->history, &section);
    gate.code = code > gate.code ? code : gate.code;
    const bool is_outdated =
        request->requires_current && !gate.code && !is_current(request, &section);
    if (is_outdated)
        gate.code = report_outdated(request);
    compare_declarations(&gate, &reread(&section)->interface, is_outdated || lists_changes());
    note_unchecked_symbols(job);
    return conclude(gate.code, ctd_format(program_arena, "%s: %s verified for %s: %s",
                                          request->output, counted(gate.checked, "declaration"),
                                          section.target, sum_up(&gate)));
}

/* The summary of an update that is refused counts what it would have added, too. */
static int refuse(const struct job *job, struct gate *gate, const struct ctd_interface *next)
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
    if (job->locked)
        gate = pass_gate(job);
    else if ((gate.code = check_before_update(request, &history)))
        return (int)gate.code;
    for (uint32_t i = 0; !gate.code && i < gate.accepted_names.count; i++)
        record_acceptance(&history, gate.accepted_names.items[i], request->reason,
                          request->freezing.target);
    const enum exit_code code = make_section(job, &history, &section);
    if (code != EXIT_CONFORMS)
        return conclude(code, "Nothing was written, because a type breaks its own rule.");
    const struct ctd_locked_interface *next = reread(&section);
    if (gate.code)
        return refuse(job, &gate, &next->interface);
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
    if (job->locked && is_new) {
        compare_declarations(&gate, &next->interface, true);
        summary = ctd_format(program_arena, "%s: %s", summary, sum_up(&gate));
    }
    note_unchecked_symbols(job);
    return conclude(EXIT_CONFORMS,
                    ctd_format(program_arena, "%s%s", summary, is_new ? "" : ", as before"));
}

int run_interface_lock(struct request *request, const struct settings *given)
{
    struct job job = {.request = request, .given = given};
    if (request->is_portable)
        fail("an interface has pointers and functions, so its lock cannot be portable");
    load(&job);
    if (!accept_merged(request,
                       &(struct filters){.only = job.settings.only, .except = job.settings.except}))
        return EXIT_DRIFT;
    if (request->verifies)
        require_old_section(request);
    if (request->verifies && !job.locked && !given->is_interface && !interface_option_in(given))
        return run_type_lock(request);
    if (request->verifies && !job.locked)
        fail("'%s' holds only types for %s; run 'ctdc lock --interface' without --verify to add "
             "the rest",
             request->output, request->freezing.target);
    const struct ctd_interface *locked = job.locked ? &job.locked->interface : NULL;
    load_libraries(&job);
    require_declarations("only", &given->only, job.headers.unit, locked);
    if (request->old_section && !locked)
        require_matches("accept", &request->accepted, job.headers.unit, request->old_section);
    else
        require_declarations("accept", &request->accepted, job.headers.unit, locked);
    require_idioms(&given->idioms, &job.headers.unit->interface, locked);
    require_headers(job.headers.scope, &given->headers.patterns);
    return request->verifies ? verify(&job) : update(&job);
}
