/* Checks a whole binding against its header. */
#ifndef CLI_BINDINGS_WHOLE_H
#define CLI_BINDINGS_WHOLE_H

#include "cli/base/program.h"
#include "cli/bindings/binding.h"
#include "cli/sources/scope.h"
#include "core/rule/rule.h"

struct binding_check {
    const struct binding *binding;
    const struct unit *header;
    struct scope *scope; /* NULL if the header is a binary, and then only their types pair */
    const struct ctd_rule *rule;
    const struct words *except;
    const char *const *only; /* the names of one type of each side, to pair no others; or NULL */
};

struct binding_result {
    enum exit_code code;
    uint32_t structs; /* that were compared. Unions count too */
    uint32_t enums;
    uint32_t functions;
    uint32_t constants;
    uint32_t differences;
    bool lacks_functions; /* some of the header's have no partner */
    struct words lone[2]; /* the names with no partner, by enum ctd_side */
};

/* Prints each difference, and adds to the summary what was not checked. */
struct binding_result check_binding(const struct binding_check *check);

static inline uint32_t count_compared_parts(const struct binding_result *result)
{
    return result->structs + result->enums + result->functions + result->constants;
}

/* Says so if a finding is about a struct that Rust has reordered. */
void explain_order(const struct ctd_table *producer, const struct ctd_report *report);

/* Takes the eBPF objects out of `files`, checks each against the rest, and adds a line for each to
 * the summary. False, with nothing done, unless there are files of both kinds. */
bool agree_with_bpf(struct words *files, const struct words *except, enum exit_code *code);

#endif
