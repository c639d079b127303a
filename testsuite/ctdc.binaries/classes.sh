# Debug information gives the classes and methods that the plugin gives, less what it does not record.
# shellcheck shell=bash source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

needs "g++" command -v "${TARGET_CXX##* }"
cat >acme.hh <<'EOF'
namespace acme {
template <class... T> struct Pack { int size; };
template <class T, int N> struct Buf { T items[N]; struct Cursor { T *at; }; Cursor cursor; };
struct Empty {};
struct Tag { virtual void tag(); };
struct Side { virtual void left(); virtual ~Side(); long side; };
struct Shared { int shared; virtual void share(); };
struct Left : virtual Shared { int left; void share() override; };
struct Right : virtual Shared, virtual Tag { char right; };
struct Diamond : Left, Right, private Empty { Diamond(); };
struct Copied { Copied(const Copied &other); int id; };
struct Plain { Plain(const Plain &) = default; ~Plain() = default; int id; };
class Base { public: virtual ~Base(); virtual int rate() const; protected: int id; };
class Pump : public Base, public Side {
  public:
    enum Mode { Slow, Fast };
    enum class Level : char { Low, High };
    struct Options { int size; };
    explicit Pump(int speed);
    ~Pump();
    void left() override;
    virtual Options options(Mode mode, Level level) &&;
    static int count(Copied copied, Plain plain);
    static int made;
    operator bool() const;
    void tell() { secret(), hidden++; }
    int Options::*field;
    void (Side::*method)();
  private:
    void secret();
    static int hidden;
    Buf<unsigned short, 3> buffer;
    Pack<const char *, long long, Pack<signed char, const Empty *const>, void (*)(int, unsigned long)> pack;
    Tag tags[2];
    int &limit;
};
[[noreturn]] void die(decltype(nullptr) nothing, Pump &&pump);
}
EOF
cat >base.cc <<'EOF'
#include "acme.hh"
namespace acme {
void Tag::tag() {} void Side::left() {} Side::~Side() {} void Shared::share() {} void Left::share() {}
Diamond::Diamond() {} Base::~Base() {} int Base::rate() const { return id; } Copied::Copied(const Copied &other) : id(other.id) {}
}
EOF
cat >pump.cc <<'EOF'
#include "acme.hh"
namespace acme {
int Pump::hidden, Pump::made;
Pump::Pump(int speed) : limit(made) { made = speed; } Pump::~Pump() {} void Pump::left() {} void Pump::secret() {}
Pump::Options Pump::options(Mode mode, Level level) && { return {mode + int(level)}; }
int Pump::count(Copied copied, Plain plain) { return copied.id + plain.id; }
Pump::operator bool() const { return true; }
void die(decltype(nullptr) nothing, Pump &&pump) { (void)nothing, (void)bool(pump), __builtin_trap(); }
}
EOF
# Before version 4, DWARF has neither rvalue references nor scoped enums.
recorded() {
    sed -E -e "s/ &&\)/ \&)/; /^\"enum /s/, class//" -e "s/, (align|tail) [0-9]+//g; s/ via '[^']*'//g; s/ at [0-9]+, virtual/, virtual/; s/, body '[^']*'//" \
        -e "/\"slot .* for '/d; /\"(symbol|library|language|header|export|template|inline|origins|\}\")/d" | grep '"' | sort
}
ctdc lock --interface acme.hh -- -xc++ | recorded >wanted.txt
check "the header has the classes" grep -q "slot 4 'options(acme::Pump::Mode, acme::Pump::Level) &&';" wanted.txt
# same COMPILER FLAG...
same() {
    $1 -g -w -shared -fPIC base.cc pump.cc -o libacme.so "${@:2}"
    check "${1##* } ${*:2}" diff wanted.txt <(ctdc lock --interface libacme.so | recorded)
}
same "$TARGET_CXX" -gdwarf-2
same "$TARGET_CXX" -gdwarf-3 -O2
same "$TARGET_CXX" -gdwarf-4 -fdebug-types-section
same "$TARGET_CXX" -gdwarf-5

needs clang command -v clang++
same clang++ -gdwarf-2
same clang++ -gdwarf-4 -O2
same clang++ -gdwarf-5 -fstandalone-debug
