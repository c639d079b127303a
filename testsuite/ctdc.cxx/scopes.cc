// Checks in namespaces, classes, templates and extern "C".
#include <ctdc.h>

extern "C" {
struct contract {
    int id;
};
struct CTDC_CONTRACT(struct contract, exact) in_c {
    long id; // { dg-error {'struct in_c' breaks contract 'struct contract'.*field 'id' is int64} }
};
}

namespace outer
{
struct contract {
    short id;
};
namespace inner
{
struct __attribute__((ctdc_contract("contract", "exact"))) nearest {
    int id; // { dg-error {'struct outer::inner::nearest' breaks contract 'struct outer::contract'.*field 'id'} }
};
} // namespace inner
} // namespace outer

struct __attribute__((ctdc_contract("outer::contract", "layout"))) with_members {
    using id_type = short;
    static int instances;
    id_type id; // { dg-bogus {ctdc} }
    with_members();
    int get() const;
    CTDC_CONFORMS(with_members, outer::contract, exact);
    CTDC_EXPECT_DRIFT(with_members, contract, exact);
};

struct derived : contract {
};
CTDC_CONFORMS(derived, contract, layout);

enum class old_color : char {
    red
};
enum class new_color : char {
    blue,
    red
};
CTDC_CONFORMS(old_color, new_color, backward);
CTDC_EXPECT_DRIFT(old_color, new_color, exact);

template <typename T>
struct CTDC_CONTRACT(contract, exact) box {
    T id; // { dg-error {breaks contract 'struct contract'.*field 'id' is char} }
};
box<int> fine;
box<char> drifted;

template <typename T>
void check_it()
{
    CTDC_CONFORMS(T, contract, exact);
}
struct floating {
    float id; // { dg-error {'struct floating' breaks contract.*field 'id' is float} }
};
template void check_it<contract>();
template void check_it<floating>();

template <typename T>
struct marked {
    T id CTDC_NAME("key");
    T level CTDC_DEFAULT(sizeof(T));
};
struct keyed {
    int key;
};
CTDC_CONFORMS(keyed, marked<int>, backward);
marked<int> instance;
