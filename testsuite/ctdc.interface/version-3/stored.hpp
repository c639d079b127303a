/* The header of stored.lock, which has each statement that version 3 added. Neither may change. */
#define STORED_VERSION 3
#define STORED_TITLE L"wide"
#define STORED_TWICE(x) (2 * (x))

namespace stored
{
inline namespace v1
{
enum class level : signed char {
    off = -1,
    on
};
typedef int word __attribute__((aligned(16)));
static const int rates[] = {8, 16};

struct inlet {
    virtual void fill() = 0;
};
struct outlet {
    virtual void drain();
};
struct part {
    long id;
};
template <class T> struct ring {
    T *items;
    T first() const
    {
        return *items;
    }
};
class tank final : public inlet, public outlet, virtual part
{
  public:
    explicit tank(int litres = 5);
    tank(const tank &) = delete;
    void fill() override;
    static int count;

  protected:
    level setting : 2;

  private:
    ring<int> &log;
    int tank::*gauge;
};
[[noreturn]] void burst(tank &&, char reason[8]);
} // namespace v1
} // namespace stored

namespace spares
{
namespace parts
{
int count(const int sizes[4]) __attribute__((pure, nonnull));
}
using parts::count;
typedef void visitor(int row, int column);
struct Cache {
    mutable int hits;
};
} // namespace spares
