/* The input is a rule. It must print as a rule that means the same, on two fixed shapes. */
#include "fuzz.h"

#include <string.h>

#define SHAPE(entries) "ctdc shape version 1, target 64-little;" entries "end;"

static const char producer_text[] =
    SHAPE("struct p (size 96, align 8) {"
          "  a: int32 at 0; b: uint8:3 at bit 32; has: bool at 5; n: uint16 at 6;"
          "  at: struct stamp (size 16, align 8) at 8; next: struct p * at 24;"
          "  items: struct stamp * at 32; e: enum e (size 4, align 4) at 40;"
          "  union (size 4, align 4) { x: int32 at 44; y: float at 44; } at 44;"
          "  m: struct stamp (size 16, align 8)[2] at 48, keyed;"
          "  f: void (struct stamp *) * at 80; s: char[8] at 88, name 'text'; }"
          "struct stamp (size 16, align 8) { sec: int64 at 0; nsec: int64 at 8; }"
          "enum e (size 4, align 4) { P_A = 0; P_B = 1; P_COUNT = 2; }");

static const char contract_text[] =
    SHAPE("struct c (size 96, align 8) {"
          "  A: int32 at 0, default 1; spare: uint8[2] at 4, reserved; n: uint16 at 6;"
          "  at_sec: int64 at 8; at_nsec: int64 at 16; next: struct c * at 24, optional;"
          "  items: struct pair * at 32, counted_by n; e: enum e (size 4, align 4) at 40;"
          "  x: int32 at 44; m: struct pair (size 16, align 8)[2] at 48;"
          "  f: void (struct pair *) * at 80; text: char * at 88; }"
          "struct pair (size 16, align 8) { key: int64 at 0; value: double at 8; }"
          "enum e (size 4, align 4) { C_A = 0; C_COUNT = 1; }");

static void compare_both(struct ctd_shape producer, struct ctd_shape contract,
                         const struct ctd_rule rules[2])
{
    const struct ctd_report first = compare(producer, contract, &rules[0]);
    const struct ctd_report second = compare(producer, contract, &rules[1]);
    require(first.has_drift == second.has_drift && first.has_fault == second.has_fault,
            "the printed rule gives another verdict");
}

void fuzz(struct input input)
{
    struct ctd_rule rules[2];
    struct ctd_shape producer = {0};
    struct ctd_shape contract = {0};
    const char *problem = ctd_rule_parse(&fuzz_arena, next_part(&input), &rules[0]);
    if (problem) {
        require(*problem, "a refusal gives no cause");
        return;
    }
    const char *printed = ctd_rule_text(&fuzz_arena, &rules[0], NULL);
    problem = ctd_rule_parse(&fuzz_arena, printed, &rules[1]);
    require(!problem, "'%s' does not parse: %s", printed, problem);
    require(rules[0].flags == rules[1].flags && rules[0].path_count == rules[1].path_count &&
                !strcmp(printed, ctd_rule_text(&fuzz_arena, &rules[1], NULL)),
            "'%s' parses as another rule", printed);

    require(read_shape(producer_text, &producer) && read_shape(contract_text, &contract),
            "the fixed shapes do not parse");
    compare_both(producer, contract, rules);
    compare_both(contract, producer, rules);
    compare_both(producer, producer, rules);
}
