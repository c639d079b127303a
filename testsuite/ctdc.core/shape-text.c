/* Shapes go to text and back unchanged, and damaged text is refused with its cause. */
#include "support/core.h"

static const char everything[] = "struct all (size 256, align 16) {\n"
                                 "  id: int64 at 0, name 'the %27id%27%3B %C3%A9', default -5;\n"
                                 "  flag: bool at 8;\n"
                                 "  ratio: double at 16, present_if flag, default real 0.25;\n"
                                 "  title: char[8] at 24, default 'a%22b';\n"
                                 "  tags: char * optional * at 32, counted_by count;\n"
                                 "  count: uint32 at 40, big_endian;\n"
                                 "  low: uint32:3 at bit 352;\n"
                                 "  unnamed uint32:5 at bit 355;\n"
                                 "  grid: int16[2][3] at 46;\n"
                                 "  union (size 8, align 8) {\n"
                                 "    next: struct all * at 64;\n"
                                 "    struct (size 8, align 4) {\n"
                                 "      a: float at 64;\n"
                                 "      b: date at 68;\n"
                                 "    } at 64;\n"
                                 "  } at 64;\n"
                                 "  call: void (int32, struct hidden *, ...) * at 72;\n"
                                 "  wide: float80 (size 16, align 16) at 80;\n"
                                 "  price: decimal(9, 2) at 96;\n"
                                 "  wave: double complex at 112;\n"
                                 "  lanes: float vector 4 at 128;\n"
                                 "  color: typedef enum color_t (size 4, align 4) at 144;\n"
                                 "  points: struct (size 3, align 1, packed) {\n"
                                 "    x: uint8[3] at 0, reserved;\n"
                                 "  }[2] at 148;\n"
                                 "  rest: uint8[] at 256;\n"
                                 "}\n"
                                 "\n"
                                 "typedef enum color_t (size 4, align 4) {\n"
                                 "  NONE = -1;\n"
                                 "  RED = 0;\n"
                                 "}\n";

static void check_refused(const char *field, const char *cause)
{
    struct ctd_shape shape;
    const char *entry = ctd_format(&test_arena, "struct s (size 16, align 8) {\n%s\n}", field);
    const char *quoted = ctd_copy_text(&test_arena, field, strcspn(field, ";{"));
    check_text(field, try_shape(shape_text(entry), &shape),
               ctd_format(&test_arena, "%s, in \"%s\"", cause, quoted));
}

static void check_every_cut_is_refused(const char *text)
{
    struct ctd_shape shape;
    size_t accepted = 0;
    for (size_t length = 0; length < strlen(text) - 1; length++)
        accepted += !try_shape(ctd_copy_text(&test_arena, text, length), &shape);
    check("text that is cut short anywhere is refused", accepted == 0);
}

int main(void)
{
    struct ctd_shape shape = shape_of(everything);
    const char *problem;
    check_text("round trip", ctd_shape_to_text(&test_arena, &shape, &problem),
               shape_text(everything));
    check_every_cut_is_refused(shape_text(everything));

    check_refused("a: int33x at 0;", "unknown type");
    check_refused("a int32 at 0;", "expected a field's name and ':'");
    check_refused("a: int32 0;", "expected 'at'");
    check_refused("a: int32 at 14;", "the field ends past the size of its type");
    check_refused("a: int8:9 at bit 0;", "this type cannot have that width");
    check_refused("a: void at 0;", "a field cannot have this type");
    check_refused("a: int32 at 0, shiny;", "unknown mark");
    check_refused("a: int8 * at 0, counted_by n;", "the field has no sibling 'n' to be its count");
    check_refused("a: int8 at 0, default 128;",
                  "the field has the default 128, which does not fit its type, int8");
    check_refused("a: int64[4611686018427387904] at 0;", "an array is too large");
    check_refused("a: struct s (size 8, align 8) at 0;", "a type differs from its own entry");
    check_refused("a: struct t (size 8, align 8) at 0;", "an embedded type has no entry");
    check_text("a newer version", try_shape("ctdc shape version 4, anything", &shape),
               "version 4 is newer than this ctdc, which reads up to 3, in \"ctdc shape version 4, "
               "anything\"");
    return 0;
}
