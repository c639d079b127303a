/* ctdc agree: whether the objects of a program agree on all that passes between them. */
#include "cli/commands/commands.h"
#include "cli/agreement/program.h"
#include "cli/bindings/whole.h"
#include "cli/idioms/idioms.h"
#include "cli/locks/selection.h"
#include "cli/report/breaks.h"
#include "cli/report/output.h"
#include "core/shape/spelling.h"

struct tally {
    struct ctd_map symbols; /* the names of what was compared */
    struct ctd_map types;
    struct ctd_map causes; /* to the index of a disagreement */
    struct disagreements found;
    struct settings settings;
    const struct ctd_locked_interface *earlier; /* whose idioms apply; or NULL */
    struct scope *scope;
    struct ctd_map remarks; /* on what is open, assumed or not checked */
    uint32_t open;
    enum exit_code code;      /* that those call for */
    struct words unrecorded;  /* the units that do not say how they call each function */
    struct words undescribed; /* the classes that some user only declares */
    struct ctd_map undescribed_names;
};

static const char *kept(const char *text)
{
    return text ? formatted("%s", text) : NULL;
}

static void count_compared(struct tally *tally, const struct ctd_interface *used)
{
    FOR_EACH (declaration, declarations_of(used)) {
        struct ctd_map *names = is_linked_to(declaration) ? &tally->symbols : &tally->types;
        if (!ctd_is_constant(declaration) && !ctd_map_get_name(names, declaration->name))
            ctd_map_add_name(names, kept(declaration->name), tally);
    }
}

static struct source_place place_of(const struct ctd_declaration *declaration)
{
    return declaration ? *(const struct source_place *)declaration->origin
                       : (struct source_place){0};
}

/* A type with no fields of its own to blame, such as an enum, shows in the first that holds it. */
static void blame_holder(const struct crossing *crossing, uint32_t type, struct disagreement *found)
{
    const struct ctd_table *table = crossing->sides[USER].table;
    for (uint32_t holder = 0; holder < table->type_count; holder++) {
        const struct ctd_type *record = &table->types[holder];
        for (uint32_t i = 0; crossing->routes[holder] && ctd_is_record(record) && i < record->count;
             i++) {
            const struct ctd_member *member = &table->members[record->first + i];
            uint32_t held = member->type;
            while (table->types[held].kind == CTD_ARRAY)
                held = table->types[held].target;
            if (held != type)
                continue;
            found->message = formatted("%s; field '%s' of '%s' has this type", found->message,
                                       ctd_string(table, member->name),
                                       ctd_type_name(program_arena, table, holder));
            return;
        }
    }
}

/* One stale object disagrees in the same way with many others, and that is one finding. */
static void note_break(struct tally *tally, const struct crossing *crossing,
                       const struct program_unit *const units[2], const struct ctd_break *found)
{
    const struct ctd_declaration *used = found->sides[USER];
    uint32_t *index = ctd_alloc(program_arena, 1, sizeof *index);
    const uint32_t *known =
        ctd_map_add_name(&tally->causes, formatted("%s: %s", used->name, found->message), index);
    if (known) {
        tally->found.items[*known].other_pairs++;
        return;
    }
    const char *route = is_linked_to(used) ? NULL : crossing->routes[used->type];
    struct disagreement disagreement = {
        .name = kept(used->name),
        .kind = found->kind,
        .path = kept(found->path),
        .message = kept(found->message),
        .files = {units[DEFINER]->name, units[USER]->name},
        .places = {found->member == CTD_NONE
                       ? place_of(found->sides[DEFINER])
                       : units[DEFINER]->compiled->part.member_places[found->member],
                   place_of(used)},
        .symbol = kept(route),
    };
    if (used->kind == CTD_DECLARES_TYPE && !found->path)
        blame_holder(crossing, used->type, &disagreement);
    *index = tally->found.count;
    CTD_APPEND(program_arena, &tally->found, disagreement);
}

/* What is no disagreement is told as the release gate tells it, and once. */
static void judge_break(struct tally *tally, const struct crossing *crossing,
                        const struct program_unit *const units[2], const struct ctd_break *found)
{
    const bool is_fault = ctd_is_fault(found->kind);
    if (!found->assumed && !is_fault && found->impact >= level_of(&tally->settings)) {
        note_break(tally, crossing, units, found);
        return;
    }
    if (!(found->assumed || is_fault || found->is_open) ||
        ctd_map_add_name(&tally->remarks, ctd_break_text(program_arena, found), tally))
        return;
    const struct shown_break shown = {
        .found = found,
        .fails = !found->assumed && (is_fault || ctd_level_takes_open(tally->settings.level))};
    (found->assumed ? print_assumed : print_break)(&shown);
    tally->open += !found->assumed && !is_fault;
    if (shown.fails && tally->code != EXIT_CANNOT_CHECK)
        tally->code = is_fault ? EXIT_CANNOT_CHECK : EXIT_DRIFT;
}

/* A declaration with no place, or in a source file, is left in unless --headers chooses. */
static bool is_in_scope(const struct tally *tally, struct source_place place)
{
    return place.file && *place.file != '<' ? header_of(tally->scope, &place) != NULL
                                            : !tally->settings.headers.patterns.count;
}

static void check_user(const struct linked_program *program, const struct program_unit *user,
                       struct tally *tally)
{
    struct ctd_arena arena;
    bool is_whole;
    ctd_arena_init(&arena, NULL, 0, program_arena->out_of_memory);
    struct crossing **crossings = find_crossings(program, user, &arena, &is_whole);
    if (!is_whole)
        add_word(&tally->unrecorded, user->name);
    for (uint32_t i = 0; i < program->count; i++) {
        if (!crossings[i])
            continue;
        const struct program_unit *const units[2] = {program->units[i], user};
        const struct ctd_breaks breaks = review_crossing(crossings[i], program->visitor.target,
                                                         &tally->settings, tally->earlier);
        count_compared(tally, &crossings[i]->sides[USER]);
        FOR_EACH (name, crossings[i]->undescribed)
            if (!ctd_map_add_name(&tally->undescribed_names, name, tally))
                add_word(&tally->undescribed, name);
        for (CTD_EACH(found, breaks))
            if (is_in_scope(tally, place_of(found->sides[USER])))
                judge_break(tally, crossings[i], units, found);
    }
    ctd_arena_release(&arena);
}

/* The symbols that some unit uses, and that are defined with no debug information. */
static struct words unseen_symbols(const struct linked_program *program, const struct tally *tally)
{
    struct words unseen = {0};
    FOR_EACH (symbol, program->visitor.undescribed_symbols) {
        bool is_used = false;
        for (uint32_t unit = 0; !is_used && unit < program->count; unit++) {
            const struct ctd_declaration *use =
                ctd_find_declaration(program->units[unit]->compiled->part.interface, symbol);
            is_used = use && is_linked_to(use);
        }
        if (is_used && !ctd_map_get_name(&tally->symbols, symbol))
            add_word(&unseen, symbol);
    }
    return unseen;
}

static void check_missing(const struct linked_program *program, struct tally *tally)
{
    const struct settings *settings = &tally->settings;
    const struct missing missing = find_missing(program);
    for (CTD_EACH(lack, missing.lacked)) {
        if (!matches_name(&settings->except, lack->name) &&
            is_in_scope(tally, lack->places[USER]) &&
            (!settings->only.count || matches_name(&settings->only, lack->name)))
            CTD_APPEND(program_arena, &tally->found, *lack);
    }
    if (missing.unplaced.count)
        add_unchecked(
            formatted("%s, which none of these files defines", names_text(&missing.unplaced)));
}

static bool matches_any(const struct linked_program *program, const char *pattern)
{
    for (uint32_t i = 0; i < program->count; i++)
        FOR_EACH (declaration, declarations_in(program->units[i]))
            if (matches_name(&(struct words){&pattern, 1, 1}, declaration->name))
                return true;
    return false;
}

/* A choice that matches nothing would let every program agree. */
static void require_choices(const struct linked_program *program, const struct settings *given,
                            struct scope *scope)
{
    FOR_EACH (pattern, given->only)
        if (!matches_any(program, pattern))
            fail("--only '%s' matches no declaration", pattern);
    for (uint32_t i = 0; given->headers.patterns.count && i < program->count; i++)
        FOR_EACH (declaration, declarations_in(program->units[i]))
            header_of(scope, declaration->origin);
    require_headers(scope, &given->headers.patterns);
}

static const char *verdict_of(const struct tally *tally)
{
    if (tally->found.count)
        return counted(tally->found.count, "disagreement");
    if (tally->code == EXIT_CANNOT_CHECK)
        return "some differ, and could not be compared";
    if (tally->open)
        return counted(tally->open, "open finding");
    return tally->symbols.count || tally->types.count ? "all agree" : "nothing was compared";
}

static int run(const struct command *command, int argc, char **argv)
{
    const struct ctd_map empty = {.arena = program_arena};
    struct tally tally = {.symbols = empty,
                          .types = empty,
                          .causes = empty,
                          .undescribed_names = empty,
                          .remarks = empty};
    struct settings given = {0};
    const char *path = NULL;
    const struct option_spec options[] = {{"lock", 0, .value = &path},
                                          {"accept", 0, .values = &given.except},
                                          JUDGING_OPTIONS(given),
                                          {0}};
    const struct arguments arguments = parse_arguments(command, options, argc, argv);
    const struct stored_lock *lock = path ? load_lock(path) : NULL;
    const struct stored_section *section = first_interface(lock);
    tally.settings = settings_with(&given, lock, section);
    tally.earlier = section ? section->locked : NULL;
    /* The system's types, such as `struct stat`, are among the first to differ. */
    tally.settings.headers.takes_system_headers = true;
    tally.scope = new_scope(&(struct words){0}, &tally.settings.headers);
    add_word(&tally.scope->folders, "/");
    struct linked_program program;
    struct words files = arguments.operands;
    enum exit_code of_bpf = EXIT_CONFORMS;
    const bool has_bpf = agree_with_bpf(&files, &tally.settings.except, &of_bpf);
    load_program(&program, &files);
    require_choices(&program, &given, tally.scope);
    if (program.count < 2 && !has_bpf)
        fail("only '%s' has types, so there is nothing to compare it with; name the other objects "
             "and libraries of its program",
             program.units[0]->name);
    for (uint32_t i = 0; i < program.count; i++)
        check_user(&program, program.units[i], &tally);
    check_missing(&program, &tally);

    for (uint32_t i = 0; i < tally.found.count; i++)
        print_disagreement(&tally.found.items[i]);
    const struct words unseen = unseen_symbols(&program, &tally);
    FOR_EACH (gap, gaps_of(&program.visitor, &unseen))
        add_unchecked(gap);
    if (tally.undescribed.count)
        add_unchecked(undescribed_classes_text(&tally.undescribed));
    const bool is_blind = !tally.symbols.count && !tally.types.count;
    if (tally.unrecorded.count)
        add_unchecked(formatted("some prototypes in %s, whose compiler did not record them; of "
                                "those calls, only the types that it did record were compared",
                                names_text(&tally.unrecorded)));
    sum_up_assumed();
    if (has_bpf && is_blind && !tally.found.count)
        return conclude(of_bpf, NULL);
    return conclude(tally.code          ? tally.code
                    : tally.found.count ? EXIT_DRIFT
                    : is_blind          ? EXIT_CANNOT_CHECK
                                        : of_bpf,
                    formatted("%s share %s and %s: %s", counted(program.count, "unit"),
                              counted(tally.symbols.count, "symbol"),
                              counted(tally.types.count, "type"), verdict_of(&tally)));
}

const struct command agree_command = {
    .name = "agree",
    .summary = "check that the objects of a program agree on their types and prototypes",
    .help = "Usage: ctdc agree [OPTIONS] FILE...\n"
            "Checks each function and variable that one unit defines and another uses, and each\n"
            "type that passes through them. A FILE is an object, archive, executable or shared\n"
            "library that was compiled with -g. The types of an eBPF object are held to their\n"
            "namesakes in the other files.\n\n" ACCEPT_OPTIONS_HELP JUDGING_OPTIONS_HELP,
    .least_operands = 1,
    .most_operands = UINT32_MAX,
    .reports = true,
    .serves_reviews = true,
    .run = run,
};
