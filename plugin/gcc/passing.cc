/* Goes through the steps of a call, as calls.cc does in GCC, but makes no code. The target's own
 * code answers, so no ABI is modelled here. */
#include "plugin/gcc/compilation.h"

#include "function.h"
#include "target.h"
#include "rtl.h"
#include "memmodel.h"
#include "tm_p.h"
#include "calls.h"

/* One value is one register of a wide mode here and a list of registers there, so each is named. */
static void add_registers(ctd_text *text, rtx first, tree type)
{
    const unsigned most = 4;
    const unsigned count = GET_MODE(first) == BLKmode
                               ? CEIL(int_size_in_bytes(type), UNITS_PER_WORD)
                               : REG_NREGS(first);
    for (unsigned i = 0; i < MIN(count, most) && REGNO(first) + i < FIRST_PSEUDO_REGISTER; i++)
        ctd_text_printf(text, "%s%s", i ? "+" : "", reg_names[REGNO(first) + i]);
}

static void add_place(ctd_text *text, rtx place, tree type)
{
    if (place && REG_P(place)) {
        add_registers(text, place, type);
        return;
    }
    if (!place || GET_CODE(place) != PARALLEL) {
        ctd_text_puts(text, "stack");
        return;
    }
    for (int i = 0; i < XVECLEN(place, 0); i++) {
        rtx part = XVECEXP(place, 0, i);
        ctd_text_puts(text, i || INTVAL(XEXP(part, 1)) ? "+" : "");
        add_place(text, XEXP(part, 0), type);
    }
}

static void add_argument(ctd_text *text, CUMULATIVE_ARGS *state, tree type)
{
    if (RECORD_OR_UNION_TYPE_P(type) && TYPE_TRANSPARENT_AGGR(type))
        type = TREE_TYPE(first_field(type));
    function_arg_info argument(type, true);
    ctd_text_puts(text, apply_pass_by_reference_rules(state, argument) ? "&" : "");
    add_place(text, targetm.calls.function_arg(pack_cumulative_args(state), argument),
              argument.type);
    targetm.calls.function_arg_advance(pack_cumulative_args(state), argument);
}

static void add_call(ctd_text *text, tree function, int count)
{
    tree result = TREE_TYPE(function);
    const bool is_in_memory = !VOID_TYPE_P(result) && aggregate_value_p(result, function);
    const bool takes_address = is_in_memory && !targetm.calls.struct_value_rtx(function, 0);
    CUMULATIVE_ARGS state;
    INIT_CUMULATIVE_ARGS(state, function, NULL_RTX, NULL_TREE, count + takes_address);
    if (is_in_memory || VOID_TYPE_P(result))
        ctd_text_puts(text, is_in_memory ? "&" : "-");
    else
        add_place(text, targetm.calls.function_value(result, function, false), result);
    if (takes_address)
        add_argument(text, &state, ptr_type_node);
    for (tree link = TYPE_ARG_TYPES(function); count--; link = TREE_CHAIN(link)) {
        ctd_text_puts(text, ", ");
        add_argument(text, &state, TREE_VALUE(link));
    }
}

static bool has_fixed_size(tree type)
{
    return type != error_mark_node && COMPLETE_TYPE_P(type) && int_size_in_bytes(type) >= 0;
}

const char *passing_of(ctd_arena *arena, tree function)
{
    ctd_text text = {arena, nullptr, 0, 0};
    int count = 0;
    for (tree link = TYPE_ARG_TYPES(function); link && !VOID_TYPE_P(TREE_VALUE(link));
         link = TREE_CHAIN(link), count++)
        if (!has_fixed_size(TREE_VALUE(link)))
            return nullptr;
    if (!VOID_TYPE_P(TREE_TYPE(function)) && !has_fixed_size(TREE_TYPE(function)))
        return nullptr;
    /* Nobody makes this call, so GCC's notes on how its ABI once differed would only confuse. */
    const int noted_changes = warn_psabi;
    warn_psabi = 0;
    push_dummy_function(false);
    add_call(&text, function, count);
    pop_dummy_function();
    warn_psabi = noted_changes;
    return text.bytes;
}

unsigned usual_alignment(tree type)
{
#ifdef DATA_ABI_ALIGNMENT
    return DATA_ABI_ALIGNMENT(type, TYPE_ALIGN(type));
#else
    return TYPE_ALIGN(type);
#endif
}
