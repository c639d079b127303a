/* Compiles a copy of the revision's headers, with every path of the flags led into that copy. */
#include "cli/git/past.h"

#include "cli/base/paths.h"
#include "cli/sources/compiler.h"

#include <string.h>

enum {
    DEEPEST_RESPONSE = 20
};

static void expand_responses(struct words *expanded, struct words flags, int depth)
{
    FOR_EACH (flag, flags) {
        if (*flag == '@' && is_file(flag + 1) && depth < DEEPEST_RESPONSE) {
            expand_responses(expanded, split_words(read_file(flag + 1).bytes, flag), depth + 1);
        } else if (matches_pattern(flag, "-Wp,-[Ii]*")) {
            *expanded = both_words(*expanded, split_at(flag + strlen("-Wp,"), ","));
        } else {
            add_word(expanded, flag);
        }
    }
}

static struct words redirect_flags(struct revision *revision, struct words given)
{
    struct words flags = {0};
    struct words redirected = {0};
    expand_responses(&flags, given, 0);
    for (uint32_t i = 0; i < flags.count; i++) {
        const char *flag = flags.items[i];
        const char *option = NULL;
        FOR_EACH (taker, WORDS("-I", "-iquote", "-isystem", "-idirafter",
                               "--include-directory=", "-include", "-imacros", "--include="))
            option = strncmp(flag, taker, strlen(taker)) ? option : taker;
        const char *path = option ? flag + strlen(option) : NULL;
        if (path && !*path)
            path = i + 1 < flags.count ? flags.items[++i] : NULL;
        /* A file's name that leads nowhere from here is searched for, as in a directive. */
        if (path && (exists(path) || !matches_pattern(option, "@(-include|-imacros|--include=)")))
            path = path_in_copy(revision, path);
        add_word(&redirected, path ? formatted("%s%s", option, path) : flag);
    }
    return redirected;
}

/* The one file of that name which the revision has and the working tree lacks; or NULL. */
static const char *former_path(const struct revision *revision, const char *file)
{
    const char *former = NULL;
    FOR_EACH (listed, revision->copy.paths) {
        if (strcmp(basename(listed), basename(file)) != 0)
            continue;
        const char *path = join_path(revision->repository.top, listed);
        if (exists(path))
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
    return text_between(former, root_end);
}

/* Returns the given files, each at the path that it has in the revision. */
static struct words follow_moves(struct past *past, const struct words *files, struct words *flags)
{
    const struct revision *revision = past->revision;
    struct words paths = {0};
    FOR_EACH (file, *files) {
        const char *former =
            !exists(file) || revision_has(revision, file) ? NULL : former_path(revision, file);
        if (former && !is_ignored(revision, file)) {
            add_word(&past->moved_files, path_from_top(revision, former));
            add_word(flags, formatted("-I%s", former_root(former, real_path(file))));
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
        const bool is_there = exists(real_path(file)) && !link_target(real_path(file));
        const bool was_there = revision_has(revision, old_paths->items[i]);
        if (is_folder(file))
            fail("'%s' is a directory; name the headers in it", file);
        if (!is_there && !was_there)
            fail("'%s' is neither in the working tree nor in '%s'", file, revision->name);
        has_history |= was_there;
        add_word(is_there ? &past->current_files : &past->lost_files, file);
        const bool is_shared =
            !was_there &&
            (!path_below(revision->repository.top, real_path(file)) || is_ignored(revision, file));
        add_word(was_there || is_shared ? &old_files : &past->new_files, old_paths->items[i]);
    }
    if (!has_history)
        fail("'%s' is not in '%s', so there is nothing to compare it with. If the build generates "
             "it, name no files, so that each side is built",
             files->items[0], revision->name);
    if (!past->current_files.count)
        fail("'%s' is in '%s', but not in the working tree", files->items[0], revision->name);
    return old_files;
}

static struct words paths_in_copy(struct revision *revision, struct words paths)
{
    struct words copies = {0};
    FOR_EACH (path, paths)
        add_word(&copies, path_in_copy(revision, path));
    return copies;
}

static bool compiles_with(struct compilation compilation, const char *header)
{
    const struct words files = both_words(*compilation.files, WORDS(header));
    compilation.files = &files;
    return try_files(&compilation, "").succeeded;
}

/* Without the submodule, the compiler would only say that a header is missing. */
static void require_submodules(const struct revision *revision, const struct compilation *old,
                               const struct words *files)
{
    const struct words *missing = &revision->copy.missing;
    bool is_needed = false;
    FOR_EACH (submodule, *missing)
        FOR_EACH (file, *files)
            is_needed |=
                path_below(join_path(revision->repository.top, submodule), real_path(file)) != NULL;
    if (is_needed || (old && missing->count && !try_files(old, "").succeeded))
        fail("this clone lacks what '%s' has in the submodule %s; run 'git submodule update "
             "--init' and 'git submodule foreach git fetch'",
             revision->name, names_text(missing));
}

/* A header that lies among the library's sources, or is named as private, may be nobody's
 * business. */
static bool is_public(const char *header)
{
    FOR_EACH (name, names_in(folder_of(header)))
        if (is_source_file(name))
            return false;
    return !matches_pattern(basename(header), "*@(priv|intern|impl)*");
}

/* Sorts the revision's headers in the named folders that are gone or changed, and that it did not
 * read. Returns the public ones among those that are gone, in the copy. */
static struct words sort_unread(struct past *past)
{
    struct revision *revision = past->revision;
    const struct scope *scope = past->headers.scope;
    struct ctd_map read = {.arena = program_arena};
    struct words deleted = {0};
    FOR_EACH (path, past->read)
        ctd_map_add_name(&read, path, past);
    FOR_EACH (path, revision->copy.paths) {
        if (!is_header(path))
            continue;
        const char *was = join_path(revision->copy.folder, path);
        const char *now = join_path(revision->repository.top, path);
        bool is_below = false;
        /* Below the top lies the whole project, with its tests and what it vendors. */
        FOR_EACH (folder, scope->folders)
            is_below |= path_below(folder, was) &&
                        (strcmp(folder, revision->copy.folder) != 0 || !strchr(path, '/'));
        if (!is_below || !may_choose(scope->choice, was) || !is_copied_file(revision, was) ||
            ctd_map_get_name(&read, real_path(was)) || same_contents(was, now))
            continue;
        if (!is_file(now) && is_public(was))
            add_word(&deleted, was);
        else
            add_word(is_file(now) ? &past->unreached : &past->vanished, path);
    }
    return deleted;
}

/* What a deleted header declared may have moved to one beside it that nothing reaches either. */
static void add_heirs(struct past *past, const char *path, const struct words *flags)
{
    const struct revision *revision = past->revision;
    const struct compilation now = {.files = &past->current_files, .flags = flags};
    FOR_EACH (name, names_in(join_path(revision->repository.top, folder_of(path)))) {
        const char *below = join_path(folder_of(path), name);
        const char *heir = resolve_path(revision->repository.top, below);
        if (is_header(heir) && is_file(heir) &&
            !same_contents(heir, join_path(revision->copy.folder, below)) &&
            !has_word(&past->current_files, heir) && compiles_with(now, heir))
            add_word(&past->current_files, heir);
    }
}

static void note_shared_and_deleted(struct past *past)
{
    const struct revision *revision = past->revision;
    FOR_EACH (path, past->read) {
        const char *borrowed = path_below(revision->repository.top, path);
        const char *copied = path_below(revision->copy.folder, path);
        if (borrowed && !copied && strcmp(basename(path), "ctdc.h") != 0)
            add_new_word(&past->borrowed, borrowed);
        if (copied && !past->moved_files.count && has_word(&past->headers.scope->files, path) &&
            !exists(join_path(revision->repository.top, copied)))
            add_new_word(&past->deleted_headers, copied);
    }
}

static void take_headers(struct past *past, struct headers headers)
{
    past->headers = headers;
    past->read.count = 0;
    FOR_EACH (file, headers.files)
        add_word(&past->read, real_path(file));
}

/* In a copy with stand-ins, it gives up at anything that one may have caused. */
static bool read_past(struct past *past, const struct words *files, const struct words *flags,
                      const struct header_choice *choice, struct head_start *other)
{
    struct revision *revision = past->revision;
    const bool has_stand_ins = revision->copy.is_wanted;
    struct words old_flags = {0};
    require_submodules(revision, NULL, files);
    const struct words old_paths = follow_moves(past, files, &old_flags);
    struct words copies = paths_in_copy(revision, sort_files(past, files, &old_paths));
    struct words given = paths_in_copy(revision, old_paths);
    const struct words compiler = redirect_flags(revision, default_compiler());
    old_flags = redirect_flags(revision, both_words(old_flags, *flags));
    lend_untracked(revision);

    const struct compilation old = {
        .files = &copies, .flags = &old_flags, .revision = revision->name, .compiler = &compiler};
    if (has_stand_ins) {
        struct head_start *start = start_headers(&old, new_scope(&given, choice));
        if (other)
            await_headers(other);
        if (!await_headers(start))
            return false;
        take_headers(past, *await_headers(start));
    } else {
        require_submodules(revision, &old, files);
        take_headers(past, load_headers(&old, new_scope(&given, choice), NULL));
    }
    const struct words deleted = sort_unread(past);
    if (has_stand_ins && deleted.count)
        return false;
    FOR_EACH (header, deleted) {
        const char *path = path_below(revision->copy.folder, header);
        if (!compiles_with(old, header)) {
            add_word(&past->vanished, path);
            continue;
        }
        add_word(&copies, header);
        add_word(&given, header);
        add_word(&past->lost_files, path);
        add_heirs(past, path, flags);
    }
    if (deleted.count)
        take_headers(past, load_headers(&old, new_scope(&given, choice), NULL));
    refuse_stale_headers(revision, &past->read);
    return !has_stand_ins || !revision->falls_short;
}

struct past load_past(const char *name, const struct words *files, const struct words *flags,
                      const struct header_choice *choice, struct head_start *other)
{
    struct past past = {.revision = open_revision(name, files->items[0], false)};
    if (!read_past(&past, files, flags, choice, other)) {
        past = (struct past){.revision = open_revision(name, files->items[0], true)};
        read_past(&past, files, flags, choice, NULL);
    }
    note_shared_and_deleted(&past);
    return past;
}

struct source_place place_in_past(const void *past, struct source_place place)
{
    const struct revision *revision = ((const struct past *)past)->revision;
    const char *below = path_below(revision->copy.folder, place.file);
    if (below) {
        place.file = below;
        place.revision = revision->name;
    }
    return place;
}
