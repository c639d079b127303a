/* A compile cannot ask GCC for the value of a macro that it never expands. This works out literals,
 * and arithmetic that stays between 0 and the largest int, where C has no surprises. */
#include "core/interface/model/interface.h"

#include "core/lock/words.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_STEPS = 200
};

struct evaluator {
    struct ctd_arena *arena;
    ctd_definition_fn *definition;
    void *context;
    const char *at;
    unsigned steps;
    bool gave_up;
    bool saw_unsigned; /* a literal that may be */
};

static bool accept(struct evaluator *evaluator, const char *token)
{
    while (*evaluator->at == ' ')
        evaluator->at++;
    if (*evaluator->at != *token)
        return false;
    const size_t length = strlen(token);
    /* `||` is not `|`. */
    const bool is_there = !strncmp(evaluator->at, token, length) &&
                          (strchr("()", *token) || evaluator->at[length] != *token);
    evaluator->at += is_there ? length : 0;
    return is_there;
}

static bool is_at_end(const struct evaluator *evaluator)
{
    return !evaluator->at[strspn(evaluator->at, " ")];
}

static uint64_t read_expression(struct evaluator *evaluator, size_t level);

static uint64_t read_literal(struct evaluator *evaluator)
{
    char *end;
    errno = 0;
    const uint64_t value = strtoull(evaluator->at, &end, 0);
    const size_t suffix = strspn(end, "uUlL");
    evaluator->saw_unsigned |= strcspn(end, "uU") < suffix || value > INT32_MAX;
    evaluator->at = end + suffix;
    evaluator->gave_up |= errno || ctd_is_name_char(*evaluator->at) || *evaluator->at == '.';
    return value;
}

/* A macro's text counts as one operand only if it is one, since C pastes it in bare. */
static uint64_t read_operand(struct evaluator *evaluator)
{
    uint64_t value = 0;
    evaluator->gave_up |= ++evaluator->steps > MOST_STEPS;
    if (evaluator->gave_up)
        return 0;
    if (accept(evaluator, "(")) {
        value = read_expression(evaluator, 0);
        evaluator->gave_up |= !accept(evaluator, ")");
        return value;
    }
    if (ctd_is_digit(*evaluator->at))
        return read_literal(evaluator);
    const char *end = evaluator->at;
    while (ctd_is_name_char(*end) || *end == ':')
        end++;
    evaluator->at =
        evaluator->definition(evaluator->context, ctd_copy_text(evaluator->arena, evaluator->at,
                                                                (size_t)(end - evaluator->at)));
    if (evaluator->at)
        value = read_operand(evaluator);
    evaluator->gave_up |= !evaluator->at || !is_at_end(evaluator);
    evaluator->at = end;
    return value;
}

static uint64_t apply(char operation, uint64_t left, uint64_t right)
{
    if (operation == '<')
        return right < 32 ? left << right : UINT64_MAX;
    return operation == '|' ? left | right : operation == '+' ? left + right : left * right;
}

static uint64_t read_expression(struct evaluator *evaluator, size_t level)
{
    static const char loosest_first[][sizeof "<<"] = {"|", "<<", "+", "*"};
    if (level == CTD_COUNT_OF(loosest_first))
        return read_operand(evaluator);
    uint64_t value = read_expression(evaluator, level + 1);
    while (!evaluator->gave_up && accept(evaluator, loosest_first[level])) {
        const uint64_t right = read_expression(evaluator, level + 1);
        evaluator->gave_up |= value > INT32_MAX || right > INT32_MAX;
        value = apply(*loosest_first[level], value, right);
        evaluator->gave_up |= value > INT32_MAX;
    }
    return value;
}

const char *ctd_plain_value(struct ctd_arena *arena, const char *replacement,
                            ctd_definition_fn *definition, void *context)
{
    struct evaluator evaluator = {arena, definition, context, replacement, 0, false, false};
    const size_t length = *replacement == '"' ? strcspn(replacement + 1, "\"\\") : 0;
    if (*replacement == '"' && !strcmp(replacement + 1 + length, "\""))
        return ctd_quoted(arena, replacement + 1, length);

    const bool is_wrapped = accept(&evaluator, "(");
    const bool is_negative = accept(&evaluator, "-");
    if (!is_negative)
        evaluator.at = replacement;
    const uint64_t value = is_negative ? read_operand(&evaluator) : read_expression(&evaluator, 0);
    if (is_negative && (evaluator.saw_unsigned || (is_wrapped && !accept(&evaluator, ")"))))
        return NULL;
    if (evaluator.gave_up || !is_at_end(&evaluator))
        return NULL;
    return ctd_format(arena, "%s%" PRIu64, is_negative && value ? "-" : "", value);
}
