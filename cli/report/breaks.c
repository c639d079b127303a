/* Makes a remark of a break. */
#include "cli/report/breaks.h"

static struct words assumed_names[CTD_IDIOM_KIND_COUNT];
static struct ctd_map assumed_idioms;
static json_t *assumed;

static struct source_place place_on(const struct shown_break *shown, int side)
{
    const struct ctd_declaration *declaration = shown->found->sides[side];
    const uint32_t member = side == CTD_PRODUCER ? shown->found->member : CTD_NONE;
    const struct source_place *place = declaration ? declaration->origin : NULL;
    if (shown->unit && member != CTD_NONE && shown->unit->member_places[member].file)
        place = &shown->unit->member_places[member];
    if (!place || !place->file)
        return (struct source_place){0};
    return shown->namer.name ? shown->namer.name(shown->namer.context, *place) : *place;
}

static json_t *break_json(const struct shown_break *shown, const struct remark *remark)
{
    const struct ctd_break *found = shown->found;
    json_t *reaches = words_json(&(struct words){found->reaches.items, found->reaches.count, 0});
    return json_pack(
        "{s:s, s:s, s:s, s:b, s:o, s:o, s:n, s:s, s:o, s:o, s:o, s:o, s:o, s:b, s:o*, s:o, s:o}",
        "severity", severity_word(remark->severity), "kind", remark->tag, "impact",
        ctd_impact_word(found->impact), "open", found->is_open, "name", text_json(remark->name),
        "producer", text_json(remark->name), "contract", "policy", "interface", "path",
        text_json(found->path ? found->path : ""), "message", text_json(found->message), "reaches",
        reaches, "hint", text_json(found->doubt), "settle", text_json(shown->settlement),
        "accepted", shown->is_accepted, "used_by",
        shown->used_by ? text_json(shown->used_by) : NULL, "producer_location",
        place_json(place_on(shown, CTD_PRODUCER)), "contract_location",
        place_json(place_on(shown, CTD_CONTRACT)));
}

static const char *doubt_of(const struct shown_break *shown)
{
    const struct ctd_break *found = shown->found;
    if (shown->is_accepted || !shown->is_for_conf || !shown->settlement)
        return shown->is_accepted ? NULL : ctd_doubt_text(program_arena, found);
    const struct words lines = split_at(shown->settlement, "\n");
    return formatted("%s%s%s, add %s to ctdc.conf", found->doubt ? found->doubt : "",
                     found->doubt ? "; " : "", found->idioms.count ? "to say so" : "if it is meant",
                     quoted_words(&lines));
}

static struct remark remark_of(const struct shown_break *shown)
{
    static const char *const headings[] = {"Risky changes", "Source breaks", "Binary breaks"};
    const struct ctd_break *found = shown->found;
    const struct source_place now = place_on(shown, CTD_PRODUCER);
    const struct source_place was = place_on(shown, CTD_CONTRACT);
    const struct source_place place = now.file ? now : was;
    const char *reach = ctd_reach_text(program_arena, found);
    const char *pointer = was.revision ? "it was declared here" : "locked here";
    return (struct remark){
        .severity = shown->fails                           ? STYLE_ERROR
                    : shown->is_accepted || found->assumed ? STYLE_NOTE
                                                           : STYLE_WARNING,
        .tag = ctd_finding_tag(found->kind),
        .heading = ctd_is_fault(found->kind) ? "Not compared"
                   : found->is_open          ? "Open findings"
                                             : headings[found->impact],
        .name = ctd_break_name(found),
        .message = reach ? formatted("%s; %s", found->message, reach) : found->message,
        .text = ctd_break_text(program_arena, found),
        .place = place,
        .notes = {{place, reach},
                  {place, doubt_of(shown)},
                  {place, shown->used_by},
                  [MOST_NOTES - 1] = {was, now.file && was.file ? pointer : NULL}},
    };
}

void print_break(const struct shown_break *shown)
{
    const struct remark remark = remark_of(shown);
    print_remark(&remark, break_json(shown, &remark));
}

/* SARIF has no summary. */
void print_assumed(const struct shown_break *shown)
{
    const struct ctd_break *found = shown->found;
    const struct remark remark = remark_of(shown);
    const char *line = ctd_idiom_text(program_arena, found->assumed);
    assumed_idioms.arena = program_arena;
    if (!ctd_map_add_name(&assumed_idioms, line, &assumed_idioms))
        add_word(&assumed_names[found->assumed->kind], found->assumed->name);
    if (output_format == FORMAT_SARIF)
        print_remark(&remark, NULL);
    json_array_append_new(assumed = assumed ? assumed : json_array(),
                          json_pack("{s:o, s:o, s:o, s:o, s:o}", "name", text_json(remark.name),
                                    "path", text_json(found->path ? found->path : ""), "idiom",
                                    text_json(line), "message", text_json(found->message),
                                    "location", place_json(remark.place)));
}

void sum_up_assumed(void)
{
    static const char *const guesses[CTD_IDIOM_KIND_COUNT] = {
        [CTD_IDIOM_COUNT] = "counts",
        [CTD_IDIOM_VERSION] = "version numbers",
        [CTD_IDIOM_PLACEHOLDER] = "placeholders",
        [CTD_IDIOM_VARIES] = "sets of flags that may gain more",
        [CTD_IDIOM_RESERVED] = "reserved space",
        [CTD_IDIOM_PRIVATE] = "private",
        [CTD_IDIOM_GROWS] = "free to grow",
        [CTD_IDIOM_OPAQUE] = "opaque",
    };
    for (int kind = 0; kind < CTD_IDIOM_KIND_COUNT; kind++) {
        struct words *names = &assumed_names[kind];
        if (names->count)
            add_to_summary(formatted("Assumed to be %s: %s.", guesses[kind], quoted_words(names)),
                           NULL, NULL);
        names->count = 0;
    }
    add_to_summary(NULL, "assumed", json_incref(assumed = assumed ? assumed : json_array()));
}
