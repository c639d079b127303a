/* The input is a Parquet file. Its pages are checked, and then its footer is rewritten. */
#include "files.h"

#include "adbc/parquet/bytes.h"

#define MAGIC_SIZE 4
#define TAIL_SIZE 8

struct parquet {
    int descriptor;
    off_t footer; /* where the tail says that it starts */
    uint32_t leaves;
};

static void check_pages(struct ctd_scope *scope, void *argument)
{
    const struct parquet *file = argument;
    (void)ctd_are_pages_sound(scope, ctd_scope_scratch(scope), file->descriptor, MAGIC_SIZE,
                              file->footer - MAGIC_SIZE);
}

static void disguise(struct ctd_scope *scope, void *argument)
{
    const struct parquet *file = argument;
    enum ctd_disguise leaves[] = {CTD_AS_TWELVE_BYTES, CTD_UNDISGUISED, CTD_AS_UTC_NANOS};
    ctd_parquet_disguise(scope, file->descriptor, (struct ctd_disguises){leaves, file->leaves});
}

static struct input contents_of(int descriptor)
{
    const size_t length = (size_t)lseek(descriptor, 0, SEEK_END);
    char *bytes = ctd_alloc(&fuzz_arena, length + 1, 1);
    require(pread(descriptor, bytes, length, 0) == (ssize_t)length, "the file cannot be read");
    return (struct input){bytes, length};
}

static bool are_same(struct input left, struct input right)
{
    return left.length == right.length && !memcmp(left.at, right.at, left.length);
}

void fuzz(struct input input)
{
    uint32_t footer_size = 0;
    for (unsigned i = 0; input.length >= TAIL_SIZE && i < sizeof footer_size; i++)
        footer_size |= (uint32_t)(uint8_t)input.at[input.length - TAIL_SIZE + i] << 8 * i;
    struct parquet file = {file_of(input), (off_t)input.length - TAIL_SIZE - footer_size, 0};
    (void)failure_of(check_pages, &file);
    for (file.leaves = 1; file.leaves <= 3; file.leaves++) {
        const bool is_refused = failure_of(disguise, &file);
        const struct input once = contents_of(file.descriptor);
        if (is_refused) {
            require(are_same(once, input), "a file that was refused has changed");
            continue;
        }
        require(!memcmp(once.at, input.at, (size_t)file.footer), "the pages have changed");
        require(!failure_of(disguise, &file) && are_same(once, contents_of(file.descriptor)),
                "the new footer does not read back as itself");
        return;
    }
}
