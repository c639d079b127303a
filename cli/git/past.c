/* Compiles a copy of the revision's headers, with every path of the flags led into that copy. */
#include "cli/git/past.h"

#include "cli/base/program.h"
#include "cli/git/revision.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct inputs {
    struct words files;   /* that are read first, in the working tree */
    struct words folders; /* that are searched, likewise */
    struct words flags;   /* for the copy */
};

static const char *folder_in_copy(const struct revision *revision, const char *path,
                                  struct inputs *inputs)
{
    add_word(&inputs->folders, path);
    return path_in_copy(revision, path);
}

/* A name that is no file here is searched for, as in a directive. */
static const char *file_in_copy(const struct revision *revision, const char *path,
                                struct inputs *inputs)
{
    add_word(&inputs->files, path);
    return access(path, F_OK) ? path : path_in_copy(revision, path);
}

static void redirect_flags(const struct revision *revision, const struct words *flags,
                           struct inputs *inputs)
{
    static const struct {
        const char *option;
        const char *(*redirect)(const struct revision *, const char *, struct inputs *);
    } takers[] = {
        {"-I", folder_in_copy},
        {"-iquote", folder_in_copy},
        {"-isystem", folder_in_copy},
        {"-idirafter", folder_in_copy},
        {"--include-directory=", folder_in_copy},
        {"-include", file_in_copy},
        {"-imacros", file_in_copy},
        {"--include=", file_in_copy},
    };
    for (uint32_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        size_t taker = 0;
        while (taker < CTD_COUNT_OF(takers) &&
               strncmp(flag, takers[taker].option, strlen(takers[taker].option)) != 0)
            taker++;
        const char *path =
            taker < CTD_COUNT_OF(takers) ? flag + strlen(takers[taker].option) : NULL;
        if (path && !*path)
            path = i + 1 < flags->count ? flags->items[++i] : NULL;
        add_word(&inputs->flags, path ? ctd_format(program_arena, "%s%s", takers[taker].option,
                                                   takers[taker].redirect(revision, path, inputs))
                                      : flag);
    }
}

/* The one file of that name which the revision has and the working tree lacks; or NULL. */
static const char *former_path(const struct revision *revision, const char *file)
{
    const char *former = NULL;
    for (uint32_t i = 0; i < revision->paths.count; i++) {
        if (strcmp(basename(revision->paths.items[i]), basename(file)) != 0)
            continue;
        const char *path =
            ctd_format(program_arena, "%s/%s", revision->top, revision->paths.items[i]);
        if (!access(path, F_OK))
            continue;
        if (former)
            return NULL;
        former = path;
    }
    return former;
}

/* If src/acme/io.h is now include/acme/io.h, then the revision's directives start from src. */
static const char *former_root(const char *former, const char *file)
{
    const char *root_end = former + strlen(former);
    const char *now = file + strlen(file);
    for (const char *at = root_end; at > former && now > file && *--at == *--now;)
        root_end = *at == '/' ? at : root_end;
    return ctd_copy_text(program_arena, former, (size_t)(root_end - former));
}

/* Returns the given files, each at the path that it has in the revision. */
static struct words follow_moves(struct past *past, const struct words *files, struct words *flags)
{
    const struct revision *revision = past->revision;
    struct words paths = {0};
    for (uint32_t i = 0; i < files->count; i++) {
        const char *file = files->items[i];
        const char *former =
            access(file, F_OK) || revision_has(revision, file) ? NULL : former_path(revision, file);
        if (former && !is_ignored(revision, file)) {
            add_word(&past->moved_files, path_below(revision->top, former));
            add_word(flags,
                     ctd_format(program_arena, "-I%s", former_root(former, real_path(file))));
            file = former;
        }
        add_word(&paths, file);
    }
    return paths;
}

/* Returns those of the files that the old side is to read. */
static struct words sort_files(struct past *past, const struct words *files,
                               const struct words *old_paths)
{
    const struct revision *revision = past->revision;
    struct words old_files = {0};
    bool has_history = false;
    for (uint32_t i = 0; i < files->count; i++) {
        const char *file = files->items[i];
        struct stat status;
        const bool is_there = !stat(file, &status);
        const bool was_there = revision_has(revision, old_paths->items[i]);
        if (is_there && S_ISDIR(status.st_mode))
            fail("'%s' is a directory; name the headers in it", file);
        if (!is_there && !was_there)
            fail("'%s' is neither in the working tree nor in '%s'", file, revision->name);
        has_history |= was_there;
        add_word(is_there ? &past->current_files : &past->lost_files, file);
        const bool is_shared = !was_there && (!path_below(revision->top, real_path(file)) ||
                                              is_ignored(revision, file));
        add_word(was_there || is_shared ? &old_files : &past->new_files, old_paths->items[i]);
    }
    if (!has_history)
        fail("'%s' is not in '%s', so there is nothing to compare it with. If the build generates "
             "it, use 'ctdc lock --interface'",
             files->items[0], revision->name);
    if (!past->current_files.count)
        fail("'%s' is in '%s', but not in the working tree", files->items[0], revision->name);
    return old_files;
}

/* A path that escaped the copy would compare the working tree with itself. */
static void account_for_files(struct past *past)
{
    const struct revision *revision = past->revision;
    for (uint32_t i = 0; i < past->headers.files.count; i++) {
        const char *path = real_path(past->headers.files.items[i]);
        const char *copied = path_below(revision->copy, path);
        if (copied && has_word(&revision->borrowed, copied))
            add_word(&past->borrowed, copied);
        if (!copied && revision_has(revision, path))
            fail("the headers of '%s' reach '%s' in the working tree; lead the compiler to it with "
                 "-I",
                 revision->name, path_below(revision->top, path));
    }
}

static void find_vanished(struct past *past)
{
    const struct revision *revision = past->revision;
    const struct scope *scope = past->headers.scope;
    for (uint32_t i = 0; i < revision->paths.count; i++) {
        const char *path = revision->paths.items[i];
        const char *suffix = strrchr(path, '.');
        if (!suffix || strcmp(suffix, ".h") != 0)
            continue;
        const char *copy = ctd_format(program_arena, "%s/%s", revision->copy, path);
        if (has_word(&scope->folders,
                     ctd_copy_text(program_arena, copy, (size_t)(strrchr(copy, '/') - copy))) &&
            !has_word(&scope->taken, copy) && !has_word(&scope->files, copy) &&
            access(ctd_format(program_arena, "%s/%s", revision->top, path), F_OK))
            add_word(&past->vanished, path);
    }
}

static struct words paths_in_copy(const struct revision *revision, const struct words *paths)
{
    struct words copies = {0};
    for (uint32_t i = 0; i < paths->count; i++)
        add_word(&copies, path_in_copy(revision, paths->items[i]));
    return copies;
}

struct past load_past(const char *revision, const struct words *files, const struct words *flags,
                      const struct header_choice *choice)
{
    struct past past = {.revision = open_revision(revision, files->items[0])};
    struct words old_flags = {0};
    const struct words old_paths = follow_moves(&past, files, &old_flags);
    add_words(&old_flags, flags);
    const struct words old_files = sort_files(&past, files, &old_paths);
    struct inputs inputs = {0};
    add_words(&inputs.files, &old_files);
    redirect_flags(past.revision, &old_flags, &inputs);
    copy_headers(past.revision, &inputs.files, &inputs.folders);
    const struct words copies = paths_in_copy(past.revision, &old_files);
    const struct words given = paths_in_copy(past.revision, &old_paths);
    past.headers = load_headers(
        &(struct compilation){.files = &copies, .flags = &inputs.flags, .revision = revision},
        new_scope(&given, choice), NULL);
    account_for_files(&past);
    find_vanished(&past);
    return past;
}

struct source_place place_in_past(const struct past *past, const struct source_place *place)
{
    struct source_place found = *place;
    const char *below = place->file ? path_below(past->revision->copy, place->file) : NULL;
    found.file = below ? below : place->file;
    found.revision = below ? past->revision->name : NULL;
    return found;
}
