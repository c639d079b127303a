/* The rule parser, the matching of paths, and the likeness of names. */
#include "core/base/near_name.h"
#include "core/rule/path_match.h"
#include "support/core.h"

#include <fnmatch.h>

static void check_rule(const char *text, const char *expected)
{
    struct ctd_rule rule;
    const char *problem = ctd_rule_parse(&test_arena, text, &rule);
    check_text(text, problem ? problem : ctd_rule_text(&test_arena, &rule, NULL), expected);
}

/* Feeds the text in two pieces, as the comparer feeds a path one name at a time. */
static bool matches(const char *pattern, const char *text, size_t split)
{
    const struct ctd_rule rule = {.paths = &(struct ctd_rule_path){.path = pattern},
                                  .path_count = 1};
    struct ctd_path_matcher matcher;
    const struct ctd_path_state *state = ctd_path_matcher_init(&matcher, &test_arena, &rule);
    state = ctd_path_advance(&matcher, state, ctd_copy_text(&test_arena, text, split));
    state = ctd_path_advance(&matcher, state, text + split);
    for (uint32_t i = 0; state && i < state->count; i++)
        if (ctd_path_is_complete(&rule, &state->positions[i]))
            return true;
    return false;
}

static const char *nth_word(unsigned index, const char *alphabet)
{
    struct ctd_text word = {.arena = &test_arena};
    for (; index; index = (index - 1) / 3)
        ctd_text_add(&word, &alphabet[(index - 1) % 3], 1);
    return ctd_text_string(&word);
}

static void check_wildcards(void)
{
    const unsigned words_of_up_to_five = 364;
    unsigned disagreements = 0;
    for (unsigned i = 1; i < words_of_up_to_five; i++) {
        for (unsigned j = 0; j < words_of_up_to_five; j++) {
            const char *pattern = nth_word(i, "a.*");
            const char *text = nth_word(j, "a.b");
            disagreements +=
                matches(pattern, text, (i + j) % (strlen(text) + 1)) == !!fnmatch(pattern, text, 0);
        }
        ctd_arena_release(&test_arena);
    }
    check("wildcards agree with fnmatch on every short pattern and path", disagreements == 0);
}

int main(void)
{
    check_rule("ExactOrderedCI", "exact_ordered_ci");
    check_rule("  LAYOUT_prefix ,warn\n", "layout_prefix, warn");
    check_rule("exact,widen,ignore( a . b [ ] , c<value>.*),ignore(d)",
               "exact, ignore(a.b[], c<value>.*, d), widen");
    check_rule("backward, counted_by(a.b = a.n), rename(x=y, z=w)",
               "backward, rename(x=y, z=w), counted_by(a.b=n)");
    check_rule("layout, any_types(a), any_types", "layout, any_types, any_types(a)");
    check_rule("", "a rule must begin with a policy, such as 'exact', 'backward' or 'layout'");
    check_rule("exact,", "expected an option at the end of the rule");
    check_rule("exact, ignore(a", "expected ',' or ')' at the end of the rule");
    check_rule("exact, ignore(\"a\")", "expected a field's path before '\"a\")' in the rule");
    check_rule("fits, ignore(a)", "option 'ignore' does not apply to policy 'fits'");
    check_rule("exact_by_position, rename(a=b)",
               "option 'rename' does not apply to policy 'exact_by_position'");
    check_rule("layout, rename(a=b), any_names",
               "option 'rename' does not apply beside 'any_names', which pairs by offset");
    check_rule("exact, counted_by(a.b=c.n)",
               "counted_by(a.b=c.n) must name a field of the same struct as 'a.b'");
    check_rule("exact, present_if(a.b=a.)",
               "present_if(a.b=a.) must name a field of the same struct as 'a.b'");
    check_wildcards();

    CHECK(ctd_name_nearness("userId", "user_id") == CTD_RESPELT);
    CHECK(ctd_name_nearness("amt", "amount") == CTD_NEAR);
    CHECK(ctd_name_nearness("qty", "quantity") == CTD_NEAR);
    CHECK(ctd_name_nearness("addr", "address") == CTD_NEAR);
    CHECK(ctd_name_nearness("adress", "address") == CTD_NEAR);
    CHECK(ctd_name_nearness("emial", "email") == CTD_NEAR);
    CHECK(ctd_name_nearness("email", "email_address") == CTD_LENGTHENED);
    CHECK(ctd_name_nearness("id", "user_id") == CTD_RELATED);
    CHECK(ctd_name_nearness("line1", "line2") == CTD_FAR);
    CHECK(ctd_name_nearness("pos_x", "pos_y") == CTD_FAR);
    CHECK(ctd_name_nearness("date", "rate") == CTD_FAR);
    CHECK(ctd_name_nearness("age", "average") == CTD_FAR);
    CHECK(ctd_name_nearness("id", "ip") == CTD_FAR);
    return 0;
}
