/* `widen` between the floating formats that not every compiler has. */
#include "support/core.h"

static const char *widened(const char *from, const char *to)
{
    const char *types[2] = {from, to};
    struct ctd_shape shapes[2];
    for (int side = 0; side < 2; side++)
        shapes[side] = shape_of(
            ctd_format(&test_arena, "struct s (size 16, align 16) { a: %s at 0; }", types[side]));
    const struct ctd_result result = compare_shapes(shapes[0], shapes[1], "exact, widen");
    return summary(&result.report);
}

int main(void)
{
    check_text("more digits and the same range", widened("bfloat16", "float"), "");
    check_text("more digits, but less range", widened("bfloat16", "float16"), "type a");
    check_text("more range, but fewer digits", widened("float16", "bfloat16"), "type a");
    check_text("digits that need not be adjacent", widened("double_double", "float128"), "type a");
    return 0;
}
