/* A file is known by its path and by its "$id". A reference is relative to the nearest "$id". */
#include "schema/formats/json_schema/references.h"

#include "schema/model/names.h"

#include <stdlib.h>
#include <string.h>

struct origin {
    const json_t *json;
    const struct ctd_document *document;
    const char *base;
    enum ctd_draft draft;
};

static const char *last_segment(const char *uri)
{
    const char *slash = strrchr(uri, '/');
    return slash ? slash + 1 : uri;
}

/* The length of "https://host", or 0. */
static size_t authority_length(const char *uri)
{
    const char *mark = strstr(uri, "://");
    return mark ? (size_t)(mark - uri) + 3 + strcspn(mark + 3, "/") : 0;
}

/* Without the fragment. */
static const char *absolute_uri(struct ctd_arena *arena, const char *base, const char *reference)
{
    const char *uri = ctd_copy_text(arena, reference, strcspn(reference, "#"));
    if (!*uri || uri[strcspn(uri, ":/")] == ':')
        return *uri ? uri : base;
    const size_t root = authority_length(base);
    size_t kept = *uri == '/' ? root : (size_t)(last_segment(base) - base);
    while (!strncmp(uri, "./", 2) || (!strncmp(uri, "../", 3) && kept > root + 1)) {
        if (uri[1] == '.')
            for (kept--; kept && base[kept - 1] != '/';)
                kept--;
        uri = strchr(uri, '/') + 1;
    }
    return ctd_format(arena, "%.*s%s", (int)kept, base, uri);
}

static void add_target(struct ctd_references *references, const char *uri, const char *anchor,
                       const json_t *json)
{
    ctd_map_add_name(&references->targets,
                     ctd_format(references->targets.arena, "%s#%s", uri, anchor), (void *)json);
}

static enum ctd_draft draft_named(const char *uri)
{
    return strstr(uri, "/draft-03/") || strstr(uri, "/draft-04/") ? CTD_DRAFT_4
           : strstr(uri, "/draft-0")                              ? CTD_DRAFT_7
           : strstr(uri, "/2019-09/")                             ? CTD_DRAFT_2019
                                                                  : CTD_DRAFT_2020;
}

static void index_json(struct ctd_references *references, struct origin origin)
{
    struct ctd_arena *arena = references->targets.arena;
    json_t *json = (json_t *)origin.json;
    const char *id = ctd_json_text(json, json_object_get(json, "$id") ? "$id" : "id");
    if (ctd_json_text(json, "$schema"))
        origin.draft = draft_named(ctd_json_text(json, "$schema"));
    if (id && (origin.draft > CTD_DRAFT_7 || !json_object_get(json, "$ref") ||
               json == origin.document->json)) {
        origin.base = absolute_uri(arena, origin.base, id);
        add_target(references, origin.base, strchr(id, '#') ? strchr(id, '#') + 1 : "", json);
    }
    for (int is_dynamic = 0; is_dynamic <= 1; is_dynamic++) {
        const char *anchor = ctd_json_text(json, is_dynamic ? "$dynamicAnchor" : "$anchor");
        if (anchor)
            add_target(references, origin.base, anchor, json);
    }
    if (json_is_object(json)) {
        struct origin *kept = ctd_alloc_raw(arena, 1, sizeof *kept);
        *kept = origin;
        ctd_map_add(&references->origins, (const void *)&kept->json, sizeof(json_t *), kept);
    }
    void *at = json_object_iter(json);
    for (size_t i = 0; at || i < json_array_size(json); i++, at = json_object_iter_next(json, at)) {
        origin.json = at ? json_object_iter_value(at) : json_array_get(json, i);
        index_json(references, origin);
    }
}

struct ctd_references ctd_index_references(const struct ctd_reading *reading)
{
    struct ctd_arena *arena = reading->outcome->arena;
    struct ctd_references references = {reading, {.arena = arena}, {.arena = arena}};
    for (const struct ctd_document *document = reading->documents;
         document < reading->documents + reading->count; document++) {
        add_target(&references, document->path, "", document->json);
        index_json(&references,
                   (struct origin){document->json, document, document->path, CTD_NO_DRAFT});
    }
    return references;
}

enum ctd_draft ctd_draft_of(const struct ctd_references *references, const json_t *json)
{
    const struct origin *origin =
        ctd_map_get(&references->origins, (const void *)&json, sizeof(json_t *));
    return origin ? origin->draft : CTD_NO_DRAFT;
}

static const json_t *target_at(const struct ctd_references *references, const char *uri,
                               const char *anchor)
{
    return ctd_map_get_name(&references->targets,
                            ctd_format(references->targets.arena, "%s#%s", uri, anchor));
}

/* A copy that was saved from the web has only its name left, which must then be unambiguous. */
static const json_t *file_named(const struct ctd_reading *reading, const char *uri)
{
    const json_t *found = NULL;
    for (uint32_t i = 0; i < reading->count; i++) {
        if (strcmp(last_segment(reading->documents[i].path), last_segment(uri)) != 0)
            continue;
        if (found)
            return NULL;
        found = reading->documents[i].json;
    }
    return found;
}

static const json_t *find_resource(const struct ctd_references *references,
                                   const struct origin *origin, const char *uri)
{
    const struct ctd_reading *reading = references->reading;
    struct ctd_arena *arena = reading->outcome->arena;
    const struct ctd_document *reply = ctd_referred_reply(
        reading->documents, reading->count, ctd_registry_reference(origin->document, uri));
    const json_t *found =
        reply ? reply->json : target_at(references, absolute_uri(arena, origin->base, uri), "");
    if (!found)
        found = target_at(references, absolute_uri(arena, origin->document->path, uri), "");
    return found ? found : file_named(reading, uri);
}

/* Moves past one segment of a pointer, and undoes its escapes. */
static const char *next_segment(struct ctd_arena *arena, const char **pointer)
{
    struct ctd_text segment = {.arena = arena};
    const char *at = *pointer + 1;
    for (; *at && *at != '/'; at++) {
        char c = *at;
        if (c == '~' && (at[1] == '0' || at[1] == '1')) {
            c = *++at == '0' ? '~' : '/';
        } else if (c == '%' && strspn(at + 1, "0123456789ABCDEFabcdef") >= 2) {
            c = (char)strtoul((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
        ctd_text_add(&segment, &c, 1);
    }
    *pointer = at;
    return ctd_text_string(&segment);
}

static const json_t *follow_pointer(struct ctd_arena *arena, const json_t *json,
                                    const char *pointer, const char **name)
{
    while (*pointer) {
        const char *segment = *name = next_segment(arena, &pointer);
        uint64_t index;
        if (json_is_array(json) && ctd_read_number(&segment, &index))
            json = json_array_get(json, (size_t)index);
        else if (*segment || *pointer) /* "#/" is often written for "#" */
            json = json_object_get(json, segment);
    }
    return json;
}

const json_t *ctd_follow_reference(const struct ctd_references *references,
                                   const struct ctd_trail *trail, const json_t *json,
                                   const char **name)
{
    struct ctd_arena *arena = trail->outcome->arena;
    const struct origin *origin =
        ctd_map_get(&references->origins, (const void *)&json, sizeof(json_t *));
    const char *reference = ctd_json_text(json, "$ref");
    const char *uri = ctd_copy_text(arena, reference, strcspn(reference, "#"));
    const char *fragment = reference + strlen(uri) + (reference[strlen(uri)] == '#');
    const json_t *resource = find_resource(references, origin, uri);
    const json_t *target = NULL;
    *name = ctd_name_from_path(arena, uri);
    if (*fragment && *fragment != '/') {
        *name = fragment;
        target = target_at(references, absolute_uri(arena, origin->base, uri), fragment);
    } else {
        target = follow_pointer(arena, resource, fragment, name);
    }
    /* Many files give their parts ids, and still point from the top. */
    if (!target && !*uri && *fragment == '/')
        target = follow_pointer(arena, origin->document->json, fragment, name);
    *name = *name ? ctd_plain_name(arena, *name, NULL) : NULL;
    if (target)
        return target;
    trail->outcome->path = origin->document->path;
    if (resource || !*uri)
        ctd_refuse(trail, "refers to '%s', which does not exist", reference);
    ctd_refuse(trail, "refers to '%s'; %s", reference,
               ctd_reference_advice(arena, origin->document, uri));
}
