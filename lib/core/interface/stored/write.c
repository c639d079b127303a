/* Writes the declarations and idioms of a section. */
#include "core/interface/stored/locked.h"

#include "core/interface/symbols/exports_text.h"
#include "core/lock/words.h"
#include "core/shape/spelling.h"

#include <inttypes.h>
#include <string.h>

static const char *write_typed(const struct ctd_lock_writer *lock, struct ctd_text *text,
                               const struct ctd_declaration *declaration)
{
    const char *problem;
    const char *type = ctd_lock_write_type(lock, declaration->type,
                                           declaration->kind != CTD_DECLARES_TYPEDEF, &problem);
    if (!type)
        return ctd_format(lock->arena, "'%s': %s", declaration->name, problem);
    ctd_text_printf(text, ": %s%s", type, declaration->is_const ? ", const" : "");
    ctd_write_quoted(text, ", convention ", declaration->convention);
    const struct ctd_type *node = ctd_linked(lock->table, declaration->spelling);
    if (declaration->kind == CTD_DECLARES_TYPEDEF && node && node->align)
        ctd_text_printf(text, ", align %" PRIu32, node->align);
    return NULL;
}

static const char *write_declaration(const struct ctd_lock_writer *lock, struct ctd_text *text,
                                     const struct ctd_declaration *declaration)
{
    const char *problem = NULL;
    const char *tag = ctd_tag_in(declaration->name);
    ctd_text_printf(text, "%s %.*s%s", ctd_declaration_word(declaration->kind),
                    tag ? (int)(tag - declaration->name) : 0, declaration->name,
                    ctd_name_text(lock->arena, tag ? tag : declaration->name));
    if (declaration->parameters)
        ctd_text_printf(text, "(%s)", declaration->parameters);
    if (declaration->value)
        ctd_text_printf(text, " = %s", declaration->value);
    if (declaration->kind >= CTD_DECLARES_TYPEDEF && declaration->kind <= CTD_DECLARES_VARIABLE)
        problem = write_typed(lock, text, declaration);
    for (uint32_t trait = 0; ctd_trait_words[trait]; trait++)
        if (declaration->traits >> trait & 1)
            ctd_text_printf(text, ", %s", ctd_trait_words[trait]);
    ctd_write_quoted(text, ", symbol ", declaration->symbol);
    ctd_write_quoted(text, ", alias ", declaration->alias);
    ctd_write_quoted(text, ", body ", declaration->body);
    ctd_write_quoted(text, ", attributes ", declaration->attributes);
    ctd_write_quoted(text, ", written ", declaration->written);
    ctd_text_puts(text, ";");
    return problem;
}

static void write_exports(struct ctd_text *text, const struct ctd_interface *interface)
{
    for (uint32_t i = 0; i < interface->exports.library_count; i++) {
        const struct ctd_library *library = interface->exports.libraries[i];
        ctd_library_write(text, library);
        for (uint32_t j = 0; j < interface->count; j++) {
            const struct ctd_symbol *symbol = interface->declarations[j]->exported;
            if (symbol && symbol->library == library)
                ctd_symbol_write(text, symbol);
        }
    }
}

struct ctd_lock_entry ctd_declarations_write(const struct ctd_lock_writer *lock,
                                             const struct ctd_interface *interface,
                                             const char **problem)
{
    struct ctd_text text = {.arena = lock->arena};
    const char *header = "";
    *problem = NULL;
    for (uint32_t i = 0; i < interface->count && !*problem; i++) {
        const struct ctd_declaration *declaration = interface->declarations[i];
        if (declaration->exported ||
            (declaration->kind == CTD_DECLARES_ENUMERATOR && lock->names[declaration->type]))
            continue;
        if (declaration->header && strcmp(declaration->header, header) != 0) {
            ctd_write_quoted(&text, "header ", header = declaration->header);
            ctd_text_puts(&text, ";");
        }
        *problem = write_declaration(lock, &text, declaration);
    }
    write_exports(&text, interface);
    return *problem ? (struct ctd_lock_entry){0} : ctd_lock_block(CTD_DECLARATIONS, &text);
}

struct ctd_lock_entry ctd_idioms_write(struct ctd_arena *arena, const struct ctd_idioms *idioms,
                                       enum ctd_block block)
{
    struct ctd_text text = {.arena = arena};
    for (enum ctd_idiom_kind kind = 0; kind < CTD_IDIOM_KIND_COUNT; kind++)
        for (uint32_t i = 0; i < idioms->count; i++)
            if (idioms->items[i].kind == kind &&
                idioms->items[i].is_inferred == (block == CTD_INFERRED))
                ctd_text_printf(&text, "%s %s;", ctd_idiom_word(kind), idioms->items[i].name);
    return ctd_lock_block(block, &text);
}
