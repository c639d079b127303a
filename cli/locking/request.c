/* Writes a section into a lock. */
#include "cli/locking/request.h"

#include "cli/locks/versions.h"

#include <inttypes.h>
#include <string.h>

const struct stored_section *section_to_follow(const struct request *request)
{
    const struct stored_lock *old = request->freezing.old;
    return request->old_section || !old ? request->old_section : old->sections;
}

void record_acceptance(struct request *request, const char *name)
{
    ctd_add_statement(program_arena, &request->history, "accepted", name, request->reason);
    print_change("accepted", name, request->freezing.target);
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
    /* An older format, or other options, alone do not make a lock out of date. */
    if (request->verifies) {
        added->version = request->old_section->read->section.version;
        added->blocks[CTD_SETTINGS] = request->old_section->read->section.blocks[CTD_SETTINGS];
    }
    added->blocks[CTD_HISTORY] =
        ctd_statements_write(program_arena, CTD_HISTORY, &request->history);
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
        .text = formatted("%s [ctdc-outdated]", message),
        .place = {.file = request->output},
    };
    print_remark(&remark, json_pack("{s:s, s:s, s:s, s:o, s:s, s:s}", "severity", "error", "kind",
                                    remark.tag, "impact", "none", "name",
                                    text_json(request->output), "path", "", "message", message));
    return EXIT_DRIFT;
}
