/* Links are made last, so nothing is written through one, and each is made to lead into the folder,
 * so nothing is read from outside through one. */
#include "cli/packages/tree.h"

#include "cli/base/paths.h"
#include "cli/base/process.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum {
    MOST_GIB = 8,
    MOST_ENTRIES = 500000,
    CHUNK = 1 << 16,
};

#define SUFFIXES "*.@(deb|ddeb|udeb|rpm|conda|zip|tar|tar.@(gz|bz2|xz|zst)|tgz|tbz2|txz)"
#define PAYLOAD "@(data.tar?(.*)|pkg-*.tar.zst)"
#define OF_NO_USE "@(*.a|?(*/)share/@(doc|man|info|locale)/*)"

struct unpacking {
    const char *folder;
    const char *package;
    int64_t bytes;
    uint32_t entries;
    struct words links;
    struct words targets;
};

/* The bytes of a package, or of an entry of one. */
struct feed {
    gzFile file; /* since libarchive does not verify gzip's checksum */
    struct archive *outer;
    char bytes[CHUNK];
};

static la_ssize_t read_feed(struct archive *archive, void *context, const void **bytes)
{
    struct feed *feed = context;
    int error = 0;
    const la_ssize_t length = feed->outer ? archive_read_data(feed->outer, feed->bytes, CHUNK)
                                          : gzread(feed->file, feed->bytes, CHUNK);
    const char *cause =
        feed->outer ? archive_error_string(feed->outer) : gzerror(feed->file, &error);
    *bytes = feed->bytes;
    if (length >= 0 && !error)
        return length;
    archive_set_error(archive, EIO, "%s",
                      cause && strchr(cause, ':') ? strrchr(cause, ':') + 2 : cause);
    return -1;
}

/* Asking for all filters would let libarchive start other programs. */
static struct archive *new_reader(void)
{
    struct archive *archive = archive_read_new();
    if (!archive)
        fail("out of memory");
    archive_read_support_filter_rpm(archive);
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_lzma(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_support_format_ar(archive);
    archive_read_support_format_cpio(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_zip(archive);
    return archive;
}

static bool is_ar(struct archive *archive)
{
    return (archive_format(archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_AR;
}

bool is_package(const char *path)
{
    if (matches_pattern(path, SUFFIXES) || !is_file(path))
        return matches_pattern(path, SUFFIXES);
    struct archive *archive = new_reader();
    struct archive_entry *entry;
    const bool is = !archive_read_open_filename(archive, path, CHUNK) &&
                    !archive_read_next_header(archive, &entry) &&
                    (!is_ar(archive) || !strcmp(archive_entry_pathname(entry), "debian-binary"));
    archive_read_free(archive);
    return is;
}

static _Noreturn void fail_as_damaged(const struct unpacking *unpacking, struct archive *archive)
{
    const char *cause = archive_error_string(archive);
    fail("'%s' is damaged, or is no package or tarball: %s", unpacking->package,
         cause ? cause : "it ends too soon");
}

static void count_bytes(struct unpacking *unpacking, int64_t bytes)
{
    if (bytes > ((int64_t)MOST_GIB << 30) - unpacking->bytes || unpacking->entries > MOST_ENTRIES)
        fail("'%s' would unpack to more than %d GiB or %d files; unpack it yourself, and name the "
             "folder",
             unpacking->package, MOST_GIB, MOST_ENTRIES);
    unpacking->bytes += bytes;
}

/* Where a path lies, when the folder is taken for the root. */
static const char *inside(const struct unpacking *unpacking, const char *path)
{
    struct words kept = {0};
    struct ctd_text whole = {.arena = program_arena};
    FOR_EACH (name, split_at(path, "/"))
        if (!strcmp(name, ".."))
            kept.count -= kept.count > 0;
        else if (strcmp(name, ".") != 0)
            add_word(&kept, name);
    ctd_text_puts(&whole, unpacking->folder);
    for (uint32_t i = 0; i < kept.count; i++)
        ctd_text_printf(&whole, "/%s", kept.items[i]);
    return whole.bytes;
}

static void write_entry(struct unpacking *unpacking, struct archive *archive, const char *path,
                        int64_t announced)
{
    static char bytes[CHUNK];
    FILE *file = fopen(path, "wbe");
    la_ssize_t length = 0;
    while (file && (length = archive_read_data(archive, bytes, CHUNK)) > 0 &&
           fwrite(bytes, (size_t)length, 1, file)) {
        count_bytes(unpacking, length > announced ? length - announced : 0);
        announced -= length > announced ? announced : length;
    }
    if (length < 0)
        fail_as_damaged(unpacking, archive);
    if (!file || length || fclose(file))
        fail("cannot unpack '%s' of '%s': %s", path_below(unpacking->folder, path),
             unpacking->package, strerror(errno));
}

static void take_entry(struct unpacking *unpacking, struct archive *archive,
                       struct archive_entry *entry, const char *name)
{
    const char *original = archive_entry_hardlink(entry);
    const char *target = archive_entry_symlink(entry);
    const int64_t size = archive_entry_size(entry);
    if (strlen(name) >= PATH_MAX || matches_pattern(name, "?(*/)..?(/*)"))
        fail("'%s' has a path that leads out of its folder: '%s'", unpacking->package, name);
    const char *path = inside(unpacking, name);
    unpacking->entries++;
    count_bytes(unpacking, size);
    if ((!original && !target && archive_entry_filetype(entry) != AE_IFREG) ||
        matches_pattern(name, OF_NO_USE) || !strcmp(path, unpacking->folder))
        return;
    make_folder(folder_of(path));
    if (target) {
        add_word(&unpacking->links, path);
        add_word(&unpacking->targets,
                 inside(unpacking, *target == '/' ? target : join_path(folder_of(name), target)));
    } else if (!original || (!link(inside(unpacking, original), path) && size)) {
        /* In an RPM, the last of a file's names brings its bytes. */
        write_entry(unpacking, archive, path, size);
    }
}

/* A .deb and a .conda wrap the tarball that holds their files. */
static void take_archive(struct unpacking *unpacking, struct feed *feed)
{
    struct archive *archive = new_reader();
    struct archive_entry *entry;
    const void *rest;
    bool lacks_payload = false;
    int status = archive_read_open(archive, feed, NULL, read_feed, NULL);
    while (status == ARCHIVE_OK || status == ARCHIVE_WARN) {
        status = archive_read_next_header(archive, &entry);
        const char *name =
            status == ARCHIVE_OK || status == ARCHIVE_WARN ? archive_entry_pathname(entry) : NULL;
        if (name && !feed->outer && matches_pattern(name, PAYLOAD))
            take_archive(unpacking, &(struct feed){.outer = archive});
        else if (name)
            take_entry(unpacking, archive, entry, name);
        lacks_payload =
            name ? is_ar(archive) && !matches_pattern(name, "@(" PAYLOAD "|_*)") : lacks_payload;
    }
    la_ssize_t length = status == ARCHIVE_EOF && !lacks_payload ? 1 : -1;
    while (length > 0 && (length = read_feed(archive, feed, &rest)) > 0)
        count_bytes(unpacking, length);
    if (length)
        fail_as_damaged(unpacking, archive);
    archive_read_free(archive);
}

const char *unpack(const struct words *packages)
{
    struct unpacking unpacking = {.folder = temporary_folder(NULL)};
    FOR_EACH (package, *packages) {
        struct feed feed = {.file = gzopen(package, "rbe")};
        unpacking.package = package;
        if (!feed.file)
            fail("cannot read '%s': %s", unpacking.package, strerror(errno));
        take_archive(&unpacking, &feed);
        gzclose(feed.file);
    }
    for (uint32_t i = 0; i < unpacking.links.count; i++)
        if (symlink(unpacking.targets.items[i], unpacking.links.items[i]) && errno != EEXIST)
            fail("cannot unpack the link '%s': %s",
                 path_below(unpacking.folder, unpacking.links.items[i]), strerror(errno));
    return unpacking.folder;
}
