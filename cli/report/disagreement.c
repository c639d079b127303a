/* The message tells how the producer's side departs from the other, so the line goes from the
 * contract's file to the producer's. */
#include "cli/report/output.h"

static json_t *side_json(const struct disagreement *found, enum ctd_side side)
{
    json_t *flags = found->has_flags ? words_json(&found->flags[side]) : NULL;
    return json_pack("{s:o, s:o, s:o*}", "file", text_json(found->files[side]), "location",
                     place_json(found->places[side]), "flags", flags);
}

static const char *flags_text(const struct disagreement *found, enum ctd_side side)
{
    struct ctd_text text = {.arena = program_arena};
    const struct words *flags = &found->flags[side];
    if (!flags->count)
        return found->has_flags && side == CTD_PRODUCER && !found->flags[!side].count
                   ? "the two have the same flags, so look at what each defines or includes first"
                   : NULL;
    ctd_text_printf(&text, "only '%s' is compiled with:", found->files[side]);
    FOR_EACH (flag, *flags)
        ctd_text_printf(&text, " %s", flag);
    return text.bytes;
}

void print_disagreement(const struct disagreement *found)
{
    const char *tag = ctd_finding_tag(found->kind);
    const char *message = formatted("differs from '%s' to '%s': %s", found->files[CTD_CONTRACT],
                                    found->files[CTD_PRODUCER], found->message);
    const char *route =
        found->symbol ? formatted(", and shares it through '%s'", found->symbol) : "";
    const struct remark remark = {
        .severity = STYLE_ERROR,
        .tag = tag,
        .heading = "Disagreements",
        .name = found->name,
        .message = message,
        .text = formatted("'%s' %s [ctdc-%s]", found->name, message, tag),
        .place = found->places[CTD_PRODUCER],
        .notes =
            {
                {.text = flags_text(found, CTD_CONTRACT)},
                {.text = flags_text(found, CTD_PRODUCER)},
                {.text = found->other_pairs ? formatted("it differs in this way in %s",
                                                        counted(found->other_pairs, "other pair"))
                                            : NULL},
                {found->places[CTD_CONTRACT],
                 formatted("'%s' has it from here%s", found->files[CTD_CONTRACT], route)},
            },
    };
    print_remark(&remark,
                 json_pack("{s:s, s:s, s:o, s:o, s:o, s:o, s:i, s:[o, o]}", "severity", "error",
                           "kind", tag, "name", text_json(found->name), "path",
                           text_json(found->path ? found->path : ""), "message",
                           text_json(found->message), "symbol", text_json(found->symbol),
                           "other_pairs", (int)found->other_pairs, "sides",
                           side_json(found, CTD_CONTRACT), side_json(found, CTD_PRODUCER)));
}
