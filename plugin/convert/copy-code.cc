/* Spells a planned copy: reaching values, absence, defaults, scalars and enums. */
#include "plugin/convert/copy-code.h"

#include "plugin/shapes/marks.h"

tree copy_code::write(const ctd_conversion_plan &plan, tree destination, tree source)
{
    m_is_valid = m_code.result_variable(boolean_type_node);
    tree body = m_code.capture([&] {
        tree to = m_code.variable(TREE_TYPE(destination), destination);
        tree from = m_code.variable(TREE_TYPE(source), source);
        m_code.assign(m_is_valid, boolean_true_node);
        copy_value(plan.copy, statements::dereference(to), statements::dereference(from));
        if (plan.inspection)
            inspect(*plan.inspection, statements::dereference(to));
    });
    return m_code.finish(m_is_valid, body);
}

void copy_code::reject()
{
    m_code.assign(m_is_valid, boolean_false_node);
}

tree copy_code::field(tree record, uint32_t member) const
{
    const uint32_t parent = m_shapes.table()->members[member].parent;
    return statements::member(parent == CTD_NONE ? record : field(record, parent),
                              m_shapes.member_tree(member));
}

/* What the flag of a step holds when its field is present. */
tree copy_code::flag_value(const ctd_step &step) const
{
    if (!ctd_is_tag(m_shapes.table(), step.flag))
        return boolean_true_node;
    return enumerator_value(
        m_shapes.member_tree(ctd_arm_enumerator(m_shapes.table(), step.member, step.flag)));
}

tree copy_code::flag_test(tree record, const ctd_step &step) const
{
    tree flag = m_code.load(field(record, step.flag));
    if (!ctd_is_tag(m_shapes.table(), step.flag))
        return statements::is_set(flag);
    return statements::compare(EQ_EXPR, fold_convert(long_long_integer_type_node, flag),
                               fold_convert(long_long_integer_type_node, flag_value(step)));
}

static tree both(tree earlier, tree later)
{
    return earlier ? build2(TRUTH_ANDIF_EXPR, boolean_type_node, earlier, later) : later;
}

/* A null pointer that is only borrowed is copied like any other. */
copy_code::place copy_code::find_source(const ctd_value &value, tree start, bool borrows) const
{
    place found = {start, NULL_TREE, NULL_TREE, NULL_TREE};
    tree holder = NULL_TREE;
    for (const ctd_step *step = value.steps; step < value.steps + value.step_count; step++) {
        holder = found.object;
        tree test = NULL_TREE;
        if (step->member != CTD_NONE) {
            test = step->flag == CTD_NONE ? NULL_TREE : flag_test(holder, *step);
            found.object = field(holder, step->member);
        } else {
            test = step->nullable ? statements::is_set(m_code.load(holder)) : NULL_TREE;
            found.object = statements::dereference(m_code.load(holder));
            if (!test && !(borrows && step + 1 == value.steps + value.step_count)) {
                tree is_there = statements::is_set(m_code.load(holder));
                if (found.present)
                    is_there = build2(TRUTH_ORIF_EXPR, boolean_type_node,
                                      invert_truthvalue(found.present), is_there);
                found.valid = both(found.valid, is_there);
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

void copy_code::write_default(const ctd_value &value, tree start, tree constant)
{
    const place to = open_destination(value, start);
    tree type = TREE_TYPE(to.object);
    tree length = size_zero_node;
    if (TREE_CODE(constant) == STRING_CST) {
        const size_t size = TREE_STRING_LENGTH(constant);
        tree characters = build_string_literal(size, TREE_STRING_POINTER(constant));
        length = size_int(size - 1);
        if (POINTER_TYPE_P(type))
            m_code.assign(to.object, characters);
        else
            copy_string(to.object, characters, length);
    } else if (!AGGREGATE_TYPE_P(type)) {
        m_code.assign(to.object, constant);
    } else if (value.form == CTD_FORM_LOGICAL) {
        tree low = first_field(type);
        m_code.assign(statements::member(to.object, low), constant);
        m_code.assign(statements::member(to.object, DECL_CHAIN(low)),
                      tree_int_cst_sgn(constant) < 0 ? integer_minus_one_node : integer_zero_node);
    }
    if (to.count)
        m_code.assign(to.count, length);
}

void copy_code::fill(const ctd_value &value, tree start)
{
    const uint32_t member = ctd_default_member(m_shapes.table(), &value);
    marks found;
    if (member != CTD_NONE)
        read_marks(m_shapes.member_tree(member), &found);
    if (found.default_value)
        write_default(value, start, found.default_value);
    else
        make_absent(value, start);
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

void copy_code::copy_enum(const ctd_copy &copy, tree to_start, tree to, tree from)
{
    const ctd_value &value = copy.values[CTD_CONTRACT];
    const location_t location = m_code.location();
    tree type = TREE_TYPE(from);
    tree index_type =
        build_nonstandard_integer_type(TYPE_PRECISION(type) > 32 ? 64 : 32, TYPE_UNSIGNED(type));
    tree end = create_artificial_label(location);
    const auto enumerator = [&](uint32_t member) {
        return enumerator_value(m_shapes.member_tree(member));
    };
    const auto start_case = [&](tree label) {
        m_code.add(build_case_label(label, NULL_TREE, create_artificial_label(location)));
    };
    tree cases = m_code.capture([&] {
        for (const ctd_enum_case *known = copy.cases; known < copy.cases + copy.count; known++) {
            start_case(fold_convert(index_type, enumerator(known->from)));
            m_code.assign(to, enumerator(known->to));
            m_code.add(build1(GOTO_EXPR, void_type_node, end));
        }
        start_case(NULL_TREE);
        reject();
        if (ctd_can_be_absent(&value) || ctd_default_member(m_shapes.table(), &value) != CTD_NONE)
            fill(value, to_start);
        else if (m_shapes.table()->types[value.slot.type].count)
            m_code.assign(to, enumerator(m_shapes.table()->types[value.slot.type].first));
    });
    m_code.choose(fold_convert(index_type, from), cases);
    m_code.add(build1(LABEL_EXPR, void_type_node, end));
}

void copy_code::copy_present(const ctd_copy &copy, tree to_start, const place &from)
{
    const place to = open_destination(copy.values[CTD_CONTRACT], to_start);
    switch (copy.kind) {
    case CTD_COPY_BOOL:
        m_code.assign(to.object, statements::is_set(m_code.load(from.object)));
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
        m_code.assign(to.object, m_code.load(from.object));
    }
    /* Strict aliasing would let GCC drop or delay the stores that the borrower is about to read. */
    if (copy.changes_type)
        m_code.barrier();
}

void copy_code::copy_value(const ctd_copy &copy, tree to_start, tree from_start)
{
    const ctd_value &value = copy.values[CTD_CONTRACT];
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
    const auto when_valid = [&] {
        if (from.present)
            m_code.branch(from.present, when_present, when_absent);
        else
            when_present();
    };
    if (!from.valid) {
        when_valid();
        return;
    }
    m_code.branch(from.valid, when_valid, [&] {
        reject();
        fill(value, to_start);
    });
}
