/* Picks the declarations, puts them in the order of their headers, and writes them. */
#include "cli/interface/capture.h"

#include "cli/idioms/idioms.h"
#include "cli/interface/choice.h"
#include "cli/sources/library.h"
#include "core/interface/review/breaks.h"
#include "core/shape/spelling.h"

#include <stdlib.h>
#include <string.h>

struct picker {
    const struct capture *capture;
    const struct unit *unit;
    struct chooser chooser;
    const struct stored_section *old;
    struct ctd_map unreached;
    bool *is_named; /* for each type: some declaration stands for it */
    struct selection selection;
    struct ctd_interface picked;
};

struct ranked {
    const struct ctd_declaration *declaration;
    uint32_t rank; /* in the unit */
};

static int by_symbol(const struct ctd_symbol *left, const struct ctd_symbol *right)
{
    return strcmp(ctd_symbol_spelling(program_arena, left),
                  ctd_symbol_spelling(program_arena, right));
}

/* Symbols have no header, and come last. */
static int by_place(const void *left_item, const void *right_item)
{
    const struct ranked *sides[2] = {left_item, right_item};
    const struct ctd_declaration *left = sides[0]->declaration;
    const struct ctd_declaration *right = sides[1]->declaration;
    if (!left->header || !right->header)
        return left->header ? -1 : right->header ? 1 : by_symbol(left->exported, right->exported);
    const struct source_place *places[2] = {left->origin, right->origin};
    const int order = strcmp(left->header, right->header);
    if (order)
        return order;
    if (places[0]->line != places[1]->line)
        return places[0]->line < places[1]->line ? -1 : 1;
    if (places[0]->column != places[1]->column)
        return places[0]->column < places[1]->column ? -1 : 1;
    const int by_name = strcmp(left->name, right->name);
    return by_name ? by_name : sides[0]->rank < sides[1]->rank ? -1 : 1;
}

/* An instance of a template is known by its arguments, whatever its layout. */
static bool may_go_by_typedef(const struct ctd_table *table, uint32_t index)
{
    const struct ctd_type *type = &table->types[index];
    const char *name = ctd_string(table, type->name);
    return !(type->flags & CTD_OPAQUE) &&
           ((type->flags & CTD_TYPEDEF_NAME) ||
            (!strchr(name, '<') && strncmp(name, "std::", strlen("std::")) != 0));
}

/* A type with no tag goes by its first typedef, as does a tag whose alignment a typedef changes. */
static void name_types(struct picker *picker, bool takes_any_name)
{
    const struct ctd_interface *all = &picker->unit->interface;
    for (uint32_t i = 0; i < all->count; i++) {
        struct ctd_declaration *declaration = all->declarations[i];
        const uint32_t index = declaration->type;
        if (declaration->kind > CTD_DECLARES_TYPEDEF || !ctd_is_tagged(&all->table->types[index]) ||
            picker->is_named[index])
            continue;
        const bool has_entry = may_go_by_typedef(all->table, index);
        if ((takes_any_name && has_entry) || declaration->kind == CTD_DECLARES_TYPE ||
            (has_entry &&
             !strcmp(declaration->name, ctd_type_name(program_arena, all->table, index)))) {
            declaration->kind = CTD_DECLARES_TYPE;
            picker->is_named[index] = true;
        }
    }
}

/* Neither a rule that somebody wrote, nor an entry of a lock of types, is lost just because its
 * type lies outside the headers. */
static bool keeps_rule(const struct picker *picker, const struct ctd_declaration *declaration)
{
    const struct stored_entry *entry =
        declaration->kind == CTD_DECLARES_TYPE ? find_entry(picker->old, declaration->name) : NULL;
    return entry && (has_own_rule(entry) || !entry->is_in_interface);
}

/* Its layout may change whenever the type's number rises. */
static bool is_versioned_variable(const struct picker *picker,
                                  const struct ctd_declaration *declaration)
{
    const enum holding *holdings = picker->capture->freezing.holdings;
    uint32_t type = declaration->type;
    if (!holdings || declaration->kind != CTD_DECLARES_VARIABLE)
        return false;
    while (picker->unit->table.types[type].kind == CTD_ARRAY)
        type = picker->unit->table.types[type].target;
    return holdings[type] == HAS_VERSION;
}

static bool is_picked(const struct picker *picker, const struct ctd_declaration *declaration)
{
    const struct ctd_declaration *declared =
        declaration->kind == CTD_DECLARES_SYMBOL
            ? ctd_find_declaration(&picker->unit->interface, declaration->exported->name)
            : declaration;
    /* The lock's own typedef is seen if the flags include the lock. */
    if (!strcmp(declaration->name, "ctdc_lock_") ||
        !strncmp(declaration->name, "ctdc_check_", strlen("ctdc_check_")) ||
        (declared && ctd_map_get_name(&picker->unreached, declared->name)))
        return false;
    if (declared == declaration && is_versioned_variable(picker, declaration)) {
        if (picker->capture->reports_left_out && declaration->header)
            add_unchecked(
                formatted("the variable '%s', whose type has a version", declaration->name));
        return false;
    }
    return (!declared || declared->header || keeps_rule(picker, declared)) &&
           is_chosen(&picker->chooser, declaration);
}

static void pick_type(struct picker *picker, const struct ctd_declaration *type, bool is_wanted)
{
    const struct settings *settings = picker->capture->settings;
    /* An enum that no entry can hold has its enumerators among the declarations. */
    const struct ctd_type *shape = &picker->unit->table.types[type->type];
    /* What --only passes over is written out where it is embedded, so that it is still held. */
    if (!is_wanted && type->header &&
        !matches_declaration(&picker->chooser, &settings->except, type))
        picker->selection.references[type->type] = CTD_IN_FULL;
    if (is_left_to_version(picker->capture->freezing.holdings, type->type,
                           find_entry(picker->old, type->name)))
        picker->selection.references[type->type] = CTD_IN_FULL;
    else if (is_wanted && ctd_is_tagged(shape) && !(shape->flags & CTD_OPAQUE))
        select_type(&picker->selection, type->type, type->name)->keeps_rule = !type->header;
}

/* A library has its SONAME held even if none of its symbols is. */
static void pick_libraries(struct picker *picker, const struct ctd_exports *exports)
{
    for (uint32_t i = 0; i < exports->library_count; i++)
        ctd_exports_add_library(&picker->picked.exports, exports->libraries[i]);
}

static void pick(struct picker *picker)
{
    const struct ctd_interface *all = &picker->unit->interface;
    struct ranked *ranked = ctd_alloc(program_arena, all->count, sizeof *ranked);
    uint32_t count = 0;
    pick_libraries(picker, &all->exports);
    name_types(picker, false);
    name_types(picker, true);
    picker->unreached = find_unreached(picker->unit);
    for (uint32_t type = 0; type < all->table->type_count; type++)
        picker->selection.references[type] = CTD_BY_NAME;
    for (uint32_t i = 0; i < all->count; i++) {
        struct ctd_declaration *declaration = all->declarations[i];
        const bool is_wanted = is_picked(picker, declaration);
        if (declaration->kind == CTD_DECLARES_TYPE)
            pick_type(picker, declaration, is_wanted);
        if (is_wanted && !declaration->header && declaration->kind != CTD_DECLARES_SYMBOL)
            declaration->header =
                basename(((const struct source_place *)declaration->origin)->file);
        if (is_wanted)
            ranked[count++] = (struct ranked){declaration, i};
    }
    qsort(ranked, count, sizeof *ranked, by_place);
    for (uint32_t i = 0; i < count; i++)
        ctd_interface_add(&picker->picked, ranked[i].declaration);
    sort_selection(&picker->selection);
}

static void keep_earlier_symbols(struct picker *picker)
{
    const struct ctd_interface *earlier = &picker->capture->earlier->interface;
    pick_libraries(picker, &earlier->exports);
    for (uint32_t i = 0; i < earlier->count; i++)
        if (earlier->declarations[i]->kind == CTD_DECLARES_SYMBOL)
            ctd_interface_add(&picker->picked, earlier->declarations[i]);
}

/* An entry has all the enumerators of its enum, so an idiom lets one off. */
static void excuse_enumerators(const struct picker *picker, struct ctd_idioms *idioms)
{
    const struct ctd_interface *all = &picker->unit->interface;
    const struct words *except = &picker->capture->settings->except;
    for (uint32_t i = 0; except->count && i < all->count; i++) {
        const struct ctd_declaration *found = all->declarations[i];
        if (found->kind == CTD_DECLARES_ENUMERATOR && picker->selection.names[found->type] &&
            matches_name(except, found->name))
            ctd_idioms_add(idioms, (struct ctd_idiom){CTD_IDIOM_PLACEHOLDER, found->name, false});
    }
}

/* The review sees only what the text holds, so one of a release and one of its lock cannot differ.
 */
static struct ctd_locked_interface *read_back(const struct ctd_lock_section *section)
{
    struct ctd_locked_interface *locked = ctd_alloc(program_arena, 1, sizeof *locked);
    struct ctd_lock_section *read = ctd_alloc(program_arena, 1, sizeof *read);
    struct ctd_lock_error error;
    *read = reread_section(section);
    if (!ctd_locked_interface_read(program_arena, read, locked, &error))
        fail("a lock cannot hold this: %s", error.message);
    demangle_symbols(&locked->interface);
    return locked;
}

/* No idiom can name an enumerator of an enum that has a policy, or a field that was left out. */
static void write_idioms(const struct ctd_idioms *idioms, struct captured *made)
{
    struct ctd_idioms *usable = &made->locked->idioms;
    for (uint32_t i = 0; i < idioms->count; i++) {
        struct ctd_idiom idiom = idioms->items[i];
        if (ctd_idiom_resolve(&made->locked->interface, &idiom))
            ctd_idioms_add(usable, idiom);
    }
    for (enum ctd_block block = CTD_IDIOMS; block <= CTD_INFERRED; block++)
        made->section.blocks[block] = ctd_idioms_write(program_arena, usable, block);
}

/* Such a macro has another value under each compiler, so only its body is held. */
static bool names_the_compiler(const char *uses)
{
    return uses && (strstr(uses, " __GNUC") || strstr(uses, " __VERSION__ ") ||
                    strstr(uses, " __cplusplus ") || strstr(uses, " __STDC_VERSION__ "));
}

static void write_declarations(const struct picker *picker, const struct ctd_idioms *idioms,
                               struct ctd_lock_section *section)
{
    const struct ctd_lock_writer writer =
        lock_writer(&picker->capture->freezing, &picker->selection);
    const char *problem;
    /* A value that may change in any way is not worth a line that changes with it. */
    for (uint32_t i = 0; i < picker->picked.count; i++) {
        struct ctd_declaration *declaration = picker->picked.declarations[i];
        const struct ctd_idiom *idiom =
            ctd_find_idiom(idioms, declaration->name, CTD_IDIOM(VERSION) | CTD_IDIOM(VARIES));
        if (declaration->body && names_the_compiler(declaration->uses))
            declaration->value = NULL;
        if (ctd_is_constant(declaration) && idiom && !idiom->is_inferred)
            declaration->value = declaration->body = NULL;
    }
    section->blocks[CTD_DECLARATIONS] = ctd_declarations_write(&writer, &picker->picked, &problem);
    if (problem)
        fail("cannot lock %s; leave it out with --except", problem);
}

static void note_left_out(const struct words *types, const struct words *headers)
{
    FOR_EACH (type, *types)
        add_unchecked(type);
    if (headers->count)
        add_unchecked(formatted("%s from elsewhere (%s); --headers PATTERN chooses the headers",
                                counted(headers->count, "header"), names_text(headers)));
}

struct captured capture_interface(const struct capture *capture)
{
    struct captured made;
    const struct headers *headers = capture->headers;
    const struct unit *unit = headers->unit;
    struct words left_out = {0};
    struct freezing freezing = capture->freezing;
    struct picker picker = {
        .capture = capture,
        .unit = unit,
        .chooser = {capture->settings, &unit->interface, unit, NULL},
        .old = find_section(freezing.old, freezing.target),
        .is_named = ctd_alloc(program_arena, unit->table.type_count, sizeof(bool)),
        .selection = start_selection(unit, unit->interface.count),
    };
    picker.selection.only = &capture->settings->only;
    picker.selection.old = picker.old;
    ctd_interface_init(&picker.picked, program_arena, &unit->table);
    pick(&picker);
    if (capture->keeps_earlier_symbols)
        keep_earlier_symbols(&picker);
    freezing.left_out = &left_out;
    made.code = freeze(&freezing, &picker.selection, &made.section);
    struct ctd_idioms idioms =
        idioms_of(capture->infers_idioms ? headers : NULL, &picker.picked, capture->earlier);
    add_given_idioms(&idioms, &capture->settings->idioms, &picker.picked);
    excuse_enumerators(&picker, &idioms);
    for (uint32_t i = 0; i < unit->versions.count; i++)
        ctd_idioms_add(&idioms, (struct ctd_idiom){.kind = CTD_IDIOM_VERSION,
                                                   .name = unit->versions.items[i].spelling});

    made.section.blocks[CTD_SETTINGS] = settings_block(capture->settings);
    made.section.blocks[CTD_VERSIONS] = capture->versions;
    write_declarations(&picker, &idioms, &made.section);
    made.locked = read_back(&made.section);
    write_idioms(&idioms, &made);
    if (capture->reports_left_out)
        note_left_out(&left_out, &headers->scope->left_out);
    return made;
}
