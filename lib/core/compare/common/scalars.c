/* When one scalar value may feed another under a structural policy. */
#include "core/compare/common/comparer.h"

#include "core/shape/spelling.h"

/* Data has no plain char: it travels as an int8, whatever its sign on this target. */
static enum ctd_form form_in_check(const struct ctd_comparer *comparer,
                                   const struct ctd_value *value)
{
    return comparer->check->is_data && value->form == CTD_FORM_CHAR ? CTD_FORM_INT : value->form;
}

static struct ctd_int_range range_of(const struct ctd_comparer *comparer,
                                     const struct ctd_value values[2], enum ctd_side side)
{
    if (values[side].form == CTD_FORM_CHAR)
        return (struct ctd_int_range){8, true};
    return ctd_slot_range(comparer->tables[side], &values[side].slot);
}

bool ctd_scalar_widens(const struct ctd_comparer *comparer, const struct ctd_value values[2])
{
    const enum ctd_form from_form = form_in_check(comparer, &values[CTD_PRODUCER]);
    const enum ctd_form to_form = form_in_check(comparer, &values[CTD_CONTRACT]);
    const struct ctd_type *from =
        ctd_type_at(comparer, CTD_PRODUCER, values[CTD_PRODUCER].slot.type);
    const struct ctd_type *to = ctd_type_at(comparer, CTD_CONTRACT, values[CTD_CONTRACT].slot.type);
    if (values[CTD_PRODUCER].slot.marks & CTD_RAW_BYTE)
        return false;
    if (from_form == CTD_FORM_INT) {
        const struct ctd_int_range range = range_of(comparer, values, CTD_PRODUCER);
        if (to_form == CTD_FORM_FLOAT)
            return range.bits - range.is_signed <= ctd_floats[to->detail].precision;
        return to_form == CTD_FORM_INT &&
               ctd_range_holds(range_of(comparer, values, CTD_CONTRACT), range);
    }
    if (from_form != to_form)
        return false;
    if (from_form == CTD_FORM_FLOAT) {
        const struct ctd_float_info *narrow = &ctd_floats[from->detail];
        const struct ctd_float_info *wide = &ctd_floats[to->detail];
        /* A double-double is a sum of two doubles, whose digits need not be adjacent. */
        return narrow->precision && from->detail != CTD_DOUBLE_DOUBLE &&
               narrow->precision <= wide->precision && narrow->exponent <= wide->exponent;
    }
    if (from_form != CTD_FORM_LOGICAL || from->detail != to->detail)
        return false;
    if (from->detail != CTD_DECIMAL)
        return range_of(comparer, values, CTD_PRODUCER).bits <=
               range_of(comparer, values, CTD_CONTRACT).bits;
    return CTD_DECIMAL_SCALE(from) == CTD_DECIMAL_SCALE(to) &&
           CTD_DECIMAL_PRECISION(from) <= CTD_DECIMAL_PRECISION(to);
}

/* A bit-field, or a _BitInt that no integer of data is as wide as. */
static bool has_own_width(const struct ctd_value *value, struct ctd_int_range range)
{
    return value->slot.bits || range.bits < 8 || (range.bits & (range.bits - 1));
}

bool ctd_scalars_are_same(const struct ctd_comparer *comparer, const struct ctd_value values[2])
{
    const enum ctd_form form = form_in_check(comparer, &values[CTD_PRODUCER]);
    if (form != form_in_check(comparer, &values[CTD_CONTRACT]))
        return false;
    if (form == CTD_FORM_INT) {
        const struct ctd_int_range from = range_of(comparer, values, CTD_PRODUCER);
        const struct ctd_int_range to = range_of(comparer, values, CTD_CONTRACT);
        if (comparer->check->is_data && (has_own_width(&values[CTD_PRODUCER], from) ||
                                         has_own_width(&values[CTD_CONTRACT], to)))
            return true;
        return from.bits == to.bits && from.is_signed == to.is_signed;
    }
    const struct ctd_type *from =
        ctd_type_at(comparer, CTD_PRODUCER, values[CTD_PRODUCER].slot.type);
    const struct ctd_type *to = ctd_type_at(comparer, CTD_CONTRACT, values[CTD_CONTRACT].slot.type);
    return form == CTD_FORM_BOOL || form == CTD_FORM_CHAR ||
           (from->detail == to->detail && from->length == to->length &&
            (form != CTD_FORM_LOGICAL || comparer->check->is_data ||
             range_of(comparer, values, CTD_PRODUCER).bits ==
                 range_of(comparer, values, CTD_CONTRACT).bits));
}

bool ctd_scalars_match(const struct ctd_comparer *comparer, const struct ctd_value values[2])
{
    return ctd_scalars_are_same(comparer, values) ||
           ((comparer->flags & CTD_WIDEN) && ctd_scalar_widens(comparer, values));
}
