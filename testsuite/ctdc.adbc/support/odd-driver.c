/* An ADBC driver that is $REAL_DRIVER with the habit $HABIT:
 *   commits  it says that it has turned autocommit off, but has not;
 *   moves    it moves the columns out of each batch, and keeps them until the stream is released.
 */
#include <arrow-adbc/adbc.h>

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_COLUMNS = 4096
};

static struct AdbcDriver real;
static struct ArrowArrayStream input;
static struct ArrowArray moved[MOST_COLUMNS];
static struct ArrowArray *children[MOST_COLUMNS];
static size_t count;

static void release_nothing(struct ArrowArray *batch)
{
    batch->release = NULL;
}

static int get_next(struct ArrowArrayStream *stream, struct ArrowArray *batch)
{
    static const void *no_validity;
    struct ArrowArray given;
    (void)stream;
    const int code = input.get_next(&input, &given);
    *batch = given;
    if (code || !given.release)
        return code;
    if (count + (size_t)given.n_children > MOST_COLUMNS)
        abort();
    batch->buffers = &no_validity;
    batch->children = &children[count];
    batch->release = release_nothing;
    for (int64_t i = 0; i < given.n_children; i++, count++) {
        moved[count] = *given.children[i];
        children[count] = &moved[count];
        given.children[i]->release = NULL;
    }
    given.release(&given);
    return 0;
}

static void release_stream(struct ArrowArrayStream *stream)
{
    for (size_t i = 0; i < count; i++)
        moved[i].release(&moved[i]);
    input.release(&input);
    stream->release = NULL;
}

static AdbcStatusCode bind_stream(struct AdbcStatement *statement, struct ArrowArrayStream *stream,
                                  struct AdbcError *error)
{
    input = *stream;
    stream->get_next = get_next;
    stream->release = release_stream;
    return real.StatementBindStream(statement, stream, error);
}

static AdbcStatusCode ignore_option(struct AdbcConnection *connection, const char *key,
                                    const char *value, struct AdbcError *error)
{
    (void)connection, (void)key, (void)value, (void)error;
    return ADBC_STATUS_OK;
}

AdbcStatusCode AdbcDriverInit(int version, void *table, struct AdbcError *error)
{
    const char *habit = getenv("HABIT");
    void *library = dlopen(getenv("REAL_DRIVER"), RTLD_NOW);
    if (!habit || !library)
        return ADBC_STATUS_NOT_FOUND;
    AdbcDriverInitFunc init;
    void *symbol = dlsym(library, "AdbcDriverInit");
    memcpy(&init, &symbol, sizeof init);
    const AdbcStatusCode code = init(version, table, error);
    struct AdbcDriver *driver = table;
    real.StatementBindStream = driver->StatementBindStream;
    if (!strcmp(habit, "moves"))
        driver->StatementBindStream = bind_stream;
    else
        driver->ConnectionSetOption = ignore_option;
    return code;
}
