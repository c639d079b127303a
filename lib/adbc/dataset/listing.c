/* Walks folders. glob() will not do: it has no `**`, and its order depends on the locale. */
#include "adbc/dataset/listing.h"

#include "disk/uri.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define WILDCARDS "*?["
#define NULL_PARTITION "__HIVE_DEFAULT_PARTITION__"

struct lister {
    struct ctd_scope *scope;
    struct ctd_listing listing;
    uint32_t capacity;
    size_t spelled; /* how much of each path comes before any wildcard */
    DIR *open_folder;
};

/* The folders above one, so that a link back to them is not followed. */
struct trail {
    const struct trail *outer;
    struct stat folder;
};

struct names {
    const char **items;
    uint32_t count;
};

static void close_folder(void *object)
{
    struct lister *lister = object;
    if (lister->open_folder)
        (void)closedir(lister->open_folder);
    lister->open_folder = NULL;
}

/* As Hive, Spark and DuckDB write them. */
static void find_partitions(const struct lister *lister, struct ctd_listed_file *file)
{
    struct ctd_arena *arena = &lister->scope->arena;
    uint32_t capacity = 0;
    for (const char *folder = file->path, *end; (end = strchr(folder, '/')); folder = end + 1) {
        const char *equals = memchr(folder, '=', (size_t)(end - folder));
        if (!equals || equals == folder)
            continue;
        const char *value = ctd_percent_decoded(arena, equals + 1, (size_t)(end - equals - 1));
        const struct ctd_partition partition = {
            ctd_percent_decoded(arena, folder, (size_t)(equals - folder)),
            strcmp(value, NULL_PARTITION) != 0 ? value : NULL,
            (size_t)(end - file->path) <= lister->spelled};
        uint32_t same = 0;
        while (same < file->partition_count &&
               !(file->partitions[same].is_optional &&
                 !strcmp(file->partitions[same].name, partition.name)))
            same++;
        if (same < file->partition_count)
            file->partitions[same] = partition;
        else
            CTD_PUSH(arena, file->partitions, file->partition_count, capacity, partition);
    }
}

static void add(struct lister *lister, const char *path, const char *problem)
{
    struct ctd_arena *arena = &lister->scope->arena;
    struct ctd_listed_file file = {.path = path, .problem = problem};
    find_partitions(lister, &file);
    CTD_PUSH(arena, lister->listing.items, lister->listing.count, lister->capacity, file);
}

static void add_unreadable(struct lister *lister, const char *path, const char *action)
{
    char cause[128] = "";
    (void)strerror_r(errno, cause, sizeof cause);
    add(lister, path, ctd_format(&lister->scope->arena, "cannot %s: %s", action, cause));
}

static const char *joined(struct lister *lister, const char *folder, const char *name)
{
    const bool has_slash = !*folder || folder[strlen(folder) - 1] == '/';
    return ctd_format(&lister->scope->arena, "%s%s%s", folder, has_slash ? "" : "/", name);
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* Writers keep their own files under such names: _SUCCESS, _temporary, .part-0.crc. */
static bool is_hidden(const char *name)
{
    return *name == '.' || (*name == '_' && !strchr(name, '='));
}

/* A hidden name only matches a pattern that starts as it does. */
static struct names names_like(struct lister *lister, const char *folder, const char *pattern)
{
    struct ctd_arena *arena = &lister->scope->arena;
    struct names names = {0};
    uint32_t capacity = 0;
    lister->open_folder = opendir(folder);
    while (lister->open_folder) {
        errno = 0;
        const struct dirent *entry = readdir(lister->open_folder);
        if (!entry)
            break;
        const char *name = entry->d_name;
        if ((!is_hidden(name) || *name == *pattern) && strcmp(name, ".") != 0 &&
            strcmp(name, "..") != 0 && !fnmatch(pattern, name, 0))
            CTD_PUSH(arena, names.items, names.count, capacity, ctd_format(arena, "%s", name));
    }
    if (errno)
        add_unreadable(lister, folder, "list it");
    close_folder(lister);
    if (names.count)
        qsort(names.items, names.count, sizeof *names.items, compare_names);
    return names;
}

static bool is_on(const struct trail *trail, const struct stat *folder)
{
    for (; trail; trail = trail->outer)
        if (trail->folder.st_dev == folder->st_dev && trail->folder.st_ino == folder->st_ino)
            return true;
    return false;
}

static bool is_iceberg_metadata(const char *name)
{
    name = strrchr(name, '/') ? strrchr(name, '/') + 1 : name;
    return !fnmatch("v[0-9]*.metadata.json*", name, 0) ||
           !fnmatch("[0-9]*-*.metadata.json*", name, 0);
}

static const char *lake_at(struct lister *lister, const char *folder)
{
    if (!access(joined(lister, folder, "_delta_log"), F_OK))
        return "Delta";
    const struct dirent *entry = NULL;
    lister->open_folder = opendir(joined(lister, folder, "metadata"));
    while (lister->open_folder && (entry = readdir(lister->open_folder)) &&
           !is_iceberg_metadata(entry->d_name))
        continue;
    close_folder(lister);
    return entry ? "Iceberg" : NULL;
}

/* Only a table's log knows which of its rows are live. False if the folder has no part in one. */
static bool add_lake(struct lister *lister, const char *folder)
{
    char path[PATH_MAX];
    char *end = realpath(folder, path) ? strchr(path, '\0') : path;
    for (bool is_root = true; end > path; is_root = false, end = strrchr(path, '/')) {
        *end = '\0';
        const char *lake = lake_at(lister, path);
        if (!lake)
            continue;
        struct ctd_arena *arena = &lister->scope->arena;
        add(lister, folder,
            ctd_format(arena, "is %s %s table%s, so some of its files may hold deleted rows. %s",
                       is_root ? (*lake == 'I' ? "an" : "a") : "inside the", lake,
                       is_root ? "" : ctd_format(arena, " %s", path),
                       is_root
                           ? "To read them all the same, use a pattern that ends in **/*.parquet"
                           : "Name the table itself"));
        lister->listing.items[lister->listing.count - 1].lake = is_root ? lake : NULL;
        return true;
    }
    return false;
}

static void visit(struct lister *lister, const struct trail *outer, const char *path,
                  const char *pattern);

/* `**` is no folder or any number of them, so it stays in the pattern for those below. */
static void visit_folder(struct lister *lister, const struct trail *trail, const char *folder,
                         const char *pattern)
{
    const bool is_deep = !strncmp(pattern, "**/", 3) && pattern[3];
    const char *own = is_deep ? pattern + 3 : pattern;
    const size_t length = strcspn(own, "/");
    const char *part = ctd_copy_text(&lister->scope->arena, own, length);
    const char *rest = own + length + strspn(own + length, "/");
    if (!is_deep && length && !strpbrk(part, WILDCARDS)) {
        const char *path = joined(lister, folder, part);
        if (!access(path, F_OK) || errno != ENOENT)
            visit(lister, NULL, path, rest);
        return;
    }
    const char *here = *folder ? folder : ".";
    const struct names names = names_like(lister, here, is_deep || !length ? "*" : part);
    for (uint32_t i = 0; i < names.count; i++) {
        const char *path = joined(lister, folder, names.items[i]);
        const bool matches = !is_deep || !fnmatch(part, names.items[i], 0);
        if (matches)
            visit(lister, trail, path, rest);
        if (is_deep && !(matches && !*rest))
            visit(lister, trail, path, pattern);
    }
}

/* Adds what matches `pattern` below `path`. An empty pattern matches all, and `path` itself. */
static void visit(struct lister *lister, const struct trail *outer, const char *path,
                  const char *pattern)
{
    struct trail trail = {.outer = outer};
    if (stat(*path ? path : ".", &trail.folder)) {
        if (!*pattern || (errno != ENOENT && errno != ENOTDIR))
            add_unreadable(lister, path, "open it");
    } else if (!S_ISDIR(trail.folder.st_mode)) {
        if (!*pattern)
            add(lister, path, S_ISREG(trail.folder.st_mode) ? NULL : "is not a regular file");
    } else if ((*pattern || !add_lake(lister, path)) && !is_on(outer, &trail.folder)) {
        visit_folder(lister, &trail, path, pattern);
    }
}

struct ctd_listing ctd_list_files(struct ctd_scope *scope, const char *data)
{
    struct lister *lister = ctd_scope_own(scope, sizeof *lister, close_folder);
    *lister = (struct lister){.scope = scope, .spelled = strlen(data)};
    struct stat facts;
    if (strcmp(data, "-") != 0 && !stat(data, &facts) && S_ISDIR(facts.st_mode)) {
        visit(lister, NULL, data, "");
    } else if (strpbrk(data, WILDCARDS) && lstat(data, &facts)) {
        lister->spelled = strcspn(data, WILDCARDS);
        while (lister->spelled && data[lister->spelled - 1] != '/')
            lister->spelled--;
        visit(lister, NULL, ctd_copy_text(&scope->arena, data, lister->spelled),
              data + lister->spelled);
    } else {
        lister->listing.is_one_file = true;
        add(lister, data, NULL);
        lister->listing.items->lake = is_iceberg_metadata(data) ? "Iceberg" : NULL;
    }
    return lister->listing;
}
