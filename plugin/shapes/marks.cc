/* Marks: the attributes on fields and typedefs. A handler checks where a mark is put and how it is
 * written. Whether it suits its field is for the core to say, once the struct is complete. */
#include "plugin/shapes/marks.h"

#include "plugin/shapes/attributes.h"
#include "plugin/shapes/diagnostics.h"
#include "plugin/gcc/ledger.h"

#include "target.h"

namespace
{

enum class argument {
    none,
    count,
    flag,
    name,
    default_value,
    decimal,
    note,
};

struct mark_info {
    const char *macro;
    uint32_t bits;
    argument takes;
    bool suits_typedefs;
    ctd_note_kind note;
    attribute_spec spec;
};

attribute_handler handle_mark;

#define MARK(attribute, macro, bits, takes, count, suits_typedefs)                                 \
    {                                                                                              \
        macro, bits, argument::takes, suits_typedefs, CTD_NOTE_KIND_COUNT,                         \
            plain_attribute(attribute, count, count, handle_mark)                                  \
    }

#define NOTE(attribute, macro, kind, count)                                                        \
    {                                                                                              \
        macro, 0, argument::note, false, kind,                                                     \
            plain_attribute(attribute, count, count, handle_mark)                                  \
    }

const mark_info mark_table[] = {
    MARK("ctdc_optional", "CTDC_OPTIONAL", CTD_OPTIONAL, none, 0, true),
    MARK("ctdc_present_if", "CTDC_PRESENT_IF", 0, flag, 1, false),
    MARK("ctdc_default", "CTDC_DEFAULT", 0, default_value, 2, false),
    MARK("ctdc_counted_by", "CTDC_COUNTED_BY", CTD_COUNTED, count, 1, false),
    MARK("ctdc_keyed", "CTDC_KEYED", CTD_KEYED, none, 0, true),
    MARK("ctdc_boolean", "CTDC_BOOLEAN", CTD_BOOLEAN, none, 0, true),
    MARK("ctdc_name", "CTDC_NAME", 0, name, 1, false),
    MARK("ctdc_ignore", "CTDC_IGNORE", CTD_IGNORE, none, 0, false),
    MARK("ctdc_reserved", "CTDC_RESERVED", CTD_RESERVED, none, 0, false),
    MARK("ctdc_decimal", "CTDC_DECIMAL", 0, decimal, 2, false),
    NOTE("ctdc_range", "CTDC_RANGE", CTD_NOTE_RANGE, 2),
    NOTE("ctdc_length", "CTDC_LENGTH", CTD_NOTE_LENGTH, 2),
    NOTE("ctdc_pattern", "CTDC_PATTERN", CTD_NOTE_PATTERN, 1),
    NOTE("ctdc_unique", "CTDC_UNIQUE", CTD_NOTE_UNIQUE, 0),
    NOTE("ctdc_former_name", "CTDC_FORMER_NAME", CTD_NOTE_FORMER_NAME, 1),
    NOTE("ctdc_field_id", "CTDC_FIELD_ID", CTD_NOTE_FIELD_ID, 1),
    NOTE("ctdc_encoding", "CTDC_ENCODING", CTD_NOTE_ENCODING, 1),
    NOTE("ctdc_json", "CTDC_JSON", CTD_NOTE_JSON, 1),
    NOTE("ctdc_unchecked", "CTDC_UNCHECKED", CTD_NOTE_UNCHECKED, 1),
    NOTE("ctdc_unchecked_struct", "CTDC_UNCHECKED_STRUCT", CTD_NOTE_UNCHECKED_STRUCT, 1),
    MARK("counted_by", "counted_by", CTD_COUNTED, count, 1, false), /* GCC's own; keep it last */
};

bool saw_a_mark;
bool (*gcc_takes_identifier)(const_tree);

const mark_info *find_mark(tree name)
{
    const char *text = IDENTIFIER_POINTER(name);
    if (*text == 'c')
        for (const mark_info &mark : mark_table)
            if (!strcmp(text, mark.spec.name))
                return &mark;
    return nullptr;
}

const char *text_of(tree argument)
{
    return TREE_CODE(argument) == IDENTIFIER_NODE ? IDENTIFIER_POINTER(argument)
                                                  : string_argument(argument);
}

bool is_constant(tree value)
{
    if (TREE_CODE(value) == INTEGER_CST)
        return tree_fits_shwi_p(value) || tree_fits_uhwi_p(value);
    return TREE_CODE(value) == REAL_CST || string_argument(value);
}

uint64_t decimal_digits(tree arguments)
{
    tree precision = TREE_VALUE(arguments);
    tree scale = nth_argument(arguments, 1);
    if (!tree_fits_uhwi_p(precision) || !tree_fits_uhwi_p(scale) ||
        tree_to_uhwi(precision) > CTD_MAX_DECIMAL_PRECISION ||
        tree_to_uhwi(scale) > tree_to_uhwi(precision))
        return 0;
    return CTD_DECIMAL_DIGITS(tree_to_uhwi(precision), tree_to_uhwi(scale));
}

bool is_number(tree value)
{
    return TREE_CODE(value) == REAL_CST ? !real_isnan(TREE_REAL_CST_PTR(value))
                                        : TREE_CODE(value) == INTEGER_CST && is_constant(value);
}

const char *note_problem(const ctd_note_info &note, tree arguments)
{
    for (tree link = arguments; link; link = TREE_CHAIN(link)) {
        const char *text = string_argument(TREE_VALUE(link));
        if (note.takes_numbers && !is_number(TREE_VALUE(link)))
            return "takes only constant numbers of up to 64 bits";
        if (!note.takes_numbers && !(text && *text))
            return "needs a string that is not empty";
    }
    return nullptr;
}

const char *argument_problem(const mark_info &mark, tree arguments)
{
    if (mark.takes == argument::note)
        return note_problem(ctd_note_kinds[mark.note], arguments);
    if (mark.takes == argument::none)
        return nullptr;
    if (mark.takes == argument::decimal)
        return decimal_digits(arguments) ? nullptr
                                         : "needs a precision from 1 to 38, and a scale from 0 to "
                                           "the precision";
    if (mark.takes == argument::default_value)
        return is_constant(TREE_VALUE(arguments)) && string_argument(nth_argument(arguments, 1))
                   ? nullptr
                   : "needs a constant: a number of up to 64 bits, an enumerator or a string";
    const char *text = text_of(TREE_VALUE(arguments));
    if (text && *text)
        return nullptr;
    return mark.takes == argument::name ? "needs a string that is not empty"
                                        : "needs the name of a sibling field";
}

/* A default's spelling may differ. */
bool same_arguments(const mark_info &mark, tree left, tree right)
{
    for (; left; left = mark.takes == argument::note ? TREE_CHAIN(left) : NULL_TREE) {
        const char *texts[2] = {text_of(TREE_VALUE(left)), text_of(TREE_VALUE(right))};
        if (texts[0] && texts[1] ? strcmp(texts[0], texts[1]) != 0
                                 : simple_cst_equal(TREE_VALUE(left), TREE_VALUE(right)) != 1)
            return false;
        right = TREE_CHAIN(right);
    }
    return true;
}

const char *clash(const mark_info &mark, tree declaration, tree arguments)
{
    if (mark.takes == argument::note && ctd_note_kinds[mark.note].may_repeat)
        return nullptr;
    for (tree other = DECL_ATTRIBUTES(declaration); other; other = TREE_CHAIN(other)) {
        const mark_info *earlier = find_mark(get_attribute_name(other));
        if (earlier && earlier->takes == mark.takes && earlier->note == mark.note &&
            !same_arguments(mark, arguments, TREE_VALUE(other)))
            return "is given twice, with different arguments";
    }
    return nullptr;
}

const char *placement_problem(const mark_info &mark, tree node)
{
    if (TREE_CODE(node) == FIELD_DECL || (TREE_CODE(node) == TYPE_DECL && mark.suits_typedefs))
        return nullptr;
    return mark.suits_typedefs
               ? "must follow the name of a field or a typedef; for the elements of a container, "
                 "mark a typedef"
               : "must follow the name of a field";
}

tree handle_mark(tree *node, tree name, tree arguments, int flags, bool *drop)
{
    const mark_info &mark = *find_mark(name);
    tree passed = pass_to_declaration(*node, name, arguments, flags);
    *drop = true;
    if (passed || has_broken_argument(arguments))
        return passed;
    for (tree link = arguments; link; link = TREE_CHAIN(link))
        TREE_VALUE(link) = folded_argument(TREE_VALUE(link));
    const char *problem = placement_problem(mark, *node);
    problem = problem ? problem : argument_problem(mark, arguments);
    problem = problem ? problem : clash(mark, *node, arguments);
    if (problem) {
        report_misuse(DECL_P(*node) ? DECL_SOURCE_LOCATION(*node) : input_location, "%s %s",
                      mark.macro, problem);
        return NULL_TREE;
    }
    *drop = false;
    if (TREE_CODE(*node) == FIELD_DECL) {
        saw_a_mark = true;
        ledger_add(ledger::marked_fields, {*node});
    }
    return NULL_TREE;
}

bool takes_identifier(const_tree name)
{
    return is_attribute_p("counted_by", name) || gcc_takes_identifier(name);
}

} // namespace

void register_marks()
{
    const bool gcc_has_counted_by = lookup_attribute_spec(get_identifier("counted_by"));
    for (size_t i = 0; i < ARRAY_SIZE(mark_table) - gcc_has_counted_by; i++)
        register_attribute(&mark_table[i].spec);
    if (!gcc_has_counted_by) {
        gcc_takes_identifier = targetm.attribute_takes_identifier_p;
        targetm.attribute_takes_identifier_p = takes_identifier;
    }
}

void read_marks(tree declaration, marks *found)
{
    for (tree link = DECL_ATTRIBUTES(declaration); link; link = TREE_CHAIN(link)) {
        tree name = get_attribute_name(link);
        tree arguments = TREE_VALUE(link);
        const mark_info *mark = find_mark(name);
        if (id_equal(name, "nonstring"))
            found->bits |= CTD_NONSTRING;
        if (!mark)
            continue;
        found->bits |= mark->bits;
        found->has_notes |= mark->takes == argument::note;
        if (mark->takes == argument::count)
            found->count = text_of(TREE_VALUE(arguments));
        else if (mark->takes == argument::flag)
            found->flag = text_of(TREE_VALUE(arguments));
        else if (mark->takes == argument::name)
            found->name = text_of(TREE_VALUE(arguments));
        else if (mark->takes == argument::decimal)
            found->decimal_digits = decimal_digits(arguments);
        if (mark->takes == argument::default_value) {
            found->default_value = TREE_VALUE(arguments);
            found->default_spelling = string_argument(nth_argument(arguments, 1));
        }
    }
}

ctd_note_kind note_kind_of(tree attribute)
{
    const mark_info *mark = find_mark(get_attribute_name(attribute));
    return mark ? mark->note : CTD_NOTE_KIND_COUNT;
}

/* GCC keeps no link from an anonymous member's type to the struct that holds it. */
void note_anonymous_members(tree type)
{
    if (!saw_a_mark || !type || !RECORD_OR_UNION_TYPE_P(type) || !COMPLETE_TYPE_P(type))
        return;
    static uid_set seen;
    if (seen.add(TYPE_UID(type)))
        return;
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
        if (TREE_CODE(field) == FIELD_DECL && is_anonymous_member(field) && !DECL_ARTIFICIAL(field))
            ledger_add(ledger::nestings, {TYPE_MAIN_VARIANT(TREE_TYPE(field)), type});
}

void list_marked_records(vec<tree> *records)
{
    auto_vec<tree> fields;
    ledger_read(ledger::marked_fields, &fields);
    if (fields.is_empty())
        return;
    hash_map<tree, tree> holders;
    for (tree link = ledger_newest(ledger::nestings); link; link = TREE_CHAIN(link))
        holders.put(TREE_VEC_ELT(TREE_VALUE(link), 0), TREE_VEC_ELT(TREE_VALUE(link), 1));
    for (tree entry : fields) {
        tree record = DECL_CONTEXT(TREE_VEC_ELT(entry, 0));
        while (record && holders.get(record))
            record = *holders.get(record);
        if (record && COMPLETE_TYPE_P(record))
            records->safe_push(record);
    }
}
