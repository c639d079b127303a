/* The header of stored.lock, which has each kind of statement. Neither may change. */
#define STORED_VERSION "1.0"
#define STORED_LIMIT 10
#define STORED_KEY "a;b"
#define STORED_HALF 0.5
#define STORED_API
#define STORED_LOG(format, ...) format

enum stored_kind {
    STORED_FILE,
    STORED_PIPE,
    STORED_KIND_COUNT
};
enum {
    STORED_NONE = -1,
    STORED_OBSOLETE1
};

struct stored;
struct stored_options {
    unsigned long struct_size;
    const volatile char *path;
    int spare[2];
};
struct stored_info {
    int level;
};
typedef struct {
    int fd;
} * stored_handle;
typedef int stored_visit(const struct stored *, ...);

extern const int stored_table[];
extern __thread int stored_errno;
static const int stored_depth = 3;
int stored_open(const struct stored_options *options) __asm__("stored_open64");
__attribute__((ms_abi)) void stored_close(stored_handle handle);
int stored_old();
static inline int stored_twice(int x)
{
    return 2 * x;
}
