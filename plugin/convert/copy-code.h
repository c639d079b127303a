/* Spells a planned copy as the assignments that a person would write. */
#ifndef CTDC_COPY_CODE_H
#define CTDC_COPY_CODE_H

#include "plugin/shapes/shapes.h"
#include "plugin/convert/statements.h"

extern "C" {
#include "core/convert/conversion.h"
#include "core/shape/arms.h"
}

class copy_code
{
  public:
    copy_code(const shapes &both, location_t location) : m_shapes(both), m_code(location)
    {
    }

    /* An expression that evaluates each pointer once, copies, and says whether all was valid. */
    tree write(const ctd_conversion_plan &plan, tree destination, tree source);

  private:
    /* Where the steps of a value end. */
    struct place {
        tree object;
        tree count;   /* or NULL_TREE */
        tree present; /* of a source: NULL_TREE if it always is */
        tree valid;   /* likewise: no required pointer on the way is null */
    };

    tree field(tree record, uint32_t member) const;
    tree flag_value(const ctd_step &step) const;
    tree flag_test(tree record, const ctd_step &step) const;
    place find_source(const ctd_value &value, tree start, bool borrows) const;
    place open_destination(const ctd_value &value, tree start);

    void copy_value(const ctd_copy &copy, tree to_start, tree from_start);
    void copy_present(const ctd_copy &copy, tree to_start, const place &from);
    void copy_bytes(tree to, tree from);
    void copy_enum(const ctd_copy &copy, tree to_start, tree to, tree from);
    void make_absent(const ctd_value &value, tree start);
    void fill(const ctd_value &value, tree start);
    void write_default(const ctd_value &value, tree start, tree constant);
    void reject();

    /* In copy-arms.cc. */
    bool is_arm(const ctd_value &value) const;
    void copy_record(const ctd_copy &copy, tree to, tree from);
    void copy_arms(const ctd_copy &copy, uint32_t tag, tree to, tree from);
    tree has_no_arm(const ctd_copy &copy, const ctd_copy &arm, tree from) const;

    /* In copy-sequences.cc. */
    void copy_sequence(const ctd_copy &copy, const place &to, const place &from);
    tree checked_count(const place &from, uint64_t bound);
    tree string_length(tree characters, uint64_t bound);
    void copy_string(tree array, tree characters, tree length);

    /* In inspections.cc. */
    void inspect(const ctd_inspection &inspection, tree start);
    void inspect_sequence(const ctd_inspection &inspection, const place &found);
    tree is_in_range(tree object, const ctd_limits &range);
    tree character_count(tree characters, tree size);
    void require(tree condition);

    const shapes &m_shapes;
    statements m_code;
    tree m_is_valid = NULL_TREE;
};

#endif
