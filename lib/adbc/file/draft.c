/* Drafts of files: see draft.h. */
#include "adbc/file/draft.h"

#include "adbc/base/pending.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define PERMISSIONS 0777
#define COPY_SIZE (1 << 20)

static void release_draft(void *object)
{
    const struct ctd_draft *draft = object;
    if (draft->path)
        (void)unlink(draft->path);
    if (draft->descriptor >= 0)
        (void)close(draft->descriptor);
}

static void examine_destination(struct ctd_draft *draft)
{
    struct ctd_scope *scope = draft->scope;
    draft->replaces = !lstat(draft->destination, &draft->old);
    if (!draft->replaces) {
        if (errno != ENOENT)
            ctd_scope_fail_errno(scope, "write it");
        return;
    }
    if (draft->mode == CTDC_CREATE)
        ctd_destination_refuse_create(scope);
    draft->destination = realpath(draft->destination, ctd_alloc(&scope->arena, PATH_MAX, 1));
    if (!draft->destination || stat(draft->destination, &draft->old))
        ctd_scope_fail_errno(scope, "follow its link");
    if (!S_ISREG(draft->old.st_mode))
        ctd_scope_fail(scope, CTDC_INVALID, "is not a regular file, so it cannot be replaced");
    /* A rename would succeed whatever the file's own permissions say. */
    if (faccessat(AT_FDCWD, draft->destination, W_OK, AT_EACCESS))
        ctd_scope_fail_errno(scope, "write it");
}

struct ctd_draft *ctd_draft_new(struct ctd_scope *scope, const char *destination, ctdc_mode mode)
{
    struct ctd_draft *draft = ctd_scope_own(scope, sizeof *draft, release_draft);
    *draft = (struct ctd_draft){scope, destination, mode, .descriptor = -1};
    examine_destination(draft);
    draft->directory =
        dirname(ctd_copy_text(&scope->arena, draft->destination, strlen(draft->destination)));
    /* mkstemp would ignore the umask. A replacement is private until it has the old permissions. */
    for (unsigned attempt = 0; !draft->path; attempt++) {
        const char *path = ctd_format(&scope->arena, "%s/.ctdc-%ld-%u.tmp", draft->directory,
                                      (long)getpid(), attempt);
        draft->descriptor =
            open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, draft->replaces ? 0600 : 0666);
        if (draft->descriptor >= 0)
            draft->path = path;
        else if (errno != EEXIST)
            ctd_scope_fail_errno(scope, "write in its folder");
    }
    return draft;
}

void ctd_draft_add(struct ctd_draft *draft, const char *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        const ssize_t written = write(draft->descriptor, bytes + done, length - done);
        if (written < 0 && errno != EINTR)
            ctd_scope_fail_errno(draft->scope, "write it");
        done += written > 0 ? (size_t)written : 0;
    }
}

void ctd_draft_add_file(struct ctd_draft *draft, int descriptor)
{
    char *buffer = ctd_alloc_raw(&draft->scope->arena, COPY_SIZE, 1);
    ssize_t length;
    for (off_t at = 0; (length = pread(descriptor, buffer, COPY_SIZE, at)) > 0; at += length)
        ctd_draft_add(draft, buffer, (size_t)length);
    if (length < 0)
        ctd_scope_fail_errno(draft->scope, "read it");
}

/* Of two runs that append at once, the later would otherwise drop the rows of the earlier. */
static void lock_if_unchanged(const struct ctd_draft *draft)
{
    struct ctd_scope *scope = draft->scope;
    int *lock = ctd_scope_descriptor(scope);
    struct stat now;
    *lock = open(draft->destination, O_RDWR | O_CLOEXEC);
    if (*lock < 0 || flock(*lock, LOCK_EX) || stat(draft->destination, &now))
        ctd_scope_fail_errno(scope, "lock it");
    if (now.st_ino != draft->old.st_ino || now.st_size != draft->old.st_size ||
        now.st_mtim.tv_sec != draft->old.st_mtim.tv_sec ||
        now.st_mtim.tv_nsec != draft->old.st_mtim.tv_nsec)
        ctd_scope_fail(scope, CTDC_FAILED, "changed during the run, so nothing was appended");
}

/* Unlike rename, link refuses a destination that has appeared meanwhile. Some disks have none. */
static bool link_to_new_name(const struct ctd_draft *draft)
{
    if (!link(draft->path, draft->destination))
        return true;
    struct stat facts;
    if (!lstat(draft->destination, &facts))
        ctd_scope_fail(draft->scope, CTDC_FAILED, "was created by someone else during the run");
    return false;
}

void ctd_draft_publish(struct ctd_scope *scope, void *argument)
{
    struct ctd_draft *draft = argument;
    int *directory = ctd_scope_descriptor(scope);
    if (draft->replaces) {
        /* Only root may give a file away, so this is allowed to fail. */
        (void)!fchown(draft->descriptor, draft->old.st_uid, draft->old.st_gid);
        if (fchmod(draft->descriptor, draft->old.st_mode & PERMISSIONS))
            ctd_scope_fail_errno(scope, "keep its permissions");
    }
    if (fsync(draft->descriptor))
        ctd_scope_fail_errno(scope, "write it");
    if (draft->replaces && draft->mode == CTDC_APPEND)
        lock_if_unchanged(draft);
    if (draft->replaces || draft->mode == CTDC_OVERWRITE || !link_to_new_name(draft)) {
        if (rename(draft->path, draft->destination))
            ctd_scope_fail_errno(scope, "put it in place");
        draft->path = NULL;
    }
    /* It is published now, so a folder that cannot be synced is no failure. */
    *directory = open(draft->directory, O_RDONLY | O_CLOEXEC);
    if (*directory >= 0)
        (void)fsync(*directory);
}
