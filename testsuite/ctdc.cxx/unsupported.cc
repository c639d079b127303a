// What is no C struct is refused with its path, and never crashes the plugin.
#include <ctdc.h>
#include <functional>
#include <map>

struct contract {
    int id;
    int more;
};

struct polymorphic { // { dg-error {the type is a class without standard layout, which ctdc cannot model \[ctdc-unsupported\]} }
    int id;
    virtual ~polymorphic();
};
CTDC_CONFORMS(polymorphic, contract, exact);

template class std::map<int, std::function<void()>>;
struct holder {
    int id;
    std::map<int, std::function<void()>> *more; // { dg-error {field 'more' is a class without standard layout} }
};
CTDC_CONFORMS(holder, contract, exact);

struct members {
    int contract::*id;        // { dg-error {field 'id' is a pointer to a member} }
    void (contract::*more)(); // { dg-error {field 'more' is a pointer to a member} }
};
CTDC_CONFORMS(members, contract, exact);
CTDC_CONFORMS(members, members, layout, any_types(id, more));

struct callback {
    void (*call)(int &);
};
CTDC_CONFORMS(callback, callback, layout);

struct owner {
    int id;
    owner(const owner &);
    owner &operator=(const owner &);
};
void copy(owner *to, const owner *from)
{
    CTDC_CONVERT(to, from, exact); // { dg-error {the type has its own copy or destructor.*ctdc-unsupported} }
}

template <class T>
struct instance {
    T id, more;
};
CTDC_CONFORMS(instance<long>, contract, fits); // { dg-error {producer 'struct instance' is an instance of a template that nothing instantiates} }
static_assert(sizeof(instance<int>) > 0, "");
CTDC_CONFORMS(instance<int>, contract, exact);
