/* The attributes that declare checks. Each is noted in the ledger and then dropped, so that no
 * type carries it.
 *
 * GCC drops a misplaced attribute without calling its handler. So a macro passes a probe too:
 * `sizeof(char ATTRIBUTE)`, whose handler always runs. That handler turns the type into an array
 * whose size is the probe's serial number, by which the outer attribute claims it. */
#include "plugin/checks/checks.h"

#include "plugin/shapes/attributes.h"
#include "plugin/shapes/diagnostics.h"
#include "plugin/gcc/ledger.h"
#include "plugin/shapes/type-facts.h"

enum probe_item {
    SERIAL,
    LOCATION,
    CLAIMED,
};

static uint64_t serial_of(tree link)
{
    return link ? tree_to_uhwi(TREE_VEC_ELT(TREE_VALUE(link), SERIAL)) : 0;
}

static tree handle_probe(tree *node, tree, tree, int, bool *drop)
{
    *drop = true;
    if (!TYPE_P(*node))
        return NULL_TREE;
    /* While none is open the numbers start again, so that most probes can stay a char. */
    tree newest = ledger_newest(ledger::probes);
    while (newest && TREE_VEC_ELT(TREE_VALUE(newest), CLAIMED)) {
        ledger_drop_newest(ledger::probes);
        newest = TREE_CHAIN(newest);
    }
    const uint64_t serial = serial_of(newest) + 1;
    ledger_add(ledger::probes, {size_int(serial), pack_location(input_location), NULL_TREE});
    if (serial > 1)
        *node = build_array_type_nelts(char_type_node, serial);
    return NULL_TREE;
}

/* Claims the probe among a macro's arguments, and returns where the macro was written. */
static location_t claim_probe(tree argument, location_t fallback)
{
    tree serial = argument ? folded_argument(argument) : NULL_TREE;
    if (!serial || !tree_fits_uhwi_p(serial))
        return fallback;
    for (tree link = ledger_newest(ledger::probes); link; link = TREE_CHAIN(link)) {
        if (serial_of(link) == tree_to_uhwi(serial)) {
            TREE_VEC_ELT(TREE_VALUE(link), CLAIMED) = serial;
            return unpack_location(TREE_VEC_ELT(TREE_VALUE(link), LOCATION));
        }
    }
    return fallback;
}

void report_unclaimed_probes()
{
    auto_vec<tree> probes;
    ledger_read(ledger::probes, &probes);
    for (tree probe : probes)
        if (!TREE_VEC_ELT(probe, CLAIMED))
            report_misuse(unpack_location(TREE_VEC_ELT(probe, LOCATION)),
                          "GCC ignores CTDC_CONTRACT here, so nothing is checked; put it between "
                          "'struct' and the tag of a definition, after the closing brace, or on a "
                          "typedef");
}

static tree handle_contract(tree *node, tree name, tree arguments, int flags, bool *drop)
{
    tree passed = pass_to_declaration(*node, name, arguments, flags);
    *drop = true;
    if (passed || has_broken_argument(arguments))
        return passed;
    const location_t location = claim_probe(nth_argument(arguments, 2), location_of_node(*node));
    tree contract = nth_argument(arguments, 0);
    tree rule = nth_argument(arguments, 1);
    if (contract)
        contract = string_argument(contract) ? folded_argument(contract) : type_argument(contract);

    if (TREE_CODE(*node) != TYPE_DECL && !(TYPE_P(*node) && is_tagged_type(*node)))
        report_misuse(location, "a contract belongs on a struct or a typedef; put it between "
                                "'struct' and the tag, or after the closing brace");
    else if (!contract || !rule || !string_argument(rule) || list_length(arguments) > 3 ||
             (TREE_CODE(contract) == STRING_CST && nth_argument(arguments, 2)))
        report_misuse(location, "attribute 'ctdc_contract' takes two strings, a contract and a "
                                "rule, as in ctdc_contract(\"customer\", \"backward\")");
    else
        note_check(check_kind::conforms, *node, contract, folded_argument(rule), location);
    return NULL_TREE;
}

static tree handle_free_check(tree *node, tree name, tree arguments, int, bool *drop)
{
    *drop = true;
    if (has_broken_argument(arguments))
        return NULL_TREE;
    tree producer = type_argument(nth_argument(arguments, 0));
    tree contract = type_argument(nth_argument(arguments, 1));
    tree rule = nth_argument(arguments, 2);
    if (producer && contract && string_argument(rule))
        note_check(id_equal(name, "ctdc_conforms") ? check_kind::conforms
                                                   : check_kind::expects_drift,
                   producer, contract, folded_argument(rule), location_of_node(*node));
    else
        report_misuse(location_of_node(*node), "a check takes two types and then a rule");
    return NULL_TREE;
}

void register_check_attributes()
{
    static const attribute_spec specs[] = {
        plain_attribute("ctdc_contract", 0, -1, handle_contract),
        plain_attribute("ctdc_probe", 0, 0, handle_probe),
        plain_attribute("ctdc_conforms", 3, 3, handle_free_check),
        plain_attribute("ctdc_expect_drift", 3, 3, handle_free_check),
    };
    for (const attribute_spec &spec : specs)
        register_attribute(&spec);
}
