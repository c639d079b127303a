/* Loads DuckDB and opens it through its ADBC driver. */
#include "adbc/engine/duckdb.h"

#include <arrow-adbc/adbc_driver_manager.h>

#include <dlfcn.h>
#include <string.h>

#define LIBRARY "libduckdb.so"

/* Left to itself, DuckDB downloads and runs extensions. */
const char *const ctd_duckdb_settings[] = {"autoinstall_known_extensions", "false",
                                           "autoload_known_extensions", "false", NULL};

/* The library stays loaded, as its batches may outlive any handle. */
void ctd_duckdb_find(struct ctd_scope *scope, const char *name, void *pointer)
{
    void *library = dlopen(LIBRARY, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    if (!library)
        ctd_scope_fail(scope, CTDC_FAILED,
                       "cannot load DuckDB (%s). Install it, or add its folder to LD_LIBRARY_PATH",
                       dlerror());
    void *function = dlsym(library, name);
    (void)dlclose(library);
    if (!function)
        ctd_scope_fail(scope, CTDC_FAILED, LIBRARY " lacks %s: DuckDB 1.5 or later is needed",
                       name);
    memcpy(pointer, &function, sizeof function);
}

void ctd_duckdb_drive(struct ctd_engine *engine)
{
    AdbcDriverInitFunc init;
    ctd_duckdb_find(engine->scope, "duckdb_adbc_init", &init);
    ctd_engine_require(
        engine, AdbcDriverManagerDatabaseSetInitFunc(&engine->database, init, &engine->error));
    for (const char *const *setting = ctd_duckdb_settings; *setting; setting += 2)
        ctd_engine_set(engine, setting[0], setting[1]);
}

struct ctd_engine *ctd_duckdb_open(struct ctd_scope *scope, const char *directory)
{
    struct ctd_engine *engine = ctd_engine_new(scope);
    ctd_duckdb_drive(engine);
    ctd_engine_set(engine, "temp_directory", directory);
    /* The cache would keep every byte of a file that is read only once. */
    ctd_engine_set(engine, "enable_external_file_cache", "false");
    ctd_engine_connect(engine);
    ctd_engine_execute(engine, "SET TimeZone = 'UTC'");
    /* With less room than one thread's share of a file gives, the others spin while they wait. */
    ctd_engine_execute(engine, "SET streaming_buffer_size = '32MB'");
    return engine;
}

bool ctd_is_utc_nanos(const char *format)
{
    return !strncmp(format, "tsn:", 4) && format[4];
}

static bool has_utc_nanoseconds(const struct ArrowSchema *field)
{
    bool found = ctd_is_utc_nanos(field->format);
    for (int64_t i = 0; i < field->n_children; i++)
        found |= has_utc_nanoseconds(field->children[i]);
    return found;
}

void ctd_duckdb_check_schema(struct ctd_scope *scope, const struct ArrowSchema *schema)
{
    for (int64_t i = 0; i < schema->n_children; i++)
        if (has_utc_nanoseconds(schema->children[i]))
            ctd_scope_fail_at(scope, CTDC_INVALID, schema->children[i]->name, 0,
                              "holds UTC nanoseconds, which DuckDB would cut to microseconds");
}

const char *ctd_duckdb_file(struct ctd_scope *scope, int descriptor)
{
    return ctd_format(&scope->arena, "'/dev/fd/%d'", descriptor);
}
