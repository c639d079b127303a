/* Checks each file-scope definition of a locked name against its entry. */
#include "plugin/checks/locks.h"

#include "plugin/checks/versions.h"
#include "plugin/shapes/attributes.h"
#include "plugin/gcc/compilation.h"
#include "plugin/shapes/diagnostics.h"
#include "plugin/shapes/shapes.h"
#include "plugin/gcc/ledger.h"
#include "plugin/interface/enforce.h"
#include "plugin/shapes/type-names.h"

#include "c-family/c-pragma.h"

extern "C" {
#include "core/lock/entry.h"
#include "core/lock/unchanged.h"
}

namespace
{

struct lock {
    shapes *all;
    type_finder *finder;
    location_t location; /* of the line before the section's heading */
    ctd_lock_section section;
};

/* A lock that is included twice is checked once. */
tree handle_lock(tree *node, tree, tree arguments, int, bool *drop)
{
    tree text = TREE_VALUE(arguments);
    *drop = true;
    if (has_broken_argument(arguments))
        return NULL_TREE;
    if (TREE_CODE(text) != STRING_CST) {
        report_misuse(input_location, "damaged lock: its text is not one string");
        return NULL_TREE;
    }
    for (tree link = ledger_newest(ledger::locks); link; link = TREE_CHAIN(link))
        if (simple_cst_equal(TREE_VEC_ELT(TREE_VALUE(link), 0), text) == 1)
            return NULL_TREE;
    ledger_add(ledger::locks, {text, pack_location(location_of_node(*node))});
    return NULL_TREE;
}

/* The joined string has lost its lines, so this counts them and enters the file again. */
location_t location_in(const lock &held, const char *at)
{
    const expanded_location start = expand_location(held.location);
    const unsigned line = start.line + 1 + ctd_lock_lines_before(&held.section, at);
    linemap_add(line_table, LC_ENTER, false, start.file, line);
    const location_t location = linemap_line_start(line_table, line, 0);
    linemap_add(line_table, LC_LEAVE, false, nullptr, 0);
    return location;
}

bool has_name(void *context, uint32_t type, const char *name)
{
    const lock *held = static_cast<const lock *>(context);
    tree named = held->finder->find_exactly(name);
    tree known = held->all->type_tree(type);
    return named && known && TYPE_MAIN_VARIANT(named) == TYPE_MAIN_VARIANT(known);
}

void enforce_entry(lock *held, const ctd_lock_entry &entry, tree type)
{
    const ctd_shape producer = held->all->add(type);
    if (ctd_entry_is_unchanged(&held->section, &entry, &producer))
        return;
    scratch arena;
    ctd_locked_type locked;
    ctd_lock_error error;
    if (!ctd_lock_open_entry(arena, &held->section, &entry, &locked, &error)) {
        report_misuse(location_in(*held, error.at), "damaged lock entry '%s': %s", entry.name,
                      error.message);
        return;
    }
    const ctd_result result = ctd_lock_check(arena, &locked, &producer, has_name, held);
    if (!result.report.count)
        return;

    presentation how = {};
    how.subject = {entry.name, nullptr, locked.rule.policy, false};
    how.producer_shapes = held->all;
    how.check_location = location_in(*held, entry.start);
    how.warns = drift_only_warns || (locked.rule.flags & CTD_WARN);
    report_findings(how, result.report);
}

location_t locate_in_lock(const void *held, const char *at)
{
    return location_in(*static_cast<const lock *>(held), at);
}

void enforce_declarations(ctd_arena *arena, const lock &held, origins *from)
{
    ctd_locked_interface locked;
    ctd_lock_error error;
    if (ctd_locked_interface_read(arena, &held.section, &locked, &error))
        enforce_interface(arena, locked, from, locate_in_lock, &held);
    else
        report_misuse(location_in(held, error.at), "damaged lock: %s", error.message);
}

void enforce_versions(ctd_arena *arena, lock *held)
{
    auto_vec<version_mark> marks;
    ctd_versions all = {};
    ctd_lock_error error = {};
    list_version_marks(&marks);
    if (!marks.is_empty())
        ctd_versions_read(arena, &held->section, &all, &error);
    for (unsigned i = 0; !error.message && i < marks.length(); i++) {
        const ctd_versions own = versions_of_mark(arena, all, marks[i]);
        if (!own.count)
            continue;
        const ctd_version &newest = own.items[own.count - 1];
        const ctd_versioned_type now = {held->all->add(marks[i].type), marks[i].number, has_name,
                                        held};
        ctd_verdict verdict;
        if (!ctd_judge_version(arena, &held->section, &newest, &now, &verdict, &error) ||
            !verdict.report.count)
            continue;
        presentation how = {};
        how.subject = verdict.subject;
        how.producer_shapes = held->all;
        how.check_location =
            now.number < newest.number ? marks[i].location : location_in(*held, newest.entry.start);
        how.warns = drift_only_warns || verdict.warns;
        report_findings(how, verdict.report);
        if (now.number == newest.number && !how.warns)
            inform(user_location(marks[i].location), "%s",
                   "its version is given here; once it is higher, run 'ctdc lock'");
    }
    if (error.message)
        report_misuse(location_in(*held, error.at), "damaged lock: %s", error.message);
}

bool binds_this_compile(const ctd_lock_section &section)
{
    return section.is_portable || ctd_target_is(section.target, target_name());
}

/* The lock's #if has chosen by what was defined before it. */
const char *late_macro(ctd_arena *arena, const ctd_lock_section &section)
{
    ctd_condition condition;
    for (const char *at = section.target; ctd_next_condition(arena, &at, &condition);)
        if (binds_this_compile(section) && !condition.value &&
            cpp_defined(parse_in, reinterpret_cast<const unsigned char *>(condition.macro),
                        static_cast<int>(strlen(condition.macro))))
            return condition.macro;
    return nullptr;
}

const char *configuration_advice(ctd_arena *arena, const ctd_lock_section &fallback)
{
    ctd_text macros = {arena, nullptr, 0, 0};
    ctd_condition condition;
    for (const char *at = fallback.target; ctd_next_condition(arena, &at, &condition);)
        ctd_text_printf(&macros, "%s%s", macros.length ? ", " : "", condition.macro);
    return macros.length ? ctd_format(arena, " and the values that %s have before it", macros.bytes)
                         : "";
}

bool index_lock(ctd_arena *arena, const char *text, lock *held)
{
    ctd_lock_section &section = held->section;
    ctd_lock_error error;
    if (!ctd_lock_index(arena, text, &section, &error))
        report_misuse(location_in(*held, error.at), "cannot read this lock: %s", error.message);
    else if (!binds_this_compile(section))
        report_misuse(held->location,
                      "this lock has no section for the target %s%s; run 'ctdc lock' with this "
                      "compiler and its flags to add one",
                      target_name(), configuration_advice(arena, section));
    else if (const char *macro = late_macro(arena, section))
        report_misuse(held->location,
                      "this lock picks its section by %s, which is defined after it; include the "
                      "lock after the header that defines that",
                      macro);
    else if (ctd_section_is_empty(&section))
        report_misuse(held->location, "this lock holds no types");
    else
        return true;
    return false;
}

} // namespace

void register_lock_attribute()
{
    static const attribute_spec spec = plain_attribute("ctdc_lock", 1, 1, handle_lock);
    register_attribute(&spec);
}

bool has_locks()
{
    return ledger_newest(ledger::locks) != NULL_TREE;
}

void list_locks(ctd_arena *arena, vec<ctd_lock_section> *sections)
{
    auto_vec<tree> entries;
    ledger_read(ledger::locks, &entries);
    for (tree noted : entries) {
        ctd_lock_section section;
        ctd_lock_error error;
        if (ctd_lock_index(arena, TREE_STRING_POINTER(TREE_VEC_ELT(noted, 0)), &section, &error) &&
            binds_this_compile(section))
            sections->safe_push(section);
    }
}

void enforce_locks(shapes *all, type_finder *finder)
{
    auto_vec<tree> entries;
    ledger_read(ledger::locks, &entries);
    for (tree noted : entries) {
        scratch arena;
        lock held = {all, finder, unpack_location(TREE_VEC_ELT(noted, 1)), {}};
        if (!index_lock(arena, TREE_STRING_POINTER(TREE_VEC_ELT(noted, 0)), &held))
            continue;
        ctd_statements statements;
        ctd_lock_error error;
        if (!ctd_statements_read(arena, &held.section.blocks[CTD_ORIGINS], &statements, &error)) {
            report_misuse(location_in(held, error.at), "damaged lock: %s", error.message);
            continue;
        }
        enforce_versions(arena, &held);
        origins from(arena, statements);
        if (ctd_locks_interface(&held.section)) {
            enforce_declarations(arena, held, &from);
            continue;
        }
        for (uint32_t i = 0; i < held.section.count; i++) {
            tree type = finder->find_exactly(held.section.entries[i].name);
            if (type && COMPLETE_TYPE_P(type) &&
                from.is_librarys(held.section.entries[i].name, type))
                enforce_entry(&held, held.section.entries[i], type);
        }
    }
}
