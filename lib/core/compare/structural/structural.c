/* The structural relation, which holds between values:
 *
 * - Scalars match if they are the same, or under `widen` if nothing is lost. Under `narrow`
 *   any two numbers do, since a conversion tests each value.
 * - Strings, lists and maps match if their bounds do. Their elements, keys and values match, and
 *   elements and map values agree on whether they are optional.
 * - Structs match if their paired fields do, and the policy allows what is left unpaired.
 * - Unions are the same, but under a lenient policy it is the producer that may have less.
 * - Anything else matches by representation. */
#include "core/compare/structural/structural.h"

#include "core/compare/common/enum_pairing.h"
#include "core/shape/marks.h"
#include "core/shape/value_rules.h"
#include "core/shape/spelling.h"
#include "core/compare/layout/layout.h"

#include <inttypes.h>

enum role {
    FIELD,
    ELEMENT, /* or a map's value */
    KEY,
};

static const struct ctd_plan *compare_slots(struct ctd_comparer *comparer,
                                            const struct ctd_site *site,
                                            const struct ctd_slot slots[2], enum role role);

static void report_lone(struct ctd_comparer *comparer, const struct ctd_pairing *pairing,
                        uint32_t index, const char *advice)
{
    const struct ctd_couple *couple = &pairing->couples[index];
    const enum ctd_side side = couple->candidates[CTD_CONTRACT] ? CTD_CONTRACT : CTD_PRODUCER;
    const enum ctd_finding_kind kind = side ? CTD_FINDING_MISSING : CTD_FINDING_EXTRA;
    if (ctd_count_unlisted(comparer, kind))
        return;
    const struct ctd_site site = ctd_couple_site(comparer, pairing, couple);
    struct ctd_value value;
    ctd_value_of(comparer->tables[side], &couple->candidates[side]->slot, &value);
    struct ctd_finding *finding =
        ctd_report(comparer, &site, kind, "%s field '%s' (%s)%s", ctd_finding_tag(kind),
                   ctd_site_path(comparer->arena, &site),
                   ctd_value_text(comparer->arena, comparer->tables[side], &value), advice);
    if (side == CTD_CONTRACT)
        ctd_hint_at_rename(comparer, pairing, index, finding);
}

static void judge_lone(struct ctd_comparer *comparer, const struct ctd_pairing *pairing,
                       uint32_t index, bool is_union)
{
    const struct ctd_candidate *contract = pairing->couples[index].candidates[CTD_CONTRACT];
    const uint32_t flags = comparer->flags;
    if (is_union) {
        if (!contract || !(flags & CTD_ALLOWS_SMALLER))
            report_lone(comparer, pairing, index, contract ? "" : ", an arm that the union lacks");
    } else if (contract) {
        if (!(flags & (CTD_ALLOWS_MISSING | CTD_KEEP)) &&
            !((flags & CTD_ALLOWS_UNFED) &&
              ctd_may_go_unfed(comparer->tables[CTD_CONTRACT], &contract->slot)))
            report_lone(comparer, pairing, index, "");
    } else if (ctd_is_unknown_arm(comparer, pairing, index)) {
        report_lone(comparer, pairing, index, ", an arm that the union lacks");
    } else if (!(flags & CTD_ALLOWS_EXTRA)) {
        report_lone(comparer, pairing, index,
                    flags & CTD_ALLOWS_MISSING
                        ? "; to let the producer have more fields, use 'backward'"
                        : "");
    } else if (comparer->check->is_data &&
               (ctd_json_of_record(
                    comparer->tables[CTD_CONTRACT],
                    ctd_type_at(comparer, CTD_CONTRACT, pairing->sides[CTD_CONTRACT].type)) &
                CTD_KEY_CLOSED)) {
        report_lone(comparer, pairing, index, "");
    }
}

/* Numbers the paired candidates of each side from 0, so that an extra field displaces no other. */
static void rank_paired(struct ctd_pairing *pairing, uint32_t *ranks[2], struct ctd_arena *arena)
{
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++) {
        const struct ctd_candidates *candidates = &pairing->sides[side];
        uint32_t rank = 0;
        ranks[side] = ctd_alloc_raw(arena, candidates->count, sizeof(uint32_t));
        for (uint32_t i = 0; i < candidates->count; i++) {
            ranks[side][i] = rank;
            rank += candidates->items[i].partner != NULL;
        }
    }
}

/* Fields that moved together are one finding, at the first of them. */
static void judge_order(struct ctd_comparer *comparer, const struct ctd_pairing *pairing,
                        const struct ctd_couple *couple, uint32_t *const ranks[2],
                        uint32_t *last_shift)
{
    const struct ctd_candidate *producer = couple->candidates[CTD_PRODUCER];
    const struct ctd_candidate *contract = couple->candidates[CTD_CONTRACT];
    const uint32_t shift = ranks[CTD_PRODUCER][producer - pairing->sides[CTD_PRODUCER].items] -
                           ranks[CTD_CONTRACT][contract - pairing->sides[CTD_CONTRACT].items];
    if (shift && shift != *last_shift) {
        const struct ctd_site site = ctd_couple_site(comparer, pairing, couple);
        ctd_report(comparer, &site, CTD_FINDING_ORDER,
                   "@ is out of order: at position %" PRIu32 ", and at %" PRIu32 " in the contract",
                   producer->position, contract->position);
    }
    *last_shift = shift;
}

static struct ctd_record_plan *start_record_plan(const struct ctd_comparer *comparer, uint32_t most)
{
    if (!comparer->check->wants_plan)
        return NULL;
    struct ctd_record_plan *plan = ctd_alloc(comparer->arena, 1, sizeof *plan);
    plan->capacity = most;
    plan->feeds = ctd_alloc_raw(comparer->arena, most, sizeof *plan->feeds);
    plan->unused_members = ctd_alloc_raw(comparer->arena, most, sizeof *plan->unused_members);
    return plan;
}

static const struct ctd_way *const no_ways[2];

static void add_feed(const struct ctd_comparer *comparer, struct ctd_record_plan *record,
                     struct ctd_candidate *const candidates[2], const struct ctd_way *const ways[2],
                     const struct ctd_plan *plan)
{
    const struct ctd_candidate *contract = candidates[CTD_CONTRACT];
    if (record && contract) {
        struct ctd_feed feed = {.name = contract->name, .plan = plan, .ways = {ways[0], ways[1]}};
        ctd_value_of(comparer->tables[CTD_CONTRACT], &contract->slot, &feed.value);
        CTD_PUSH(comparer->arena, record->feeds, record->count, record->capacity, feed);
        record->has_moves |= ways[CTD_PRODUCER] || ways[CTD_CONTRACT];
    } else if (record && !ways[CTD_PRODUCER]) {
        record->unused_members[record->unused_count++] = candidates[CTD_PRODUCER]->slot.member;
    }
}

static void take_lone(struct ctd_comparer *comparer, const struct ctd_pairing *pairing,
                      uint32_t index, const struct ctd_way *way, struct ctd_record_plan *plan)
{
    const struct ctd_couple *couple = &pairing->couples[index];
    const enum ctd_side side = couple->candidates[CTD_CONTRACT] ? CTD_CONTRACT : CTD_PRODUCER;
    struct ctd_pairing inside;
    struct ctd_site site;
    if (ctd_is_moved(comparer, couple->candidates[side])) {
        if (plan)
            plan->has_moves = true;
    } else if (ctd_open_lone_struct(comparer, pairing, couple, &site, &inside)) {
        way = ctd_way_into(comparer->arena, way, couple->candidates[side]->slot.member);
        for (uint32_t i = 0; i < inside.count; i++)
            take_lone(comparer, &inside, i, way, plan);
        ctd_ascend(comparer);
    } else {
        const struct ctd_way *ways[2] = {NULL, NULL};
        ways[side] = way;
        judge_lone(comparer, pairing, index,
                   ctd_type_at(comparer, side, pairing->sides[side].type)->kind == CTD_UNION);
        add_feed(comparer, plan, couple->candidates, ways, NULL);
    }
}

static void compare_moves(struct ctd_comparer *comparer, const struct ctd_pairing *pairing,
                          struct ctd_record_plan *plan)
{
    uint32_t count;
    const struct ctd_move *moves = ctd_pair_moves(comparer, pairing, &count);
    for (uint32_t i = 0; i < count; i++) {
        struct ctd_candidate *const *candidates = moves[i].candidates;
        const struct ctd_slot slots[2] = {candidates[0]->slot, candidates[1]->slot};
        add_feed(comparer, plan, candidates, moves[i].ways,
                 compare_slots(comparer, &moves[i].site, slots, FIELD));
    }
}

static const struct ctd_record_plan *
compare_records(struct ctd_comparer *comparer, const struct ctd_site *site, const uint32_t types[2])
{
    const bool is_union = ctd_type_at(comparer, CTD_CONTRACT, types[1])->kind == CTD_UNION;
    struct ctd_pair *pair;
    struct ctd_pairing pairing;
    uint32_t *ranks[2] = {NULL, NULL};
    uint32_t last_shift = 0;
    bool has_lone[2] = {false, false};
    if (!ctd_pair_open(comparer, site, types, CTD_EMBEDDED, &pair))
        return pair->plan;
    ctd_pair_candidates(comparer, site, types, &pairing);
    struct ctd_record_plan *plan = pair->plan = start_record_plan(comparer, pairing.count);
    if (comparer->flags & CTD_ORDERED)
        rank_paired(&pairing, ranks, comparer->arena);

    for (uint32_t i = 0; i < pairing.count; i++) {
        const struct ctd_couple *couple = &pairing.couples[i];
        struct ctd_candidate *const *candidates = couple->candidates;
        if (!candidates[CTD_PRODUCER] || !candidates[CTD_CONTRACT]) {
            has_lone[candidates[CTD_CONTRACT] != NULL] = true;
            take_lone(comparer, &pairing, i, NULL, plan);
            continue;
        }
        if (ranks[CTD_PRODUCER])
            judge_order(comparer, &pairing, couple, ranks, &last_shift);
        const struct ctd_site field = ctd_couple_site(comparer, &pairing, couple);
        const struct ctd_slot slots[2] = {candidates[0]->slot, candidates[1]->slot};
        add_feed(comparer, plan, candidates, no_ways,
                 compare_slots(comparer, &field, slots, FIELD));
    }
    compare_moves(comparer, &pairing, plan);
    if (has_lone[0] && has_lone[1] && (comparer->flags & (CTD_ALLOWS_UNFED | CTD_KEEP)) &&
        !is_union)
        ctd_warn_of_renames(comparer, &pairing);
    ctd_compare_shared_storage(comparer, &pairing);
    ctd_compare_tags(comparer, &pairing);
    ctd_pair_close(comparer, pair);
    return plan;
}

static void compare_pointed_records(struct ctd_comparer *comparer, const struct ctd_site *site,
                                    const uint32_t types[2], enum ctd_placement placement)
{
    const struct ctd_slot slots[2] = {ctd_slot_of_type(types[0]), ctd_slot_of_type(types[1])};
    (void)placement;
    compare_slots(comparer, site, slots, KEY);
}

/* Lists up to `most` of the candidates that take part, and returns how many there are. */
static uint32_t list_fields(const struct ctd_candidates *candidates, struct ctd_candidate **fields,
                            uint32_t most)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < candidates->count; i++)
        if (candidates->items[i].takes_part && count++ < most)
            fields[count - 1] = &candidates->items[i];
    return count;
}

static const char *collect_entry(struct ctd_comparer *comparer, const struct ctd_site *entry_site,
                                 enum ctd_side side, uint32_t type, struct ctd_candidate *fields[2])
{
    struct ctd_candidates candidates;
    struct ctd_value key;
    ctd_collect_candidates(comparer, entry_site, side, type, &candidates);
    if (list_fields(&candidates, fields, 2) != 2)
        return "is keyed, so its entries must have two fields: a key, then a value";
    ctd_value_of(comparer->tables[side], &fields[0]->slot, &key);
    return ctd_map_key_problem(&key);
}

static const struct ctd_record_plan *
compare_entries(struct ctd_comparer *comparer, const struct ctd_site *site, const uint32_t types[2])
{
    const struct ctd_site entry_site = ctd_site_inside(comparer, site, "[]");
    struct ctd_candidate *fields[2][2];
    struct ctd_pair *pair;
    const char *problem = NULL;
    if (!ctd_pair_open(comparer, site, types, CTD_AS_MAP_ENTRY, &pair))
        return pair->plan;
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT && !problem; side++)
        problem = collect_entry(comparer, &entry_site, side, types[side], fields[side]);
    if (problem)
        ctd_report(comparer, site, CTD_FINDING_USAGE, "@ %s", problem);
    struct ctd_record_plan *plan = pair->plan = problem ? NULL : start_record_plan(comparer, 2);

    for (int is_value = 0; is_value <= 1 && !problem; is_value++) {
        struct ctd_candidate *candidates[2] = {fields[0][is_value], fields[1][is_value]};
        struct ctd_site part = ctd_site_inside(comparer, site, is_value ? "<value>" : "<key>");
        for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++)
            ctd_apply_element_options(comparer, part.state, side, &candidates[side]->slot);
        for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++)
            part.state = ctd_path_merge(&comparer->matcher, part.state, candidates[side]->state);
        const struct ctd_slot slots[2] = {candidates[0]->slot, candidates[1]->slot};
        add_feed(comparer, plan, candidates, no_ways,
                 compare_slots(comparer, &part, slots, is_value ? ELEMENT : KEY));
    }
    ctd_pair_close(comparer, pair);
    return plan;
}

static const struct ctd_plan *keep(const struct ctd_comparer *comparer, const struct ctd_plan *plan)
{
    if (!comparer->check->wants_plan)
        return NULL;
    struct ctd_plan *kept = ctd_alloc_raw(comparer->arena, 1, sizeof *kept);
    *kept = *plan;
    return kept;
}

static const struct ctd_plan *compare_elements(struct ctd_comparer *comparer,
                                               const struct ctd_site *site,
                                               const struct ctd_value values[2])
{
    const struct ctd_site element = ctd_site_inside(comparer, site, "[]");
    struct ctd_slot slots[2];
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++) {
        slots[side] = ctd_slot_of_element(comparer->tables[side], &values[side].slot);
        ctd_apply_element_options(comparer, element.state, side, &slots[side]);
    }
    if (values[CTD_CONTRACT].form == CTD_FORM_LIST)
        return compare_slots(comparer, &element, slots, ELEMENT);

    struct ctd_plan entry = {.matches = true};
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++)
        ctd_value_of(comparer->tables[side], &slots[side], &entry.values[side]);
    const uint32_t types[2] = {entry.values[0].slot.type, entry.values[1].slot.type};
    if (entry.values[0].form != CTD_FORM_STRUCT || entry.values[1].form != CTD_FORM_STRUCT)
        ctd_report(comparer, site, CTD_FINDING_USAGE, "@ is keyed, but is no list of structs");
    else if (!ctd_compare_opaque(comparer, &element, types))
        entry.record = compare_entries(comparer, site, types);
    return keep(comparer, &entry);
}

static bool is_fixed_array(const struct ctd_comparer *comparer, const struct ctd_value values[2],
                           enum ctd_side side)
{
    return values[side].form != CTD_FORM_STRING && !ctd_value_is_counted(&values[side]) &&
           ctd_type_at(comparer, side, values[side].slot.type)->kind == CTD_ARRAY;
}

static void compare_bounds(struct ctd_comparer *comparer, const struct ctd_site *site,
                           const struct ctd_value values[2])
{
    const uint64_t bound = ctd_value_bound(comparer->tables[0], &values[CTD_PRODUCER]);
    const uint64_t expected = ctd_value_bound(comparer->tables[1], &values[CTD_CONTRACT]);
    const bool are_fixed = is_fixed_array(comparer, values, CTD_PRODUCER) &&
                           is_fixed_array(comparer, values, CTD_CONTRACT);
    const bool may_be_smaller = (!are_fixed && (comparer->flags & CTD_ALLOWS_SMALLER)) ||
                                ((comparer->flags & CTD_WIDEN) && ctd_may_convert(comparer));
    const bool is_smaller = bound && bound < expected;
    if (bound == expected || (!are_fixed && (!expected || comparer->check->is_data)) ||
        (is_smaller ? may_be_smaller : expected && (comparer->flags & CTD_NARROW)) ||
        ctd_count_unlisted(comparer, CTD_FINDING_CAPACITY))
        return;
    const char *measure = are_fixed ? "length" : "bound";
    ctd_report(comparer, site, CTD_FINDING_CAPACITY, "@ has %s, expected %s%s",
               bound ? ctd_format(comparer->arena, "%s %" PRIu64, measure, bound) : "no bound",
               may_be_smaller ? "at most " : "",
               expected ? ctd_format(comparer->arena, "%" PRIu64, expected) : "none");
}

/* A struct whose only field is a counted list also matches that list. */
static void enter_only_list(struct ctd_comparer *comparer, struct ctd_site *site,
                            enum ctd_side side, struct ctd_value *value)
{
    struct ctd_candidates candidates;
    struct ctd_candidate *only = NULL;
    struct ctd_value list = *value;
    ctd_collect_candidates(comparer, site, side, value->slot.type, &candidates);
    if (list_fields(&candidates, &only, 1) != 1 || !only)
        return;
    ctd_value_enter(comparer->tables[side], &only->slot, &list);
    if (ctd_is_sequence(&list) && ctd_value_is_counted(&list)) {
        *value = list;
        site->state = ctd_path_merge(&comparer->matcher, site->state, only->state);
    }
}

/* Whether a field is optional is not compared, so `int *` must match `int *` marked optional. */
static void leave_pointer(const struct ctd_table *table, const struct ctd_slot *start,
                          struct ctd_value *value)
{
    const struct ctd_step *last = &value->steps[--value->step_count];
    const uint32_t member = value->step_count ? last[-1].member : CTD_NONE;
    value->slot = member == CTD_NONE ? *start : ctd_slot_of_member(table, member);
    value->form = CTD_FORM_RAW;
    value->nullable = last->nullable;
}

static void reconcile(struct ctd_comparer *comparer, struct ctd_site *site,
                      const struct ctd_slot slots[2], struct ctd_value values[2])
{
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++) {
        struct ctd_value *value = &values[side];
        if (value->form == CTD_FORM_STRUCT && ctd_is_sequence(&values[!side]))
            enter_only_list(comparer, site, side, value);
        else if (value->form <= CTD_FORM_ENUM && values[!side].form == CTD_FORM_RAW &&
                 value->step_count && value->steps[value->step_count - 1].member == CTD_NONE)
            leave_pointer(comparer->tables[side], &slots[side], value);
    }
}

static bool is_text_in_data(const struct ctd_comparer *comparer, const struct ctd_value *value)
{
    return comparer->check->is_data &&
           (value->form == CTD_FORM_ENUM || value->form == CTD_FORM_STRING);
}

static bool is_number(const struct ctd_comparer *comparer, const struct ctd_value values[2],
                      enum ctd_side side)
{
    const struct ctd_value *value = &values[side];
    return value->form == CTD_FORM_FLOAT
               ? ctd_floats[ctd_type_at(comparer, side, value->slot.type)->detail].precision
               : value->form == CTD_FORM_INT;
}

static bool narrows(const struct ctd_comparer *comparer, const struct ctd_value values[2])
{
    return (comparer->flags & CTD_NARROW) && is_number(comparer, values, CTD_PRODUCER) &&
           is_number(comparer, values, CTD_CONTRACT) &&
           !(values[CTD_PRODUCER].slot.marks & CTD_RAW_BYTE) &&
           !ctd_scalars_are_same(comparer, values) && !ctd_scalar_widens(comparer, values);
}

static bool forms_match(const struct ctd_comparer *comparer, const struct ctd_value values[2])
{
    if (ctd_is_scalar(&values[CTD_PRODUCER]) && ctd_is_scalar(&values[CTD_CONTRACT]))
        return ctd_scalars_match(comparer, values) || narrows(comparer, values);
    return values[CTD_PRODUCER].form == values[CTD_CONTRACT].form ||
           (is_text_in_data(comparer, &values[0]) && is_text_in_data(comparer, &values[1]));
}

static void report_mismatch(struct ctd_comparer *comparer, const struct ctd_site *site,
                            const struct ctd_value values[2])
{
    if (ctd_count_unlisted(comparer, CTD_FINDING_TYPE))
        return;
    const char *advice = "";
    if (ctd_is_scalar(&values[CTD_PRODUCER]) && ctd_scalar_widens(comparer, values))
        advice = "; the option 'widen' would allow it";
    else if (values[0].form == CTD_FORM_RAW && values[1].form == CTD_FORM_LIST)
        advice = "; a pointer is a list only if it has a count";
    ctd_report(
        comparer, site, CTD_FINDING_TYPE, "@ is %s, expected %s%s",
        ctd_value_text(comparer->arena, comparer->tables[CTD_PRODUCER], &values[CTD_PRODUCER]),
        ctd_value_text(comparer->arena, comparer->tables[CTD_CONTRACT], &values[CTD_CONTRACT]),
        advice);
}

static void compare_optionality(struct ctd_comparer *comparer, const struct ctd_site *site,
                                const struct ctd_value values[2], enum role role)
{
    const bool is_optional = values[CTD_PRODUCER].optional;
    if (is_optional != values[CTD_CONTRACT].optional && !comparer->check->ignores_optional &&
        (role == ELEMENT ||
         (role == FIELD && is_optional && (comparer->flags & CTD_STRICT_OPTIONAL))))
        ctd_report(comparer, site, CTD_FINDING_OPTIONAL, "@ is %s",
                   is_optional ? "optional, expected required" : "required, expected optional");
}

static void compare_insides(struct ctd_comparer *comparer, const struct ctd_site *site,
                            struct ctd_plan *plan)
{
    const struct ctd_value *values = plan->values;
    const struct ctd_slot slots[2] = {values[0].slot, values[1].slot};
    const uint32_t types[2] = {slots[0].type, slots[1].type};
    switch (values[0].form == values[1].form ? values[0].form : CTD_FORM_INT) {
    case CTD_FORM_ENUM:
        if (!ctd_compare_opaque(comparer, site, types))
            plan->enumerators = ctd_compare_enums(comparer, site, types);
        break;
    case CTD_FORM_STRUCT:
    case CTD_FORM_UNION:
        if (!ctd_compare_opaque(comparer, site, types))
            plan->record = compare_records(comparer, site, types);
        break;
    case CTD_FORM_LIST:
    case CTD_FORM_MAP:
        compare_bounds(comparer, site, values);
        if (ctd_descend(comparer, site)) {
            plan->element = compare_elements(comparer, site, values);
            ctd_ascend(comparer);
        }
        break;
    case CTD_FORM_RAW:
        ctd_compare_physical(comparer, site, slots, CTD_EMBEDDED, CTD_STORED);
        break;
    case CTD_FORM_STRING:
        compare_bounds(comparer, site, values);
        comparer->compared_a_field = true;
        break;
    default:
        if (values[CTD_CONTRACT].form == CTD_FORM_ENUM)
            ctd_use_renamed_symbols(comparer, types[CTD_CONTRACT]);
        comparer->compared_a_field = true;
    }
}

static const struct ctd_plan *compare_slots(struct ctd_comparer *comparer,
                                            const struct ctd_site *field_site,
                                            const struct ctd_slot slots[2], enum role role)
{
    if (ctd_are_twins(comparer, field_site, slots))
        return NULL;
    struct ctd_site site = *field_site;
    struct ctd_plan plan = {.matches = false};
    struct ctd_value *values = plan.values;
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++)
        ctd_value_of(comparer->tables[side], &slots[side], &values[side]);
    if (values[CTD_PRODUCER].form != values[CTD_CONTRACT].form)
        reconcile(comparer, &site, slots, values);

    if (values[0].form == CTD_FORM_UNSUPPORTED || values[1].form == CTD_FORM_UNSUPPORTED) {
        if (!ctd_refuse_unsupported(comparer, &site,
                                    (uint32_t[]){values[0].slot.type, values[1].slot.type}))
            ctd_report(comparer, &site, CTD_FINDING_UNSUPPORTED,
                       "@ is inside more than %d containers and pointers", CTD_MAX_STEPS - 1);
    } else if (forms_match(comparer, values)) {
        plan.matches = true;
        plan.narrows = narrows(comparer, values);
        plan.widens = (comparer->flags & (CTD_WIDEN | CTD_NARROW)) &&
                      ctd_is_scalar(&values[CTD_PRODUCER]) &&
                      !ctd_scalars_are_same(comparer, values);
        compare_optionality(comparer, &site, values, role);
        if (ctd_may_have_promises(comparer))
            ctd_compare_promises(comparer, &site, values);
        compare_insides(comparer, &site, &plan);
    } else {
        report_mismatch(comparer, &site, values);
    }
    return keep(comparer, &plan);
}

const struct ctd_plan *ctd_compare_structure(struct ctd_comparer *comparer,
                                             const struct ctd_site *root, const uint32_t types[2])
{
    const struct ctd_slot slots[2] = {ctd_slot_of_type(types[0]), ctd_slot_of_type(types[1])};
    comparer->compare_records = compare_pointed_records;
    if ((comparer->flags & (CTD_KEEP | CTD_NARROW)) && !ctd_may_convert(comparer))
        ctd_report(comparer, root, CTD_FINDING_USAGE,
                   "the option '%s' is for conversions, and does not apply to data",
                   comparer->flags & CTD_KEEP ? "keep" : "narrow");
    return compare_slots(comparer, root, slots, FIELD);
}
