/* A password that is not escaped may hold any delimiter. A driver then takes its parts for a host,
 * a port or a database, and quotes them. So each word of a password is hidden too. */
#include "disk/uri.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define SCHEME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+.-"
#define HIDDEN "***"

/* What follows the next "password=" or the like; or NULL. */
static const char *keyed_password(const char *text)
{
    static const char *const keys[] = {"password", "passwd", "pwd", "secret", "token"};
    for (; *text; text++) {
        for (size_t i = 0; i < CTD_COUNT_OF(keys); i++) {
            if (strncasecmp(text, keys[i], strlen(keys[i])) != 0)
                continue;
            const char *sign = text + strlen(keys[i]) + strspn(text + strlen(keys[i]), " ");
            if (*sign == '=')
                return sign + 1 + strspn(sign + 1, " ");
        }
    }
    return NULL;
}

bool ctd_is_uri(const char *name)
{
    const char *colon = name + strcspn(name, ":/");
    const bool has_user = *colon == ':' && strchr(colon, '@');
    /* Neither the partition token=1/a.csv nor the rule rename(token=key) is one. */
    const char *keyed = keyed_password(name);
    const bool has_key = keyed && (!strchr(name, '/') || strpbrk(name, " :;?")) &&
                         !memchr(name, '(', (size_t)(keyed - name));
    return (strstr(name, "://") || has_user || has_key) && access(name, F_OK);
}

const char *ctd_uri_table(const char *uri)
{
    const char *hash = strrchr(uri, '#');
    return hash && (hash[strcspn(hash, "@=\"")] == '"' || !strpbrk(hash, "@=")) ? hash : NULL;
}

const char *ctd_uri_label(struct ctd_arena *arena, const char *uri)
{
    const size_t length = strspn(uri, SCHEME_CHARACTERS);
    const char *table = ctd_uri_table(uri);
    return uri[length] == ':' ? ctd_format(arena, "%.*s:%s", (int)length, uri, table ? table : "")
                              : "a connection string";
}

const char *ctd_percent_decoded(struct ctd_arena *arena, const char *start, size_t length)
{
    char *text = ctd_copy_text(arena, start, length);
    char *to = text;
    for (const char *at = text; *at; at++) {
        const bool is_escape = *at == '%' && strspn(at + 1, "0123456789abcdefABCDEF") >= 2;
        const long byte = is_escape ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : 0;
        *to++ = (char)(byte ? byte : *at);
        at += byte ? 2 : 0;
    }
    *to = '\0';
    return text;
}

static void add_with_words(struct ctd_arena *arena, const char *password,
                           struct ctd_passwords *passwords)
{
    if (*password)
        CTD_APPEND(arena, passwords, password);
    for (const char *at = password; *at; at += *at != '\0') {
        const char *word = at;
        while (ctd_is_name_char(*at))
            at++;
        if (at > word)
            CTD_APPEND(arena, passwords, ctd_copy_text(arena, word, (size_t)(at - word)));
    }
}

static void add_password(struct ctd_arena *arena, const char *start, size_t length,
                         struct ctd_passwords *passwords)
{
    add_with_words(arena, ctd_copy_text(arena, start, length), passwords);
    add_with_words(arena, ctd_percent_decoded(arena, start, length), passwords);
}

void ctd_find_passwords(struct ctd_arena *arena, const char *uri, struct ctd_passwords *passwords)
{
    const char *authority = strstr(uri, "://");
    const char *colon = strchr(authority ? authority + 1 : uri, ':');
    const char *last_at = strrchr(uri, '@');
    if (colon && last_at && last_at > colon)
        add_password(arena, colon + 1, (size_t)(last_at - colon - 1), passwords);
    /* It ends where the next "key=" starts. */
    for (const char *start = uri; (start = keyed_password(start));) {
        const char *end = start;
        while (*end && !(strchr("&; ", *end) &&
                         end[1 + strspn(end + 1, "abcdefghijklmnopqrstuvwxyz_")] == '='))
            end++;
        add_password(arena, start, (size_t)(end - start), passwords);
    }
}

const char *ctd_without_passwords(struct ctd_arena *arena, const char *message,
                                  const struct ctd_passwords *passwords)
{
    struct ctd_text shown = {.arena = arena};
    for (const char *at = message; *at;) {
        size_t longest = 0;
        for (uint32_t i = 0; (at == message || !ctd_is_name_char(at[-1])) && i < passwords->count;
             i++) {
            const size_t length = strlen(passwords->items[i]);
            if (length > longest && !strncmp(at, passwords->items[i], length) &&
                !ctd_is_name_char(at[length]))
                longest = length;
        }
        ctd_text_add(&shown, longest ? HIDDEN : at, longest ? strlen(HIDDEN) : 1);
        at += longest ? longest : 1;
    }
    return ctd_text_string(&shown);
}
