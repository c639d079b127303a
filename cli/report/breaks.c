/* Makes a remark of a break. */
#include "cli/report/breaks.h"

static struct source_place place_of(const struct ctd_declaration *declaration)
{
    const struct source_place *place = declaration ? declaration->origin : NULL;
    return place ? *place : (struct source_place){0};
}

static struct source_place current_place(const struct shown_break *shown)
{
    const uint32_t member = shown->found->member;
    if (shown->unit && member != CTD_NONE && shown->unit->member_places[member].file)
        return shown->unit->member_places[member];
    return place_of(shown->found->sides[CTD_PRODUCER]);
}

static json_t *break_json(const struct shown_break *shown, const struct remark *remark)
{
    const struct ctd_break *found = shown->found;
    json_t *reaches = json_array();
    for (uint32_t i = 0; i < found->reaches.count; i++)
        json_array_append_new(reaches, text_json(found->reaches.items[i]));
    return json_pack("{s:s, s:s, s:s, s:o, s:o, s:n, s:s, s:o, s:o, s:o, s:o, s:o, s:b, s:o, s:o}",
                     "severity", severity_word(remark->severity), "kind", remark->tag, "impact",
                     ctd_impact_word(found->impact), "name", text_json(remark->name), "producer",
                     text_json(remark->name), "contract", "policy", "interface", "path",
                     text_json(found->path ? found->path : ""), "message",
                     text_json(found->message), "reaches", reaches, "hint", text_json(found->doubt),
                     "settle", text_json(shown->settlement), "accepted", shown->is_accepted,
                     "producer_location", place_json(current_place(shown)), "contract_location",
                     place_json(place_of(found->sides[CTD_CONTRACT])));
}

void print_break(const struct shown_break *shown)
{
    static const char *const headings[] = {"Risky changes", "Source breaks", "Binary breaks"};
    const struct ctd_break *found = shown->found;
    const struct source_place now = current_place(shown);
    const struct source_place was = place_of(found->sides[CTD_CONTRACT]);
    const struct source_place place = now.file ? now : was;
    const char *reach = ctd_reach_text(program_arena, found);
    const char *pointer = was.revision ? "it was declared here" : "locked here";
    const struct remark remark = {
        .severity = shown->fails         ? STYLE_ERROR
                    : shown->is_accepted ? STYLE_NOTE
                                         : STYLE_WARNING,
        .tag = ctd_finding_tag(found->kind),
        .heading = headings[found->impact],
        .name = found->sides[CTD_CONTRACT]->name,
        .message =
            reach ? ctd_format(program_arena, "%s; %s", found->message, reach) : found->message,
        .text = ctd_break_text(program_arena, found),
        .place = place,
        .notes = {{place, reach},
                  {place, shown->is_accepted ? NULL : ctd_doubt_text(program_arena, found)},
                  [MOST_NOTES - 1] = {was, now.file && was.file ? pointer : NULL}},
    };
    print_remark(&remark, break_json(shown, &remark));
}
