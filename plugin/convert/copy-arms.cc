/* Spells the copy of a struct's fields, among which the arms of a tagged union go together. */
#include "plugin/convert/copy-code.h"

bool copy_code::is_arm(const ctd_value &value) const
{
    return ctd_is_tag(m_shapes.table(), value.steps[0].flag);
}

void copy_code::copy_record(const ctd_copy &copy, tree to, tree from)
{
    auto_vec<uint32_t> tags;
    for (const ctd_copy *part = copy.parts; part < copy.parts + copy.count; part++) {
        const ctd_value &value = part->values[CTD_CONTRACT];
        if (!is_arm(value)) {
            copy_value(*part, to, from);
            continue;
        }
        make_absent(value, to);
        if (!tags.contains(value.steps[0].flag))
            tags.safe_push(value.steps[0].flag);
    }
    for (uint32_t tag : tags)
        copy_arms(copy, tag, to, from);
}

/* Given that no arm was copied: whether the source means that, rather than an arm of no name. */
tree copy_code::has_no_arm(const ctd_copy &copy, const ctd_copy &arm, tree from) const
{
    const ctd_table *table = m_shapes.table();
    const ctd_value &source = arm.values[CTD_PRODUCER];
    if (!is_arm(source))
        return boolean_true_node;
    const uint32_t tag = source.steps[0].flag;
    if (!ctd_may_have_no_arm(table, &table->types[copy.values[CTD_PRODUCER].slot.type], tag))
        return boolean_false_node;
    return invert_truthvalue(statements::is_set(m_code.load(field(from, tag))));
}

/* The arms and their tag are already clear. An absent arm must not clear them again. */
void copy_code::copy_arms(const ctd_copy &copy, uint32_t tag, tree to, tree from)
{
    const ctd_table *table = m_shapes.table();
    tree is_copied = m_code.variable(boolean_type_node, boolean_false_node);
    tree may_be_empty = boolean_true_node;
    for (const ctd_copy *arm = copy.parts; arm < copy.parts + copy.count; arm++) {
        if (arm->values[CTD_CONTRACT].steps[0].flag != tag || arm->kind == CTD_COPY_FILL)
            continue;
        const place source =
            find_source(arm->values[CTD_PRODUCER], from, arm->kind == CTD_COPY_ADDRESS);
        m_code.when(source.present, [&] {
            copy_value(*arm, to, from);
            m_code.assign(is_copied, boolean_true_node);
        });
        may_be_empty = has_no_arm(copy, *arm, from);
    }
    if (!ctd_may_have_no_arm(table, &table->types[copy.values[CTD_CONTRACT].slot.type], tag))
        may_be_empty = boolean_false_node;
    require(either(is_copied, may_be_empty));
}
