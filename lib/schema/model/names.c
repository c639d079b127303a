/* Makes identifiers that compile, and keeps them apart. */
#include "schema/model/names.h"

#include "core/base/utf8.h"

#include <string.h>

enum {
    /* Names are built from other names, so without a bound the output could be quadratic. */
    LONGEST_NAME = 120
};

/* Each word has a space on both sides. */
static const char reserved_words[] =
    /* C */
    " alignas alignof asm auto bool break case char const constexpr continue default do double"
    " else enum extern false float for goto if inline int long nullptr register restrict return"
    " short signed sizeof static static_assert struct switch thread_local true typedef typeof"
    " typeof_unqual union unsigned void volatile while"
    /* C++ */
    " and and_eq bitand bitor catch char16_t char32_t char8_t class co_await co_return co_yield"
    " compl concept const_cast consteval constinit decltype delete dynamic_cast explicit export"
    " friend mutable namespace new noexcept not not_eq operator or or_eq private protected public"
    " reinterpret_cast requires static_cast std template this throw try typeid typename using"
    " virtual wchar_t xor xor_eq"
    /* Macros of compilers and C libraries */
    " BUFSIZ EOF EXIT_FAILURE EXIT_SUCCESS FILE I INFINITY NAN NULL SEEK_CUR SEEK_END SEEK_SET"
    " complex errno i386 imaginary linux mips noreturn sa_handler si_addr si_pid si_status si_uid"
    " si_value size_t sparc st_atime st_ctime st_mtime stderr stdin stdout sun unix ";

/* With _MIN, _MAX or _WIDTH after them, and perhaps a U before. */
static const char limited_types[] =
    " CHAR INT INT16 INT32 INT64 INT8 INTMAX INTPTR INT_FAST16 INT_FAST32 INT_FAST64 INT_FAST8"
    " INT_LEAST16 INT_LEAST32 INT_LEAST64 INT_LEAST8 LLONG LONG NAME PATH PTRDIFF RAND SCHAR SHRT"
    " SIG_ATOMIC SIZE WCHAR WINT ";

/* Letters that every edition of C and C++ allows in an identifier. */
static const struct {
    uint32_t first;
    uint32_t last;
} letters[] = {
    {0xc0, 0xd6},     {0xd8, 0xf6},     {0xf8, 0x1f5},    {0x391, 0x3a1},
    {0x3a3, 0x3ce},   {0x401, 0x40c},   {0x40e, 0x44f},   {0x451, 0x45c},
    {0x3041, 0x3093}, {0x30a1, 0x30f6}, {0x4e00, 0x9fa5}, {0xac00, 0xd7a3},
};

static bool is_plain(char c)
{
    return ctd_is_upper(c) || ctd_is_lower(c) || ctd_is_digit(c) || c == '_';
}

static bool starts_with(const char *text, const char *start)
{
    return !strncmp(text, start, strlen(start));
}

static bool is_listed(const char *list, const char *word, size_t length)
{
    char spaced[24] = " ";
    if (length + 3 > sizeof spaced)
        return false;
    memcpy(spaced + 1, word, length);
    spaced[length + 1] = ' ';
    return strstr(list, spaced) != NULL;
}

bool ctd_is_plain_name(const char *name)
{
    const char *at = name;
    while (is_plain(*at))
        at++;
    return !*at && at > name && !ctd_is_digit(*name);
}

bool ctd_can_end_identifier(const char *symbol)
{
    for (const char *at = symbol; *at;) {
        bool is_allowed = is_plain(*at);
        const uint32_t character = ctd_next_character(&at);
        for (size_t i = 0; !is_allowed && i < CTD_COUNT_OF(letters); i++)
            is_allowed = character >= letters[i].first && character <= letters[i].last;
        if (!is_allowed)
            return false;
    }
    return *symbol;
}

static bool has_reserved_start(const char *name)
{
    return (name[0] == '_' && (name[1] == '_' || ctd_is_upper(name[1]))) ||
           (ctd_lower(name[0]) == 'c' &&
            (starts_with(name, "ctdc_") || starts_with(name, "CTDC_")));
}

bool ctd_is_reserved_name(const char *name)
{
    const char *suffix = strrchr(name, '_');
    if (has_reserved_start(name) || is_listed(reserved_words, name, strlen(name)))
        return true;
    if (!suffix)
        return false;
    if (!strcmp(suffix, "_t"))
        return starts_with(name + (*name == 'u'), "int");
    const char *type = name + (*name == 'U');
    return is_listed(" _MAX _MIN _WIDTH ", suffix, strlen(suffix)) &&
           is_listed(limited_types, type, (size_t)(suffix - type));
}

const char *ctd_plain_name(struct ctd_arena *arena, const char *text, const char *fallback)
{
    char name[LONGEST_NAME + 1];
    size_t length = 0;
    bool follows_gap = false;
    for (; *text && length + 2 <= LONGEST_NAME; text++) {
        if (is_plain(*text) && follows_gap && length && name[length - 1] != '_' && *text != '_')
            name[length++] = '_';
        if (is_plain(*text))
            name[length++] = *text;
        follows_gap = !is_plain(*text);
    }
    name[length] = '\0';
    if (!length || (!fallback && ctd_is_digit(*name)))
        return fallback;
    return ctd_is_digit(*name) ? ctd_format(arena, "%s_%s", fallback, name)
                               : ctd_copy_text(arena, name, length);
}

const char *ctd_c_name(struct ctd_arena *arena, const char *text, const char *fallback)
{
    const char *name = ctd_plain_name(arena, text, fallback);
    if (has_reserved_start(name))
        name = ctd_plain_name(arena, name + strspn(name, "_"), fallback);
    if (has_reserved_start(name))
        return ctd_format(arena, "%s_%s", fallback, name);
    return ctd_is_reserved_name(name) ? ctd_format(arena, "%s_", name) : name;
}

const char *ctd_name_from_path(struct ctd_arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *base = slash ? slash + 1 : path;
    if (ctd_is_digit(*base))
        return NULL;
    return ctd_plain_name(arena, ctd_copy_text(arena, base, strcspn(base, ".")), NULL);
}

/* A name's value is the last number tried after it, so that no number is tried twice. */
bool ctd_claim_name(struct ctd_map *scope, const char *name)
{
    unsigned *last_number = ctd_alloc_raw(scope->arena, 1, sizeof *last_number);
    *last_number = 1;
    return !ctd_map_add_name(scope, name, last_number);
}

const char *ctd_claim_fresh_name(struct ctd_map *scope, const char *stem)
{
    const char *name = stem;
    while (!ctd_claim_name(scope, name)) {
        unsigned *last_number = ctd_map_get_name(scope, stem);
        name = ctd_format(scope->arena, "%s%s%u", stem, stem[strlen(stem) - 1] == '_' ? "" : "_",
                          ++*last_number);
    }
    return name;
}
