/* Spells a planned copy: reaching values, and what to do when one is absent or bad. */
#include "plugin/convert/copy-code.h"

#include "plugin/convert/stored.h"

void copy_code::write(const ctd_conversion_plan &plan, tree to, tree from, tree is_valid)
{
    m_keeps = plan.keeps;
    m_is_valid = is_valid;
    copy_value(plan.copy, to, from);
    if (plan.inspection)
        inspect(*plan.inspection, to);
}

/* The copy is spelt twice: first with only its tests, and then with only its stores. */
void copy_code::write_all_or_nothing(const ctd_conversion_plan &plan, tree to, tree from,
                                     tree refusal)
{
    m_keeps = plan.keeps;
    m_refusal = refusal;
    m_code.skip_stores(true);
    tree tests = m_code.capture([&] {
        copy_value(plan.copy, to, from);
        if (plan.inspection)
            inspect(*plan.inspection, from);
    });
    m_code.skip_stores(false);
    if (m_may_refuse)
        m_code.add(tests);
    m_is_trusting = true;
    copy_value(plan.copy, to, from);
}

void copy_code::reject()
{
    m_may_refuse = true;
    if (m_is_valid)
        m_code.assign(m_is_valid, boolean_false_node);
    else if (!m_is_trusting)
        m_code.go_to(m_refusal);
}

void copy_code::require(tree condition)
{
    if (!m_is_trusting)
        m_code.branch(
            condition, [] {}, [&] { reject(); });
}

tree copy_code::field(tree record, uint32_t member) const
{
    if (is_stored_record(record))
        return stored_field(m_shapes.table(), record, member);
    const uint32_t parent = m_shapes.table()->members[member].parent;
    return statements::member(parent == CTD_NONE ? record : field(record, parent),
                              m_shapes.member_tree(member));
}

tree copy_code::follow(tree record, const ctd_way *way) const
{
    return way ? field(follow(record, way->outer), way->member) : record;
}

tree copy_code::enumerator(uint32_t member) const
{
    return build_int_cstu(long_long_integer_type_node, m_shapes.table()->members[member].offset);
}

/* What the flag of a step holds when its field is present. */
tree copy_code::flag_value(const ctd_step &step) const
{
    if (!ctd_is_tag(m_shapes.table(), step.flag))
        return boolean_true_node;
    return enumerator(ctd_arm_enumerator(m_shapes.table(), step.member, step.flag));
}

tree copy_code::flag_test(tree record, const ctd_step &step) const
{
    tree flag = m_code.load(field(record, step.flag));
    if (!ctd_is_tag(m_shapes.table(), step.flag))
        return statements::is_set(flag);
    return statements::compare(EQ_EXPR, fold_convert(long_long_integer_type_node, flag),
                               fold_convert(long_long_integer_type_node, flag_value(step)));
}

static tree unless_absent(tree present, tree condition)
{
    return either(invert_truthvalue(present), condition);
}

static bool is_whole_bool(const ctd_table *table, uint32_t flag)
{
    return flag != CTD_NONE && !table->members[flag].bits &&
           table->types[table->members[flag].type].kind == CTD_BOOL;
}

/* A null pointer that is only borrowed is copied like any other. */
copy_code::place copy_code::find_source(const ctd_value &value, tree start, bool borrows) const
{
    place found = {start, NULL_TREE, boolean_true_node, boolean_true_node};
    tree holder = NULL_TREE;
    for (const ctd_step *step = value.steps; step < value.steps + value.step_count; step++) {
        holder = found.object;
        tree test = NULL_TREE;
        if (step->member != CTD_NONE) {
            test = step->flag == CTD_NONE ? NULL_TREE : flag_test(holder, *step);
            found.object = field(holder, step->member);
            if (is_whole_bool(m_shapes.table(), step->flag) && !m_is_trusting) {
                tree flag = m_code.load(field(holder, step->flag));
                tree is_bool = statements::compare(LE_EXPR, flag, integer_one_node);
                found.valid = both(found.valid, unless_absent(found.present, is_bool));
            }
        } else {
            test = step->nullable ? statements::is_set(m_code.load(holder)) : NULL_TREE;
            found.object = statements::dereference(m_code.load(holder));
            if (!test && !(borrows && step + 1 == value.steps + value.step_count)) {
                tree is_there = statements::is_set(m_code.load(holder));
                found.valid = both(found.valid, unless_absent(found.present, is_there));
            }
        }
        if (test)
            found.present = both(found.present, test);
    }
    if (value.nullable)
        found.present = both(found.present, statements::is_set(m_code.load(found.object)));
    if (!borrows && ctd_value_is_counted(&value))
        found.count = field(holder, value.slot.count);
    return found;
}

/* Sets the flags on the way. It stops at a pointer, which only a null default leads through. */
copy_code::place copy_code::open_destination(const ctd_value &value, tree start)
{
    place found = {start, NULL_TREE, NULL_TREE, NULL_TREE};
    for (const ctd_step *step = value.steps;
         step < value.steps + value.step_count && step->member != CTD_NONE; step++) {
        if (step->flag != CTD_NONE)
            m_code.assign(field(found.object, step->flag), flag_value(*step));
        if (step->member == value.slot.member && value.slot.count != CTD_NONE)
            found.count = field(found.object, value.slot.count);
        found.object = field(found.object, step->member);
    }
    return found;
}

void copy_code::make_absent(const ctd_value &value, tree start)
{
    const ctd_step *first =
        value.step_count && value.steps[0].member != CTD_NONE ? value.steps : nullptr;
    m_code.clear(first ? field(start, first->member) : start);
    if (first && first->flag != CTD_NONE)
        m_code.clear(field(start, first->flag));
    if (first && first->member == value.slot.member && value.slot.count != CTD_NONE)
        m_code.clear(field(start, value.slot.count));
}

void copy_code::copy_bytes(tree to, tree from)
{
    tree type = TYPE_MAIN_VARIANT(TREE_TYPE(to));
    if (TREE_CODE(type) == RECORD_TYPE && type == TYPE_MAIN_VARIANT(TREE_TYPE(from)))
        m_code.assign(to, from);
    else if (TYPE_SIZE_UNIT(type))
        m_code.call(BUILT_IN_MEMCPY, build_fold_addr_expr(to), build_fold_addr_expr(from),
                    TYPE_SIZE_UNIT(type));
}

void copy_code::copy_present(const ctd_copy &copy, tree to_start, const place &from)
{
    const place to = open_destination(copy.values[CTD_CONTRACT], to_start);
    switch (copy.kind) {
    case CTD_COPY_BOOL:
        copy_bool(copy, to_start, to.object, m_code.load(from.object));
        break;
    case CTD_COPY_NARROW:
        copy_narrowed(copy, to_start, to.object, m_code.load(from.object));
        break;
    case CTD_COPY_BYTES:
        copy_bytes(to.object, from.object);
        break;
    case CTD_COPY_ENUM:
        copy_enum(copy, to_start, to.object, m_code.load(from.object));
        break;
    case CTD_COPY_ADDRESS:
        m_code.assign(to.object, build_fold_addr_expr(from.object));
        break;
    case CTD_COPY_SEQUENCE:
        copy_sequence(copy, to, from);
        break;
    case CTD_COPY_RECORD:
        copy_record(copy, to.object, from.object);
        break;
    default:
        if (copy.checked)
            copy_bool(copy, to_start, to.object, m_code.load(from.object));
        else
            m_code.assign(to.object, m_code.load(from.object));
    }
    /* Strict aliasing would let GCC drop or delay the stores that the borrower is about to read. */
    if (copy.changes_type)
        m_code.barrier();
}

void copy_code::copy_value(const ctd_copy &planned, tree to_start, tree from_start)
{
    const ctd_copy &copy = planned.checked && !m_is_trusting ? *planned.checked : planned;
    const ctd_value &value = copy.values[CTD_CONTRACT];
    to_start = follow(to_start, planned.ways[CTD_CONTRACT]);
    from_start = follow(from_start, planned.ways[CTD_PRODUCER]);
    if (copy.kind == CTD_COPY_FILL) {
        fill(value, to_start);
        return;
    }
    const place from =
        find_source(copy.values[CTD_PRODUCER], from_start, copy.kind == CTD_COPY_ADDRESS);
    const auto when_present = [&] { copy_present(copy, to_start, from); };
    const auto when_absent = [&] {
        if (ctd_can_be_absent(&value))
            make_absent(value, to_start);
        else
            fill(value, to_start);
    };
    const auto when_valid = [&] { m_code.branch(from.present, when_present, when_absent); };
    m_code.branch(from.valid, when_valid, [&] {
        reject();
        fill(value, to_start);
    });
}
