// Conversion in templates, lambdas, member functions and the initialisers of globals.
// { dg-do run }
#include <ctdc.h>

namespace v1
{
enum class color {
    red,
    green
};
struct base {
    int id;
    color tint;
};
struct row : base {
};
} // namespace v1

namespace v2
{
enum class color : char {
    green,
    red
};
struct row {
    color tint;
    long id = -1;
    color spare CTDC_DEFAULT(color::red);
    bool load(const v1::row &from)
    {
        return CTDC_CONVERT(this, &from, backward, widen);
    }
};
} // namespace v2

template <typename To, typename From>
To upgraded(const From &from)
{
    To to{};
    CTDC_CONVERT(&to, &from, backward, widen);
    return to;
}

static const v1::row old_row = {{7, v1::color::green}};
static v2::row global;
static const bool is_loaded = CTDC_CONVERT(&global, &old_row, backward, widen);
CTDC_DESCRIBE(row_shape, v2::row);

static bool is_right(const v2::row &row)
{
    return row.id == 7 && row.tint == v2::color::green && row.spare == v2::color::red;
}

int main()
{
    v2::row member{};
    v2::row captured{};
    [&] { CTDC_CONVERT(&captured, &old_row, backward, widen); }();
    const ctdc_shape *volatile shape = &row_shape;
    return !(is_loaded && is_right(global) && member.load(old_row) && is_right(member) &&
             is_right(captured) && is_right(upgraded<v2::row>(old_row)) && shape->blob_);
}
