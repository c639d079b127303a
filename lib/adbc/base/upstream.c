/* The stream of the previous stage: see upstream.h. */
#include "adbc/base/upstream.h"

#include <errno.h>

static void require_success(struct ctd_scope *scope, int code)
{
    if (code)
        ctd_scope_require(scope, code == ENOMEM ? CTDC_NO_MEMORY : CTDC_FAILED);
}

const struct ArrowSchema *ctd_upstream_schema(struct ctd_scope *scope,
                                              struct ArrowArrayStream *input)
{
    struct ArrowSchema *schema = ctd_scope_schema(scope);
    struct ArrowSchema given;
    require_success(scope, input->get_schema(input, &given));
    *schema = given;
    return schema;
}

bool ctd_upstream_next(struct ctd_scope *scope, struct ArrowArrayStream *input,
                       struct ArrowArray *batch)
{
    struct ArrowArray given;
    require_success(scope, input->get_next(input, &given));
    *batch = given;
    return batch->release;
}
