/* Reads the old lock and the files, settles the versions, and then verifies or updates. */
#include "cli/locking/request.h"

#include "cli/inputs/load.h"
#include "cli/locks/configuration.h"

#include <string.h>
#include <unistd.h>

/* Returns NULL if there is none. */
static struct stored_lock *read_old_lock(struct request *request)
{
    if (!request->verifies && is_stream(request->output))
        return NULL;
    if (!request->verifies)
        take_turn_at(request->output);
    if (!request->verifies && access(request->output, F_OK))
        return NULL;
    struct stored_lock *old = load_lock(request->output);
    const bool was_portable = old->file.sections->section.is_portable;
    if (request->is_portable && !was_portable)
        fail("'%s' has a section for each target; write the portable lock to another file",
             request->output);
    request->is_portable = was_portable;
    request->comparison.lock = request->freezing.old = old;
    return old;
}

static void configure(struct request *request, struct stored_lock *old)
{
    struct words macros = macros_of_lock(old);
    add_words(&macros, &request->macros);
    request->configuration = read_configuration(&macros, &request->compilation);
    if (old)
        adopt_macros(old, request->configuration);
    if (old && old->is_renamed && request->verifies)
        fail("--config names a macro that '%s' lacks; run 'ctdc lock' without --verify to add it",
             old->path);
}

/* The unit gives the target, and with it the old section. */
static void aim(struct request *request, const struct unit *unit)
{
    request->freezing.unit = unit;
    request->freezing.target = formatted(
        "%s%s", request->is_portable ? CTD_PORTABLE_TARGET : unit->target, request->configuration);
    request->old_section = find_section(request->freezing.old, request->freezing.target);
    if (request->old_section)
        request->history = request->old_section->history;
}

static void load_types(struct request *request)
{
    struct settings *settings = &request->comparison.settings;
    if (interface_option_in(&request->given))
        fail("--%s needs --interface", interface_option_in(&request->given));
    const struct unit *unit = load_unit(&request->compilation);
    /* What an eBPF program shares, it shares with another target. */
    request->is_portable |=
        !request->freezing.old && !strncmp(unit->target, "bpf-", strlen("bpf-"));
    aim(request, unit);
    *settings = settings_with(&request->given, request->freezing.old, section_to_follow(request));
    /* The lock's policy was chosen for other types than these. */
    if (request->given.only.count)
        settings->policy = request->given.policy;
}

static void load_headers_as(struct request *request, const struct stored_section *model)
{
    struct comparison *comparison = &request->comparison;
    comparison->settings = settings_with(comparison->given, comparison->lock, model);
    comparison->now = side_of_files(&request->compilation, &comparison->settings,
                                    model ? &model->locked->interface : NULL);
    aim(request, comparison->now.headers.unit);
}

/* The settings decide what to compile, and only the compile tells whose settings apply. */
static void load_whole_interface(struct request *request)
{
    struct comparison *comparison = &request->comparison;
    const struct stored_section *guess = first_interface(comparison->lock);
    if (settings_with(comparison->given, comparison->lock, section_to_follow(request))
            .takes_only_versions)
        fail("--versioned takes only some types, so it does not suit the lock of an interface");
    if (request->is_portable)
        fail("an interface has pointers and functions, so its lock cannot be portable");
    load_headers_as(request, guess);
    if (request->old_section && request->old_section->locked)
        comparison->was = side_of_lock(comparison->lock, request->old_section);
    /* Another target has its own library. */
    if (!comparison->was.locked)
        comparison->settings.libraries = comparison->given->libraries;
    else if (request->old_section != guess)
        load_headers_as(request, request->old_section);
}

int run_lock(struct request *request)
{
    const struct settings *given = request->comparison.given = &request->given;
    const bool asks_for_interface = given->is_interface || interface_option_in(given);
    configure(request, read_old_lock(request));
    const bool is_interface = given->is_interface || first_interface(request->freezing.old);
    (is_interface ? load_whole_interface : load_types)(request);
    request->freezing.is_rule_recorded = !given->policy;
    request->freezing.new_rule = rule_of(&request->comparison.settings);
    const enum exit_code code = settle_history(request);
    if (code != EXIT_CONFORMS)
        return (int)code;
    if (request->verifies && !request->old_section)
        fail("'%s' has no section for the target %s; run 'ctdc lock' without --verify to add one",
             request->output, request->freezing.target);
    if (is_interface &&
        (!request->verifies || request->comparison.was.locked || asks_for_interface))
        return run_interface_lock(request);
    if (is_interface)
        request->comparison.settings =
            settings_with(given, request->freezing.old, request->old_section);
    require_matches("only", &given->only, request->freezing.unit, request->old_section);
    require_matches("accept", &request->accepted, request->freezing.unit, request->old_section);
    return request->verifies ? verify_types(request) : update_types(request);
}
