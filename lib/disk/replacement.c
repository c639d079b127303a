/* Replacing a file: see replacement.h. */
#include "disk/replacement.h"

#include "core/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/xattr.h>
#include <unistd.h>

#define MOST_LINKS 40
#define ACL "system.posix_acl_access"
#define MOST_ACL_BYTES (1 << 16)

void (*ctd_on_draft)(const char *path);

static const char *beside(struct ctd_arena *arena, const char *path, const char *name)
{
    const char *slash = *name == '/' ? NULL : strrchr(path, '/');
    return ctd_format(arena, "%.*s%s", slash ? (int)(slash + 1 - path) : 0, path, name);
}

/* Such a link stands for an open file. Whoever opened it would never see a replacement. */
static bool is_descriptor(const struct stat *link)
{
    struct stat descriptors;
    return !stat("/dev/fd", &descriptors) && descriptors.st_dev == link->st_dev;
}

const char *ctd_replacement_find(struct ctd_replacement *replacement, struct ctd_arena *arena,
                                 const char *path)
{
    *replacement = (struct ctd_replacement){.arena = arena, .destination = path, .descriptor = -1};
    for (int links = 0; links < MOST_LINKS; links++) {
        replacement->exists = !lstat(replacement->destination, &replacement->old);
        if (!replacement->exists)
            return errno == ENOENT ? NULL : "write it";
        if (!S_ISLNK(replacement->old.st_mode) || is_descriptor(&replacement->old))
            return NULL;
        char target[PATH_MAX] = "";
        if (readlink(replacement->destination, target, sizeof target - 1) < 0)
            return "follow its link";
        replacement->destination = beside(arena, replacement->destination, target);
    }
    errno = ELOOP;
    return "follow its link";
}

bool ctd_replacement_is_possible(const struct ctd_replacement *replacement)
{
    return !replacement->exists || S_ISREG(replacement->old.st_mode);
}

static const char *descriptor_path(const struct ctd_replacement *replacement)
{
    return ctd_format(replacement->arena, "/proc/self/fd/%d", replacement->descriptor);
}

/* A replacement is private until it has the old permissions. */
static mode_t first_mode(const struct ctd_replacement *replacement)
{
    return replacement->exists ? 0600 : 0666;
}

/* Gives the draft a name, and makes it if it is not open. mkstemp would ignore the umask. */
static const char *name_draft(struct ctd_replacement *replacement)
{
    struct ctd_arena *arena = replacement->arena;
    for (unsigned attempt = 0; !replacement->draft; attempt++) {
        const char *path = beside(arena, replacement->destination,
                                  ctd_format(arena, ".ctdc-%ld-%u.tmp", (long)getpid(), attempt));
        if (ctd_on_draft)
            ctd_on_draft(path);
        const int result =
            replacement->descriptor >= 0
                ? linkat(AT_FDCWD, descriptor_path(replacement), AT_FDCWD, path, AT_SYMLINK_FOLLOW)
                : (replacement->descriptor =
                       open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, first_mode(replacement)));
        if (result >= 0)
            replacement->draft = path;
        else if (errno != EEXIST)
            return "write in its folder";
    }
    return NULL;
}

/* A draft with no name goes with the process, however that ends. */
const char *ctd_replacement_begin(struct ctd_replacement *replacement)
{
    if (!ctd_on_draft && !access("/proc/self/fd", F_OK))
        replacement->descriptor = open(beside(replacement->arena, replacement->destination, "."),
                                       O_RDWR | O_TMPFILE | O_CLOEXEC, first_mode(replacement));
    return replacement->descriptor >= 0 ? NULL : name_draft(replacement);
}

bool ctd_write_all(int descriptor, const void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        const ssize_t written = write(descriptor, (const char *)bytes + done, length - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

const char *ctd_replacement_add(const struct ctd_replacement *replacement, const void *bytes,
                                size_t length)
{
    return ctd_write_all(replacement->descriptor, bytes, length) ? NULL : "write it";
}

static const char *keep_access(const struct ctd_replacement *replacement)
{
    const int draft = replacement->descriptor;
    const struct stat *old = &replacement->old;
    char *acl = ctd_alloc_raw(replacement->arena, MOST_ACL_BYTES, 1);
    const ssize_t acl_size = getxattr(replacement->destination, ACL, acl, MOST_ACL_BYTES);
    /* Only root may give a file away. The group may change if that gives and takes no right. */
    const bool group_matters = acl_size > 0 || ((old->st_mode >> 3) ^ old->st_mode) & S_IRWXO;
    if (fchown(draft, old->st_uid, old->st_gid) && fchown(draft, (uid_t)-1, old->st_gid) &&
        group_matters)
        return "keep its group";
    /* The draft may have inherited an ACL from the folder. */
    if (acl_size <= 0)
        (void)fremovexattr(draft, ACL);
    else if (fsetxattr(draft, ACL, acl, (size_t)acl_size, 0))
        return "keep its ACL";
    return fchmod(draft, old->st_mode & 0777) ? "keep its permissions" : NULL;
}

const char *ctd_replacement_finish(struct ctd_replacement *replacement, bool may_overwrite)
{
    const char *folder = beside(replacement->arena, replacement->destination, ".");
    const char *failure = fsync(replacement->descriptor) ? "write it" : name_draft(replacement);
    if (!failure && replacement->exists)
        failure = keep_access(replacement);
    if (failure)
        return failure;
    /* Unlike rename, link refuses a name that is taken. Some disks have no links. */
    if (may_overwrite || link(replacement->draft, replacement->destination)) {
        if ((!may_overwrite && errno == EEXIST) ||
            rename(replacement->draft, replacement->destination))
            return "put it in place";
        replacement->draft = NULL;
    }
    /* It is in place now, so a folder that cannot be synced is no failure. */
    const int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        (void)fsync(descriptor);
        (void)close(descriptor);
    }
    return NULL;
}

void ctd_replacement_end(struct ctd_replacement *replacement)
{
    if (replacement->draft)
        (void)unlink(replacement->draft);
    if (replacement->arena && replacement->descriptor >= 0)
        (void)close(replacement->descriptor);
}
