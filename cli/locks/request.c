/* Writes a section into a lock. */
#include "cli/locks/request.h"

#include "cli/locks/versions.h"

#include <inttypes.h>
#include <string.h>

void aim_request(struct request *request, const struct unit *unit)
{
    request->freezing.unit = unit;
    request->freezing.target =
        ctd_format(program_arena, "%s%s", request->is_portable ? CTD_PORTABLE_TARGET : unit->target,
                   request->configuration);
    request->old_section = find_section(request->freezing.old, request->freezing.target);
}

void require_old_section(const struct request *request)
{
    if (!request->old_section)
        fail("'%s' has no section for the target %s; run 'ctdc lock' without --verify to add one",
             request->output, request->freezing.target);
}

void record_acceptance(struct ctd_statements *history, const char *name, const char *reason,
                       const char *target)
{
    ctd_add_statement(program_arena, history, "accepted", name, reason);
    print_change("accepted", name, target);
}

/* Puts `section` in place of its target's, or among the others in order. */
static struct ctd_lock_file with_section(const struct request *request,
                                         const struct ctd_lock_section *section)
{
    const struct stored_lock *old = request->freezing.old;
    const uint32_t old_count = old ? old->file.count : 0;
    struct ctd_lock_file file = {
        .head = old ? old->file.head : NULL,
        .sections = ctd_alloc(program_arena, old_count + 1, sizeof *file.sections),
    };
    for (uint32_t i = 0; i < old_count; i++)
        if (strcmp(old->sections[i].target, section->target) < 0)
            file.sections[file.count++] = old->file.sections[i];
    struct ctd_lock_section *added = &file.sections[file.count++].section;
    *added = *section;
    /* An older format alone does not make a lock out of date. */
    if (request->verifies && request->old_section)
        added->version = request->old_section->read->section.version;
    added->blocks[CTD_VERSIONS] = ctd_versions_write(program_arena, &request->versions);
    for (uint32_t i = 0; i < old_count; i++)
        if (strcmp(old->sections[i].target, section->target) > 0)
            file.sections[file.count++] = old->file.sections[i];
    return file;
}

bool is_current(const struct request *request, const struct ctd_lock_section *section)
{
    const struct stored_lock *old = request->freezing.old;
    const struct ctd_lock_file file = with_section(request, section);
    return old && !old->is_renamed &&
           !strcmp(ctd_lock_file_write(program_arena, &file),
                   ctd_lock_file_write(program_arena, &old->file));
}

bool save_section(const struct request *request, const struct ctd_lock_section *section)
{
    const struct stored_lock *old = request->freezing.old;
    const struct ctd_lock_file file = with_section(request, section);
    if (is_current(request, section))
        return false;
    if (old && old->file.lost_comment_line)
        fail("%s:%" PRIu32 ": this comment would be lost; move it to the top of the lock",
             old->path, old->file.lost_comment_line);
    write_file(request->output, ctd_lock_file_write(program_arena, &file));
    if (request->output)
        print_version_changes(request->old_section, &request->versions, section->target);
    return true;
}

enum exit_code report_outdated(const struct request *request)
{
    static const char message[] = "the lock is out of date; run 'ctdc lock' without --verify";
    const struct remark remark = {
        .severity = STYLE_ERROR,
        .tag = "outdated",
        .heading = "The lock",
        .name = request->output,
        .message = message,
        .text = ctd_format(program_arena, "%s [ctdc-outdated]", message),
        .place = {.file = request->output},
    };
    print_remark(&remark, json_pack("{s:s, s:s, s:s, s:o, s:s, s:s}", "severity", "error", "kind",
                                    remark.tag, "impact", "none", "name",
                                    text_json(request->output), "path", "", "message", message));
    return EXIT_DRIFT;
}
