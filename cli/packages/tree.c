/* A tree may be rooted at "/", at its prefix or anywhere above, so only names tell what is what. */
#include "cli/packages/tree.h"

#include "cli/base/paths.h"
#include "cli/sources/library.h"

#include <stdlib.h>
#include <string.h>

#define NOT_INSTALLED_FOR_USE "?(*/)@(.git|share/doc|lib/debug|.debug|usr/src)/*"
/* No program links to these, and all that they export but their entry is their own affair. */
#define MODULE_OF_A_LANGUAGE "@(*/@(site|dist)-packages/!(lib*.so.*|*/lib*.so.*)|*/perl*/auto/*)"

struct contents_of_tree {
    struct words files;
    struct words pc_files;
    struct words include_folders;
};

const char *path_in_tree(const struct tree *tree, const char *path)
{
    FOR_EACH (root, tree->roots)
        if (path_below(root, path))
            return path_below(root, path);
    return NULL;
}

static void sort_file(struct tree *tree, struct contents_of_tree *contents, const char *root,
                      const char *below)
{
    const char *path = join_path(root, below);
    const char *start = strrchr(root, '/');
    const char *rest = path + (start - root);
    const char *debug = strstr(rest, "/lib/debug/");
    const char *include = strstr(rest, "/include/");
    if (debug && !tree->debug_folder)
        tree->debug_folder = text_between(path, debug + strlen("/lib/debug"));
    const char *target = link_target(path);
    /* A link from the root means the tree's own file, and would lead to this machine's. */
    if (target && *target == '/' && exists(join_path(root, target + 1)))
        return;
    if (matches_pattern(below, NOT_INSTALLED_FOR_USE) || !is_file(path))
        return;
    if (matches_pattern(below, "*.pc"))
        add_word(&contents->pc_files, path);
    else if (!matches_pattern(basename(path), "*.so?(.*)"))
        add_word(&contents->files, path);
    else if (!target && !matches_pattern(below, MODULE_OF_A_LANGUAGE) && is_shared_library(path))
        add_word(&tree->libraries, path);
    if (!include)
        return;
    const char *inner = include + strlen("/include/");
    if (matches_pattern(inner, "+([!/])-linux-+([!/])/*"))
        add_new_word(&contents->include_folders, text_between(path, strchr(inner, '/')));
    add_new_word(&contents->include_folders, text_between(path, inner - 1));
}

/* From the innermost folder that gives it a name of its own; NULL if it lies in none. */
static const char *name_of(const struct tree *tree, const struct ctd_map *taken, const char *path)
{
    const char *name = NULL;
    bool is_inside = false;
    FOR_EACH (folder, tree->folders) {
        const char *below = path_below(folder, path);
        is_inside |= below != NULL;
        if (below && !ctd_map_get_name(taken, below) && (!name || below > name))
            name = below;
    }
    return name || !is_inside ? name : path_in_tree(tree, path);
}

/* This only orders the headers, so that an umbrella comes before what it includes. */
static void count_mentions(struct tree *tree)
{
    struct ctd_map counts = {.arena = program_arena};
    for (uint32_t i = 0; i < tree->count; i++) {
        const char *own = basename(tree->headers[i].path);
        const char *at = formatted("\n\n%s", read_file(tree->headers[i].path).bytes);
        while ((at = strstr(at, "include"))) {
            const bool is_directive =
                at[-1] == '#' || (ctd_is_space(at[-1]) && strchr("# \t", at[-2]));
            at += strlen("include");
            at += strspn(at, " \t");
            if (!is_directive || (*at != '<' && *at != '"'))
                continue;
            const char *name = basename(text_between(at + 1, at + 1 + strcspn(at + 1, "\">\n")));
            *(uint32_t *)entry_in(&counts, name, sizeof(uint32_t)) += strcmp(name, own) != 0;
        }
    }
    for (uint32_t i = 0; i < tree->count; i++)
        tree->headers[i].mentions =
            *(uint32_t *)entry_in(&counts, basename(tree->headers[i].path), sizeof(uint32_t));
}

static int order_headers(const void *left, const void *right)
{
    const struct tree_header *one = left;
    const struct tree_header *other = right;
    if (one->mentions != other->mentions)
        return one->mentions < other->mentions ? -1 : 1;
    const int depth = (int)split_at(one->name, "/").count - (int)split_at(other->name, "/").count;
    return depth ? depth : strcmp(one->name, other->name);
}

static void take_headers(struct tree *tree, const struct words *files,
                         const struct header_choice *choice)
{
    struct ctd_map names = {.arena = program_arena};
    FOR_EACH (path, *files) {
        const char *name = name_of(tree, &names, path);
        if (!name || !(is_header(path) ||
                       matches_pattern(basename(path), "@(+([!.])|*.@(inc|inl|def|ipp|tcc))")))
            continue;
        ctd_map_add_name(&names, name, tree);
        CTD_PUSH(program_arena, tree->headers, tree->count, tree->capacity,
                 ((struct tree_header){path, name, is_header(path), may_choose(choice, path), 0}));
    }
    count_mentions(tree);
    if (tree->count)
        qsort(tree->headers, tree->count, sizeof *tree->headers, order_headers);
    for (uint32_t i = 0; i < tree->count; i++) {
        ctd_map_add_name(&tree->by_name, tree->headers[i].name, &tree->headers[i]);
        if (!link_target(tree->headers[i].path))
            ctd_map_add_name(&tree->by_path, real_path(tree->headers[i].path), &tree->headers[i]);
    }
    for (uint32_t i = 0; i < tree->count; i++)
        ctd_map_add_name(&tree->by_path, real_path(tree->headers[i].path), &tree->headers[i]);
}

struct tree tree_in(const char *name, const struct words *roots, const struct header_choice *choice)
{
    const struct ctd_map empty = {.arena = program_arena};
    struct tree tree = {name, *roots, .by_name = empty, .by_path = empty};
    struct contents_of_tree contents = {0};
    FOR_EACH (root, *roots) {
        FOR_EACH (file, files_below(root))
            sort_file(&tree, &contents, root, file);
    }
    const struct pc_facts facts = read_pc_files(&contents.pc_files, roots);
    tree.folders = facts.folders;
    tree.flags = facts.flags;
    tree.version = facts.version;
    FOR_EACH (folder, contents.include_folders)
        add_new_word(&tree.folders, folder);
    /* A vendor's tarball may have its headers anywhere. */
    for (uint32_t i = 0, known = tree.folders.count; !known && i < contents.files.count; i++)
        if (is_header(contents.files.items[i]))
            add_new_word(&tree.folders, folder_of(contents.files.items[i]));
    take_headers(&tree, &contents.files, choice);
    return tree;
}

static struct words parts_of(const char *operand)
{
    return exists(operand) ? WORDS(operand) : split_at(operand, ",");
}

bool names_tree(const char *operand)
{
    const struct words parts = parts_of(operand);
    return parts.count && (is_folder(parts.items[0]) || is_package(parts.items[0]));
}

struct tree open_tree(const char *operand, const struct header_choice *choice)
{
    struct words roots = {0};
    struct words packages = {0};
    FOR_EACH (part, parts_of(operand)) {
        const bool is_tree = is_folder(part);
        add_word(is_tree ? &roots : &packages, is_tree ? real_path(part) : part);
        FOR_EACH (name, names_in(part))
            if (matches_pattern(name, "*.@(deb|ddeb|rpm|conda)"))
                add_word(&packages, join_path(part, name));
    }
    if (packages.count)
        add_word(&roots, unpack(&packages));
    const struct tree tree = tree_in(operand, &roots, choice);
    bool has_header = false;
    for (uint32_t i = 0; i < tree.count; i++)
        has_header |= tree.headers[i].is_candidate;
    if (!has_header && !tree.libraries.count)
        fail("'%s' has no header and no shared library", operand);
    return tree;
}

const struct tree_header *counterpart_in(const struct tree *tree, const struct tree_header *header)
{
    const struct tree_header *found = ctd_map_get_name(&tree->by_name, header->name);
    for (uint32_t i = 0; !found && i < tree->folders.count; i++) {
        const char *path = join_path(tree->folders.items[i], header->name);
        found = is_file(path) ? ctd_map_get_name(&tree->by_path, real_path(path)) : NULL;
    }
    return found;
}
