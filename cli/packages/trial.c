/* Each header is one line of a file, so the compiler's "included from" says which is to blame. */
#include "cli/packages/groups.h"

#include "cli/base/paths.h"
#include "cli/base/process.h"
#include "cli/git/revision.h"
#include "cli/sources/compiler.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_SUBFOLDERS = 32
};

void add_header(struct header_list *list, const struct tree_header *header)
{
    list->items = ctd_grow(program_arena, (void *)list->items, sizeof(struct tree_header *),
                           list->count, 1, &list->capacity);
    list->items[list->count++] = header;
}

static struct words system_folders(const struct words *flags)
{
    static struct ctd_map known;
    struct words *folders = entry_in(&known, joined_words(flags), sizeof *folders);
    if (!folders->count)
        FOR_EACH (line, split_at(try_text(both_words(WORDS("-v"), *flags), "").errors, "\n"))
            if (*line == ' ' && is_folder(line + 1))
                add_word(folders, line + 1);
    return *folders;
}

/* Whether the compiler would find a release of this header on the machine, by that name. */
static bool is_installed(const struct tree_header *header, const char *name,
                         const struct words *flags)
{
    FOR_EACH (folder, system_folders(flags))
        if (resembles(header->path, join_path(folder, name)))
            return true;
    return false;
}

/* A header that only the other release has may be installed on this machine too, and would be
 * found there. Returns a folder in which each such name is an error, or NULL. */
static const char *hide_installed(const struct tree *tree, const struct tree *other,
                                  const struct words *flags)
{
    const char *folder = NULL;
    for (uint32_t i = 0; i < other->count; i++) {
        const struct tree_header *header = &other->headers[i];
        if (counterpart_in(tree, header) || !is_installed(header, header->name, flags))
            continue;
        folder = folder ? folder : temporary_folder(NULL);
        make_folder(folder_of(join_path(folder, header->name)));
        write_file(join_path(folder, header->name), "#error this release has no such header\n");
    }
    return folder;
}

/* GCC would search a folder that -idirafter names again only after the system's. */
static bool is_searched(const struct tree *tree, const char *folder)
{
    FOR_EACH (searched, tree->folders)
        if (!strcmp(real_path(searched), real_path(folder)))
            return true;
    return false;
}

/* The machine may have acme-2/acme/io.h as acme/io.h, and both sides would read that. One namesake
 * shows nothing, and a folder that came first would then hide a header of the system's. */
static bool is_mostly_installed(const struct tree *tree, const char *folder,
                                const struct words *flags)
{
    int balance = 0;
    for (const struct tree_header *header = tree->headers; header < tree->headers + tree->count;
         header++)
        if (path_below(folder, header->path))
            balance += is_installed(header, path_below(folder, header->path), flags) ? 1 : -1;
    return balance > 0;
}

struct view view_of(const struct tree *tree, const struct tree *other, const struct words *flags)
{
    struct view view = {.tree = tree};
    const struct words rest = both_words(tree->flags, *flags);
    struct words subfolders = {0};
    struct words last = {0};
    FOR_EACH (folder, tree->folders) {
        add_word(&view.flags, formatted("-I%s", folder));
        FOR_EACH (name, names_in(folder)) {
            const char *subfolder = join_path(folder, name);
            if (is_folder(subfolder) && !is_searched(tree, subfolder))
                add_word(&subfolders, subfolder);
        }
    }
    /* Without a .pc file, nothing says that users pass -I for the library's own folder. */
    FOR_EACH (subfolder, subfolders)
        if (is_mostly_installed(tree, subfolder, &rest))
            add_word(&view.flags, formatted("-I%s", subfolder));
        else if (subfolders.count <= MOST_SUBFOLDERS)
            add_word(&last, formatted("-idirafter%s", subfolder));
    const char *hiding = hide_installed(tree, other, &rest);
    if (hiding)
        add_word(&view.flags, formatted("-I%s", hiding));
    view.flags = both_words(view.flags, both_words(rest, last));
    return view;
}

struct words flags_for(const struct view *view, enum manner manner)
{
    if (manner == AFTER_OTHERS)
        return both_words(WORDS("-includestdio.h", "-includestddef.h", "-includestdint.h",
                                "-includestdbool.h", "-includesys/types.h"),
                          view->flags);
    return both_words(manner == AS_CXX ? WORDS("-xc++") : (struct words){0}, view->flags);
}

/* The compiler's words, without the tree's temporary folder. */
static const char *error_in(const struct tree *tree, const char *line)
{
    if (strstr(line, "#error this release"))
        return "it includes a header that this release lacks";
    FOR_EACH (folder, tree->folders)
        if (path_below(folder, line))
            return path_below(folder, line);
    return line;
}

struct trial try_headers(const struct view *view, enum manner manner,
                         const struct header_list *list, uint32_t trusted)
{
    struct ctd_text text = {.arena = program_arena};
    const struct words flags =
        both_words(flags_for(view, manner), WORDS("-H", "-ftrack-macro-expansion=0"));
    FOR_EACH (header, *list)
        ctd_text_printf(&text,
                        strpbrk(header->path, "\"\r\n") ? "#error its name has a quote\n"
                                                        : "#include \"%s\"\n",
                        header->path);
    const struct answer answer = try_text(flags, ctd_text_string(&text));
    struct trial trial = {answer.succeeded, .blamed = UINT32_MAX, .error = "the compiler failed"};
    /* A link is read under the name of the file that it leads to. */
    FOR_EACH (header, *list)
        add_header(&trial.read, header);
    FOR_EACH (line, split_at(answer.errors, "\n")) {
        const char *from = strstr(line, "<stdin>:");
        const char *path = line + strspn(line, ".");
        if (path > line && *path == ' ') {
            const struct tree_header *header =
                answer.succeeded ? ctd_map_get_name(&view->tree->by_path, real_path(path + 1))
                                 : NULL;
            if (header)
                add_header(&trial.read, header);
        } else if (from) {
            trial.blamed = (uint32_t)strtoul(from + strlen("<stdin>:"), NULL, 10) - 1;
        }
        /* A later definition would hide a change to the earlier one. */
        const bool redefines = trial.blamed > trusted && trial.blamed < list->count &&
                               matches_pattern(line, "*: warning: ?*[\"'] redefined*");
        if (redefines || (!answer.succeeded && strstr(line, "error: "))) {
            trial.compiles = false;
            trial.error = error_in(view->tree, line);
            break;
        }
    }
    trial.blamed = trial.blamed < list->count ? trial.blamed : list->count - 1;
    trial.read.count = trial.compiles ? trial.read.count : 0;
    return trial;
}
