/* Tables among the DATA of the command line: DATABASE#TABLE, or DATABASE#SCHEMA.TABLE. */
#include "cli/data/jobs.h"

#include "cli/base/program.h"
#include "disk/uri.h"

#include <string.h>
#include <unistd.h>

struct database_kind {
    const char *prefix;
    const char *driver; /* NULL if it follows the prefix, up to a colon */
    bool is_file;       /* a path follows the prefix */
};

static const struct database_kind kinds[] = {
    {"sqlite:", "adbc_driver_sqlite", true},
    {"duckdb:", "duckdb", true},
    {"postgresql:", "adbc_driver_postgresql", false},
    {"postgres:", "adbc_driver_postgresql", false},
    {"adbc:", NULL, false},
};

static const struct database_kind *kind_of(const char *data)
{
    for (size_t i = 0; i < CTD_COUNT_OF(kinds); i++)
        if (!strncmp(data, kinds[i].prefix, strlen(kinds[i].prefix)))
            return &kinds[i];
    return NULL;
}

/* Given a bare path, SQLite would create a database that is not there. */
static const char *read_only_uri(const char *path)
{
    struct ctd_text uri = {.arena = program_arena};
    ctd_text_puts(&uri, *path == '/' ? "file://" : "file:");
    for (; *path; path++)
        ctd_text_printf(&uri, strchr("%?#", *path) ? "%%%02X" : "%c", *path);
    ctd_text_puts(&uri, "?mode=ro");
    return ctd_text_string(&uri);
}

/* Up to a dot that is not between double quotes. Within them, two stand for one. */
static const char *read_name(const char **cursor)
{
    struct ctd_text name = {.arena = program_arena};
    bool is_quoted = false;
    for (; **cursor && (is_quoted || **cursor != '.'); ++*cursor) {
        if (**cursor != '"')
            ctd_text_add(&name, *cursor, 1);
        else if (is_quoted && (*cursor)[1] == '"')
            ctd_text_add(&name, (*cursor)++, 1);
        else
            is_quoted = !is_quoted;
    }
    return is_quoted ? "" : ctd_text_string(&name);
}

static bool read_table_name(const char *text, ctdc_table *table)
{
    table->name = read_name(&text);
    if (*text == '.') {
        text++;
        table->schema = table->name;
        table->name = read_name(&text);
    }
    return !*text && *table->name && (!table->schema || *table->schema);
}

bool table_of_argument(const char *data, ctdc_table *table)
{
    const struct database_kind *kind = kind_of(data);
    if (!kind && ctd_is_uri(data))
        fail("cannot read %s, as DATA is a local path, or a table that starts with postgresql://, "
             "sqlite:, duckdb: or adbc:",
             ctd_uri_label(program_arena, data));
    if (!kind || !access(data, F_OK))
        return false;
    const char *hash = ctd_uri_table(data);
    *table = (ctdc_table){.size = sizeof *table, .driver = kind->driver};
    if (!hash || !read_table_name(hash + 1, table))
        fail("DATA that starts with '%s' is a database, and must end in #TABLE or #SCHEMA.TABLE",
             kind->prefix);
    char *database = ctd_copy_text(program_arena, data, (size_t)(hash - data));
    char *rest = database + strlen(kind->prefix);
    table->uri = kind->is_file ? rest : database;
    if (!kind->driver) {
        char *colon = strchr(rest, ':');
        if (!colon)
            fail("DATA that starts with 'adbc:' must be adbc:DRIVER:URI#TABLE");
        *colon = '\0';
        table->driver = rest;
        table->uri = colon + 1;
    } else if (!strcmp(kind->prefix, "sqlite:") && *rest) {
        table->uri = read_only_uri(rest);
    }
    return true;
}

const char *table_label(const char *data)
{
    const struct database_kind *kind = kind_of(data);
    return kind->is_file && !ctd_is_uri(data) ? data : ctd_uri_label(program_arena, data);
}
