/* A repository may hold thousands of files, and a check needs a few. So this copies each file whose
 * name appears in a directive of one that it has copied, whatever conditions are around it. */
#include "cli/git/revision.h"

#include "cli/base/process.h"
#include "cli/base/program.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct revision_file {
    const char *path;
    const char *object;
    const char *link_target; /* of a symbolic link, once it is read */
    bool is_link;
    bool is_queued;
    struct revision_file *namesake;
    struct revision_file *next_link;
    struct revision_file *next_queued;
};

struct copier {
    struct revision *revision;
    const struct words *folders;
    struct revision_file *queue;
};

struct answer {
    bool succeeded;
    struct contents output;
    const char *complaint;
};

/* `arguments` ends with NULL. */
static struct answer git(const char *folder, const char *input, const char *const *arguments)
{
    struct words command = {0};
    const struct streams streams = {temporary_file(input), temporary_file(""), temporary_file("")};
    add_word(&command, "git");
    add_word(&command, "-C");
    add_word(&command, folder);
    while (*arguments)
        add_word(&command, *arguments++);
    const bool succeeded = run_program("the program", &command, streams);
    const char *errors = take_contents(streams.errors).bytes;
    fclose(streams.input);
    return (struct answer){succeeded, take_contents(streams.output),
                           ctd_copy_text(program_arena, errors, strcspn(errors, "\n"))};
}

static const char *copy_to_remove;

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

static void remove_copy(void)
{
    nftw(copy_to_remove, remove_one, FOPEN_MAX, FTW_DEPTH | FTW_PHYS);
}

static const char *make_copy_folder(void)
{
    const char *folder = getenv("TMPDIR");
    struct ctd_text path = {.arena = program_arena};
    ctd_text_printf(&path, "%s/ctdc-XXXXXX", folder && *folder ? folder : P_tmpdir);
    if (!mkdtemp(path.bytes))
        fail("cannot make the temporary folder '%s': %s", path.bytes, strerror(errno));
    copy_to_remove = real_path(path.bytes);
    atexit(remove_copy);
    return copy_to_remove;
}

/* Each line is "MODE TYPE OBJECT\tPATH", and ends in a NUL. */
static void index_files(struct revision *revision, struct contents listing)
{
    for (const char *line = listing.bytes; line < listing.bytes + listing.length;
         line += strlen(line) + 1) {
        const char *path = strchr(line, '\t') + 1;
        if (strncmp(strchr(line, ' '), " blob ", strlen(" blob ")) != 0 || strstr(path, "../"))
            continue;
        struct revision_file *file = ctd_alloc(program_arena, 1, sizeof *file);
        file->path = path;
        file->object = strchr(line, ' ') + strlen(" blob ");
        file->is_link = !strncmp(line, "12", 2);
        ctd_map_add_name(&revision->by_path, path, file);
        add_word(&revision->paths, path);
        struct revision_file *first =
            ctd_map_add_name(&revision->by_base_name, basename(path), file);
        if (first) {
            file->namesake = first->namesake;
            first->namesake = file;
        }
        if (file->is_link) {
            file->next_link = revision->links;
            revision->links = file;
        }
    }
}

static const char *existing_folder_of(const char *file)
{
    char *folder = ctd_copy_text(program_arena, real_path(file), strlen(real_path(file)));
    do
        *strrchr(folder, '/') = '\0';
    while (*folder && access(folder, F_OK));
    return *folder ? folder : "/";
}

struct revision *open_revision(const char *name, const char *file)
{
    struct revision *revision = ctd_alloc(program_arena, 1, sizeof *revision);
    const struct answer place =
        git(existing_folder_of(file), "",
            (const char *[]){"rev-parse", "--is-shallow-repository", "--show-toplevel", NULL});
    if (!place.succeeded)
        fail("'%s' is not in a git repository (%s); without one, use 'ctdc lock --interface'", file,
             place.complaint);
    const char *top = strchr(place.output.bytes, '\n') + 1;
    revision->name = name;
    revision->top = real_path(ctd_copy_text(program_arena, top, strlen(top) - 1));
    revision->by_path.arena = revision->by_base_name.arena = program_arena;
    if (!*name || *name == '-')
        fail("'%s' is not the name of a revision", name);
    const struct answer listing =
        git(revision->top, "", (const char *[]){"ls-tree", "-r", "-z", "--full-tree", name, NULL});
    if (!listing.succeeded && *place.output.bytes == 't')
        fail("this shallow clone has no revision '%s'; get it with 'git fetch --unshallow --tags'",
             name);
    if (!listing.succeeded)
        fail("unknown revision '%s' (%s)", name, listing.complaint);
    index_files(revision, listing.output);
    revision->copy = make_copy_folder();
    return revision;
}

bool revision_has(const struct revision *revision, const char *path)
{
    const char *below = path_below(revision->top, real_path(path));
    return below && ctd_map_get_name(&revision->by_path, below);
}

bool is_ignored(const struct revision *revision, const char *path)
{
    return git(revision->top, "",
               (const char *[]){"check-ignore", "-q", "--", real_path(path), NULL})
        .succeeded;
}

const char *path_in_copy(const struct revision *revision, const char *path)
{
    const char *real = real_path(path);
    const char *below = strcmp(real, revision->top) ? path_below(revision->top, real) : ".";
    return below ? ctd_format(program_arena, "%s/%s", revision->copy, below) : path;
}

/* Returns the file's path in the copy, with the folders on the way made. */
static const char *make_way(const struct revision *revision, const char *path)
{
    struct ctd_text whole = {.arena = program_arena};
    ctd_text_printf(&whole, "%s/%s", revision->copy, path);
    for (char *slash = whole.bytes + strlen(revision->copy); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(whole.bytes, S_IRWXU);
        *slash = '/';
    }
    return whole.bytes;
}

static void queue(struct copier *copier, struct revision_file *file)
{
    if (file->is_queued)
        return;
    file->is_queued = true;
    file->next_queued = copier->queue;
    copier->queue = file;
}

static void store(struct copier *copier, const char *path, struct contents contents);

static void borrow(struct copier *copier, const char *path)
{
    struct revision *revision = copier->revision;
    struct stat status;
    if (stat(path, &status) || !S_ISREG(status.st_mode))
        return;
    const char *below = path_below(revision->top, real_path(path));
    if (!below || ctd_map_get_name(&revision->by_path, below) ||
        has_word(&revision->borrowed, below))
        return;
    add_word(&revision->borrowed, below);
    store(copier, below, read_file(path));
}

static void follow_name(struct copier *copier, const char *includer, const char *name)
{
    struct revision *revision = copier->revision;
    for (struct revision_file *file = ctd_map_get_name(&revision->by_base_name, basename(name));
         file; file = file->namesake)
        queue(copier, file);
    borrow(copier, ctd_format(program_arena, "%s/%.*s%s", revision->top,
                              (int)(basename(includer) - includer), includer, name));
    for (uint32_t i = 0; i < copier->folders->count; i++)
        borrow(copier, ctd_format(program_arena, "%s/%s", copier->folders->items[i], name));
}

/* A macro may hold the name, so every directive counts. */
static void follow_directives(struct copier *copier, const char *path, struct contents contents)
{
    const char *end = contents.bytes + contents.length;
    for (const char *at = contents.bytes; (at = memchr(at, '#', (size_t)(end - at)));) {
        for (at++; at < end && (*at != '\n' || at[-1] == '\\'); at++) {
            const size_t length = *at == '"' || *at == '<' ? strcspn(at + 1, "\">\n") : 0;
            if (!length || at + 1 + length >= end || at[1 + length] == '\n' || strchr(" <=", at[1]))
                continue;
            follow_name(copier, path, ctd_copy_text(program_arena, at + 1, length));
            at += length + 1;
        }
    }
}

static void store(struct copier *copier, const char *path, struct contents contents)
{
    const char *destination = make_way(copier->revision, path);
    FILE *stream = fopen(destination, "wbx");
    if (!stream || fwrite(contents.bytes, 1, contents.length, stream) < contents.length ||
        fclose(stream))
        fail("cannot write '%s': %s", destination, strerror(errno));
    follow_directives(copier, path, contents);
}

/* git answers each object with "OBJECT blob SIZE", a line break, its bytes and another. */
static void copy_queued(struct copier *copier)
{
    const struct revision *revision = copier->revision;
    struct revision_file *const first = copier->queue;
    struct ctd_text objects = {.arena = program_arena};
    copier->queue = NULL;
    for (const struct revision_file *file = first; file; file = file->next_queued)
        ctd_text_printf(&objects, "%.*s\n", (int)strcspn(file->object, "\t"), file->object);
    const struct answer answer =
        git(revision->top, objects.bytes, (const char *[]){"cat-file", "--batch", NULL});
    const char *at = answer.output.bytes;
    for (struct revision_file *file = first; file; file = file->next_queued) {
        uint64_t size;
        at += strcspn(at, " ");
        const bool is_blob = answer.succeeded && !strncmp(at, " blob ", strlen(" blob "));
        at += is_blob ? strlen(" blob ") : 0;
        if (!is_blob || !ctd_read_number(&at, &size))
            fail("git cannot read '%s' of '%s' (%s)", file->path, revision->name, answer.complaint);
        if (file->is_link)
            file->link_target = ctd_copy_text(program_arena, at + 1, size);
        else
            store(copier, file->path, (struct contents){at + 1, size});
        if (file->is_link && strrchr(basename(file->link_target), '.'))
            follow_name(copier, file->path, file->link_target);
        at += size + 2;
    }
}

void copy_headers(struct revision *revision, const struct words *paths, const struct words *folders)
{
    struct copier copier = {revision, folders, NULL};
    for (struct revision_file *link = revision->links; link; link = link->next_link)
        queue(&copier, link);
    for (uint32_t i = 0; i < paths->count; i++) {
        const char *below = path_below(revision->top, real_path(paths->items[i]));
        struct revision_file *file = below ? ctd_map_get_name(&revision->by_path, below) : NULL;
        if (file)
            queue(&copier, file);
        else if (access(paths->items[i], F_OK))
            follow_name(&copier, "", paths->items[i]);
        else
            borrow(&copier, paths->items[i]);
    }
    while (copier.queue)
        copy_queued(&copier);
    /* Folders first and links last, so that nothing is written through a link. */
    for (const struct revision_file *link = revision->links; link; link = link->next_link)
        make_way(revision, link->path);
    for (const struct revision_file *link = revision->links; link; link = link->next_link)
        if (symlinkat(link->link_target, AT_FDCWD,
                      ctd_format(program_arena, "%s/%s", revision->copy, link->path)) &&
            errno != EEXIST)
            fail("cannot copy the link '%s': %s", link->path, strerror(errno));
}
