/* Each file is a hash table whose entries are also sorted, so one read finds a key and one pass
 * merges several files. A Bloom filter in memory spares most new keys even that read. */
#include "arrow/rows/rules/spill.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    FILTER_BITS = 21, /* of the index of a word */
    MERGED_FILES = 16,
    MOST_FILES = 8 * MERGED_FILES,
    BUFFER_ENTRIES = 2048,
    PROBED_ENTRIES = 32,
};

struct file {
    int descriptor;
    unsigned merges; /* that its entries have been through */
    uint64_t count;
    uint64_t homes; /* the slots at which an entry may belong */
};

/* Reads or writes a file from its start. */
struct cursor {
    struct file *file;
    uint64_t slot; /* of the buffer's first entry */
    size_t next;
    size_t end;
    struct ctd_key_entry buffer[BUFFER_ENTRIES];
};

struct ctd_spill {
    const char *folder;
    int bytes;
    unsigned file_count;
    struct file files[MOST_FILES];
    struct cursor writer;
    struct cursor readers[MERGED_FILES];
    uint64_t filter[1 << FILTER_BITS];
};

int ctd_nameless_file(const char *folder)
{
    static const char name[] = "/ctdc-keys-XXXXXX";
    const size_t length = strlen(folder);
    char *path = malloc(length + sizeof name);
    if (!path)
        return -1;
    memcpy(path, folder, length + 1);
    memcpy(path + length, name, sizeof name);
    const int descriptor = mkstemp(path);
    if (descriptor >= 0) {
        unlink(path);
        fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    }
    free(path);
    return descriptor;
}

static bool write_at(int descriptor, const void *bytes, size_t length, uint64_t offset)
{
    for (size_t done = 0; done < length;) {
        const ssize_t written =
            pwrite(descriptor, (const char *)bytes + done, length - done, (off_t)(offset + done));
        if (written < 0)
            return false;
        done += (size_t)written;
    }
    return true;
}

/* Returns how many it read, or -1. */
static ssize_t read_entries(const struct file *file, uint64_t slot, struct ctd_key_entry *entries,
                            size_t most)
{
    const ssize_t size =
        pread(file->descriptor, entries, most * sizeof *entries, (off_t)(slot * sizeof *entries));
    return size < 0 ? size : size / (ssize_t)sizeof *entries;
}

struct ctd_spill *ctd_spill_new(const char *folder)
{
    const int bytes = ctd_nameless_file(folder);
    struct ctd_spill *spill = bytes < 0 ? NULL : calloc(1, sizeof *spill);
    if (spill) {
        spill->folder = folder;
        spill->bytes = bytes;
    } else if (bytes >= 0) {
        close(bytes);
    }
    return spill;
}

void ctd_spill_free(struct ctd_spill *spill)
{
    if (!spill)
        return;
    for (unsigned i = 0; i < spill->file_count; i++)
        close(spill->files[i].descriptor);
    close(spill->bytes);
    free(spill);
}

static uint64_t home_of(const struct file *file, const struct ctd_key_entry *entry)
{
    const uint64_t rank = ctd_entry_rank(entry);
    return rank * (file->homes >> 32) + (rank * (file->homes & UINT32_MAX) >> 32);
}

static bool flush(struct cursor *writer)
{
    const size_t size = sizeof *writer->buffer;
    const bool is_written = write_at(writer->file->descriptor, writer->buffer, writer->next * size,
                                     writer->slot * size);
    memset(writer->buffer, 0, sizeof writer->buffer);
    writer->slot += BUFFER_ENTRIES;
    writer->next = 0;
    return is_written;
}

/* At its home, or else at the first free slot after that. */
static bool put(struct cursor *writer, const struct ctd_key_entry *entry)
{
    const uint64_t home = home_of(writer->file, entry);
    while (writer->next == BUFFER_ENTRIES || home >= writer->slot + BUFFER_ENTRIES)
        if (!flush(writer))
            return false;
    if (home > writer->slot + writer->next)
        writer->next = (size_t)(home - writer->slot);
    writer->buffer[writer->next++] = *entry;
    return true;
}

static bool start_file(struct ctd_spill *spill, struct file *file, uint64_t count, unsigned merges)
{
    *file = (struct file){ctd_nameless_file(spill->folder), merges, count, count + count / 4};
    spill->writer = (struct cursor){.file = file};
    return file->descriptor >= 0;
}

/* The file takes the place of the last `replaced`. */
static bool finish_file(struct ctd_spill *spill, bool is_whole, unsigned replaced)
{
    const struct file file = *spill->writer.file;
    if (!is_whole || !flush(&spill->writer)) {
        close(file.descriptor);
        return false;
    }
    while (replaced--)
        close(spill->files[--spill->file_count].descriptor);
    spill->files[spill->file_count++] = file;
    return true;
}

/* Moves on to an entry. At the end of the file, `end` is 0. */
static bool skip_gaps(struct cursor *reader)
{
    for (;;) {
        for (; reader->next < reader->end; reader->next++)
            if (reader->buffer[reader->next].detail)
                return true;
        reader->slot += reader->end;
        const ssize_t count =
            read_entries(reader->file, reader->slot, reader->buffer, BUFFER_ENTRIES);
        reader->next = 0;
        reader->end = count > 0 ? (size_t)count : 0;
        if (count <= 0)
            return count == 0;
    }
}

static bool advance(struct cursor *reader, uint64_t *rank)
{
    const bool is_read = skip_gaps(reader);
    *rank = reader->end ? ctd_entry_rank(&reader->buffer[reader->next]) : UINT64_MAX;
    return is_read;
}

static bool merge(struct ctd_spill *spill, struct file *files)
{
    uint64_t ranks[MERGED_FILES];
    uint64_t count = 0;
    struct file merged;
    for (unsigned i = 0; i < MERGED_FILES; i++) {
        spill->readers[i] = (struct cursor){.file = &files[i]};
        count += files[i].count;
        if (!advance(&spill->readers[i], &ranks[i]))
            return false;
    }
    if (!start_file(spill, &merged, count, files->merges + 1))
        return false;
    bool is_well = true;
    while (is_well && count--) {
        unsigned least = 0;
        for (unsigned i = 1; i < MERGED_FILES; i++)
            least = ranks[i] < ranks[least] ? i : least;
        struct cursor *reader = &spill->readers[least];
        is_well =
            put(&spill->writer, &reader->buffer[reader->next++]) && advance(reader, &ranks[least]);
    }
    return finish_file(spill, is_well, MERGED_FILES);
}

static size_t filter_word(uint64_t hash)
{
    return (size_t)(hash >> (64 - FILTER_BITS));
}

static uint64_t filter_mask(uint64_t hash)
{
    uint64_t mask = 0;
    for (unsigned shift = 0; shift < 30; shift += 6)
        mask |= UINT64_C(1) << (hash >> shift & 63);
    return mask;
}

bool ctd_spill_add(struct ctd_spill *spill, const struct ctd_key_entry *entries,
                   const uint64_t *order, size_t count)
{
    const size_t ahead = 16;
    struct file file;
    while (spill->file_count >= MERGED_FILES) {
        struct file *last = &spill->files[spill->file_count - MERGED_FILES];
        if (last->merges != last[MERGED_FILES - 1].merges)
            break;
        if (!merge(spill, last))
            return false;
    }
    if (!start_file(spill, &file, count, 0))
        return false;
    bool is_well = true;
    for (size_t i = 0; is_well && i < count; i++) {
        const struct ctd_key_entry *entry = &entries[(uint32_t)order[i] - 1];
        __builtin_prefetch(&entries[(uint32_t)order[i + ahead < count ? i + ahead : i] - 1]);
        spill->filter[filter_word(entry->hash)] |= filter_mask(entry->hash);
        is_well = put(&spill->writer, entry);
    }
    return finish_file(spill, is_well, 0);
}

void ctd_spill_prefetch(const struct ctd_spill *spill, uint64_t hash)
{
    __builtin_prefetch(&spill->filter[filter_word(hash)]);
}

static bool find_in(const struct file *file, uint64_t hash, ctd_entry_test_fn *test, void *context,
                    bool *is_found)
{
    const struct ctd_key_entry wanted = {.hash = hash};
    struct ctd_key_entry entries[PROBED_ENTRIES];
    for (uint64_t slot = home_of(file, &wanted);; slot += PROBED_ENTRIES) {
        const ssize_t count = read_entries(file, slot, entries, PROBED_ENTRIES);
        for (ssize_t i = 0; i < count; i++) {
            if (!entries[i].detail || ctd_entry_rank(&entries[i]) > ctd_entry_rank(&wanted))
                return true;
            if (entries[i].hash == hash && !test(context, &entries[i], is_found))
                return false;
            if (*is_found)
                return true;
        }
        if (count < PROBED_ENTRIES)
            return count >= 0;
    }
}

bool ctd_spill_find(const struct ctd_spill *spill, uint64_t hash, ctd_entry_test_fn *test,
                    void *context, bool *is_found)
{
    *is_found = false;
    if (filter_mask(hash) & ~spill->filter[filter_word(hash)])
        return true;
    for (unsigned i = 0; i < spill->file_count && !*is_found; i++)
        if (!find_in(&spill->files[i], hash, test, context, is_found))
            return false;
    return true;
}

bool ctd_spill_write_bytes(const struct ctd_spill *spill, uint64_t offset, const char *bytes,
                           size_t length)
{
    return write_at(spill->bytes, bytes, length, offset);
}

bool ctd_spill_has_bytes(const struct ctd_spill *spill, uint64_t offset, const char *bytes,
                         size_t length, bool *is_same)
{
    char stored[512];
    *is_same = true;
    for (size_t done = 0; *is_same && done < length; done += sizeof stored) {
        const size_t size = length - done < sizeof stored ? length - done : sizeof stored;
        const ssize_t count = pread(spill->bytes, stored, size, (off_t)(offset + done));
        if (count < 0)
            return false;
        *is_same = (size_t)count == size && !memcmp(stored, bytes + done, size);
    }
    return true;
}
