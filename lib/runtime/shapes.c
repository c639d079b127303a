/* Shapes at run time: checking one against another, and their text. */
#include "runtime/shapes.h"

#include "core/shape/blob.h"
#include "core/compare/compare.h"
#include "core/lock/section.h"
#include "core/shape/spelling.h"
#include "runtime/guard.h"
#include "runtime/report.h"

#include <stdlib.h>
#include <string.h>

ctdc_status ctd_open_shape(struct ctd_arena *arena, const ctdc_shape *handle,
                           struct ctd_table *table, struct ctd_shape *shape, ctdc_report **report)
{
    if (handle && handle->blob_ && ctd_blob_open(arena, handle->blob_, table, shape))
        return CTDC_OK;
    return ctdc_report_add(report, CTDC_INVALID, NULL, 0, "%s",
                           handle && handle->blob_
                               ? "a shape is damaged, or was made by a newer ctdc than this library"
                               : "a shape is null, or was not made by CTDC_DESCRIBE");
}

ctdc_status ctd_open_rule(struct ctd_arena *arena, const char *text, struct ctd_rule *rule,
                          ctdc_report **report)
{
    const char *problem = ctd_rule_parse(arena, text, rule);
    return problem ? ctdc_report_add(report, CTDC_INVALID, NULL, 0, "%s", problem) : CTDC_OK;
}

struct checking {
    const ctdc_shape *handles[2];
    const char *rule;
};

static ctdc_status check(struct ctd_arena *arena, void *context, ctdc_report **report)
{
    const struct checking *checking = context;
    struct ctd_table tables[2];
    struct ctd_rule rule;
    struct ctd_check asked = {.rule = &rule};
    struct ctd_result result;
    ctdc_status status = ctd_open_rule(arena, checking->rule, &rule, report);
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT && !status; side++)
        status = ctd_open_shape(arena, checking->handles[side], &tables[side], &asked.shapes[side],
                                report);
    if (status)
        return status;
    ctd_compare(arena, &asked, &result);
    const char *producer =
        ctd_type_name(arena, &tables[CTD_PRODUCER], asked.shapes[CTD_PRODUCER].type);
    return ctd_tell_findings(arena, report, &result.report, &rule, producer,
                             &asked.shapes[CTD_CONTRACT]);
}

ctdc_status ctdc_check(const ctdc_shape *producer, const ctdc_shape *contract, const char *rule,
                       ctdc_report **report)
{
    if (!rule)
        return ctd_tell_null_argument(report, __func__);
    return ctd_with_scratch(check, &(struct checking){{producer, contract}, rule}, report);
}

struct writing {
    const ctdc_shape *handle;
    char **text;
};

static ctdc_status write_text(struct ctd_arena *arena, void *context, ctdc_report **report)
{
    const struct writing *writing = context;
    struct ctd_table table;
    struct ctd_shape shape;
    const char *problem;
    const ctdc_status status = ctd_open_shape(arena, writing->handle, &table, &shape, report);
    if (status)
        return status;
    const char *text = ctd_shape_to_text(arena, &shape, &problem);
    if (!text)
        return ctd_tell(report, CTDC_INVALID, "unsupported", NULL, "cannot write '%s' as text: %s",
                        ctd_type_name(arena, &table, shape.type), problem);
    const size_t size = strlen(text) + 1;
    *writing->text = malloc(size);
    if (!*writing->text)
        return ctd_tell_no_memory(report);
    memcpy(*writing->text, text, size);
    return CTDC_OK;
}

ctdc_status ctdc_shape_to_text(const ctdc_shape *shape, char **text, ctdc_report **report)
{
    if (!text)
        return ctd_tell_null_argument(report, __func__);
    *text = NULL;
    return ctd_with_scratch(write_text, &(struct writing){shape, text}, report);
}

struct reading {
    const char *text;
    ctdc_shape **handle;
};

struct owned_shape {
    ctdc_shape handle;
    _Alignas(CTD_BLOB_ALIGNMENT) unsigned char blob[];
};

static ctdc_status read_text(struct ctd_arena *arena, void *context, ctdc_report **report)
{
    const struct reading *reading = context;
    struct ctd_builder builder;
    struct ctd_shape shape;
    struct ctd_lock_error error;
    ctd_builder_init(&builder, arena);
    if (!ctd_shape_from_text(&builder, reading->text, &shape, &error))
        return ctdc_report_add(report, CTDC_INVALID, NULL, 0, "cannot read the shape: %s",
                               error.message);
    const struct ctd_blob blob = ctd_blob_encode(arena, &shape, false);
    struct owned_shape *owned = malloc(sizeof *owned + blob.size);
    if (!owned)
        return ctd_tell_no_memory(report);
    owned->handle.blob_ = memcpy(owned->blob, blob.bytes, blob.size);
    *reading->handle = &owned->handle;
    return CTDC_OK;
}

ctdc_status ctdc_shape_from_text(const char *text, ctdc_shape **shape, ctdc_report **report)
{
    if (shape)
        *shape = NULL;
    if (!text || !shape)
        return ctd_tell_null_argument(report, __func__);
    return ctd_with_scratch(read_text, &(struct reading){text, shape}, report);
}

void ctdc_shape_free(ctdc_shape *shape)
{
    free(shape);
}
