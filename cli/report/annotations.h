/* Remarks as the annotations that a code host shows beside the lines of a pull request. */
#ifndef CLI_ANNOTATIONS_H
#define CLI_ANNOTATIONS_H

#include "cli/report/remark.h"

#include <jansson.h>

/* A workflow command of GitHub Actions. */
void print_github_annotation(const struct remark *remark);

/* One result of SARIF 2.1.0; and the whole log, which takes over an array of those. */
json_t *sarif_result(const struct remark *remark);
json_t *sarif_log(json_t *results, bool was_checked);

#endif
