/* An entry is a folder that appears in one step, so runs may share the cache. It holds its whole
 * key, so a hash that collides is only a miss. */
#include "cli/projects/project.h"

#include "cli/base/paths.h"
#include "cli/base/process.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <zlib.h>

enum {
    SECONDS_KEPT = 30 * 24 * 60 * 60
};

#define KEY_FILE ".ctdc-key"

/* NULL if there is none that can be written. */
static const char *cache_folder(void)
{
    const char *base = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    base = base && *base == '/' ? base : home ? join_path(home, ".cache") : NULL;
    if (!base)
        return NULL;
    const char *folder = join_path(base, "ctdc");
    mkdir(base, S_IRWXU);
    mkdir(folder, S_IRWXU);
    return access(folder, W_OK) ? NULL : real_path(folder);
}

static unsigned long hash_of(const char *text)
{
    return crc32_z(0, (const Bytef *)text, strlen(text));
}

/* What a build finds on the machine decides what it offers, and /usr/include shows most of that. */
static const char *key_of(const char *recipe)
{
    const char *compiler = getenv("CC");
    const struct words command =
        split_words(formatted("env %s --version", compiler && *compiler ? compiler : "cc"), "CC");
    const struct words installed = names_in("/usr/include");
    struct ctd_text key = {.arena = program_arena};
    ctd_text_printf(&key, "%s\nctdc " PACKAGE_VERSION "\n%s\n%lx\n", recipe,
                    first_line(ask_once("the compiler", command).output.bytes),
                    hash_of(joined_words(&installed)));
    FOR_EACH (name, WORDS("CC", "CXX", "CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "CPATH",
                          "PKG_CONFIG_PATH", "CMAKE_PREFIX_PATH"))
        if (getenv(name))
            ctd_text_printf(&key, "%s=%s\n", name, getenv(name));
    return key.bytes;
}

static const char *entry_of(const char *key)
{
    return cache_folder() ? formatted("%s/%08lx", cache_folder(), hash_of(key)) : NULL;
}

const char *find_in_cache(const char *recipe)
{
    const char *key = key_of(recipe);
    const char *entry = entry_of(key);
    if (!entry || !is_file(join_path(entry, KEY_FILE)) ||
        strcmp(read_file(join_path(entry, KEY_FILE)).bytes, key) != 0)
        return NULL;
    utimensat(AT_FDCWD, join_path(entry, KEY_FILE), NULL, 0);
    return entry;
}

const char *folder_for_cache(void)
{
    return temporary_folder(cache_folder());
}

static void drop_unused(const char *cache)
{
    FOR_EACH (name, names_in(cache)) {
        const char *entry = join_path(cache, name);
        struct stat status;
        if (!stat(join_path(entry, KEY_FILE), &status) &&
            time(NULL) - status.st_mtime > SECONDS_KEPT && !unlink(join_path(entry, KEY_FILE)))
            remove_tree(entry);
    }
}

const char *keep_in_cache(const char *recipe, const char *folder)
{
    const char *key = key_of(recipe);
    const char *entry = entry_of(key);
    if (!entry)
        return folder;
    drop_unused(folder_of(entry));
    write_file(join_path(folder, KEY_FILE), key);
    return rename(folder, entry) ? folder : entry;
}
