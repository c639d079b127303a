/* Pairs the declarations by name, has their mirrors made, and hands each couple to the comparer. */
#include "cli/bindings/whole.h"

#include "cli/bindings/mirror.h"
#include "cli/bindings/names.h"
#include "cli/idioms/idioms.h"
#include "cli/inputs/load.h"
#include "cli/locks/selection.h"
#include "cli/report/output.h"
#include "cli/sources/merge/merge.h"
#include "core/compare/compare.h"
#include "core/shape/spelling.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_FINDINGS = 100000 /* for one couple */
};

enum sort {
    RECORD,
    ENUM,
    FUNCTION,
    UNSORTED,
};

struct run {
    const struct binding_check *check;
    struct mirrors mirrors;
    struct namesakes names[2];
    bool *paths_used; /* of the rule */
    struct binding_result result;
};

static bool is_own(const struct binding_check *check, const struct source_place *place)
{
    return place->file && (!place->is_system || (check->scope && header_of(check->scope, place)));
}

/* A variable that points to a function may stand for the function. */
static uint32_t declared_type(const struct ctd_table *table,
                              const struct ctd_declaration *declaration)
{
    const struct ctd_type *type = &table->types[declaration->type];
    return declaration->kind == CTD_DECLARES_VARIABLE && type->kind == CTD_POINTER
               ? type->target
               : declaration->type;
}

static enum sort sort_of(const struct ctd_table *table, const struct ctd_declaration *declaration)
{
    if (declaration->type == CTD_NONE || ctd_is_constant(declaration) ||
        strpbrk(declaration->name, "*["))
        return UNSORTED;
    const struct ctd_type *type = &table->types[declared_type(table, declaration)];
    if (declaration->kind > CTD_DECLARES_TYPEDEF)
        return type->kind == CTD_FUNCTION && declaration->kind != CTD_DECLARES_INLINE ? FUNCTION
                                                                                      : UNSORTED;
    if (type->kind == CTD_UNSUPPORTED && type->size && declaration->kind == CTD_DECLARES_TYPE)
        return RECORD;
    return !ctd_is_tagged(type) || is_handle(type) ? UNSORTED
           : type->kind == CTD_ENUM                ? ENUM
                                                   : RECORD;
}

/* An eBPF program has the kernel's types, which user space may have its own namesakes of. */
static bool is_systems(const struct run *run, const struct source_place *place)
{
    return place->is_system && !(run->check->scope && run->check->binding->keeps_names);
}

/* A binary may also hold the header's own type, from a unit in C or as cgo copied it. That must not
 * hide the one that was written by hand. */
static bool is_generated(const struct binding *binding, const struct ctd_declaration *declaration)
{
    return binding->is_compiled &&
           (!(binding->unit->table.types[declaration->type].flags & CTD_STAND_IN) ||
            strstr(declaration->name, "_Ctype_"));
}

/* The name of a function is a symbol, which no prefix can be left out of. */
static void list_name(struct run *run, enum ctd_side side, const struct ctd_table *table,
                      const struct ctd_declaration *declaration)
{
    const enum sort sort = sort_of(table, declaration);
    struct namesakes *names = &run->names[side];
    if (sort == UNSORTED || (sort == FUNCTION && !run->check->scope))
        return;
    add_namesake(names, (struct namesake){
                            .name = declaration->name,
                            .sort = sort,
                            .identity = sort == FUNCTION ? table->type_count + names->count
                                                         : declaration->type,
                            .likeness = run->check->binding->keeps_names             ? SAME_NAME
                                        : declaration->kind == CTD_DECLARES_FUNCTION ? SAME_LETTERS
                                                                                     : TYPE_LIKE,
                            .shares = side == CTD_PRODUCER && sort != FUNCTION &&
                                      is_generated(run->check->binding, declaration),
                            .item = declaration});
}

static bool is_excepted(const struct run *run, const char *name)
{
    return matches_name(run->check->except, name) ||
           matches_name(run->check->except, unscoped_name(name));
}

static void add_named_couple(struct run *run, const struct ctd_declaration *own,
                             const struct ctd_declaration *partner)
{
    const struct unit *const units[2] = {run->check->binding->unit, run->check->header};
    const struct ctd_declaration *const sides[2] = {own, partner};
    struct couple couple = {0};
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++) {
        couple.types[side] = declared_type(&units[side]->table, sides[side]);
        couple.names[side] = sides[side]->name;
        if (units[side]->table.types[couple.types[side]].flags & CTD_UNPROTOTYPED)
            couple.lacks_prototype = true;
        couple.places[side] = *(const struct source_place *)sides[side]->origin;
    }
    if (own->kind <= CTD_DECLARES_TYPEDEF)
        run->mirrors.namesakes[own->type] = partner->type;
    add_couple(&run->mirrors, couple);
}

static void pair_declarations(struct run *run)
{
    const struct binding *binding = run->check->binding;
    const struct unit *header = run->check->header;
    for (CTD_EACH(declaration, *binding))
        if (!is_systems(run, declaration->origin))
            list_name(run, CTD_PRODUCER, &binding->unit->table, declaration);
    FOR_EACH (declaration, declarations_of(&header->interface)) {
        if (declaration->origin && is_own(run->check, declaration->origin) &&
            (declaration->kind > CTD_DECLARES_TYPEDEF || run->mirrors.is_own[declaration->type]))
            list_name(run, CTD_CONTRACT, &header->table, declaration);
    }
    pair_names(&run->names[CTD_PRODUCER], &run->names[CTD_CONTRACT]);
    for (CTD_EACH(own, run->names[CTD_PRODUCER])) {
        const char *problem =
            ctd_map_get_name(&header->ambiguities, formatted(" %s", unscoped_name(own->name)));
        if (own->partner) {
            add_named_couple(run, own->item, own->partner->item);
        } else if (problem && !is_excepted(run, own->name)) {
            add_unchecked(formatted("'%s', which %s", own->name, problem));
            run->result.code = EXIT_CANNOT_CHECK;
        }
    }
}

static void pair_given(struct run *run)
{
    const struct unit *const units[2] = {run->check->binding->unit, run->check->header};
    struct couple couple = {0};
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++) {
        couple.types[side] = require_type(units[side], run->check->only[side]).type;
        couple.names[side] = ctd_type_name(program_arena, &units[side]->table, couple.types[side]);
        couple.places[side] = units[side]->type_places[couple.types[side]];
    }
    add_couple(&run->mirrors, couple);
}

void explain_order(const struct ctd_table *producer, const struct ctd_report *report)
{
    for (uint32_t i = 0; i < report->count; i++) {
        const uint32_t type = report->findings[i].places[CTD_PRODUCER].type;
        if (type != CTD_NONE && (producer->types[type].flags & CTD_REORDERED)) {
            print_note((struct source_place){0},
                       formatted("Rust has reordered the fields of '%s'; give it #[repr(C)]",
                                 ctd_type_name(program_arena, producer, type)));
            return;
        }
    }
}

/* A path of the rule need name a field of only one couple. */
static struct ctd_report compare(struct run *run, struct ctd_check check)
{
    struct ctd_result result;
    if (check.rule->path_count) {
        ctd_compare(program_arena, &check, &result);
        for (uint32_t i = 0; result.paths_used && i < check.rule->path_count; i++)
            run->paths_used[i] |= result.paths_used[i];
    }
    check.trusts_paths = true;
    check.more_findings = MOST_FINDINGS;
    ctd_compare(program_arena, &check, &result);
    return result.report;
}

static void print_couple(struct run *run, const struct couple *couple, const struct unit *mirrors,
                         const struct ctd_rule *rule, const struct ctd_report *report)
{
    const bool warns = run->check->rule->flags & CTD_WARN;
    const bool is_type = mirrors && ctd_is_tagged(&mirrors->table.types[couple->mirror]);
    const enum exit_code code = exit_code_of(report, warns);
    print_report(
        &(struct ctd_subject){.producer = couple->names[CTD_PRODUCER],
                              .contract = couple->names[CTD_CONTRACT],
                              .policy = rule->policy},
        (struct origin[]){{is_type ? mirrors : NULL, couple->places[CTD_PRODUCER]},
                          {is_type ? run->check->header : NULL, couple->places[CTD_CONTRACT]}},
        report, warns);
    run->result.differences += report->count;
    run->result.code = code > run->result.code ? code : run->result.code;
}

/* The comparer speaks of a function's type, and the user of the function. */
static const char *about_function(const char *message)
{
    static const char subject[] = "the type";
    if (strncmp(message, subject, strlen(subject)) != 0)
        return message;
    message += strlen(subject);
    return *message == ':' ? message + 2 : formatted("it%s", message);
}

/* What differs inside an embedded type is said once, by that type's own couple. */
static void check_couple(struct run *run, const struct couple *couple, const struct unit *mirrors,
                         const bool *is_root, const struct ctd_rule *rule)
{
    struct ctd_report report = compare(
        run,
        (struct ctd_check){.shapes = {{&mirrors->table, couple->mirror},
                                      {&run->check->header->table, couple->types[CTD_CONTRACT]}},
                           .rule = rule});
    const uint32_t found = report.count;
    report.count = 0;
    for (uint32_t i = 0; i < found; i++) {
        const struct ctd_place place = report.findings[i].places[CTD_PRODUCER];
        if (mirrors->table.types[couple->mirror].kind == CTD_FUNCTION)
            report.findings[i].message = about_function(report.findings[i].message);
        if (place.type == CTD_NONE || place.type == couple->mirror || !is_root[place.type])
            report.findings[report.count++] = report.findings[i];
    }
    if (!report.count)
        return;
    print_couple(run, couple, mirrors, rule, &report);
    explain_order(&mirrors->table, &report);
}

static void check_couples(struct run *run, const struct ctd_rule *layout)
{
    const struct unit *mirrors = finish_mirrors(&run->mirrors);
    bool *is_root = ctd_alloc(program_arena, mirrors->table.type_count, sizeof *is_root);
    struct words unprototyped = {0};
    for (uint32_t i = 0; i < run->mirrors.count; i++)
        is_root[run->mirrors.couples[i]->mirror] = true;
    for (uint32_t i = 0; i < run->mirrors.count; i++) {
        const struct couple *couple = run->mirrors.couples[i];
        const struct ctd_type *expected =
            &run->check->header->table.types[couple->types[CTD_CONTRACT]];
        const enum ctd_kind kind = expected->kind;
        if (is_excepted(run, couple->names[CTD_PRODUCER]) ||
            is_excepted(run, couple->names[CTD_CONTRACT]))
            continue;
        check_couple(run, couple, mirrors, is_root,
                     kind == CTD_FUNCTION ? layout : run->check->rule);
        ++*(kind == CTD_FUNCTION ? &run->result.functions
            : kind == CTD_ENUM   ? &run->result.enums
                                 : &run->result.structs);
        if (couple->lacks_prototype && (expected->count || (expected->flags & CTD_UNPROTOTYPED)))
            add_word(&unprototyped, couple->names[CTD_PRODUCER]);
    }
    if (unprototyped.count)
        add_unchecked(formatted("the parameters of %s, for lack of %sa prototype",
                                names_text(&unprototyped),
                                run->check->binding->is_ctypes ? "argtypes or " : ""));
    if (run->mirrors.blobs.count)
        add_unchecked(formatted("%s, for which the binding has only plain bytes",
                                names_text(&run->mirrors.blobs)));
}

static void list_constant(struct namesakes *names, const struct ctd_declaration *declaration)
{
    const char *value = declaration->value;
    if (value && !value[strspn(value, "-0123456789")])
        add_namesake(names, (struct namesake){.name = declaration->name,
                                              .identity = names->count,
                                              .likeness = CONSTANT_LIKE,
                                              .item = declaration});
}

/* Python and Go write enumerators and macros as constants. Both values are in decimal. The version
 * that a binding was made from need not be the header's. */
static void check_constants(struct run *run, const struct ctd_rule *layout, bool *is_paired)
{
    const struct binding *binding = run->check->binding;
    const struct ctd_interface *header = &run->check->header->interface;
    const struct ctd_idioms idioms = idioms_of(
        &(struct headers){.unit = (struct unit *)run->check->header, .scope = run->check->scope},
        header, NULL);
    struct namesakes names[2] = {{0}, {0}};
    for (CTD_EACH(declaration, *binding))
        if (ctd_is_constant(declaration) && declaration->kind != CTD_DECLARES_ENUMERATOR)
            list_constant(&names[CTD_PRODUCER], declaration);
    FOR_EACH (own, declarations_of(header)) {
        const bool is_echo =
            own->kind == CTD_DECLARES_MACRO && ctd_find_declaration(header, own->name);
        if (ctd_is_constant(own) && own->header && !is_echo &&
            !ctd_find_idiom(&idioms, own->name, CTD_IDIOM(VERSION)))
            list_constant(&names[CTD_CONTRACT], own);
    }
    pair_names(&names[CTD_PRODUCER], &names[CTD_CONTRACT]);
    for (CTD_EACH(item, names[CTD_PRODUCER])) {
        const struct ctd_declaration *own = item->item;
        const struct ctd_declaration *partner = item->partner ? item->partner->item : NULL;
        struct ctd_report report = {0};
        if (!partner || is_excepted(run, own->name) || is_excepted(run, partner->name))
            continue;
        run->result.constants++;
        if (partner->type != CTD_NONE)
            is_paired[partner->type] = true;
        if (strcmp(own->value, partner->value) != 0)
            ctd_report_add(program_arena, &report, CTD_FINDING_ENUM)->message =
                formatted("it is %s, expected %s", own->value, partner->value);
        print_couple(run,
                     &(struct couple){.names = {own->name, partner->name},
                                      .places = {*(const struct source_place *)own->origin,
                                                 *(const struct source_place *)partner->origin}},
                     NULL, layout, &report);
    }
}

/* What a type holds by value was compared with it. */
static void mark_held(const struct ctd_table *table, uint32_t index, bool *is_paired)
{
    const struct ctd_type *type = &table->types[index];
    if (is_paired[index])
        return;
    is_paired[index] = true;
    if (type->kind == CTD_ARRAY)
        mark_held(table, type->target, is_paired);
    for (uint32_t i = 0; ctd_is_record(type) && i < type->count; i++)
        mark_held(table, table->members[type->first + i].type, is_paired);
}

/* Each type is listed once, by its first name. */
static void list_lone(struct run *run, bool *const is_paired[2])
{
    for (uint32_t i = 0; i < run->mirrors.count; i++) {
        const uint32_t *types = run->mirrors.couples[i]->types;
        mark_held(&run->check->binding->unit->table, types[CTD_PRODUCER], is_paired[CTD_PRODUCER]);
        is_paired[CTD_CONTRACT][types[CTD_CONTRACT]] = true;
    }
    for (CTD_EACH(own, run->names[CTD_PRODUCER])) {
        if (own->partner)
            is_paired[CTD_PRODUCER][own->identity] =
                is_paired[CTD_CONTRACT][own->partner->identity] = true;
    }
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++) {
        for (CTD_EACH(item, run->names[side])) {
            const struct source_place *place = ((const struct ctd_declaration *)item->item)->origin;
            if (is_paired[side][item->identity] || (side == CTD_PRODUCER && place->is_system))
                continue;
            add_word(&run->result.lone[side], item->name);
            run->result.lacks_functions |= side == CTD_CONTRACT && item->sort == FUNCTION;
            is_paired[side][item->identity] = true;
        }
    }
}

struct binding_result check_binding(const struct binding_check *check)
{
    const struct unit *const units[2] = {check->binding->unit, check->header};
    bool *own = ctd_alloc(program_arena, check->header->table.type_count, sizeof *own);
    bool *is_paired[2];
    struct ctd_rule layout;
    struct run run = {.check = check,
                      .mirrors = {check->binding, check->header, own, check->rule},
                      .paths_used =
                          ctd_alloc(program_arena, check->rule->path_count, sizeof(bool))};
    ctd_rule_parse(program_arena, "layout", &layout);
    for (uint32_t i = 0; i < check->header->table.type_count; i++)
        own[i] = is_own(check, &check->header->type_places[i]);
    start_mirrors(&run.mirrors);
    (check->only ? pair_given : pair_declarations)(&run);
    check_couples(&run, &layout);
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++)
        is_paired[side] =
            ctd_alloc(program_arena, (size_t)units[side]->table.type_count + run.names[side].count,
                      sizeof(bool));
    if (check->scope && !check->only)
        check_constants(&run, &layout, is_paired[CTD_CONTRACT]);
    list_lone(&run, is_paired);
    for (uint32_t i = 0; run.mirrors.count && i < check->rule->path_count; i++)
        if (!run.paths_used[i])
            fail("in option '%s', '%s' names no field of any type that was compared",
                 ctd_option_name(check->rule->paths[i].option), check->rule->paths[i].path);
    for (uint32_t i = 0; i < units[CTD_PRODUCER]->caveats.count; i++)
        add_unchecked(units[CTD_PRODUCER]->caveats.items[i]);
    return run.result;
}
