/* Compares two locks' declarations by what they say, and not by how a lock spells it. */
#include "cli/interface/gate.h"

#include "cli/report/output.h"
#include "core/shape/spelling.h"

#include <string.h>

/* A fact that one side lacks is no difference. */
static bool differ(const char *left, const char *right)
{
    return left && right && strcmp(left, right) != 0;
}

/* Version 2 of a lock has neither these words nor the number after one. */
static void drop_newer_facts(char *text)
{
    for (char *at; (at = strstr(text, " bound ")) || (at = strstr(text, " noreturn"));) {
        const char *end = at + 1 + strspn(at + 1, "abcdefghijklmnopqrstuvwxyz");
        end += at[1] == 'b' ? 1 + strspn(end + 1, "0123456789") : 0;
        memmove(at, end, strlen(end) + 1);
    }
}

static const char *spelling_of(const struct ctd_table *const tables[2], int side, uint32_t type)
{
    struct ctd_text text = {.arena = program_arena};
    struct ctd_speller speller = {
        .table = tables[side], .text = &text, .shows_qualifiers = true, .limit = 1 << 16};
    ctd_spell(&speller, type, true);
    if (text.length && (tables[0]->predates_facts || tables[1]->predates_facts))
        drop_newer_facts(text.bytes);
    return ctd_text_string(&text);
}

static bool is_same_type(const struct ctd_table *const tables[2], const uint32_t indices[2],
                         bool has_entry)
{
    const struct ctd_type *types[2] = {&tables[0]->types[indices[0]],
                                       &tables[1]->types[indices[1]]};
    if (differ(spelling_of(tables, 0, indices[0]), spelling_of(tables, 1, indices[1])))
        return false;
    if (!ctd_is_tagged(types[0]) || (types[0]->name && !has_entry))
        return true;
    if (types[0]->size != types[1]->size || types[0]->count != types[1]->count)
        return false;
    for (uint32_t i = 0; i < types[0]->count; i++) {
        const struct ctd_member *left = &tables[0]->members[types[0]->first + i];
        const struct ctd_member *right = &tables[1]->members[types[1]->first + i];
        if (left->offset != right->offset || left->bits != right->bits ||
            differ(ctd_string(tables[0], left->name), ctd_string(tables[1], right->name)) ||
            (!tables[0]->predates_facts && !tables[1]->predates_facts &&
             left->marks != right->marks) ||
            (ctd_is_record(types[0]) &&
             !is_same_type(tables, (uint32_t[]){left->type, right->type}, false)))
            return false;
    }
    return true;
}

static bool is_same(const struct ctd_locked_interface *locked, const struct ctd_declaration *was,
                    const struct ctd_locked_interface *next, const struct ctd_declaration *now)
{
    const struct ctd_table *tables[2] = {locked->interface.table, next->interface.table};
    if (was->exported)
        return was->exported->is_hidden == now->exported->is_hidden;
    if (was->kind != now->kind || differ(was->parameters, now->parameters) ||
        differ(ctd_symbol_of(was), ctd_symbol_of(now)))
        return false;
    if (ctd_is_constant(was))
        return (!differ(was->value, now->value) && (was->value || !differ(was->body, now->body))) ||
               ctd_find_idiom(&locked->idioms, was->name, CTD_IDIOM(VERSION) | CTD_IDIOM(VARIES));
    if (was->text && now->text && same_entry_text(was->text, now->text))
        return true;
    return !was->has_policy && !now->has_policy && !differ(was->body, now->body) &&
           was->is_const == now->is_const && !differ(was->value, now->value) &&
           ((was->traits == now->traits && !was->attributes == !now->attributes &&
             !differ(was->attributes, now->attributes)) ||
            tables[0]->predates_facts || tables[1]->predates_facts) &&
           (was->type == CTD_NONE || now->type == CTD_NONE ||
            is_same_type(tables, (uint32_t[]){was->type, now->type},
                         was->kind == CTD_DECLARES_TYPE));
}

/* A symbol says nothing beyond its declaration, nor when the other side's symbols are not known. */
static bool is_worth_listing(const struct ctd_declaration *declaration,
                             const struct ctd_interface *own, const struct ctd_interface *other)
{
    return declaration->kind != CTD_DECLARES_SYMBOL ||
           (ctd_exports_are_known(&other->exports) && !declaration->exported->is_instance &&
            !ctd_find_declaration(own, declaration->exported->name));
}

void compare_declarations(struct gate *gate, const struct ctd_locked_interface *next, bool prints)
{
    const struct ctd_interface *locked = &gate->locked->interface;
    const char *target = gate->locked->section->target;
    struct ctd_map listed = {.arena = program_arena};
    for (uint32_t i = 0; i < next->interface.count; i++) {
        const struct ctd_declaration *now = next->interface.declarations[i];
        const struct ctd_declaration *was = ctd_find_namesake(locked, now);
        if (!is_worth_listing(now, &next->interface, locked) ||
            (was && is_same(gate->locked, was, next, now)))
            continue;
        /* A constructor has two symbols, which read the same. */
        if (ctd_map_add_name(&listed, now->name, gate) && now->exported)
            continue;
        gate->added += !was;
        gate->release.changes_interface = true;
        if (prints)
            print_change(was ? "changed" : "added", now->name, target);
    }
    for (uint32_t i = 0; prints && i < locked->count; i++) {
        const struct ctd_declaration *was = locked->declarations[i];
        if (is_worth_listing(was, locked, &next->interface) &&
            !ctd_find_namesake(&next->interface, was) && has_counterpart(gate, was))
            print_change("removed", was->name, target);
    }
}

static bool has_same_libraries(const struct ctd_exports *was, const struct ctd_exports *now)
{
    for (uint32_t i = 0; i < was->library_count && i < now->library_count; i++)
        if (differ(was->libraries[i]->soname, now->libraries[i]->soname))
            return false;
    return was->library_count == now->library_count;
}

bool holds_all_of(const struct ctd_locked_interface *locked,
                  const struct ctd_locked_interface *next)
{
    const struct ctd_lock_entry *settings[2] = {&locked->section->blocks[CTD_SETTINGS],
                                                &next->section->blocks[CTD_SETTINGS]};
    for (uint32_t i = 0; i < next->interface.count; i++) {
        const struct ctd_declaration *now = next->interface.declarations[i];
        const struct ctd_declaration *was = ctd_find_namesake(&locked->interface, now);
        if (!was || differ(was->header, now->header) || !is_same(locked, was, next, now))
            return false;
    }
    for (uint32_t i = 0; i < next->idioms.count; i++) {
        const struct ctd_idiom *idiom = &next->idioms.items[i];
        const struct ctd_idiom *held =
            ctd_find_idiom(&locked->idioms, idiom->name, 1U << idiom->kind);
        if (!idiom->is_inferred &&
            (!held || (held->is_inferred && !locked->interface.table->predates_facts)))
            return false;
    }
    return locked->interface.count == next->interface.count &&
           has_same_libraries(&locked->interface.exports, &next->interface.exports) &&
           (locked->interface.table->predates_facts || same_entry_text(settings[0], settings[1]));
}
