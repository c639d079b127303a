/* The demangler is libstdc++'s, which is the compiler's own, so the plugin gives the same names. */
#include "cli/sources/elf/demangle.h"

#include "core/base/text.h"

#include <stdlib.h>
#include <string.h>

/* Its header is for C++ alone. */
char *cxa_demangle(const char *mangled, char *buffer, size_t *length,
                   int *status) __asm__("__cxa_demangle");

const char *demangled(struct ctd_arena *arena, const char *symbol)
{
    char *plain = strncmp(symbol, "_Z", 2) ? NULL : cxa_demangle(symbol, NULL, NULL, NULL);
    const char *kept = plain ? ctd_copy_text(arena, plain, strlen(plain)) : symbol;
    free(plain);
    return kept;
}

/* A name may hold "C2" too, but only the kind of a constructor leaves no trace when demangled. */
const char *whole_object_symbol(struct ctd_arena *arena, const char *symbol)
{
    for (const char *at = symbol; (at = strpbrk(at, "CD")); at++) {
        if (!at[1] || !strchr("0245", at[1]) || !at[2] || !strchr("EIB", at[2]))
            continue;
        char *whole = ctd_copy_text(arena, symbol, strlen(symbol));
        whole[at + 1 - symbol] = '1';
        if (!strcmp(demangled(arena, whole), demangled(arena, symbol)))
            return whole;
    }
    return symbol;
}

enum {
    DEEPEST_NAME = 64
};

struct respelling {
    struct ctd_text text;
    const char *at;
    unsigned depth;
};

static bool accept_word(struct respelling *spelling, const char *word)
{
    const char *at = spelling->at + strspn(spelling->at, " ");
    const bool is_there = !strncmp(at, word, strlen(word)) && !ctd_is_name_char(at[strlen(word)]);
    spelling->at = is_there ? at + strlen(word) : spelling->at;
    return is_there;
}

static bool respell_integer(struct respelling *spelling)
{
    enum {
        UNSIGNED,
        SIGNED,
        SHORT,
        LONG,
        CHAR,
        WIDEST,
        DOUBLE,
        INT,
        WORD_COUNT
    };
    static const char *const words[] = {"unsigned", "signed",   "short",  "long",
                                        "char",     "__int128", "double", "int"};
    unsigned counts[WORD_COUNT] = {0};
    const char *start = spelling->at;
    for (int word = 0; word < WORD_COUNT;)
        if (accept_word(spelling, words[word])) {
            counts[word]++;
            word = 0;
        } else {
            word++;
        }
    if (spelling->at == start)
        return false;
    counts[INT] =
        !(counts[SHORT] || counts[LONG] || counts[CHAR] || counts[WIDEST] || counts[DOUBLE]);
    counts[SIGNED] = counts[SIGNED] && counts[CHAR];
    const char *space = "";
    for (int word = 0; word < WORD_COUNT; word++)
        for (; counts[word]; counts[word]--, space = " ")
            ctd_text_printf(&spelling->text, "%s%s", space, words[word]);
    return true;
}

static char last_of(const struct ctd_text *text)
{
    return text->length ? text->bytes[text->length - 1] : ' ';
}

static void respell_list(struct respelling *spelling, char end);

static void respell_name(struct respelling *spelling)
{
    static const char anonymous[] = "(anonymous namespace)";
    for (;;) {
        const char *at = spelling->at;
        size_t length = strncmp(at, anonymous, strlen(anonymous)) ? 0 : strlen(anonymous);
        while (ctd_is_name_char(at[length]) || at[length] == ':')
            length++;
        spelling->at += length;
        /* Clang gives a number its suffix, and GCC does not. */
        ctd_text_add(&spelling->text, at, ctd_is_digit(*at) ? strspn(at, "0123456789") : length);
        if (*spelling->at != '<')
            return;
        respell_list(spelling, '>');
    }
}

/* One argument or parameter. What qualifies its first name follows that name. */
static void respell_item(struct respelling *spelling)
{
    struct ctd_text *text = &spelling->text;
    const bool is_const = accept_word(spelling, "const");
    const bool is_volatile = accept_word(spelling, "volatile");
    spelling->at += strspn(spelling->at, " ");
    if (accept_word(spelling, "std::nullptr_t"))
        ctd_text_puts(text, "decltype(nullptr)");
    else if (!respell_integer(spelling))
        respell_name(spelling);
    ctd_text_printf(text, "%s%s", is_const ? " const" : "", is_volatile ? " volatile" : "");
    while (*(spelling->at += strspn(spelling->at, " ")) && !strchr(",>)", *spelling->at)) {
        const char next = *spelling->at;
        const char last = last_of(text);
        const bool is_word = ctd_is_name_char(next);
        if (next == '(' || next == '[' ? !strchr(" <(])", last) || (next == '[' && last == ')')
                                       : is_word && !ctd_is_digit(next) && !strchr(" (", last))
            ctd_text_puts(text, " ");
        if (next == '(' && !(spelling->at[1] == 'a' &&
                             strstr(spelling->at, "(anonymous namespace)") == spelling->at))
            respell_list(spelling, ')');
        else if (is_word || next == '(')
            respell_name(spelling);
        else
            ctd_text_add(text, spelling->at++, 1);
    }
}

static void respell_list(struct respelling *spelling, char end)
{
    ctd_text_add(&spelling->text, spelling->at++, 1);
    if (++spelling->depth > DEEPEST_NAME) {
        ctd_text_puts(&spelling->text, spelling->at);
        spelling->at += strlen(spelling->at);
    }
    for (respell_item(spelling); *spelling->at == ','; respell_item(spelling)) {
        ctd_text_puts(&spelling->text, ", ");
        spelling->at++;
    }
    if (*spelling->at) {
        ctd_text_puts(&spelling->text, end == ')'                        ? ")"
                                       : last_of(&spelling->text) == '>' ? " >"
                                                                         : ">");
        spelling->at++;
    }
    spelling->depth--;
}

const char *respelled(struct ctd_arena *arena, const char *name)
{
    struct respelling spelling = {{.arena = arena}, name, 0};
    respell_name(&spelling);
    ctd_text_puts(&spelling.text, spelling.at);
    return ctd_text_string(&spelling.text);
}
