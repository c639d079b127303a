/* CTDC_DESCRIBE fills in a constant, even for types that are completed later. */
/* { dg-do run } */
#include <ctdc.h>

struct later;
struct row {
    int id;
    struct later *next;
};
CTDC_DESCRIBE(row_shape, struct row);
struct later {
    int only_in_later;
};

int main(void)
{
    const unsigned *header = (const unsigned *)row_shape.blob_;
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): the plugin fills it in */
    const unsigned rows = header[3];
    return !(header[0] == 0x63746463 && rows == 3);
}
