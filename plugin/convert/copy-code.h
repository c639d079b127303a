/* Spells a planned copy as the assignments that a person would write. */
#ifndef CTDC_COPY_CODE_H
#define CTDC_COPY_CODE_H

#include "plugin/shapes/shapes.h"
#include "plugin/convert/statements.h"

extern "C" {
#include "core/convert/conversion.h"
#include "core/shape/arms.h"
#include "core/shape/defaults.h"
}

class copy_code
{
  public:
    copy_code(const shapes &both, statements *code) : m_shapes(both), m_code(*code)
    {
    }

    /* Copies all that it can, and makes the variable `is_valid` false if any value was bad. */
    void write(const ctd_conversion_plan &plan, tree to, tree from, tree is_valid);

    /* Copies nothing, and goes to the label `refusal`, if any value is bad. The plan must inspect
     * its source. */
    void write_all_or_nothing(const ctd_conversion_plan &plan, tree to, tree from, tree refusal);

  private:
    /* Where the steps of a value end. */
    struct place {
        tree object;
        tree count;   /* or NULL_TREE */
        tree present; /* conditions, of a source */
        tree valid;   /* no required pointer on the way is null, and no flag is bad */
    };

    tree field(tree record, uint32_t member) const;
    tree follow(tree record, const ctd_way *way) const;
    tree enumerator(uint32_t member) const;
    tree flag_value(const ctd_step &step) const;
    tree flag_test(tree record, const ctd_step &step) const;
    place find_source(const ctd_value &value, tree start, bool borrows) const;
    place open_destination(const ctd_value &value, tree start);

    void copy_value(const ctd_copy &planned, tree to_start, tree from_start);
    void copy_present(const ctd_copy &copy, tree to_start, const place &from);
    void copy_bytes(tree to, tree from);
    void make_absent(const ctd_value &value, tree start);
    void reject();
    void require(tree condition);

    /* In copy-scalars.cc. */
    void copy_if(tree is_good, const ctd_copy &copy, tree to_start, tree to, tree value);
    void copy_bool(const ctd_copy &copy, tree to_start, tree to, tree from);
    void copy_narrowed(const ctd_copy &copy, tree to_start, tree to, tree from);
    void copy_enum(const ctd_copy &copy, tree to_start, tree to, tree from);

    /* In defaults.cc. */
    tree default_of(const ctd_value &value) const;
    void fill(const ctd_value &value, tree start);
    void write_default(const ctd_value &value, tree start, tree constant);
    void write_inner_defaults(const ctd_value &value, tree start);
    void start_elements(const ctd_value &list, tree array, uint64_t first, tree constant);

    /* In copy-arms.cc. */
    bool is_arm(const ctd_value &value) const;
    void copy_record(const ctd_copy &copy, tree to, tree from);
    void copy_arms(const ctd_copy &copy, uint32_t tag, tree to, tree from);
    tree has_no_arm(const ctd_copy &copy, const ctd_copy &arm, tree from) const;

    /* In copy-sequences.cc. */
    void copy_sequence(const ctd_copy &copy, const place &to, const place &from);
    tree checked_count(const place &from, uint64_t bound);
    tree string_length(tree characters, uint64_t bound);
    tree fitted_length(const ctd_copy &copy, const place &from, tree items, tree length);
    void copy_elements(const ctd_copy &copy, const place &to, const place &from, tree items,
                       tree length);
    void copy_string(tree array, tree characters, tree length);

    /* In inspections.cc. */
    void inspect(const ctd_inspection &inspection, tree start);
    void inspect_sequence(const ctd_inspection &inspection, const place &found);
    tree is_in_range(tree object, const ctd_limits &range);
    tree character_count(tree characters, tree size);

    const shapes &m_shapes;
    statements &m_code;
    bool m_keeps = false;
    tree m_is_valid = NULL_TREE;
    tree m_refusal = NULL_TREE;
    bool m_may_refuse = false;
    bool m_is_trusting = false;         /* every value has passed its tests already */
    tree m_element_default = NULL_TREE; /* of the array whose elements are being copied */
};

#endif
