/* The kinds of note, and the table that holds them. */
#include "core/shape/notes.h"

#include <string.h>

const struct ctd_note_info ctd_note_kinds[CTD_NOTE_KIND_COUNT] = {
    [CTD_NOTE_RANGE] = {"range", 2, .takes_numbers = true},
    [CTD_NOTE_LENGTH] = {"length", 2, .takes_numbers = true},
    [CTD_NOTE_PATTERN] = {"pattern", 1, .takes_numbers = false},
    [CTD_NOTE_UNIQUE] = {"unique", 0, .takes_numbers = false},
    [CTD_NOTE_FORMER_NAME] = {"former_name", 1, .may_repeat = true},
    [CTD_NOTE_FIELD_ID] = {"field_id", 1, .takes_numbers = true},
    [CTD_NOTE_ENCODING] = {"encoding", 1, .takes_numbers = false},
    [CTD_NOTE_JSON] = {"json", 1, .takes_numbers = false},
    [CTD_NOTE_UNCHECKED] = {"unchecked", 1, .may_repeat = true},
    [CTD_NOTE_UNCHECKED_STRUCT] = {"unchecked_struct", 1, .may_repeat = true},
};

static bool comes_after(const struct ctd_note *left, const struct ctd_note *right)
{
    return left->member == right->member ? left->kind > right->kind : left->member > right->member;
}

void ctd_add_note(struct ctd_builder *builder, uint32_t member, enum ctd_note_kind kind,
                  const char *first, const char *second)
{
    struct ctd_table *table = &builder->table;
    struct ctd_note note = {.member = member, .kind = kind};
    note.texts[0] = ctd_add_text(builder, first);
    note.texts[1] = ctd_add_text(builder, second);
    table->notes = builder->notes = ctd_grow(builder->arena, builder->notes, sizeof note,
                                             table->note_count, 1, &builder->note_capacity);
    uint32_t at = table->note_count++;
    for (; at && comes_after(&builder->notes[at - 1], &note); at--)
        builder->notes[at] = builder->notes[at - 1];
    builder->notes[at] = note;
}

struct ctd_notes ctd_notes_of(const struct ctd_table *table, uint32_t member)
{
    uint32_t first;
    CTD_BISECT(first, table->note_count, table->notes[first].member < member);
    uint32_t end = first;
    while (end < table->note_count && table->notes[end].member == member)
        end++;
    return (struct ctd_notes){end > first ? &table->notes[first] : NULL, end - first};
}

const struct ctd_note *ctd_find_note(const struct ctd_table *table, uint32_t member,
                                     enum ctd_note_kind kind)
{
    const struct ctd_notes notes = ctd_notes_of(table, member);
    for (uint32_t i = 0; i < notes.count; i++)
        if (notes.items[i].kind == kind)
            return &notes.items[i];
    return NULL;
}
