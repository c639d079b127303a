/* What a check of data may leave out, and that it leaves out no more. */
#include "support/core.h"

static const char *findings(struct ctd_check asked, const char *rule_text)
{
    struct ctd_rule rule;
    struct ctd_result result;
    if (ctd_rule_parse(&test_arena, rule_text, &rule))
        abort();
    asked.shapes[CTD_PRODUCER] = shape_of("struct data (size 24, align 8) {\n"
                                          "  tags: char * optional [2] at 0;\n"
                                          "  id: int32 at 16;\n"
                                          "}\n");
    asked.shapes[CTD_CONTRACT] = shape_of("struct row (size 24, align 8) {\n"
                                          "  tags: char *[2] at 0;\n"
                                          "  id: int64 at 16;\n"
                                          "}\n");
    asked.rule = &rule;
    asked.is_data = true;
    ctd_compare(&test_arena, &asked, &result);
    return summary(&result.report);
}

int main(void)
{
    const struct ctd_check strict = {0};
    check_text("optional elements are compared", findings(strict, "exact"),
               "optional tags[]; type id");
    check_text("unless that is turned off",
               findings((struct ctd_check){.ignores_optional = true}, "exact"), "type id");
    check_text("a path must name a field", findings(strict, "exact, ignore(gone)"), "usage");
    check_text("unless it is trusted",
               findings((struct ctd_check){.trusts_paths = true}, "exact, ignore(gone)"),
               "optional tags[]; type id");
    return 0;
}
