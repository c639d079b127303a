/* The header of an Avro container file, which holds the schema of its data. */
#ifndef CTD_SCHEMA_CONTAINER_H
#define CTD_SCHEMA_CONTAINER_H

#include <stdbool.h>
#include <stddef.h>

#define CTD_CONTAINER_MAGIC "Obj\1"

/* Narrows the bytes of a file that starts with the magic to the text of its schema. False if the
 * header is cut short, is damaged, or has no schema. */
bool ctd_find_container_schema(const char **bytes, size_t *length);

#endif
