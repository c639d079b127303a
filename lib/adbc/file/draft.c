/* The replacement of a sink's file, under the sink's mode. */
#include "adbc/file/writing.h"

#include "adbc/base/pending.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

static void require(struct ctd_scope *scope, const char *failure)
{
    if (failure)
        ctd_scope_fail_errno(scope, failure);
}

static void release_draft(void *object)
{
    struct ctd_draft *draft = object;
    ctd_replacement_end(&draft->file);
}

struct ctd_draft *ctd_draft_new(struct ctd_scope *scope, const char *destination, ctdc_mode mode)
{
    struct ctd_draft *draft = ctd_scope_own(scope, sizeof *draft, release_draft);
    *draft = (struct ctd_draft){.scope = scope, .mode = mode};
    struct ctd_replacement *file = &draft->file;
    require(scope, ctd_replacement_find(file, &scope->arena, destination));
    if (file->exists && mode == CTDC_CREATE)
        ctd_destination_refuse_create(scope);
    if (!ctd_replacement_is_possible(file))
        ctd_scope_fail(scope, CTDC_INVALID, "is not a regular file, so it cannot be replaced");
    /* A rename would succeed whatever the file's own permissions say. */
    if (file->exists && faccessat(AT_FDCWD, file->destination, W_OK, AT_EACCESS))
        ctd_scope_fail_errno(scope, "write it");
    require(scope, ctd_replacement_begin(file));
    return draft;
}

void ctd_draft_add(struct ctd_draft *draft, const char *bytes, size_t length)
{
    require(draft->scope, ctd_replacement_add(&draft->file, bytes, length));
}

/* Of two runs that append at once, the later would otherwise drop the rows of the earlier. */
static void lock_if_unchanged(struct ctd_scope *scope, const struct ctd_replacement *file)
{
    int *lock = ctd_scope_descriptor(scope);
    struct stat now;
    *lock = open(file->destination, O_RDWR | O_CLOEXEC);
    if (*lock < 0 || flock(*lock, LOCK_EX) || stat(file->destination, &now))
        ctd_scope_fail_errno(scope, "lock it");
    if (now.st_ino != file->old.st_ino || now.st_size != file->old.st_size ||
        now.st_mtim.tv_sec != file->old.st_mtim.tv_sec ||
        now.st_mtim.tv_nsec != file->old.st_mtim.tv_nsec)
        ctd_scope_fail(scope, CTDC_FAILED, "changed during the run, so nothing was appended");
}

void ctd_draft_publish(struct ctd_scope *scope, void *argument)
{
    struct ctd_draft *draft = argument;
    struct ctd_replacement *file = &draft->file;
    if (file->exists && draft->mode == CTDC_APPEND)
        lock_if_unchanged(scope, file);
    const char *failure =
        ctd_replacement_finish(file, file->exists || draft->mode == CTDC_OVERWRITE);
    if (failure && errno == EEXIST)
        ctd_scope_fail(scope, CTDC_FAILED, "was created by someone else during the run");
    require(scope, failure);
}
